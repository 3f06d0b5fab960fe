"""``hex-terrain merge``, which also serves as a merge driver for git."""

import os
from argparse import Namespace
from pathlib import Path

from ...files import load_as, map_file_format
from ...formats.messages import counted
from ...formats.options import ImportOptions
from ...formats.writing.atomic import replacing
from ...merging.three_way import merge_maps
from ...model.hexmap import HexMap
from ...model.notices import inform
from ..command import Command, Result
from ..help_sections import HelpSections


def _add_arguments(sections: HelpSections) -> None:
    sections.add("base", metavar="BASE", help="The JSON or Protobuf map that both began as")
    sections.add("ours", metavar="OURS", help="One side. It is replaced, and wins conflicts")
    sections.add("theirs", metavar="THEIRS", help="The other side")


def _merged(arguments: Namespace) -> HexMap:
    ours, theirs = _read(arguments.ours), _read(arguments.theirs)
    # Git gives an empty base for a file that both sides added.
    is_new = os.access(arguments.base, os.R_OK) and not Path(arguments.base).stat().st_size
    merged = merge_maps(HexMap() if is_new else _read(arguments.base), ours, theirs)
    arguments.conflicts = merged.conflicts
    return merged.hex_map


def _read(path: str) -> HexMap:
    return load_as(map_file_format(path), path, ImportOptions())


def _deliver(hex_map: HexMap, arguments: Namespace) -> Result:
    write = map_file_format(arguments.ours).write
    assert write
    with replacing(arguments.ours) as temporary:
        write(hex_map, temporary)
    for conflict in arguments.conflicts:
        inform(f"conflict: {conflict}")
    if arguments.conflicts:
        inform(f"{counted(len(arguments.conflicts), 'conflict')}; ours was kept there")
    return Result(failed=bool(arguments.conflicts))


COMMAND = Command(
    summary="Merge two people's edits of one map",
    usage="BASE OURS THEIRS",
    examples=("base.json ours.json theirs.json",),
    add_arguments=_add_arguments,
    get_map=_merged,
    deliver=_deliver,
    prepare=lambda _: False,
)
