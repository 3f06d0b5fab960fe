"""The arguments that name the map file to read, and the one to write."""

from argparse import Namespace
from pathlib import Path

from .. import file_types, files
from ..export.build import TARGETS
from ..formats.messages import counted
from ..formats.options import ImportOptions
from ..model.errors import HexTerrainError
from ..model.hexmap import HexMap
from ..model.notices import inform
from .command import Result
from .flags import add_flags, given
from .help_sections import HelpSections
from .strict_output import output_path

_SECTIONS = {
    "": "reading",
    "blend": "reading",
    "image": "heightmap",
    "text": "table",
    "coded": "table",
}


def add_input(sections: HelpSections) -> None:
    types = " ".join(files.suffixes_of(file_types.FORMATS))
    sections.add("input", metavar="IN", help=f"The file to read: {types}")
    sections.add(
        "--onto",
        section="heightmap",
        metavar="MAP",
        help="Take this map, and fill its --layer from the image IN",
    )
    add_flags(sections, ImportOptions, _SECTIONS)


def add_output(sections: HelpSections, suffixes: list[str] | None = None) -> None:
    types = " ".join(suffixes or files.suffixes_of(file_types.WRITABLE_FORMATS))
    sections.add("-o", "--output", metavar="OUT", required=True, help=f"The file to write: {types}")
    sections.set_defaults(release=False, protobuf_version=0, no_heights=False)


def input_needs_blender(arguments: Namespace) -> bool:
    sources = [arguments.input, *filter(None, [arguments.onto])]
    return any(files.reader_for(source).needs_blender for source in sources)


def check_output(arguments: Namespace) -> None:
    if Path(arguments.output).suffix.lower() in TARGETS:
        raise HexTerrainError(f"{arguments.output}: the build command writes this type of file")
    files.writer_for(arguments.output, arguments.release)


def load_input(arguments: Namespace) -> HexMap:
    options, onto = given(arguments, ImportOptions), None
    if arguments.onto:
        of_map = options.keys() & {"map", "offsets", "encoding", "orientation"}
        onto = files.load(arguments.onto, **{name: options.pop(name) for name in of_map})
    elif getattr(arguments, "style", None) == "landscape" and not options.get("layer"):
        options["fine_heights"] = files.reader_for(arguments.input).takes("fine_heights")
        arguments.is_measured = options["fine_heights"]
    return files.load(arguments.input, onto=onto, **options)


def save_output(hex_map: HexMap, arguments: Namespace) -> Result:
    with output_path(arguments) as path:
        if arguments.protobuf_version or arguments.no_heights:
            files.save_protobuf_as(
                hex_map, path, arguments.protobuf_version, not arguments.no_heights
            )
        else:
            files.save(hex_map, path, release=arguments.release)
    what = "an endless map" if hex_map.is_endless else counted(len(hex_map), "cell")
    inform(f"wrote {what} to {arguments.output}")
    return Result()
