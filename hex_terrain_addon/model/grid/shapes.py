"""The outlines that a map can start from."""

import heapq

import numpy as np
from numpy.typing import ArrayLike

from ..errors import HexTerrainError
from ..limits import check_cell_count
from ..noise import smooth_noise, uniform
from . import hexes
from .hexes import Cells
from .layout import Layout

__all__ = ["grow", "hexagon", "rectangle"]


def rectangle(width: int, height: int, orientation: str = "pointy") -> Cells:
    """``width`` columns by ``height`` rows, with the top-left cell at (0, 0)."""
    if width < 1 or height < 1:
        raise HexTerrainError(f"a rectangle must be at least 1x1, not {width}x{height}")
    check_cell_count(int(width) * int(height))  # numpy's integers would overflow
    row, col = np.divmod(np.arange(width * height), width)
    return Layout(orientation).from_offset(np.stack([col, row], axis=-1))


def hexagon(radius: int) -> Cells:
    """The cells within ``radius`` steps of (0, 0)."""
    if radius < 0:
        raise HexTerrainError(f"a hexagon's radius must be 0 or more, not {radius}")
    return hexes.within((0, 0), radius)


def grow(inside: ArrayLike, count: int, seed: int = 0) -> Cells:
    """A connected random patch of ``count`` cells, grown from the middle of ``inside``."""
    cells = hexes.unique(inside)
    if not 1 <= count <= len(cells):
        raise HexTerrainError(f"cannot grow {count:,} cells in a shape of {len(cells):,}")
    points = Layout().to_world(cells)
    remoteness = np.sqrt(((points - points.mean(axis=0)) ** 2).sum(axis=1) / count)
    lobes = smooth_noise(points / (0.35 * count**0.5), seed, "growth")[:, 0]
    resistance = remoteness + 0.6 * lobes + 0.15 * uniform(cells, seed, "growth edge")
    keys = hexes.sort_keys(cells)
    steps = hexes.sort_keys(hexes.DIRECTIONS).tolist()

    # Each cell taken decides which come next, so this loop cannot be an array operation.
    unreached = dict(zip(keys.tolist(), resistance.tolist(), strict=True))
    start = int(keys[remoteness.argmin()])
    frontier = [(unreached.pop(start), start)]
    taken: list[int] = []
    while len(taken) < count:
        if not frontier:
            raise HexTerrainError(f"cannot grow {count:,} cells: only {len(taken):,} are connected")
        _, key = heapq.heappop(frontier)
        taken.append(key)
        for step in steps:
            if key + step in unreached:
                heapq.heappush(frontier, (unreached.pop(key + step), key + step))
    return cells[np.isin(keys, taken)]
