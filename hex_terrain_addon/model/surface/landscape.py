"""The Landscape as a surface. Its heights are those of the very triangles that are meshed."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..grid import hexes
from ..grid.hexes import Cells
from ..grid.indexing import ragged
from ..grid.layout import Layout
from ..landscape import lattice
from ..landscape.blending import Floats, left_of, total, unit
from ..landscape.detail import levels_of
from ..landscape.field import SWELL, Field
from ..landscape.landforms import DISTANT_HEIGHTS, TALLEST
from ..landscape.patch import Indices, Patch
from ..landscape.reach import LAYERS, REACH
from ..landscape.roads import HALF_WIDTH, Spans
from .height_field import HeightField
from .levels import level_heights

_BLOCK = 32  # points are worked out together within blocks of this many cells a side
_POINTS_AT_ONCE = 20_000
_BANK = 0.08  # where a thing that would be in a river stands, above the water


class LandscapeSurface(HeightField):
    layers: tuple[str, ...] = LAYERS[1:]
    reach = REACH

    @property
    def headroom(self) -> float:
        settings = self.settings
        return (TALLEST * settings.relief + SWELL + 0.3 + settings.step / 2) * settings.cell_size

    def ground_heights(self, points: ArrayLike) -> NDArray[np.float32]:
        """A bridge's deck counts as ground."""
        return self._heights(self.hex_map.layout.to_axial(points), over_water=False)

    def standing_heights(self, cells: ArrayLike) -> NDArray[np.float32]:
        """In a river, that is as high as its banks."""
        return self._heights(hexes.as_cells(cells), over_water=True)

    def walking_heights(self, points: ArrayLike) -> NDArray[np.float32]:
        """At (..., 2) points of map space: on the ground, on a bridge, or on the water."""
        axial = self.hex_map.layout.to_axial(points)
        afloat = self.water_heights(hexes.round_cells(axial))
        return np.maximum(self._heights(axial, over_water=True), afloat)

    def distant_heights(self, values: Mapping[str, NDArray]) -> NDArray[np.float32]:
        heights = level_heights(self.settings, values["elevation"])
        if "landform" in values:
            is_dry = values["water"] <= values["elevation"] if "water" in values else True
            size = np.float32(self.settings.relief * self.settings.cell_size)
            heights = heights + DISTANT_HEIGHTS[values["landform"] * is_dry] * size
        return heights

    def _heights(self, axial: NDArray, over_water: bool) -> NDArray[np.float32]:
        points = np.asarray(axial, np.float64).reshape(-1, 2)
        cells = self._cells_under(points)
        places = Layout().to_world(points - cells).T.astype(np.float32)
        heights = np.zeros(len(cells), np.float32)
        on_map = np.flatnonzero(self.hex_map.contains(cells))
        blocks = hexes.sort_keys(cells[on_map] // _BLOCK)
        order = blocks.argsort(kind="stable")
        for start in range(0, len(order), _POINTS_AT_ONCE):
            chosen = order[start : start + _POINTS_AT_ONCE]
            which = on_map[chosen]
            groups = np.split(cells[which], np.flatnonzero(np.diff(blocks[chosen])) + 1)
            field = Field(Patch(self.hex_map, groups))
            heights[which] = _heights_in(field, places[:, which], over_water)
        return heights.reshape(np.shape(axial)[:-1]) * np.float32(self.settings.cell_size)

    def _cells_under(self, points: NDArray[np.float64]) -> Cells:
        """A point on the map's rim, or just beyond it, takes the nearest cell that is there."""
        cells = hexes.round_cells(points)
        lost = np.flatnonzero(~self.hex_map.contains(cells))
        if len(lost):
            around = hexes.neighbours(cells[lost])
            away = np.square(Layout().to_world(around - points[lost, None])).sum(axis=-1)
            away[~self.hex_map.contains(around)] = np.inf
            cells[lost] = around[np.arange(len(lost)), away.argmin(axis=1)]
        return cells


def _heights_in(field: Field, places: Floats, over_water: bool) -> Floats:
    """At (2, N) places, one in each of the patch's wanted cells."""
    patch, count = field.patch, places.shape[1]
    cells, spans = patch.wanted, field.roads[1] if field.roads else None
    if spans is not None:
        spans = spans.only(patch.rings[spans.cells] == 0)
        cells, places = np.append(cells, spans.cells), np.hstack([places, spans.feet])
    keys, weights = levels_of(field, patch.settings.detail).triangles_at(cells, places)
    distinct, corners = np.unique(keys.ravel(), return_inverse=True)
    samples = field.sample(*np.divmod(distinct, lattice.SPOTS))
    ground = samples.ground
    if over_water and (river := samples.river):
        ground = ground.copy()
        in_valley = (river.gaps < 0.2) & (samples.shore[river.points] > 0)
        points, banks = river.points[in_valley], river.heights[in_valley] + np.float32(_BANK)
        ground[points] = np.maximum(ground[points], banks)
    at_corners = ground.take(corners).reshape(3, -1)
    heights = at_corners[0] + total((at_corners - at_corners[0]) * weights)
    if spans is not None and len(spans.cells):
        _raise_to_decks(heights[:count], cells[:count], places[:, :count], spans, heights[count:])
    return heights[:count]


def _raise_to_decks(
    heights: Floats, cells: Indices, places: Floats, spans: Spans, at_feet: Floats
) -> None:
    order = cells.argsort(kind="stable")
    firsts = cells[order].searchsorted(spans.cells)
    span, place = ragged(cells[order].searchsorted(spans.cells, side="right") - firsts)
    points, near = order[firsts[span] + place], spans.only(span)
    run, away = near.crowns - near.feet, places[:, points] - near.feet
    along = total(away * run) / np.maximum(total(run * run), np.float32(1e-9))
    is_on = (
        (along > 0) & (along < 1.01) & (np.abs(total(away * left_of(unit(run)))) < 1.4 * HALF_WIDTH)
    )
    np.maximum.at(heights, points[is_on], near.deck_heights(at_feet[span], along)[is_on])
