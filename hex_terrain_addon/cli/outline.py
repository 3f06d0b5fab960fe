"""The arguments that start a map: its shape, and the map that it takes after."""

from argparse import Namespace

from .. import files
from ..formats.options import parse_size
from ..model.errors import HexTerrainError
from ..model.grid import shapes
from ..model.grid.hexes import Cells
from ..model.grid.layout import ORIENTATIONS
from ..model.hexmap import HexMap
from ..model.settings import Settings
from .command import UsageError
from .help_sections import HelpSections
from .style import add_style, in_chosen_style


def add_outline(sections: HelpSections, size: str, radius: int) -> None:
    sections.set_defaults(usual_size=size, usual_radius=radius, like=None)
    add_style(sections, usual="terraced")
    sections.add(
        "--shape",
        section="shape",
        type=str.lower,
        choices=("rectangle", "hexagon"),
        help="A rectangle, unless --radius is given",
    )
    sections.add(
        "--size", section="shape", metavar="WxH", help=f"Cells across and down a rectangle [{size}]"
    )
    sections.add(
        "--radius",
        section="shape",
        type=int,
        metavar="N",
        help=f"Rings round a hexagon's middle cell [{radius}]",
    )
    sections.add(
        "--orientation",
        section="shape",
        type=str.lower,
        choices=ORIENTATIONS,
        help="Whether a corner or an edge points north [pointy]",
    )
    sections.add(
        "--wrap",
        section="shape",
        action="store_true",
        help="Join a rectangle's east edge to its west",
    )


def blank_map(arguments: Namespace) -> HexMap:
    """A map with no cells, and the header that the arguments ask for."""
    hex_map = files.load(arguments.like).blank_copy() if arguments.like else HexMap()
    if arguments.orientation:
        hex_map.settings = hex_map.settings.replace(orientation=arguments.orientation)
    return in_chosen_style(hex_map, arguments)


def outlined(arguments: Namespace, settings: Settings) -> tuple[Cells, Settings]:
    """The cells that the arguments ask for, and ``settings`` with their seam."""
    has_size, has_radius = arguments.size is not None, arguments.radius is not None
    is_hexagon = arguments.shape == "hexagon" if arguments.shape else has_radius
    if has_size if is_hexagon else has_radius:
        raise UsageError("a rectangle takes --size, and a hexagon takes --radius")
    if is_hexagon and arguments.wrap:
        raise UsageError("only a rectangle can wrap")
    if is_hexagon:
        return shapes.hexagon(arguments.radius if has_radius else arguments.usual_radius), settings
    try:
        width, height = parse_size(arguments.size if has_size else arguments.usual_size, "--size")
        settings = settings.replace(wrap_columns=width * arguments.wrap)
    except HexTerrainError as error:
        raise UsageError(str(error)) from None
    return shapes.rectangle(width, height or width, settings.orientation), settings
