"""The arguments that name the map file to read, and the one to write."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from .. import files
from ..export.build import TARGETS
from ..formats.messages import counted
from ..formats.options import ImportOptions
from ..model.errors import HexTerrainError
from ..model.hexmap import HexMap
from ..model.notices import inform
from .command import Result
from .flags import add_flags, given


def add_input(parser: ArgumentParser) -> None:
    parser.add_argument("input", metavar="IN", help=" ".join(files.suffixes_of(files.FORMATS)))
    add_flags(parser, ImportOptions, "reading IN")


def add_output(parser: ArgumentParser, suffixes: list[str] | None = None) -> None:
    types = " ".join(suffixes or files.suffixes_of(files.WRITABLE_FORMATS))
    parser.add_argument("-o", "--output", metavar="OUT", required=True, help=types)


def input_needs_blender(arguments: Namespace) -> bool:
    return files.reader_for(arguments.input).needs_blender


def check_output(arguments: Namespace) -> None:
    if Path(arguments.output).suffix.lower() in TARGETS:
        raise HexTerrainError(f"{arguments.output}: the build command writes this type of file")
    files.writer_for(arguments.output)


def load_input(arguments: Namespace) -> HexMap:
    return files.load(arguments.input, **given(arguments, ImportOptions))


def save_output(hex_map: HexMap, arguments: Namespace) -> Result:
    files.save(hex_map, arguments.output)
    inform(f"wrote {counted(len(hex_map), 'cell')} to {arguments.output}")
    return Result()
