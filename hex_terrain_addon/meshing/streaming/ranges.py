"""Which chunks are in range of a viewer.

Places here are in chunk space, where chunk ``(i, j)`` is the unit square from ``(i, j)``.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil, floor, pi, sqrt

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...model.cells.pages import PAGE_SIDE, PRESENT, cells_of_page
from ...model.grid.layout import SQRT3
from ...model.hexmap import HexMap
from ...model.settings import Settings
from ..core.chunks import ChunkKey

SLACK = 0.25  # how far a viewer can stray, in chunks, before a chunk that it has left is hidden
Place = tuple[float, float]
Bounds = tuple[tuple[int, int], tuple[int, int]]  # the least and greatest (col, row)


@dataclass(frozen=True)
class ChunkSpace:
    sides: Place  # of a chunk, in map space. The second is negative: rows run down
    corner: Place  # of chunk (0, 0), in map space

    @classmethod
    def of(cls, settings: Settings) -> "ChunkSpace":
        # Every second row, or column, is shifted by half a cell. The bounds run down the middle.
        pointy = settings.orientation == "pointy"
        x, y = (SQRT3, -1.5) if pointy else (1.5, -SQRT3)
        x, y, side = x * settings.cell_size, y * settings.cell_size, settings.chunk_size
        return cls((x * side, y * side), (-x / 4, -y / 2) if pointy else (-x / 2, -y / 4))

    def from_map(self, x: float, y: float) -> Place:
        return (x - self.corner[0]) / self.sides[0], (y - self.corner[1]) / self.sides[1]

    def to_map(self, places: ArrayLike) -> NDArray[np.float64]:
        return np.multiply(places, self.sides) + self.corner


@dataclass(frozen=True)
class Range:
    """The chunks whose bounds are within ``distance``, or a square of ``grid`` chunks a side."""

    space: ChunkSpace
    distance: float = 0.0  # in map space
    grid: int = 0

    @classmethod
    def holding(cls, space: ChunkSpace, count: int) -> "Range":
        """The distance within which about ``count`` chunks lie."""
        x, y = np.abs(space.sides).tolist()
        return cls(space, max(sqrt((x + y) ** 2 + pi * (count - 1) * x * y) - x - y, 0) / pi)

    @classmethod
    def through(cls, space: ChunkSpace, viewer: Place, key: ChunkKey) -> "Range":
        """The distance at which a chunk comes into range."""
        gaps = np.maximum(np.abs(np.add(key, 0.5) - viewer) - 0.5, 0) * space.sides
        return cls(space, float(np.hypot(*gaps)))

    @property
    def reach(self) -> float:
        """No chunk that is kept has a point further away than this along an axis, in chunks."""
        return (self.grid // 2 or self.distance / min(map(abs, self.space.sides))) + SLACK + 1

    @property
    def most_kept(self) -> int:
        """How many chunks can be in range at once, slack included."""
        if self.grid:
            return (self.grid + 1) ** 2
        return _most_kept(self)

    def around(self, viewer: Place, slack: float = 0.0) -> list[ChunkKey]:
        """From near to far. With ``slack``, also those in range of a viewer so far from here."""
        gaps, keys, sides = [], [], np.abs(self.space.sides)
        for place in viewer:
            near = np.arange(floor(place - self.reach), ceil(place + self.reach))
            if self.grid:
                first, last = floor(place - slack), floor(place + slack)
                near = np.arange(first - self.grid // 2, last + self.grid // 2 + 1)
            keys.append(near)
            gaps.append(np.maximum(np.abs(near + 0.5 - place) - 0.5, 0))
        apart = np.hypot.outer(gaps[0] * sides[0], gaps[1] * sides[1])
        i, j = np.nonzero(apart <= (np.inf if self.grid else self.distance + slack * sides.min()))
        order = apart[i, j].argsort(kind="stable")
        return list(zip(keys[0][i[order]].tolist(), keys[1][j[order]].tolist(), strict=True))


def bounds_of(hex_map: HexMap) -> Bounds | None:
    """None if the map is endless or empty. Only the outermost pages are read."""
    if hex_map.is_endless or not hex_map.pages:
        return None
    layout, keys = hex_map.layout, list(hex_map.pages)
    box = np.array([(0, 0), (0, 1), (1, 0), (1, 1)]) * (PAGE_SIDE - 1)
    corners = layout.to_offset(np.array(keys)[:, None] * PAGE_SIDE + box)

    def greatest(axis: int, sign: int) -> int:
        limits, best = (sign * corners[..., axis]).max(axis=1), -np.inf
        for page in np.argsort(-limits).tolist():
            if limits[page] <= best:
                break
            cells = cells_of_page(keys[page], hex_map.pages[keys[page]][PRESENT])
            best = max(best, (sign * layout.to_offset(cells)[:, axis]).max())
        return sign * int(best)

    return (greatest(0, -1), greatest(1, -1)), (greatest(0, 1), greatest(1, 1))


@lru_cache(maxsize=8)
def _most_kept(rule: Range) -> int:
    """By trying a few places in a chunk, each with the slack to stand for all that are near it."""
    places = (np.arange(4) + 0.5) / 4
    return max(len(rule.around((i, j), SLACK + 0.2)) for i in places for j in places)
