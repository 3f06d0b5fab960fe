"""``hex-terrain runtime``"""

from argparse import Namespace

from ...model.hexmap import HexMap
from ...runtime.installing import KITS, install
from ..command import Command, Result
from ..help_sections import HelpSections


def _add_arguments(sections: HelpSections) -> None:
    kits = "; ".join(f"{name}: {kit.description}" for name, kit in KITS.items())
    sections.add("kit", metavar="KIT", choices=list(KITS), help=kits)
    sections.add(
        "-o", "--output", required=True, metavar="FOLDER", help="For godot, the project's folder"
    )


def _deliver(_: HexMap, arguments: Namespace) -> Result:
    install(arguments.kit, arguments.output)
    return Result()


COMMAND = Command(
    summary="Install the code with which a game loads and plays a build",
    usage="KIT -o FOLDER",
    examples=(
        "godot -o my_game",
        "web -o site/hex-terrain",
    ),
    add_arguments=_add_arguments,
    get_map=lambda _: HexMap(),  # a kit is the same for every map
    deliver=_deliver,
    prepare=lambda _: False,
)
