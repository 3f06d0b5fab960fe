"""Coasts, heights and climate: all that a cell's own position decides, with no neighbours."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ..grid.hexes import Cells, within
from ..noise import hash_points
from .recipe import WINDS, Recipe
from .waves import Field, Points, luck, points_of, ramp, waves

ALPINE_STEPS = 15  # the height of a full mountain

_SAMPLES = 4096
_START_INLAND = 9  # cells from the sea
_FIRST_VIEW = 12 * within((0, 0), 4)


class Land:
    """N cells, which may lie anywhere. Heights are in steps above the sea."""

    def __init__(self, recipe: Recipe, cells: Cells) -> None:
        self.recipe, self.cells = recipe, cells
        survey = _survey(recipe)
        self._points = points_of(cells + survey.start)
        self._coves, self._shelf, self.soil, self._spurs = self.waves("details", 4.5, 2, 4)
        self._hills, self._tables, self._showers = self.waves("hills", 11, 2, 3)
        merit = _merit(recipe, self._points, self._coves)
        # Roughly the cells to the coast, and negative at sea.
        self.inland: Field = (merit - survey.coast) * (0.5 * recipe.breadth)
        self.sea = self.inland < 0

    @cached_property
    def heights(self) -> Field:
        """Of the land, before it is rounded down to steps."""
        uplands, wear = self.recipe.uplands, self.recipe.erosion
        table = ramp(self._tables, 0.24, 0.36) * ramp(self.inland, -2, 3)
        lowland = self._rise * (1 + 0.45 * self._hills) + table * min(0.55 * uplands, 2.6)
        crags = 0.85 + 0.25 * self.soil + (0.4 - 0.25 * wear) * self.luck("crags")
        return 0.45 + lowland + self._ranges * (1 if self.recipe.landforms else crags)

    @cached_property
    def levels(self) -> Field:
        """The ground in whole steps, before water has shaped it."""
        offshore = -self.inland - 1.2 - 0.6 * self._shelf
        bed = -1 - np.floor(2 * ramp(offshore, -1.2, 2.6))
        return np.where(self.sea, bed, np.floor(self.heights))

    @cached_property
    def range_side(self) -> Field:
        """It changes sign on the crest of a range."""
        return _fold(self.recipe, self._points)[0] + 0.12 * self._spurs

    @cached_property
    def range_bulk(self) -> Field:
        """From 0 where no range follows that line, to 1."""
        return _fold(self.recipe, self._points)[1] * min(10 * self.recipe.mountains, 1.0)

    @cached_property
    def valley_floor(self) -> Field:
        """The height that a river would have here. It is smoother than the ground."""
        depth = 1.05 - 0.4 * self.recipe.erosion
        floor = 0.4 + (self._rise * (1 + 0.12 * self._hills) + 0.85 * self._ranges) * depth
        return np.where(self.sea, self.inland / 100, floor)

    @cached_property
    def rain(self) -> Field:
        """From 0 to 1. The side of a range that faces the wind is wet, and its lee is dry."""
        east, north = WINDS[self.recipe.wind]
        upwind = self._points - [[6 * east], [6 * north]]
        shadow = ramp(_crest(self.recipe, upwind, 0) - self._crest, 0, 0.6)
        sea_air = ramp(self.inland, 8, 0)
        local = 0.11 * self._showers + 0.05 * sea_air - 0.24 * shadow * ramp(self.inland, 0, 6)
        return ramp(self.recipe.moisture + 0.01 + 0.16 * self._climate[0] + local, 0, 1)

    def warmth(self, levels: Field) -> Field:
        """From about 0 to 1. It differs between countries, and falls with height."""
        height = np.maximum(levels, 0) / (ALPINE_STEPS + 4)  # leaves bare rock below the snow
        country = (0.08 + 0.3 * self.recipe.latitude) * self._climate[1] + 0.04 * self._shelf
        return self.recipe.temperature + 0.08 + country - height * (0.2 + 0.45 * height)

    def waves(self, purpose: str, length: float, octaves: int, count: int) -> Field:
        return waves(self._points, self.recipe.seed, purpose, length, octaves, count)

    def luck(self, purpose: str) -> Field:
        return luck(self.cells, self.recipe.seed, purpose)

    @cached_property
    def _climate(self) -> Field:
        """(2, N): wet and warm countries. The origin's climate is the one that was asked for."""
        x, y = points_of(self.cells).astype(np.float32)
        away = ramp(np.sqrt(x * x + y * y), 20, 150)
        return self.waves("climate", 170, 2, 2) * away

    @cached_property
    def _rise(self) -> Field:
        inland = np.maximum(self.inland, 0)
        return (
            (0.85 if self.recipe.landforms else 1.3) * self.recipe.uplands * inland / (inland + 16)
        )

    @cached_property
    def _crest(self) -> Field:
        return _crest(self.recipe, self._points, 0.13 * self._spurs + 0.12 * self._hills)

    @cached_property
    def _ranges(self) -> Field:
        rise = self._crest * ramp(self.inland, 0, 11)
        if self.recipe.landforms:  # only a swell, on which they stand
            return 2.2 * rise
        return rise * (0.3 + 0.7 * rise) * (7 + 18 * self.recipe.mountains)


