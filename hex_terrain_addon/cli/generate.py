"""``hex-terrain generate``"""

from argparse import ArgumentParser, Namespace

from ..generate.settings import WorldSettings
from ..generate.world import generate
from ..model.hexmap import HexMap
from .command import Command
from .flags import add_flags, given
from .map_files import add_output, check_output, save_output
from .outline import add_outline, blank_map, outline_cells


def _add_arguments(parser: ArgumentParser) -> None:
    add_output(parser)
    add_outline(parser, size="80x60", radius=32)
    add_flags(parser, WorldSettings, "world (each preset has its own defaults)")


def _prepare(arguments: Namespace) -> bool:
    check_output(arguments)
    return False


def _get_map(arguments: Namespace) -> HexMap:
    settings = blank_map(arguments).settings
    world = WorldSettings.from_dict(given(arguments, WorldSettings))
    return generate(outline_cells(arguments, settings.orientation), world, settings)


COMMAND = Command("Make a whole world from a seed", _add_arguments, _get_map, save_output, _prepare)
