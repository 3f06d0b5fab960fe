"""How much of a point belongs to each cell near it, once noise has moved the point.

Moving it is what takes the corners off coasts, cliffs and the borders between terrains.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..grid.indexing import gather
from .blending import Floats, total
from .lattice import NEIGHBOURS
from .patch import Indices, Patch

MAX_WARP = 0.26  # any more, and a cell two steps away would have a share of a corner

# Between four centres lie two triangles. A point has the three corners of its own, and the
# corner beyond the side that it is nearest to. All other cells are too far away to count.
_LOWER = np.array([(0, 0), (1, 0), (0, 1)])
_CANDIDATES = np.array(
    [
        [*triangle, triangle.sum(axis=0) - 2 * triangle[furthest]]
        for triangle in (_LOWER, 1 - _LOWER)
        for furthest in range(3)
    ],
    np.float32,
).T.copy()  # (2, 4, 6): q and r of each of four cells, in each of six cases


@dataclass(frozen=True)
class Shares:
    cells: Indices  # (4, N)
    weights: Floats  # (4, N), which add up to one. Cells that are not on the map have none

    def of(self, values: NDArray) -> Floats:
        """(N,): a blend of (W,) values."""
        return total(self.weights * gather(values.astype(np.float32, copy=False), self.cells))

    def at(self, points: Indices) -> "Shares":
        return Shares(gather(self.cells, points), gather(self.weights, points))


def shares_at(patch: Patch, cells: Indices, places: Floats) -> Shares:
    """For (2, N) places, each measured from the centre of one of ``cells``."""
    r = places[1] * np.float32(-2 / 3)
    q = places[0] / NEIGHBOURS[0, 0] - r * 0.5
    whole_q, whole_r = np.floor(q), np.floor(r)
    q, r = q - whole_q, r - whole_r
    is_upper = q + r > 1
    flipped = is_upper.astype(np.float32)
    first, second = np.abs(flipped - q), np.abs(flipped - r)
    rest = 1 - first - second
    furthest = (rest > np.minimum(first, second)) * (1 + (second < first).view(np.int8))
    case = (furthest + 3 * is_upper.view(np.int8)).astype(np.intp)

    dq, dr = gather(_CANDIDATES, case)
    steps = (dq + whole_q) * gather(patch.strides.astype(np.float32), cells)  # small, so exact
    steps += dr
    steps += whole_r
    near = steps.astype(np.intp)
    near += cells
    dq -= q
    dr -= r
    weights = 1 - dq * (dq + dr)
    weights -= dr * dr
    weights.clip(0, 1, out=weights)
    weights *= weights
    weights *= gather(patch.present, near)
    weights /= np.maximum(total(weights), np.float32(1e-12))
    return Shares(near, weights)
