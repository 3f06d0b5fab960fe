"""``hex-terrain runtime``"""

from argparse import ArgumentParser, Namespace

from ..model.hexmap import HexMap
from ..runtime.installing import KITS, install
from .command import Command, Result


def _add_arguments(parser: ArgumentParser) -> None:
    kits = "; ".join(f"{name}: {kit.description}" for name, kit in KITS.items())
    parser.add_argument("kit", choices=list(KITS), help=kits)
    parser.add_argument(
        "-o", "--output", required=True, metavar="FOLDER", help="For godot, the project's folder"
    )


def _deliver(_: HexMap, arguments: Namespace) -> Result:
    install(arguments.kit, arguments.output)
    return Result()


COMMAND = Command(
    "Install the code with which a game loads and plays a build",
    _add_arguments,
    get_map=lambda _: HexMap(),  # a kit is the same for every map
    deliver=_deliver,
    prepare=lambda _: False,
)
