"""The shapes that rise from a cell's ground. Cells hold the numbers; files and scripts, names."""

from ..errors import HexTerrainError
from ..names import fold

NO_LANDFORM, HILLS, MOUNTAIN, DUNES, MESA, VOLCANO = range(6)
STEEP_LANDFORMS = (MOUNTAIN, MESA, VOLCANO)  # which only a road leads over
LANDFORM_NAMES = ("", "hills", "mountain", "dunes", "mesa", "volcano")

_NUMBERS = {name: number for number, name in enumerate(LANDFORM_NAMES)} | {
    **{"none": NO_LANDFORM, "hill": HILLS, "mountains": MOUNTAIN, "dune": DUNES},
    **{"mesas": MESA, "volcanoes": VOLCANO},
}


def landform_number(name: str) -> int:
    """The number of the landform with this name, singular or plural, in any letter case."""
    number = _NUMBERS.get(fold(name))
    if number is None:
        names = ", ".join(LANDFORM_NAMES[1:])
        raise HexTerrainError(f"there is no landform {name[:40]!r}; there are {names}")
    return number
