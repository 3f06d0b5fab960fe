"""``hex-terrain check``"""

import json
from argparse import Namespace
from dataclasses import asdict

from ...formats.messages import counted
from ...gameplay.balance import spawn_balance
from ...gameplay.checks import check, unfair_spawns
from ...model.hexmap import HexMap
from ...model.notices import inform
from ..command import Command, Result
from ..help_sections import HelpSections
from ..map_files import add_input, input_needs_blender, load_input


def _add_arguments(sections: HelpSections) -> None:
    add_input(sections)
    sections.add("--json", action="store_true", help="Print the findings as JSON")
    sections.add(
        "--balance",
        action="store_true",
        help="Also list the land that each spawn reaches first, and warn if that is unfair",
    )


def _deliver(hex_map: HexMap, arguments: Namespace) -> Result:
    findings = check(hex_map)
    balance = spawn_balance(hex_map) if arguments.balance else None
    findings += unfair_spawns(balance) if balance else []
    errors = sum(finding.severity == "error" for finding in findings)
    warnings = len(findings) - errors
    inform(f"{arguments.input}: {counted(errors, 'error')}, {counted(warnings, 'warning')}")
    if arguments.json:
        report = {"errors": errors, "warnings": warnings, "findings": [*map(asdict, findings)]}
        if balance:
            shares = [*map(asdict, balance.shares)]
            report["balance"] = {"imbalance": round(balance.imbalance, 4), "spawns": shares}
        text = json.dumps(report, indent=2)
    else:
        lines = [f"{f.severity}: {f.message} [{f.code}]" for f in findings]
        if balance:
            lines += map(str, balance.shares)
            if balance.is_fair:  # an unfair one is among the findings
                lines.append(str(balance))
        text = "\n".join(lines)
    return Result(text, failed=bool(errors or (warnings and arguments.strict)))


COMMAND = Command(
    summary="List what is wrong with a level",
    usage="IN",
    examples=(
        "world.json --strict",
        "duel.json --balance",
    ),
    common_flags=("--strict",),
    add_arguments=_add_arguments,
    get_map=load_input,
    deliver=_deliver,
    prepare=input_needs_blender,
)
