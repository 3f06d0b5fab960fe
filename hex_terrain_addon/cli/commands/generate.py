"""``hex-terrain generate``"""

from argparse import Namespace

from ...generate.endless import endless_map
from ...generate.settings import WorldSettings
from ...generate.world import generate
from ...model.hexmap import HexMap
from ..command import Command, UsageError
from ..flags import add_flags, given
from ..help_sections import HelpSections
from ..map_files import add_output, check_output, save_output
from ..outline import add_outline, blank_map, outlined


def _add_arguments(sections: HelpSections) -> None:
    add_output(sections)
    add_outline(sections, size="80x60", radius=32)
    sections.add(
        "--endless",
        section="shape",
        action="store_true",
        help="Make a world with no rim, in place of a shape",
    )
    add_flags(sections, WorldSettings, {"": "common"})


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


COMMAND = Command(
    summary="Make a whole world from a seed",
    usage="-o OUT",
    examples=(
        "-o world.json --size 40x30 --seed 7 --style landscape",
        "-o duel.json --radius 12 --players 2 --symmetric",
    ),
    common_flags=("--size", "--preset", "--seed"),
    add_arguments=_add_arguments,
    get_map=_get_map,
    deliver=save_output,
    prepare=_prepare,
)
