"""Walled towns, with fields round them and lanes out to the fields."""

import numpy as np
from numpy.typing import NDArray

from ..grid.hexes import OPPOSITE, distance, within
from . import patch
from .land import Land
from .waters import Waters
from .waves import luck

_DISTRICT = 16  # cells a side. Each has one site, away from its borders, so towns never meet
_REACH = 3  # of fields and lanes
_GROUNDS = within((0, 0), _REACH)
_RINGS = distance(_GROUNDS, (0, 0))
_HIGHEST = 9  # steps above the sea, where bare rock begins
_CHANCE = 0.3  # of a site, for each town asked for; most sites turn out too rough


def settled(land: Land, waters: Waters, warmth: NDArray, steep: NDArray) -> dict[str, NDArray]:
    """The layers ``wall``, ``buildings``, ``farms`` and ``road`` of a patch."""
    seed, first, ground = land.recipe.seed, land.cells[0], waters.ground
    districts = np.indices((patch.SIDE // _DISTRICT + 2,) * 2).reshape(2, -1).T + first // _DISTRICT
    shifts = np.stack([luck(districts, seed, f"site {axis}") for axis in "qr"], axis=-1)
    sites = districts * _DISTRICT + 4 + (shifts * (_DISTRICT - 8)).astype(np.int64)
    places, inside = patch.places_of(sites[:, None] + _GROUNDS, first)
    wanted = inside.all(axis=1) & (luck(districts, seed, "towns") < _CHANCE * land.recipe.towns)
    places = places[wanted]

    open_ground = ~land.sea & ~waters.lake & (waters.outflows == 0) & ~steep
    centres, inner = places[:, _RINGS == 0], places[:, _RINGS <= 1]
    rise = np.abs(ground[places] - ground[centres])
    fit = open_ground[inner].all(axis=1) & (rise[:, _RINGS <= 1].sum(axis=1) <= 1)
    fit &= (warmth[centres[:, 0]] > 0.3) & (land.inland[centres[:, 0]] > 2.5)
    fit &= ground[centres[:, 0]] < _HIGHEST
    places, centres, rise = places[fit], centres[fit, 0], rise[fit]

    rings = np.full(len(ground), 9, np.float32)
    rings[places] = np.where(rise <= 1, _RINGS, 9)
    fortune, walled = land.luck("houses"), rings <= 1
    farmed = (fortune < 2.3 - 0.65 * rings) & ~walled & open_ground & (land.inland > 1)
    return {
        "wall": walled,
        "buildings": walled * np.where(rings == 0, 100, np.rint(60 + 30 * fortune)),
        "farms": farmed * np.rint(100 - 40 * fortune),
        "road": _lanes(centres, (fortune[centres] * 6).astype(np.intp), ground, open_ground),
    }


def _lanes(centres: NDArray, ways: NDArray, ground: NDArray, open_ground: NDArray) -> NDArray:
    """Three lanes from each centre, which bend outside the gate and stop at rough ground."""
    roads = np.zeros(len(ground), np.uint8)
    for turn in (0, 2, 4):
        here, way = centres, (ways + turn) % 6
        for step in range(_REACH):
            way = (way + (step == 2)) % 6
            there = here + np.take(patch.STEPS, way)
            passable = open_ground[there] & (np.abs(ground[there] - ground[here]) <= 1)
            here, there, way = here[passable], there[passable], way[passable]
            roads[here] |= (1 << way).astype(np.uint8)
            roads[there] |= (1 << OPPOSITE[way]).astype(np.uint8)
            here = there
    return roads
