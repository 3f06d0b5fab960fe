"""The stepped surface of a map that has landforms, fine heights or edge rivers."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..cells.landforms import NO_LANDFORM
from ..cells.pages import PRESENT
from ..grid import hexes
from ..grid.hexes import Cells
from ..settings import Settings
from ..surroundings import Surroundings
from .cell_shapes import top_lifts
from .interface import Bounds, Relief, Wireframe
from .landform_lattice import RIM, SUMMIT, Lattice, corner_weights, lattice_of
from .landforms import DISTANT_HEIGHTS, TALLEST, landforms_of
from .levels import level_heights
from .stepped import OUTLINE_CREASES, SteppedSurface, flat_top_heights

OPTIONAL_LAYERS = ("landform", "fine_height", "edge_river")

_BESIDE_AN_EDGE_RIVER = 0.68  # the most of a cell that its top takes there
_CLEAR = 0.8  # how much of the way to the water's surface a fine height may go
_EDGES = np.arange(6)
_POINTS_AT_ONCE = 2_000


def fine_top_heights(around: Surroundings, lifts: NDArray) -> NDArray[np.float32]:
    """(N,): the tops' z with ``fine_height``. Banks stay above the water, and beds below it."""
    settings, wet = around.settings, around.submerged
    elevation, step = around.read("elevation")[:, 6], np.float32(settings.step_height)
    lowest = np.float32(-_CLEAR * settings.water_drop) * step
    highest = np.float32(_CLEAR * (1 - settings.water_drop)) * step
    has_river = around.rivers.any(axis=1)
    shores = wet[:, :6] & (around.levels[:, :6] >= elevation[:, None])
    is_bank = ~wet[:, 6] & (has_river | (shores | around.edge_rivers).any(axis=1))
    fine, lifts = around.read("fine_height")[:, 6], lifts * ~wet[:, 6]
    shifts = fine * step + lifts
    shifts = np.where(is_bank, np.maximum(shifts, lowest), shifts)
    shifts = np.where(wet[:, 6] | has_river, np.minimum(shifts, highest), shifts)
    return level_heights(settings, elevation) + np.where(fine == 0, lifts, shifts)


def top_scale(settings: Settings) -> float:
    """How much a top shrinks to make room for an edge river. A board's tiles keep their size."""
    return 1.0 if settings.gap else min(_BESIDE_AN_EDGE_RIVER / settings.solid, 1)


