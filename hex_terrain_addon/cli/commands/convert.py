"""``hex-terrain convert``"""

from argparse import Namespace

from ...export.contents.region import Region, cropped
from ...files import RELEASE_DESCRIPTION
from ...formats.document.versions import NEWEST_VERSION
from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ..command import Command, UsageError
from ..help_sections import HelpSections
from ..map_files import (
    add_input,
    add_output,
    check_output,
    input_needs_blender,
    load_input,
    save_output,
)
from ..style import add_style, in_chosen_style


def _add_arguments(sections: HelpSections) -> None:
    add_input(sections)
    add_output(sections)
    add_style(sections, usual="the map's own")
    sections.add("--release", section="writing", action="store_true", help=RELEASE_DESCRIPTION)
    sections.add(
        "--protobuf-version",
        section="writing",
        type=int,
        choices=range(1, NEWEST_VERSION + 1),
        help="The format version of a .pb: 1 for a game that reads no other, 2 for a smaller file",
    )
    sections.add(
        "--no-heights",
        section="writing",
        action="store_true",
        help="Leave the exact heights of the cells' tops out of a .pb. It keeps their elevations",
    )
    sections.add(
        "--region",
        section="chunks",
        metavar="I0,J0:I1,J1",
        help="Freeze only these chunks, ends included, into an ordinary map",
    )


def _prepare(arguments: Namespace) -> bool:
    check_output(arguments)
    if arguments.region is not None:
        try:
            Region.parse(arguments.region)
        except HexTerrainError as error:
            raise UsageError(str(error)) from None
    return input_needs_blender(arguments)


def _get_map(arguments: Namespace) -> HexMap:
    hex_map = in_chosen_style(load_input(arguments), arguments)
    return cropped(hex_map, arguments.region) if arguments.region else hex_map


COMMAND = Command(
    summary="Turn any readable file into a map file",
    usage="IN -o OUT",
    examples=(
        "world.json -o world.csv",
        "heights.png -o valley.json --size 80 --sea-level 30%",
    ),
    common_flags=("--size", "--sea-level"),
    add_arguments=_add_arguments,
    get_map=_get_map,
    deliver=save_output,
    prepare=_prepare,
)
