r"""The fine lattice that all cells share, and the triangles of a cell's six sectors.

       corner d      A *spot* is a point of the fine lattice, numbered within its cell, so that
        /\           whatever depends on the place in a cell is a table to gather from.
       /\/\ edge d
      /\/\/\         A sector has as many rows as its cell's *level*. Its last row is stitched
centre ----- corner d - 1    to the number of pieces that both cells at the edge agree on.
"""

from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ..grid.hexes import DIRECTIONS
from ..grid.indexing import first_equal, gather
from ..grid.layout import AXIAL_CORNERS, Layout
from .blending import Floats

FINE = 24  # lattice steps from a cell's centre to a corner
LEVELS = (1, 2, 3, 4, 6, 8, 12, 24)
HERE = 6  # the direction that leads from a cell to itself

# In lattice steps (i, j) towards corners 0 and 1.
CORNER_STEPS = np.array([(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)])
NEIGHBOUR_STEPS = np.vstack([FINE * (CORNER_STEPS + np.roll(CORNER_STEPS, 1, axis=0)), (0, 0)])

# (2, 6) and (2, 7), in cell sizes.
CORNERS: Floats = Layout().to_world(AXIAL_CORNERS).T.astype(np.float32)
NEIGHBOURS: Floats = Layout().to_world([*DIRECTIONS, (0, 0)]).T.astype(np.float32)

_SIDE = 2 * FINE + 1
SPOTS = _SIDE * _SIDE
_CORNER_STRIDES = CORNER_STEPS @ (_SIDE, 1)
SPOT_STEPS = np.stack(np.divmod(np.arange(SPOTS), _SIDE), axis=1) - FINE  # (SPOTS, 2)


def spot_at(steps: NDArray) -> NDArray[np.intp]:
    """The spots at (..., 2) lattice steps from a cell's centre."""
    return ((steps[..., 0] + FINE) * _SIDE + steps[..., 1] + FINE).astype(np.intp)


def to_axial(steps: NDArray) -> NDArray[np.float64]:
    """(..., 2) from (..., 2) lattice steps."""
    return (steps[..., :1] * AXIAL_CORNERS[0] + steps[..., 1:] * AXIAL_CORNERS[1]) / FINE


def to_plane(steps: NDArray) -> Floats:
    """(2, ...) in cell sizes, from (..., 2) lattice steps."""
    return np.moveaxis(Layout().to_world(to_axial(steps)), -1, 0).astype(np.float32, order="C")


def squared_length(steps: NDArray) -> NDArray[np.int64]:
    i, j = steps[..., 0], steps[..., 1]
    return i * i + i * j + j * j


SPOT_PLACES = to_plane(SPOT_STEPS)  # (2, SPOTS)
_FROM_NEIGHBOURS = squared_length(SPOT_STEPS - NEIGHBOUR_STEPS[:, None])  # (7, SPOTS)
# (3, SPOTS): the directions of the three nearest other cells, the nearest first.
NEAREST = _FROM_NEIGHBOURS[:HERE].argsort(axis=0, kind="stable")[:3]

# A spot on a border belongs to the cell in direction 0, 1 or 2, if one of them shares it.
_SHARED = _FROM_NEIGHBOURS[:3] == _FROM_NEIGHBOURS[HERE]
OWNER = np.select([_SHARED[1], _SHARED[0], _SHARED[2]], [1, 0, 2], HERE)
OWNERS_SPOT = spot_at(SPOT_STEPS - NEIGHBOUR_STEPS[OWNER])


def _nearness() -> Floats:
    first, second = NEIGHBOUR_STEPS[NEAREST[0]].T, NEIGHBOUR_STEPS[NEAREST[1]].T
    (i, j), area = SPOT_STEPS.T, first[0] * second[1] - first[1] * second[0]
    area = np.where(area == 0, 1, area)
    shares = (i * second[1] - j * second[0]) / area, (first[0] * j - first[1] * i) / area
    return np.array([1 - shares[0] - shares[1], *shares], np.float32)


NEARNESS = _nearness()  # (3, SPOTS): barycentric, among the cell and its two nearest


@dataclass(frozen=True, eq=False)
class Sectors:
    """Every kind of sector, end to end. ``sector_kind`` gives a kind's number."""

    spots: NDArray[np.intp]  # (6, V) for each direction
    first_spot: NDArray[np.intp]  # (K,)
    spot_count: NDArray[np.intp]
    triangles: NDArray[np.intp]  # (3, T) counted within the sector
    first_triangle: NDArray[np.intp]  # (K,)
    triangle_count: NDArray[np.intp]
    # (4, T) in steps along its row: where a triangle's first rung starts, how far it leans, and how
    # wide the triangle is. Last, 1 if its base is on the inner line and 0 if on the outer.
    rungs: NDArray[np.float64]

    def spots_start(self, kinds: NDArray, directions: NDArray) -> NDArray[np.intp]:
        """Where each sector's spots begin, in the flattened ``spots``."""
        return gather(self.first_spot, kinds) + directions * self.spots.shape[1]


_RANK = np.zeros(FINE + 1, np.intp)
_RANK[list(LEVELS)] = range(len(LEVELS))


def sector_kind(level: NDArray, edge_level: NDArray, last_row_only: NDArray | bool) -> NDArray:
    return (_RANK.take(level) * len(LEVELS) + _RANK.take(edge_level)) * 2 + last_row_only