def _fold(recipe: Recipe, points: Points) -> tuple[Field, Field]:
    """The field that ranges follow, and from 0 to 1 how much of a range there is."""
    fold, massif = waves(points, recipe.seed, "ranges", 21 if recipe.landforms else 40, 2, 2)
    return fold, ramp(massif, 0.2 - 0.9 * recipe.mountains, 0.75 - 0.9 * recipe.mountains)


def _crest(recipe: Recipe, points: Points, spurs: Field | float) -> Field:
    """From 0 to 1 on the ridge of a range, which lies where a smooth field passes zero."""
    fold, bulk = _fold(recipe, points)
    width = 0.55 if recipe.landforms else 0.26 + 0.2 * recipe.mountains
    ridge = np.maximum(1 - np.abs(fold) / width + spurs, 0)
    return np.minimum(ridge, 1.05) * bulk * min(10 * recipe.mountains, 1.0)


def _merit(recipe: Recipe, points: Points, coves: Field) -> Field:
    """Land is where it is high."""
    seed, breadth = recipe.seed, recipe.breadth
    bend = waves(points, seed, "coast bend", 0.7 * breadth, 1, 2) * (0.35 * breadth)
    coast = waves(points + bend, seed, "coast", breadth, 4)[0]
    oceans = waves(points, seed, "oceans", 5 * breadth)[0]
    return coast + 0.45 * oceans + coves * min(6 / breadth, 0.3)


@dataclass(frozen=True)
class _Survey:
    coast: float  # the merit at which the asked share is land
    start: Cells  # the place that is moved to the origin, so that a map opens on land


@lru_cache(maxsize=8)
def _survey(recipe: Recipe) -> _Survey:
    numbers = np.indices((_SAMPLES, 2)).transpose(1, 2, 0)
    cells = (hash_points(numbers, recipe.seed, "survey") >> 16).astype(np.int64)

    def merit_of(cells: Cells) -> Field:
        points = points_of(cells.reshape(-1, 2))
        coves = waves(points, recipe.seed, "details", 4.5, 2)[0]
        return _merit(recipe, points, coves).reshape(cells.shape[:-1])

    merit = merit_of(cells)
    ranked = [-4.0, *np.sort(merit).tolist()[1:], 4.0]
    coast = ranked[(100 - recipe.land) * _SAMPLES // 100]
    misfits = np.abs((merit - coast) * (0.5 * recipe.breadth) - _START_INLAND)
    starts = cells[misfits.argsort(kind="stable")[:32]]
    # The first view has about as much land as the whole world.
    dry = (merit_of(starts[:, None] + _FIRST_VIEW) >= coast).sum(axis=1)
    return _Survey(coast, starts[np.abs(100 * dry - recipe.land * len(_FIRST_VIEW)).argmin()])