class SculptedSurface(SteppedSurface):
    layers = ("elevation", "water", "river", "road", "wall", "landmark", *OPTIONAL_LAYERS)
    reach = 1

    @property
    def bounds(self) -> Bounds:
        settings, flat = self.settings, super().bounds
        tallest = TALLEST * settings.relief * settings.cell_size * self.hex_map.uses("landform")
        return replace(flat, headroom=2 * flat.headroom + tallest)

    def ground_heights(self, points: ArrayLike) -> NDArray[np.float32]:
        given = np.asarray(points, np.float64)
        flat = given.reshape(-1, 2)
        return self._heights(self.hex_map.layout.to_cell(flat), flat).reshape(given.shape[:-1])

    def standing_heights(self, cells: ArrayLike) -> NDArray[np.float32]:
        shaped = hexes.as_cells(cells)
        flat = shaped.reshape(-1, 2)
        return self._heights(flat, self.hex_map.layout.to_world(flat)).reshape(shaped.shape[:-1])

    def standing_places(self, cells: Cells) -> NDArray[np.float64]:
        places = super().standing_places(cells)
        places[:, 2] = self._heights(cells, places[:, :2])
        return places

    def distant_heights(self, values: Mapping[str, NDArray]) -> NDArray[np.float32]:
        steps = values["elevation"] + values.get("fine_height", 0)
        is_dry = values.get("water", values["elevation"]) <= values["elevation"]
        kinds = values.get("landform", NO_LANDFORM) * is_dry
        rises = DISTANT_HEIGHTS[kinds] * (self.settings.relief * self.settings.cell_size)
        return level_heights(self.settings, steps) + rises.astype(np.float32)

    def relief(self, cells: Cells, absent: float = 0.0) -> Relief:
        points = self._points(cells, absent)
        outlines, tops = points[:, :24].reshape(-1, 6, 4, 3), points[:, 24:36].reshape(-1, 6, 2, 3)
        return Relief(points[:, 24 + SUMMIT], tops, outlines)

    def wireframe(self, cells: Cells) -> Wireframe:
        return Wireframe(self._points(cells), _creases(lattice_of(self.settings)))

    def _heights(self, cells: Cells, points: NDArray) -> NDArray[np.float32]:
        """(N,) at a point in each cell."""
        around = Surroundings.of(self.hex_map, cells)
        heights = fine_top_heights(around, top_lifts(self.settings, cells))
        raised = np.flatnonzero(around.landforms[:, 6])
        triangles = _triangles(lattice_of(self.settings))
        for start in range(0, len(raised), _POINTS_AT_ONCE):
            some = raised[start : start + _POINTS_AT_ONCE]
            heights[some] = _heights_on(self._points(cells[some]), triangles, points[some])
        return heights

    def _points(self, cells: Cells, absent: float = 0.0) -> NDArray[np.float64]:
        """(N, 24 + P, 3): each cell's outline, and then its lattice."""
        flat = super().relief(cells, absent)
        near = np.concatenate([cells[:, None], hexes.neighbours(cells)], axis=1).reshape(-1, 2)
        _, firsts, places = np.unique(hexes.sort_keys(near), True, True)
        own, beside = places.reshape(-1, 7)[:, 0], places.reshape(-1, 7)[:, 1:]
        around = Surroundings.of(self.hex_map, near[firsts])
        spots, lifts, ridges = self._lattices(near[firsts], around)

        middles = flat.centres[:, None]
        scales = np.where(around.edge_rivers[own].any(axis=1), top_scale(self.settings), 1)
        rims = (flat.tops.reshape(-1, RIM, 3) - middles) * scales[:, None, None]
        if self.settings.segments == 1:  # then an edge is straight, unless a ridge crosses it
            chords = (rims[:, ::2] + np.roll(rims[:, ::2], -1, axis=1)) / 2
            np.copyto(rims[:, 1::2], chords, where=~ridges[own, :, None])
        lattices = middles + np.concatenate(
            [rims, corner_weights(spots[own, RIM:]) @ rims[:, ::2]], 1
        )
        lattices[..., 2] += lifts[own]

        # Half way over a bridge, the outline is lifted by the mean of the rims to either side.
        ours = lifts[own[:, None, None], (2 * _EDGES[:, None] + (0, 1, 2)) % RIM]
        theirs = lifts[beside[..., None], (2 * _EDGES[:, None] + (8, 7, 6)) % RIM]
        theirs = np.where(around.joined[own, :, None], theirs, ours)
        outlines = flat.outlines
        outlines[:, :, 0, 2] += (ours[..., 0] + theirs[..., 0] + theirs[:, _EDGES - 1, 2]) / 3
        outlines[:, :, 1:, 2] += (ours + theirs) / 2
        return np.concatenate([outlines.reshape(-1, 24, 3), lattices], axis=1)

    def _lattices(self, cells: Cells, around: Surroundings) -> tuple[NDArray, NDArray, NDArray]:
        """The points' (N, P) spots and heights above a plain flat top, and the (N, 6) ridges."""
        settings, noise = self.settings, top_lifts(self.settings, cells)
        values = {name: around.read(name)[:, 6] for name in ("elevation", "water")}
        shifts = fine_top_heights(around, noise) - flat_top_heights(settings, values, noise)
        shifts *= around.read(PRESENT)[:, 6] & ~around.submerged[:, 6]
        landforms = landforms_of(settings, cells, around)
        spots = np.tile(landforms.lattice.spots, (len(cells), 1))
        lifts = np.zeros(spots.shape) + shifts[:, None]
        spots[landforms.which] = landforms.spots
        lifts[landforms.which] += landforms.heights
        return spots, lifts, landforms.ridges


@cache
def _triangles(lattice: Lattice) -> NDArray[np.intp]:
    """(T, 3) among a cell's ``_points``: those of its lattice, and on out to its outline."""
    rim, outline = 24 + np.arange(RIM), 2 * np.arange(RIM)
    next_rim, next_outline = np.roll(rim, -1), np.roll(outline, -1)
    slopes = np.array([(rim, outline, next_outline), (rim, next_outline, next_rim)])
    return np.concatenate([24 + lattice.triangles, *slopes.transpose(0, 2, 1)])


@cache
def _creases(lattice: Lattice) -> list[tuple[int, int]]:
    corners = (24 + lattice.triangles).tolist()
    sides = {(a, b) for face in corners for a in face for b in face if a < b}
    return sorted(sides | {*OUTLINE_CREASES})


def _heights_on(points: NDArray, triangles: NDArray, places: NDArray) -> NDArray[np.float64]:
    """(N,): over (N, 2) places, on whichever triangle of (N, P, 3) points best holds each."""
    x, y = ((points[..., axis] - places[:, axis, None])[:, triangles] for axis in (0, 1))
    shares = x[..., [1, 2, 0]] * y[..., [2, 0, 1]] - y[..., [1, 2, 0]] * x[..., [2, 0, 1]]
    areas = shares.sum(axis=2, keepdims=True)
    shares = np.where(areas > 1e-12 * areas.max(), shares / np.maximum(areas, 1e-300), -np.inf)
    rows, best = np.arange(len(points)), shares.min(axis=2).argmax(axis=1)
    weights = shares[rows, best].clip(0)
    return (points[rows[:, None], triangles[best], 2] * weights).sum(axis=1) / weights.sum(axis=1)
