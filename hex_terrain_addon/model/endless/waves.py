"""Smooth fields over the endless plane, read from a table of random numbers."""

from functools import lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ..grid.hexes import Cells
from ..noise import hash_points

Field = NDArray[np.float32]
Points = NDArray[np.float64]  # (2, N) x and y, with neighbouring cells 1 apart

_SIDE = 256  # every octave is turned and scaled its own way, so their sum never repeats
_CORNERS = np.array([[0], [1], [_SIDE + 1], [_SIDE + 2]])
_ROW_HEIGHT = 0.8660254037844386


def points_of(cells: Cells) -> Points:
    """Where (N, 2) cells lie. Flat-top maps show the same cells, turned."""
    q, r = cells.T.astype(np.float64)
    return np.stack([q + r / 2, r * -_ROW_HEIGHT])


def waves(
    points: Points, seed: int, purpose: str, length: float, octaves: int = 1, count: int = 1
) -> Field:
    """(count, N): up to four independent fields, from about -1 to 1."""
    x, y = points / length
    table, total = _table(seed)[:count], np.zeros((count, len(x)), np.float32)
    for octave in range(octaves):
        x, y = 0.8 * x - 0.6 * y, 0.6 * x + 0.8 * y  # turned, to hide the table's square grid
        shift = crc32(f"{purpose} {octave}".encode())
        column, across = _eased(x + (shift & 0xFFFF) / 256)
        row, down = _eased(y + (shift >> 16) / 256)
        corners = table.take(row * (_SIDE + 1) + column + _CORNERS, axis=1)
        ends = corners[:, ::2] + (corners[:, 1::2] - corners[:, ::2]) * across
        total += (ends[:, 0] + (ends[:, 1] - ends[:, 0]) * down) / np.float32(1 << octave)
        x, y = 2.03 * x, 2.03 * y
    return total


def luck(cells: Cells, seed: int, purpose: str) -> Field:
    """From 0 to 1 for each of (..., 2) cells, with no likeness between neighbours."""
    return (hash_points(cells, seed, purpose) >> 8).astype(np.float32) / np.float32(1 << 24)


def ramp(values: NDArray, low: float, high: float) -> Field:
    """0 at ``low`` and 1 at ``high``, level beyond them."""
    return np.minimum(np.maximum((values - low) / (high - low), 0), 1)


def _eased(places: NDArray[np.float64]) -> tuple[NDArray[np.int64], Field]:
    floor = np.floor(places)
    inside = (places - floor).astype(np.float32)
    return floor.astype(np.int64) & _SIDE - 1, inside * inside * (3 - 2 * inside)


@lru_cache(maxsize=4)
def _table(seed: int) -> Field:
    """(4, (_SIDE + 1)²), whose last row and column repeat the first."""
    lattice = np.indices((_SIDE + 1, _SIDE + 1)).reshape(2, -1).T % _SIDE
    bits = hash_points(lattice, seed, "endless")
    octets = np.stack([bits >> shift & 255 for shift in (0, 8, 16, 24)])
    return octets.astype(np.float32) / np.float32(127.5) - np.float32(1)
