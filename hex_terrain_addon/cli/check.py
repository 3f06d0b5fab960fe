"""``hex-terrain check``"""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from ..formats.messages import counted
from ..gameplay.checks import check
from ..model.hexmap import HexMap
from ..model.notices import inform
from .command import Command, Result
from .map_files import add_input, input_needs_blender, load_input


def _add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="Print the findings as JSON")
    add_input(parser)


def _deliver(hex_map: HexMap, arguments: Namespace) -> Result:
    findings = check(hex_map)
    errors = sum(finding.severity == "error" for finding in findings)
    warnings = len(findings) - errors
    inform(f"{arguments.input}: {counted(errors, 'error')}, {counted(warnings, 'warning')}")
    if arguments.json:
        report = {"errors": errors, "warnings": warnings, "findings": [*map(asdict, findings)]}
        text = json.dumps(report, indent=2)
    else:
        text = "\n".join(f"{f.severity}: {f.message} [{f.code}]" for f in findings)
    return Result(text, failed=bool(errors or (warnings and arguments.strict)))


COMMAND = Command(
    "List what is wrong with a level", _add_arguments, load_input, _deliver, input_needs_blender
)
