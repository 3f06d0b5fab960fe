"""What covers the ground: terrain by climate, and woods by moisture."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .land import ALPINE_STEPS, Land
from .recipe import BIOMES
from .waves import Field, ramp

Flags = NDArray[np.bool_]

_SNOW_LINE, _TREE_LINE = 0.15, 0.25  # in warmth
_WOODED = 0.57  # the growth at which grassland turns to forest


@dataclass(frozen=True)
class Neighbourhood:
    """What the cells round each of N cells add to its own position."""

    ground: Field  # steps above the sea
    steepness: Field  # steps between the highest and the lowest neighbour
    water: Flags
    shore: Flags  # water and land meet here
    beach: Flags
    fresh: Field  # from 0 to 1, by nearness to a river or a lake
    settled: Flags
    peak: Flags  # a mountain or a volcano


def covered(land: Land, at: Neighbourhood) -> tuple[NDArray, NDArray]:
    """Each cell's place in ``BIOMES``, and its plants."""
    warmth = land.warmth(at.ground)
    growth = land.rain + 0.08 * at.fresh + 0.11 * land.soil
    wooded = (growth > _WOODED) & ~at.settled
    rock = (at.ground + 0.5 * at.steepness > 0.68 * ALPINE_STEPS) | at.peak
    # A landscape has a thin beach of its own, so few of its cells are sand.
    beach = at.beach & (land.soil > 0.5) if land.recipe.landforms else at.beach
    # The first rule that holds decides.
    rules = [
        ("Sand", land.sea | (at.water & at.shore)),
        ("Mud", at.water),
        ("Snow", warmth < _SNOW_LINE),
        ("Sand", beach),
        ("Stone", rock),
        ("Tundra", warmth < _TREE_LINE),
        ("Marsh", (at.ground <= 0) & (growth > 0.8)),
        ("Taiga", wooded & (warmth < 0.38)),
        ("Jungle", wooded & (warmth > 0.72)),
        ("Forest", wooded),
        ("Desert", (growth < 0.5 * warmth - 0.13) & (warmth > 0.45)),
        ("Tundra", (growth < 0.34) & (warmth < 0.33)),
        ("Steppe", growth < 0.34),
    ]
    biomes = np.full(len(warmth), BIOMES.index("Grass"))
    for name, holds in reversed(rules):
        biomes[holds] = BIOMES.index(name)

    woods = wooded * (55 + 45 * ramp(growth, _WOODED, _WOODED + 0.15))
    copses = 30 * ramp(growth, 0.25, _WOODED) * ramp(land.luck("copses"), 0.6, 1)
    hardiness = ramp(warmth, _TREE_LINE - 0.06, _TREE_LINE + 0.06)
    bare = at.water | beach | at.settled | rock
    return biomes, np.rint(np.maximum(woods, copses) * hardiness * ~bare)
