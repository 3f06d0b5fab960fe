"""What a decorated tile shows, by the words of its name, and which cells call for that."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from ..names import words_of

FEATURE_LAYERS = ("plants", "farms", "buildings")
NO_FEATURE, WOODS, FIELDS, HOUSE, TOWN = range(5)
FEATURE_WORDS = {
    WOODS: {"forest", "wood", "woodland", "jungle"},
    FIELDS: {"farm", "field", "crop", "sheep", "pasture"},
    HOUSE: {"house", "home", "hut", "cottage"},
    TOWN: {"village", "town", "city", "market"},
}
# A decorated tile with one of these in its name is no mere variant of the plain ground.
SPECIAL_WORDS = {"building", "castle", "tower", "bridge", "wall", "dock", "port", "mine", "mill"}
SPECIAL_WORDS |= {"hill", "mountain", "volcano", "mesa"}.union(*FEATURE_WORDS.values())

_STAND_INS = {
    "stone": {"snow", "ice", "tundra", "rock", "mountain", "paving", "cave", "wall"},
    "sand": {"desert", "dune", "beach"},
    "mud": {"dirt", "swamp", "marsh", "earth"},
}


def features_of(densities: Mapping[str, NDArray]) -> NDArray[np.int64]:
    plants, farms, buildings = (densities[name] for name in FEATURE_LAYERS)
    wanted = [buildings >= 50, buildings > 0, farms >= 30, plants >= 50]
    return np.select(wanted, [TOWN, HOUSE, FIELDS, WOODS], NO_FEATURE).astype(np.int64)


def stand_ins(terrain: str) -> list[str]:
    """The terrains that look most like one that a kit lacks."""
    return [*(name for name, words in _STAND_INS.items() if words & words_of(terrain)), "grass"]
