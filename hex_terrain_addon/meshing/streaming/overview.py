r"""The far view: square patches of height samples, which give way to whatever shows more.

    patch              live chunk, or a finer patch
  o---o---o        ______/\_______
           \______/                     Where it is covered, a patch has no faces but one ring.
            \                           That dives under the cover's edge, so that no gap shows
             o                          there and no two surfaces lie together.

A patch of one level is twice as wide and as coarse as one of the level below.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil, floor, log2
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...model.cells.layers import NO_COLOR
from ...model.cells.pages import PRESENT
from ...model.colors import to_linear
from ...model.grid.hexes import Cells
from ...model.hexmap import HexMap
from ...model.limits import MAX_COORDINATE
from ...model.settings import Settings
from ...model.surface import surface_of
from ...model.surface.levels import water_heights
from ..core.parts import Part, linear
from .ranges import Bounds, ChunkSpace, Place

_FINEST_SIDE = 128  # of a patch, in cells, about
_FINEST_STEP = 2
_ACROSS = 5  # patches of the coarsest level along a map, at most
_ENDLESS_LEVELS = 3
_DIVE = 0.45  # the slope of the ring
_DEEP = 4  # in steps
_WOODS = np.array([0.035, 0.12, 0.035, 1], np.float32)


class Patch(NamedTuple):
    level: int
    i: int
    j: int


@dataclass(frozen=True)
class Relief:
    """A patch's (S, S) samples, by column and row."""

    origin: tuple[float, float, float]
    positions: NDArray[np.float32]  # (S, S, 3) from the origin
    sunk: NDArray[np.float32]  # (S, S) the height of a sample that is covered
    colors: NDArray[np.float32]  # (S, S, 4)
    solid: NDArray[np.bool_]  # (S - 1, S - 1) the quads that lie on the map


