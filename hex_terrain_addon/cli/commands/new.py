"""``hex-terrain new``"""

from argparse import Namespace

from ... import files
from ...model.grid import shapes
from ...model.hexmap import HexMap
from ..command import Command
from ..help_sections import HelpSections
from ..map_files import add_output, check_output, save_output
from ..outline import add_outline, blank_map, outlined


def _add_arguments(sections: HelpSections) -> None:
    add_output(sections)
    add_outline(sections, size="20x15", radius=10)
    sections.add(
        "--grow", type=int, metavar="CELLS", help="Keep a random connected patch of the shape"
    )
    sections.add("--seed", type=int, metavar="N", help="Chooses that patch, and the noise")
    sections.add("--like", metavar="MAP", help="Take this map's settings, palette and layers")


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


COMMAND = Command(
    summary="Start a flat map",
    usage="-o OUT",
    examples=(
        "-o map.json --size 30x20",
        "-o arena.json --radius 10 --style board_game",
    ),
    common_flags=("--size", "--radius"),
    add_arguments=_add_arguments,
    get_map=_get_map,
    deliver=save_output,
    prepare=_prepare,
)
