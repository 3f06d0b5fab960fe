"""``hex-terrain convert``"""

from argparse import ArgumentParser, Namespace

from ..files import RELEASE_DESCRIPTION
from .command import Command
from .map_files import (
    add_input,
    add_output,
    check_output,
    input_needs_blender,
    load_input,
    save_output,
)


def _add_arguments(parser: ArgumentParser) -> None:
    add_output(parser)
    parser.add_argument("--release", action="store_true", help=RELEASE_DESCRIPTION)
    add_input(parser)


def _prepare(arguments: Namespace) -> bool:
    check_output(arguments)
    return input_needs_blender(arguments)


COMMAND = Command(
    "Turn any readable file into a map file", _add_arguments, load_input, save_output, _prepare
)
