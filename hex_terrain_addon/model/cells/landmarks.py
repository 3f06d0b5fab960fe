"""The large models, of which a cell holds one. Cells hold numbers; files and scripts, names."""

from collections.abc import Iterable

from ..errors import HexTerrainError
from ..names import fold

NO_LANDMARK, CASTLE, TOWER, TEMPLE, RUIN, MINE, MILL, LIGHTHOUSE, HARBOUR, SHIP, CAMP = range(11)
BUILT_IN_LANDMARKS = (
    *("castle", "tower", "temple", "ruin", "mine"),
    *("mill", "lighthouse", "harbour", "ship", "camp"),
)
OWN_LANDMARKS = tuple(f"own_{number}" for number in range(1, 10))  # for an artist's models
LANDMARK_NAMES = ("", *BUILT_IN_LANDMARKS, *OWN_LANDMARKS)

_NUMBERS = {name: number for number, name in enumerate(LANDMARK_NAMES)} | {
    **{"none": NO_LANDMARK, "harbor": HARBOUR, "ruins": RUIN, "windmill": MILL}
}


def landmark_number(name: str) -> int:
    """The number of the landmark with this name, in any letter case."""
    number = _NUMBERS.get(fold(name).replace(" ", "_"))
    if number is None:
        names = f"{', '.join(BUILT_IN_LANDMARKS)}, and {OWN_LANDMARKS[0]} to {OWN_LANDMARKS[-1]}"
        raise HexTerrainError(f"there is no landmark {name[:40]!r}; there are {names}")
    return number


def landmarks_among(model_names: Iterable[str]) -> dict[int, int]:
    """By landmark, the place of the first model that is named for it, as "Castle.001" is."""
    found: dict[int, int] = {}
    for place, name in enumerate(model_names):
        if number := _NUMBERS.get(fold(name).partition(".")[0].replace(" ", "_")):
            found.setdefault(number, place)
    return found
