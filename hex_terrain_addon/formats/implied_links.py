"""Makes roads and rivers from files that only say which cells have one."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from ..model.grid import hexes
from ..model.grid.hexes import Cells


def neighbour_rows(cells: Cells) -> NDArray[np.intp]:
    """(N, 6): where each neighbour is among (N, 2) distinct cells, or -1."""
    if not len(cells):
        return np.empty((0, 6), np.intp)
    keys = hexes.sort_keys(cells)
    order = keys.argsort()
    wanted = hexes.sort_keys(hexes.neighbours(cells))
    rows = order[keys.searchsorted(wanted, sorter=order).clip(max=len(cells) - 1)]
    return np.where(keys[rows] == wanted, rows, -1)


def road_masks(cells: Cells) -> NDArray[np.uint8]:
    """Directions that join neighbouring cells. Of each three that all touch, one link is spared."""
    beside = neighbour_rows(cells) >= 0
    links = beside.copy()
    for way in (0, 3):  # every triangle has one such side, and its other two stay
        links[:, way] &= ~beside[:, way + 1] & ~beside[:, way - 1]
    return hexes.pack_directions(links)


def river_masks(cells: Cells, heights: NDArray) -> NDArray[np.uint8]:
    """Directions by which each group of neighbouring cells drains to its lowest end."""
    rows = neighbour_rows(cells)
    around, masks = rows.tolist(), [-1] * len(cells)
    for mouth in np.lexsort([(rows >= 0).sum(axis=1), heights]).tolist():
        if masks[mouth] >= 0:
            continue
        masks[mouth], queue = 0, deque([mouth])
        while queue:
            for way, row in enumerate(around[queue.popleft()]):
                if row >= 0 and masks[row] < 0:
                    masks[row] = 1 << (way + 3) % 6
                    queue.append(row)
    return np.array(masks, np.uint8)
