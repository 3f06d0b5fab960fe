"""The ``--style`` flag, which the commands that make or read a map share."""

from argparse import Namespace

from ..model.hexmap import HexMap
from ..model.styles import STYLES, styled
from .help_sections import HelpSections

_MEASURED_CLIFF_STEPS = 12  # a heightmap's steep slopes are slopes, and not flights of cliffs


def add_style(sections: HelpSections, usual: str) -> None:
    sections.add(
        "--style",
        type=lambda name: name.lower().replace("-", "_").replace(" ", "_"),
        choices=tuple(STYLES),
        help=f"The look of the ground [{usual}]",
    )


def in_chosen_style(hex_map: HexMap, arguments: Namespace) -> HexMap:
    if arguments.style:
        hex_map.settings = styled(hex_map.settings, arguments.style)
    if getattr(arguments, "is_measured", False):
        hex_map.settings = hex_map.settings.replace(cliff_steps=_MEASURED_CLIFF_STEPS)
    return hex_map
