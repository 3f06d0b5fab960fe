"""Rivers and lakes.

Water runs between the nodes of a coarse, jittered lattice, each to its lowest neighbour. Whether
a node has a river depends only on the few nodes upstream of it, so a page needs no other page.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..grid.hexes import DIRECTIONS, Cells, within
from . import patch
from .land import Land
from .recipe import Recipe
from .waves import Field, luck, points_of

_SPACING, _JITTER = 6, 2  # cells
_LONGEST = _SPACING + 4 * _JITTER  # steps between neighbouring nodes
_MOST_STEPS = 24  # of a course between them, with its bend
_MEMORY = 5  # nodes. A stream this long is a river, with or without a spring
_SPARE = _MEMORY + 4  # nodes round the patch
_NODES = patch.SIDE // _SPACING + 2 + 2 * _SPARE  # along a side
_LATTICE = np.indices((_NODES, _NODES))[::-1].reshape(2, -1).T - _SPARE
_NEIGHBOURS = np.arange(_NODES**2)[:, None] + [0, *(DIRECTIONS @ (1, _NODES))]
_NEIGHBOURS = _NEIGHBOURS.clip(0, _NODES**2 - 1)
_LAKE = within((0, 0), 6)
_DRY = np.float32(1000)  # above any level


@dataclass(frozen=True)
class Waters:
    """A patch once water has shaped it. Levels are in steps above the sea."""

    ground: Field
    surface: Field  # of the water or the ground, whichever is higher
    lake: NDArray[np.bool_]
    outflows: NDArray[np.uint8]


def watered(land: Land, levels: Field) -> Waters:
    """The rivers and lakes of a patch, with their valleys and banks."""
    network = _Network(land.recipe, land.cells[0])
    river, ways = network.rivers()
    river[land.sea] = _DRY
    flowing = river < _DRY

    # A lake keeps away from any water that is lower, or it would stand above its shore.
    lakes = network.lakes(land.soil)
    lowest = np.where(land.sea, np.float32(0), np.minimum(river, lakes))
    lake = (lakes < _DRY) & ~land.sea & (np.minimum(lowest, patch.around(lowest).min(0)) >= lakes)
    water = np.where(lake, lakes, river)

    near = patch.around(water).min(axis=0)
    valley = np.minimum(near + np.floor((levels - near) / 2), patch.around(near).min(axis=0) + 4)
    lowest_bank = river if land.recipe.river_kind == "edges" else river - 1
    banks = patch.around(np.where(lake, lakes, np.where(flowing, lowest_bank, 0))).max(axis=0)
    ground = np.maximum(np.minimum(levels, np.where(near < _DRY, valley, valley + 2)), banks)
    surface = np.where(land.sea, np.float32(0), np.where(water < _DRY, water, ground))
    ground = np.where(land.sea, levels, surface - lake - ~patch.beside(~lake))

    onward = np.arange(len(ways)) + np.take(patch.STEPS, ways)
    flowing &= surface.take(onward, mode="clip") <= surface
    flowing &= ~(lake & (lake | land.sea).take(onward, mode="clip"))
    return Waters(ground, surface, lake, ((1 << ways) * flowing).astype(np.uint8))


class _Network:
    """The nodes in and round the patch that starts at the cell ``first``."""

    def __init__(self, recipe: Recipe, first: Cells) -> None:
        self._seed, self._first = recipe.seed, first
        lattice = _LATTICE + first // _SPACING
        jitter = np.stack([luck(lattice, recipe.seed, f"node {axis}") for axis in "qr"], axis=-1)
        self._cells = lattice * _SPACING + (jitter * (2 * _JITTER + 1)).astype(np.int64) - _JITTER
        land, nodes = Land(recipe, self._cells), _NEIGHBOURS[:, 0]
        self._heights = land.valley_floor
        self._below = _NEIGHBOURS[nodes, self._heights[_NEIGHBOURS].argmin(axis=1)]
        drains = ~land.sea & (self._below != nodes)

        chance = recipe.rivers * (0.1 + 0.6 * land.rain)
        if recipe.landforms:  # most rise near the ranges
            chance = chance * np.where(np.abs(land.range_side) < 0.35, 1 + 2 * land.range_bulk, 1)
        wet = (land.luck("springs") < chance) & drains & (land.inland > 4)
        long = drains & (recipe.rivers > 0)
        for _ in range(_MEMORY):
            wet, long = wet | self._fed(wet & drains), self._fed(long & drains)
        wet = (wet | long) & ~land.sea
        near = (np.abs(self._cells - first - patch.SIDE // 2) <= patch.SIDE // 2 + _LONGEST).all(1)
        self._sources = np.flatnonzero(wet & drains & near)

        gentle = (self._heights - self._heights[self._below] < 1) & (land.inland > 6)
        pooled = wet & (~drains | (gentle & (land.luck("lakes") < 0.07)))
        self._pools = np.flatnonzero(pooled & near)
        sizes = land.luck("lake sizes")[self._pools]
        self._radii = 2.2 + 2.6 * sizes * sizes

    def rivers(self) -> tuple[Field, NDArray[np.intp]]:
        """For each cell of the patch, its river's level and the direction that it leaves by.

        Where courses meet, the lowest wins. So heights only fall, and no river can loop.
        """
        sources, mouths = self._sources, self._below[self._sources]
        starts, steps = self._cells[sources], np.arange(_MOST_STEPS)
        ways, lengths = self._courses(starts, self._cells[mouths] - starts)
        moves = DIRECTIONS[ways]
        places, inside = patch.places_of(starts[:, None] + moves.cumsum(1) - moves, self._first)
        top, foot = self._heights[sources, None], np.maximum(self._heights[mouths, None], 0)
        heights = top + (foot - top) * (steps / lengths).astype(np.float32)

        used = inside & (steps < lengths)
        places, heights, ways = places[used], heights[used], ways[used]
        order = np.lexsort((ways, heights, places))
        _, lowest = np.unique(places[order], return_index=True)
        chosen = order[lowest]
        levels, directions = np.full(patch.SIDE**2, _DRY), np.zeros(patch.SIDE**2, np.intp)
        levels[places[chosen]], directions[places[chosen]] = np.floor(heights[chosen]), ways[chosen]
        return levels, directions

    def lakes(self, roughness: Field) -> Field:
        """For each cell of the patch, the level of the lowest lake that reaches it."""
        places, inside = patch.places_of(self._cells[self._pools, None] + _LAKE, self._first)
        x, y = points_of(_LAKE)
        east, north = (luck(self._cells[self._pools, None], self._seed, way) - 0.5 for way in "xy")
        across = 4 * (x * east + y * north)  # each is narrow in a direction of its own
        reach = self._radii[:, None] * (1 + 0.5 * roughness.take(places, mode="clip"))
        covers = np.sqrt(x * x + y * y + across * across) <= np.minimum(reach, 5.5)
        pools, spots = np.nonzero(inside & (covers | (x * x + y * y < 1.1)))
        levels = np.full(patch.SIDE**2, _DRY)
        np.minimum.at(levels, places[pools, spots], np.floor(self._heights[self._pools[pools]]))
        return levels

    def _fed(self, nodes: NDArray[np.bool_]) -> NDArray[np.bool_]:
        fed = np.zeros(len(nodes), bool)
        fed[self._below[nodes]] = True
        return fed

    def _courses(self, starts: Cells, gaps: Cells) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
        """(S, _MOST_STEPS) directions and (S, 1) lengths, by way of a cell off to one side."""
        swing = luck(starts, self._seed, "swings").astype(np.float64)[:, None] - 0.5
        sideways = np.stack([gaps[:, 0] + 2 * gaps[:, 1], -2 * gaps[:, 0] - gaps[:, 1]], axis=-1)
        bends = np.rint(gaps / 2 + sideways * (0.09 * np.sign(swing) + 0.14 * swing)).astype(
            np.int64
        )
        there, first = self._straight(starts, bends)
        onward, second = self._straight(starts + bends, gaps - bends)
        later = np.arange(_MOST_STEPS) - first
        ways = np.where(later < 0, there, np.take_along_axis(onward, np.maximum(later, 0), 1))
        return ways, first + second

    def _straight(self, starts: Cells, gaps: Cells) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
        """As ``_courses``, but shortest ways, with their steps in a shuffled order."""
        left, right = DIRECTIONS, np.roll(DIRECTIONS, -1, axis=0)
        q, r = gaps[:, :1], gaps[:, 1:]
        lefts, rights = r * right[:, 0] - q * right[:, 1], q * left[:, 1] - r * left[:, 0]
        way = ((lefts > 0) & (rights >= 0)).argmax(axis=1)[:, None]
        lefts, rights = np.take_along_axis(lefts, way, 1), np.take_along_axis(rights, way, 1)
        steps = np.arange(_MOST_STEPS)
        turns = luck(starts[:, None] * _MOST_STEPS + steps[:, None], self._seed, "bends")
        order = np.where(steps < lefts + rights, turns, 2).argsort(axis=1, kind="stable")
        return (way + (order >= lefts)) % 6, lefts + rights
