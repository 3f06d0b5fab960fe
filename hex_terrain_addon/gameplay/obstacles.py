"""The cells that obstacles stand on: each whose centre an obstacle's footprint covers."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..model.entities.catalog import Catalog
from ..model.entities.entity import Entity, axes, footprint
from ..model.grid.hexes import Cells
from ..model.hexmap import HexMap
from ..session import Slot, keep

_TOUCH = 1e-4  # a centre this near to an outline is covered, as entities' lengths are rounded


@dataclass(frozen=True)
class _Obstacles:
    entities: tuple[Entity, ...]
    catalog: Catalog
    shapes: list[tuple[NDArray[np.float64], float]]  # each one's outline, and the z of its top
    bounds: NDArray[np.float64]  # (K, 2, 2): each one's least x and y, then its greatest


_latest = keep(Slot(_Obstacles((), Catalog(), [], np.empty((0, 2, 2)))))


def obstacle_tops(hex_map: HexMap, cells: Cells) -> NDArray[np.float64]:
    """(N,): the z of the highest obstacle on each of (N, 2) cells, or minus infinity."""
    tops, obstacles = np.full(len(cells), -np.inf), _obstacles_of(hex_map)
    if not obstacles.shapes or not len(cells):
        return tops
    x, y = hex_map.layout.to_world(cells).T.copy()
    lap = hex_map.layout.lap_length
    lows, highs = obstacles.bounds[:, 0], obstacles.bounds[:, 1]
    near = (lows <= (x.max(), y.max())) & (highs >= (x.min(), y.min()))
    if lap:
        near[:, 0] = (highs[:, 0] - x.min()) % lap <= np.ptp(x) + highs[:, 0] - lows[:, 0]
    for index in np.flatnonzero(near.all(axis=1)):
        (left, bottom), (right, upper) = obstacles.bounds[index]
        outline, top = obstacles.shapes[index]
        if lap:  # each cell as seen from the obstacle
            x = (x - left) % lap + left
        inside = np.flatnonzero((x >= left) & (x <= right) & (y >= bottom) & (y <= upper))
        inside = inside[_covers(outline, np.stack([x[inside], y[inside]], axis=-1))]
        tops[inside] = np.maximum(tops[inside], top)
    return tops


def moved_obstacles(old: HexMap, new: HexMap) -> list[Cells]:
    """For each obstacle that only one of two states of a map has, the cells of its corners."""
    before, after = ({id(e): e for e in state.entities} for state in (old, new))
    changed = {before.get(key) or after[key] for key in before.keys() ^ after.keys()}
    return [new.layout.to_cell(_shape(e)[0]) for e in changed if new.catalog.is_obstacle(e)]


def _obstacles_of(hex_map: HexMap) -> _Obstacles:
    """Cached, since callers ask for one page or chunk at a time."""
    entities, catalog, known = hex_map.entities, hex_map.catalog, _latest.value
    if known.entities is not entities or known.catalog is not catalog:
        shapes = [_shape(entity) for entity in entities if catalog.is_obstacle(entity)]
        bounds = [(o.min(axis=0) - _TOUCH, o.max(axis=0) + _TOUCH) for o, _ in shapes]
        known = _latest.value = _Obstacles(
            entities, catalog, shapes, np.reshape(bounds, (-1, 2, 2))
        )
    return known


@lru_cache(maxsize=8192)
def _shape(entity: Entity) -> tuple[NDArray[np.float64], float]:
    return footprint(entity), entity.position[2] + np.abs(axes(entity)[2]) @ entity.size / 2


def _covers(outline: NDArray[np.float64], points: NDArray[np.float64]) -> NDArray[np.bool_]:
    """(N,): which of (N, 2) points are on a polygon's outline, or inside by the even-odd rule."""
    ends = np.roll(outline, -1, axis=0)
    dx, dy = (ends - outline).T
    x, y = points[:, :1] - outline[:, 0], points[:, 1:] - outline[:, 1]
    straddles = (y < 0) != (points[:, 1:] < ends[:, 1])
    crossings = (straddles & ((x * dy < y * dx) == (dy > 0))).sum(axis=1)
    along = np.clip((x * dx + y * dy) / np.maximum(dx * dx + dy * dy, 1e-30), 0, 1)
    return (crossings % 2 == 1) | (np.hypot(x - along * dx, y - along * dy) <= _TOUCH).any(axis=1)
