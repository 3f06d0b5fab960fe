"""``hex-terrain convert``"""

from argparse import ArgumentParser, Namespace

from ..export.contents.region import Region, cropped
from ..files import RELEASE_DESCRIPTION
from ..formats.document.versions import NEWEST_VERSION
from ..model.errors import HexTerrainError
from ..model.hexmap import HexMap
from .command import Command, UsageError
from .map_files import (
    add_input,
    add_output,
    check_output,
    input_needs_blender,
    load_input,
    save_output,
)
from .style import add_style, in_chosen_style


def _add_arguments(parser: ArgumentParser) -> None:
    add_output(parser)
    parser.add_argument("--release", action="store_true", help=RELEASE_DESCRIPTION)
    parser.add_argument(
        "--protobuf-version",
        type=int,
        choices=range(1, NEWEST_VERSION + 1),
        help="The format version of a .pb: 1 for a game that reads no other, 2 for a smaller file",
    )
    parser.add_argument(
        "--no-heights",
        action="store_true",
        help="Leave the exact heights of the cells' tops out of a .pb. It keeps their elevations",
    )
    parser.add_argument(
        "--region",
        metavar="I0,J0:I1,J1",
        help="Freeze only these chunks, ends included, into an ordinary map",
    )
    add_style(parser, usual="the map's own")
    add_input(parser)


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
    "Turn any readable file into a map file", _add_arguments, _get_map, save_output, _prepare
)