@cache
def sectors() -> Sectors:
    kinds = [_sector(*kind) for kind in product(LEVELS, LEVELS, (False, True))]
    points, triangles = (np.concatenate(column) for column in zip(*kinds, strict=True))
    spots, faces = (np.array([len(kind[k]) for kind in kinds], np.intp) for k in (0, 1))
    first_spots = spots.cumsum() - spots
    outward, (near, far, last) = points[triangles.T + first_spots.repeat(faces)].transpose(2, 0, 1)
    is_inside = outward[2] == outward[0]
    return Sectors(
        sector_spots(np.arange(6)[:, None], *points.T),
        first_spots,
        spots,
        triangles.T.astype(np.intp, order="C"),
        faces.cumsum() - faces,
        faces,
        np.array([near, far - near, last - np.where(is_inside, near, far), is_inside], np.float64),
    )


@cache
def spots_of(levels: tuple[int, ...]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The spots that these levels can have, and (SPOTS,) each ``OWNERS_SPOT`` among those."""
    steps = FINE // np.array(levels)[:, None, None]
    is_used = (SPOT_STEPS % steps == 0).all(axis=2).any(axis=0)
    return np.flatnonzero(is_used), gather(is_used.cumsum() - 1, OWNERS_SPOT)


def sector_spots(direction: NDArray, outward: NDArray, along: NDArray) -> NDArray[np.intp]:
    """The spots that lie so many fine rows ``outward``, and steps ``along`` that row."""
    start, end = _CORNER_STRIDES.take(direction - 1), _CORNER_STRIDES.take(direction)
    return (SPOTS // 2 + start * outward + (end - start) * along).astype(np.intp)


def rung(inner: NDArray, outer: NDArray, count: NDArray) -> tuple[NDArray, NDArray]:
    """A row is a ladder of triangles, between lines of ``inner`` and ``outer`` pieces.

    This gives the points of the two lines that the rung after ``count`` triangles joins.
    """
    pieces = inner + outer
    on_inner = (2 * count * inner + pieces - 1) // (2 * pieces)
    return on_inner, count - on_inner


def _sector(level: int, edge_level: int, last_row_only: bool) -> tuple[NDArray, NDArray]:
    """(V, 2) points as ``sector_spots`` takes them, and (T, 3) triangles."""
    rows = np.arange(level - 1 if last_row_only else 0, level)
    pieces, step = np.append(rows, edge_level), FINE // level
    line = np.arange(len(pieces)).repeat(pieces + 1)
    starts = (pieces + 1).cumsum() - pieces - 1
    strides = np.where(line == len(rows), FINE // edge_level, step)
    points = np.stack([(line + rows[0]) * step, (np.arange(len(line)) - starts[line]) * strides], 1)

    sizes = pieces[:-1] + pieces[1:]
    row = np.arange(len(rows)).repeat(sizes)
    count = np.arange(len(row)) - (sizes.cumsum() - sizes)[row]
    inner, outer = rung(pieces[row], pieces[row + 1], count)
    goes_inside = rung(pieces[row], pieces[row + 1], count + 1)[0] > inner
    inner, outer = inner + starts[row], outer + starts[row + 1]
    return points, np.stack([inner, outer, np.where(goes_inside, inner, outer) + 1], axis=1)


def sector_of(places: Floats) -> tuple[NDArray[np.intp], Floats, Floats]:
    """For (2, N) places in a cell: the sector, and ``sector_spots``' two measures, from 0 to 1."""
    outward = NEIGHBOURS[0, :HERE, None] * places[0] + NEIGHBOURS[1, :HERE, None] * places[1]
    furthest = outward.max(axis=0)
    direction = first_equal(outward, furthest)
    start = gather(CORNERS, direction - 1)
    reach = (furthest * np.float32(2 / 3)).clip(0, 1)
    along = (start[0] * places[1] - start[1] * places[0]) / CORNERS[0, 0]
    return direction, reach, along.clip(0, reach)


def triangle_at(
    level: NDArray, kinds: NDArray, outward: Floats, along: Floats
) -> tuple[NDArray[np.intp], Floats]:
    """For N places as ``sector_of`` gives them, in whole sectors of some ``kinds``.

    This gives the triangle under each, counted within its sector, and its corners' (3, N) weights.
    """
    table = sectors()
    row = np.minimum((outward * level).astype(np.intp), level - 1)
    across = outward * level.astype(np.float32) - row.astype(np.float32)
    exact_across, exact_along = across.astype(np.float64), (along * FINE).astype(np.float64)
    first = gather(table.first_triangle, kinds)
    found = first + row * row
    is_stitched = row == level - 1
    end = np.where(is_stitched, first + gather(table.triangle_count, kinds) - 1, found + 2 * row)
    for power in reversed(range(int((end - found).max(initial=0)).bit_length())):
        ahead = np.minimum(found + (1 << power), end)  # ever shorter steps, to the last rung before
        start, lean = gather(table.rungs[:2], ahead)
        np.maximum(found, ahead * (start + lean * exact_across <= exact_along), out=found)
    start, lean, width, inside = gather(table.rungs, found)
    last = (exact_along - start - lean * exact_across) / width
    weights = np.array([1 - across - last * inside, across - last * (1 - inside), last], np.float32)
    return found - first, weights
