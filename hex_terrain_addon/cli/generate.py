"""``hex-terrain generate``"""

from argparse import ArgumentParser, Namespace

from ..generate.endless import endless_map
from ..generate.settings import WorldSettings
from ..generate.world import generate
from ..model.hexmap import HexMap
from .command import Command, UsageError
from .flags import add_flags, given
from .map_files import add_output, check_output, save_output
from .outline import add_outline, blank_map, outlined


def _add_arguments(parser: ArgumentParser) -> None:
    add_output(parser)
    add_outline(parser, size="80x60", radius=32)
    parser.add_argument(
        "--endless", action="store_true", help="Make a world with no rim, in place of a shape"
    )
    add_flags(parser, WorldSettings, "world (each preset has its own defaults)")


def _prepare(arguments: Namespace) -> bool:
    shape = arguments.shape, arguments.size, arguments.radius
    if arguments.endless and (arguments.wrap or shape != (None, None, None)):
        raise UsageError("an endless world takes no --shape, --size, --radius or --wrap")
    check_output(arguments)
    return False


def _get_map(arguments: Namespace) -> HexMap:
    settings = blank_map(arguments).settings
    world = WorldSettings.from_dict(given(arguments, WorldSettings))
    if arguments.endless:
        return endless_map(world, settings)
    if world.symmetric and world.players > 2 and not (arguments.shape or arguments.size):
        arguments.shape = "hexagon"  # no rectangle would do
    cells, settings = outlined(arguments, settings)
    return generate(cells, world, settings)


COMMAND = Command("Make a whole world from a seed", _add_arguments, _get_map, save_output, _prepare)