class Patchwork:
    """How one map is cut into patches. ``reach`` is that of its live chunks, in chunks."""

    def __init__(self, settings: Settings, bounds: Bounds | None, reach: float) -> None:
        self._settings, self._bounds, self._reach = settings, bounds, reach
        self._space, side = ChunkSpace.of(settings), settings.chunk_size
        self._chunks = 2 * max(round(_FINEST_SIDE / side / 2), 1)  # along the finest patch
        self.quads = self._chunks * ceil(side / _FINEST_STEP)
        self._low, self._high = np.array(bounds or [[-MAX_COORDINATE] * 2, [MAX_COORDINATE] * 2])
        extent = (self._high - self._low + 1).max() / side
        levels = ceil(log2(max(extent / self._chunks / (_ACROSS - 0.5), 1))) + 1
        self.levels = levels if bounds else _ENDLESS_LEVELS

    @property
    def stride(self) -> float:
        """How far the viewer goes, in chunks, before other patches are chosen."""
        return self._chunks / 8

    @property
    def most_wanted(self) -> int:
        """How many patches there can be at once, wherever the viewer is."""
        sides = [ceil(2 * self._radius(n) / self.side(n)) + 1 for n in range(self.levels)]
        if self._bounds:
            sides[-1] = len(self._spanning(self.levels - 1, self._low, self._high))
            return sum(side**2 for side in sides[:-1]) + sides[-1]
        return sum(side**2 for side in sides)

    def side(self, level: int) -> int:
        """In chunks."""
        return self._chunks << level

    def wanted(self, viewer: Place) -> list[Patch]:
        """From fine to coarse, and from near to far."""
        found, middle = [], np.multiply(viewer, self._settings.chunk_size)
        for level in range(self.levels):
            low, high = self._low, self._high
            if level < self.levels - 1 or not self._bounds:
                radius = self._radius(level) * self._settings.chunk_size
                low, high = np.maximum(low, middle - radius), np.minimum(high, middle + radius)
            patches, side = self._spanning(level, low, high), self.side(level)
            apart = [
                abs(complex(i + 0.5, j + 0.5) * side - complex(*viewer)) for _, i, j in patches
            ]
            found += [patches[index] for index in np.argsort(apart, kind="stable")]
        return found

    def touched(self, patches: list[Patch], chunks: NDArray) -> list[Patch]:
        """Those whose samples, or whose cover, any of (N, 2) chunks has a say in."""
        reached = self._touching(patches, chunks).any(axis=1)
        return [patch for patch, is_reached in zip(patches, reached, strict=True) if is_reached]

    def cells(self, patch: Patch) -> Cells:
        """(S, S, 2): the cells that are sampled."""
        cols, rows = (
            np.floor(line).astype(np.int64).clip(low, high)
            for line, low, high in zip(self._lines(patch), self._low, self._high, strict=True)
        )
        return self._settings.layout.from_offset(
            np.stack(np.meshgrid(cols, rows, indexing="ij"), -1)
        )

    def relief(self, patch: Patch, hex_map: HexMap, values: Mapping[str, NDArray]) -> Relief:
        """``values`` are those of ``cells``: elevation, terrain and water, and any more."""
        settings, side = self._settings, self._settings.chunk_size
        cols, rows = (
            line.clip(low, high + 1)
            for line, low, high in zip(self._lines(patch), self._low, self._high, strict=True)
        )
        flat = self._space.to_map(np.stack(np.meshgrid(cols, rows, indexing="ij"), -1) / side)
        origin = flat[0, 0].astype(np.float32).astype(np.float64)
        ground = surface_of(hex_map).distant_heights(values)
        is_wet = values["water"] > values["elevation"]
        heights = np.where(is_wet, water_heights(settings, values["water"]), ground)
        step = self.side(patch.level) * side / self.quads * 1.6 * settings.cell_size
        present = values.get(PRESENT, np.ones_like(is_wet))
        solid = _all_four(present) & np.logical_and.outer(np.diff(cols) > 0, np.diff(rows) > 0)
        padded = np.pad(ground, 1, "edge")
        lowest = np.minimum.reduce([padded[:-2], padded[1:-1], padded[2:]])
        lowest = np.minimum.reduce([lowest[:, :-2], lowest[:, 1:-1], lowest[:, 2:]])
        return Relief(
            (origin[0], origin[1], 0.0),
            np.dstack([flat - origin, heights]).astype(np.float32),
            lowest - np.float32(_DIVE * step),
            _colors(hex_map, values, is_wet, (ground - lowest) / np.float32(step)),
            solid,
        )

    def cover(self, patch: Patch, chunks: NDArray, finer: list[Patch]) -> NDArray[np.bool_]:
        """(S + 1, S + 1): the quads of a patch, and a ring more, that something else shows."""
        side = self.side(patch.level)
        covered = np.zeros((self.quads + 2,) * 2, bool)
        middles = (np.arange(-1, self.quads + 1) + 0.5) * side / self.quads
        i, j = middles + patch.i * side, middles + patch.j * side
        for other in finer:
            size = self.side(other.level)
            covered[np.ix_(i // size == other.i, j // size == other.j)] = True
        if len(chunks := chunks[self._touching([patch], chunks)[0]]):
            low = chunks.min(axis=0) - 1
            shown = np.zeros(chunks.max(axis=0) - low + 2, bool)
            shown[tuple((chunks - low).T)] = True
            columns, rows = np.floor(i).astype(int) - low[0], np.floor(j).astype(int) - low[1]
            covered |= shown.take(columns, axis=0, mode="clip").take(rows, axis=1, mode="clip")
        return covered

    def _touching(self, patches: list[Patch], chunks: NDArray) -> NDArray[np.bool_]:
        """(P, N)"""
        table = np.array(patches, np.int64).reshape(-1, 1, 3)
        sides = self._chunks << table[..., :1]
        within, margins = chunks - table[..., 1:] * sides, np.ceil(sides / self.quads)
        return ((within >= -margins) & (within < sides + margins)).all(axis=2)

    def _radius(self, level: int) -> float:
        whole = level == self.levels - 1
        return max(self.side(level) * (1 if whole else 0.5), self._reach + self.stride)

    def _lines(self, patch: Patch) -> list[NDArray[np.float64]]:
        """The columns and the rows of the samples, counted from the corner of cell (0, 0)."""
        cells = self.side(patch.level) * self._settings.chunk_size
        along = np.arange(self.quads + 1) * cells / self.quads
        return [along + patch.i * cells, along + patch.j * cells]

    def _spanning(self, level: int, low: NDArray, high: NDArray) -> list[Patch]:
        cells = self.side(level) * self._settings.chunk_size
        i, j = (
            range(floor(a / cells), floor(b / cells) + 1) for a, b in zip(low, high, strict=True)
        )
        return [Patch(level, a, b) for a in i for b in j] if (low <= high).all() else []


def mesh_patch(relief: Relief, covered: NDArray[np.bool_]) -> Part:
    is_sunk = _all_four(covered)
    positions = relief.positions.copy()
    np.copyto(positions[..., 2], relief.sunk, where=is_sunk)
    count = len(positions)
    i, j = np.nonzero(relief.solid & ~_all_four(is_sunk))
    corners = (i * count + j)[:, None] + np.array([0, 1, count + 1, count])
    # Split along the diagonal whose ends are more alike, so that coasts and ridges do not saw.
    a, b, c, d = positions[..., 2].take(corners.T)
    turned = (np.abs(a - c) > np.abs(b - d))[:, None]
    triangles = np.where(turned, corners[:, [0, 1, 3, 1, 2, 3]], corners[:, [0, 1, 2, 0, 2, 3]])
    is_used = np.zeros(count * count, bool)
    is_used[corners] = True
    numbers = np.cumsum(is_used, dtype=np.int32) - np.int32(1)
    return Part(
        positions.reshape(-1, 3).compress(is_used, axis=0),
        numbers.take(triangles).reshape(-1, 3),
        relief.colors.reshape(-1, 4).compress(is_used, axis=0),
    )


def _all_four(values: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return values[1:, 1:] & values[1:, :-1] & values[:-1, 1:] & values[:-1, :-1]


def _colors(
    hex_map: HexMap, values: Mapping[str, NDArray], is_wet: NDArray, slopes: NDArray
) -> NDArray[np.float32]:
    """What the ground, its cliffs, its woods and its water come to from afar."""
    settings = hex_map.settings

    def mix(under: NDArray, over: NDArray, shares: NDArray) -> NDArray[np.float32]:
        return under + (over - under) * shares.clip(0, 1).astype(np.float32)[..., None]

    packed = hex_map.palette.colors_by_id.take(values["terrain"])
    if "color" in values:
        packed = np.where(values["color"] == NO_COLOR, packed, values["color"])
    colors = to_linear(packed)
    colors = mix(colors, linear(settings.cliff_color), (slopes - 0.2) * settings.cliff_tint)
    if "plants" in values:
        colors = mix(colors, _WOODS, values["plants"] / 140)
    depths = ((values["water"].astype(np.int32) - values["elevation"] - 0.6) / _DEEP).clip(0, 1)
    water = mix(linear(settings.shallow_color), linear(settings.deep_color), depths * (2 - depths))
    return np.where(is_wet[..., None], mix(colors, water, 0.85 + depths), colors)
