"""Which cell a ray meets. It asks the cells, not the meshes, so no edit makes it build a tree.

A ray passes few cells, and for so few, plain Python is several times faster than numpy.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor, hypot, inf
from weakref import finalize

import numpy as np
from numpy.typing import NDArray

from ..model.cells.pages import PAGE_BITS, PAGE_SIDE, PRESENT
from ..model.grid import hexes
from ..model.hexmap import HexMap
from ..model.limits import MAX_COORDINATE
from ..model.surface import surface_of
from ..model.surface.interface import Wireframe

Cell = tuple[int, int]
Triple = tuple[float, float, float]

_TILE_SIDE = 8  # the shapes of this many cells squared are worked out together, and kept
_TILES_KEPT = 256
_TILE = np.stack(np.divmod(np.arange(_TILE_SIDE**2), _TILE_SIDE), axis=-1)
_ENDLESS_RELIEF = (-10, 70)  # in steps from the sea: nothing is generated beyond these
_ENDLESS_SIGHT = 500  # in cell sizes, since a ray at the horizon would never end

_known_extremes: dict[int, tuple[int, int]] = {}  # by the id of a column that is still alive


@dataclass(frozen=True)
class Hit:
    cell: Cell
    point: Triple  # in map space


class Ray:
    """A ray in map space, and the upright plane that holds it."""

    def __init__(self, origin: Triple, direction: Triple) -> None:
        length = hypot(*direction) or 1
        self.x, self.y, self.z = map(float, origin)
        self.dx, self.dy, self.dz = (float(part) / length for part in direction)
        self.run = hypot(self.dx, self.dy)
        steep = self.run < 1e-9
        self.ahead = (1.0, 0.0) if steep else (self.dx / self.run, self.dy / self.run)
        ax, ay = self.ahead
        self._origin = np.array([self.x, self.y, self.z])
        self._frame = np.array([(-ay, ax, 0), (ax, ay, 0), (0, 0, 1)])

    def at(self, distance: float) -> Triple:
        return self.x + distance * self.dx, self.y + distance * self.dy, self.z + distance * self.dz

    def aside_and_ahead(self, x: float, y: float) -> tuple[float, float]:
        """How far a point is beside the plane, and ahead of the origin."""
        x, y, (ax, ay) = x - self.x, y - self.y, self.ahead
        return y * ax - x * ay, x * ax + y * ay

    def local(self, points: NDArray) -> list[list[float]]:
        """How far (N, 3) points are aside, ahead, and above the origin, as three lists."""
        return ((points - self._origin) @ self._frame).T.tolist()


class Picker:
    """Casts rays at one state of a map."""

    def __init__(self, hex_map: HexMap) -> None:
        self.hex_map = hex_map.copy()
        settings, levels = hex_map.settings, [0]
        keys = np.array(list(hex_map.pages) or [(0, 0)])
        for page in hex_map.pages.values():
            levels += _extremes(page["elevation"]) if "elevation" in page else ()
            levels += [max(_extremes(page["water"])[1], 0)] if "water" in page else ()
        if world := hex_map.endless:
            keys = np.array([(-1, -1), (1, 1)]) * (MAX_COORDINATE // PAGE_SIDE + 1)
            levels += [world.sea_level + steps for steps in _ENDLESS_RELIEF]
        lowest, highest = min(levels), max(levels)
        self._surface = surface_of(self.hex_map)
        bounds = self._surface.bounds
        self._headroom = bounds.headroom / settings.step_height
        self._around = sorted(hexes.within((0, 0), bounds.rings).tolist(), key=any)
        # The box round the map, in q, r and z.
        self._low = [
            *(keys.min(axis=0) * PAGE_SIDE - 2).tolist(),
            lowest * settings.step_height - settings.skirt_depth * settings.cell_size,
        ]
        self._high = [
            *((keys.max(axis=0) + 1) * PAGE_SIDE + 1).tolist(),
            (highest + self._headroom) * settings.step_height,
        ]
        self._to_axial = hex_map.layout.to_axial(np.eye(2)).T.tolist()
        self._to_world = hex_map.layout.to_world(np.eye(2)).T.tolist()
        # How far from its regular centre a cell can lie, and a slope that leads up to it.
        self._radius, self._reach = bounds.radius, bounds.radius + bounds.spread
        self._tiles: dict[Cell, Wireframe] = {}
        self._page = lru_cache(maxsize=16)(self.hex_map.page)

    def pick(self, origin: Triple, direction: Triple) -> Hit | None:
        """The first ground or still water along a ray in map space."""
        ray = Ray(origin, direction)
        step_height = self.hex_map.settings.step_height
        tested: set[Cell] = set()
        nearest, found = inf, None
        run = max(ray.run, 1e-9)
        for q, r, ahead in self._cells_under(ray):
            if ahead - 3 * self._reach > nearest * run:
                break
            if (level := self._level(q, r)) is None:
                continue
            peak = ((level + self._headroom) * step_height - ray.z) * ray.run
            if ray.dz * ahead - abs(ray.dz) * self._reach > peak:
                continue
            # The ray is low enough to meet this cell, or a slope up to it.
            for cell in [(q + dq, r + dr) for dq, dr in self._around]:
                aside, along = ray.aside_and_ahead(*_times(self._to_world, *cell))
                if cell in tested or abs(aside) >= self._radius:
                    continue
                half = (self._radius**2 - aside**2) ** 0.5
                if along - half > nearest * run or ray.dz * along - abs(ray.dz) * half > peak:
                    continue
                tested.add(cell)
                if (distance := self._distance_to(ray, *cell)) < nearest:
                    nearest, found = distance, cell
        return Hit(found, ray.at(nearest)) if found else None

    def pick_plane(self, origin: Triple, direction: Triple, height: float) -> Hit | None:
        """Where a ray meets a level plane, whether or not the map has a cell there."""
        ray = Ray(origin, direction)
        if (height - ray.z) * ray.dz <= 0:
            return None
        point = ray.at((height - ray.z) / ray.dz)
        axial = np.array(_times(self._to_axial, *point[:2]))
        # Near the horizon one pixel is a great many cells: a stroke there would never end.
        beyond = np.maximum(self._low[:2] - axial, axial - self._high[:2]).max()
        if not (beyond < 2 * PAGE_SIDE and np.abs(axial).max() < MAX_COORDINATE):
            return None
        q, r = hexes.round_cells(axial).tolist()
        return Hit((q, r), point)

    def _cells_under(self, ray: Ray) -> Iterator[tuple[int, int, float]]:
        """The cells within reach of the ray, about in order, with how far ahead each lies."""
        start = [*_times(self._to_axial, ray.x, ray.y), ray.z]
        speed = [*_times(self._to_axial, ray.dx, ray.dy), ray.dz]
        near, far = 0.0, inf
        for at, rate, low, high in zip(start, speed, self._low, self._high, strict=True):
            if rate:
                enters, leaves = sorted(((low - at) / rate, (high - at) / rate))
                near, far = max(near, enters), min(far, leaves)
            elif not low <= at <= high:
                return
        if self.hex_map.is_endless:
            far = min(far, near + _ENDLESS_SIGHT * self.hex_map.settings.cell_size)
        if not near <= far < inf:
            return

        # Go row by row along the axis, q or r, that the ray crosses faster.
        heading = _times(self._to_axial, *ray.ahead)
        main = int(abs(heading[1]) > abs(heading[0]))
        sign = 1 if heading[main] > 0 else -1
        slope = heading[1 - main] / heading[main]
        row_gap = 1.5 * self.hex_map.settings.cell_size
        # The cells of a row are this far apart, as seen along the ray.
        spacing = abs(heading[main]) * row_gap**2 * 2 / 3**0.5
        width = self._reach / spacing
        first, last = (sign * (start[main] + speed[main] * end) for end in (near, far))
        margin = self._reach / row_gap
        for row in range(ceil(first - margin), floor(last + margin) + 1):
            crossing = start[1 - main] + (sign * row - start[main]) * slope
            for column in range(ceil(crossing - width), floor(crossing + width) + 1):
                q, r = (column, sign * row) if main else (sign * row, column)
                yield q, r, ray.aside_and_ahead(*_times(self._to_world, q, r))[1]

    def _level(self, q: int, r: int) -> int | None:
        """The elevation or the water level, whichever is higher; None where there is no cell."""
        page = self._page((q >> PAGE_BITS, r >> PAGE_BITS))
        place = r % PAGE_SIDE * PAGE_SIDE + q % PAGE_SIDE
        if not page or not page[PRESENT][place]:
            return None
        level = page["elevation"].item(place) if "elevation" in page else 0
        return max(level, page["water"].item(place)) if "water" in page else level

    def _wireframe(self, q: int, r: int) -> tuple[NDArray, Sequence[tuple[int, int]]]:
        """One cell's (P, 3) points, and its creases."""
        key = q // _TILE_SIDE, r // _TILE_SIDE
        if key not in self._tiles:
            if len(self._tiles) >= _TILES_KEPT:
                del self._tiles[next(iter(self._tiles))]
            self._tiles[key] = self._surface.wireframe(_TILE + np.multiply(key, _TILE_SIDE))
        tile = self._tiles[key]
        return tile.points[q % _TILE_SIDE * _TILE_SIDE + r % _TILE_SIDE], tile.creases

    def _distance_to(self, ray: Ray, q: int, r: int) -> float:
        """How far along the ray it meets one cell: its top, its slopes or its sides."""
        if self._level(q, r) is None:
            return inf
        # The ray's plane cuts the cell's creases in the points of a profile.
        points, creases = self._wireframe(q, r)
        asides, aheads, heights = ray.local(points)
        profile = []
        for a, b in [(a, b) for a, b in creases if (asides[a] < 0) != (asides[b] < 0)]:
            share = asides[a] / (asides[a] - asides[b])
            ahead = aheads[a] + (aheads[b] - aheads[a]) * share
            profile.append((ahead, heights[a] + (heights[b] - heights[a]) * share))
        if not profile:
            return inf
        profile.sort()
        foot = self._low[2] - ray.z
        nearest = inf
        for (a0, z0), (a1, z1) in pairwise(
            [(profile[0][0], foot), *profile, (profile[-1][0], foot)]
        ):
            over0, over1 = z0 * ray.run - a0 * ray.dz, z1 * ray.run - a1 * ray.dz
            if (over0 < 0) != (over1 < 0):
                share = over0 / (over0 - over1)
                distance = (a0 + (a1 - a0) * share) * ray.run + (z0 + (z1 - z0) * share) * ray.dz
                if 0 <= distance < nearest:
                    nearest = distance
        return nearest


def _extremes(column: NDArray) -> tuple[int, int]:
    """Columns never change, so after a dab only those that it replaced are read."""
    if (key := id(column)) not in _known_extremes:
        _known_extremes[key] = int(column.min()), int(column.max())
        finalize(column, _known_extremes.pop, key)
    return _known_extremes[key]


def _times(matrix: list[list[float]], x: float, y: float) -> tuple[float, float]:
    return matrix[0][0] * x + matrix[0][1] * y, matrix[1][0] * x + matrix[1][1] * y
