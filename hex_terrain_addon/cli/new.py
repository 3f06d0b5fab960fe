"""``hex-terrain new``"""

from argparse import ArgumentParser, Namespace

from .. import files
from ..model.grid import shapes
from ..model.hexmap import HexMap
from .command import Command
from .map_files import add_output, check_output, save_output
from .outline import add_outline, blank_map, outlined


def _add_arguments(parser: ArgumentParser) -> None:
    add_output(parser)
    add_outline(parser, size="20x15", radius=10)
    parser.add_argument(
        "--grow", type=int, metavar="CELLS", help="Keep a random connected patch of the shape"
    )
    parser.add_argument("--seed", type=int, metavar="N", help="Chooses that patch, and the noise")
    parser.add_argument(
        "--like", metavar="MAP", help="Take this map's settings, palette and layers"
    )


def _prepare(arguments: Namespace) -> bool:
    check_output(arguments)
    return bool(arguments.like) and files.reader_for(arguments.like).needs_blender


def _get_map(arguments: Namespace) -> HexMap:
    hex_map = blank_map(arguments)
    if arguments.seed is not None:
        hex_map.settings = hex_map.settings.replace(seed=arguments.seed)
    cells, hex_map.settings = outlined(arguments, hex_map.settings)
    if arguments.grow is not None:
        cells = shapes.grow(cells, arguments.grow, hex_map.settings.seed)
    hex_map.add(cells)
    return hex_map


COMMAND = Command("Start a flat map", _add_arguments, _get_map, save_output, _prepare)
