r"""Hex maths on arrays. A cell is axial ``(q, r)``; ``cells`` is any array of shape (..., 2).

      2   1        Directions run counter-clockwise (pointy-top shown).
       \ /         Corner d lies between directions d and d + 1.
    3 - o - 0      r grows down the page.
       / \
      4   5
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import HexTerrainError
from ..limits import MAX_CELLS, check_cell_count

__all__ = [
    "DIRECTIONS",
    "distance",
    "from_cube",
    "line",
    "mirror",
    "neighbours",
    "ring",
    "rotate",
    "round_cells",
    "to_cube",
    "within",
]

Cells = NDArray[np.int64]

DIRECTIONS: Cells = np.array([(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)], np.int64)
OPPOSITE = np.array([3, 4, 5, 0, 1, 2])
_BITS = 1 << np.arange(8, dtype=np.uint8)


def as_cells(cells: ArrayLike) -> Cells:
    """``cells`` as an integer array of shape (..., 2)."""
    array = np.asarray(cells)
    if array.size == 0 and array.shape[-1:] != (2,):
        return np.empty((0, 2), np.int64)
    whole = array.dtype.kind in "iu" or (array.dtype.kind == "f" and (array % 1 == 0).all())
    if array.shape[-1:] != (2,) or not whole:
        raise HexTerrainError("cells must be (q, r) pairs of whole numbers")
    return array.astype(np.int64, copy=False)


def pairs(first: NDArray, second: NDArray) -> NDArray:
    """``np.stack`` along a new last axis, in a fifth of the time for a brush's few cells."""
    both = np.empty((*first.shape, 2), first.dtype)
    both[..., 0], both[..., 1] = first, second
    return both


def to_cube(cells: ArrayLike) -> NDArray[np.int64]:
    """(..., 3) cube coordinates ``(q, r, s)``."""
    axial = as_cells(cells)
    return np.concatenate([axial, -axial.sum(axis=-1, keepdims=True)], axis=-1)


def from_cube(cubes: ArrayLike) -> Cells:
    """The cells of (..., 3) cube coordinates."""
    array = np.asarray(cubes)
    if array.shape[-1:] != (3,) or array.sum(axis=-1).any():
        raise HexTerrainError("cube coordinates must be (q, r, s) with q + r + s = 0")
    return as_cells(array[..., :2])


def neighbours(cells: ArrayLike) -> Cells:
    """(..., 6, 2): each cell's neighbours, by direction."""
    return as_cells(cells)[..., None, :] + DIRECTIONS


def distance(a: ArrayLike, b: ArrayLike) -> NDArray[np.int64]:
    """Steps between cells."""
    gap = as_cells(a) - as_cells(b)
    q, r = gap[..., 0], gap[..., 1]
    return (np.abs(q) + np.abs(r) + np.abs(q + r)) // 2


def within(centre: ArrayLike, radius: int) -> Cells:
    """(..., 3n(n+1)+1, 2): the cells at most ``radius`` steps from each centre, row by row."""
    centres, reach = as_cells(centre), _whole_radius(radius)
    check_cell_count((3 * reach * (reach + 1) + 1) * max(centres.size // 2, 1))
    steps = np.arange(-reach, reach + 1, dtype=np.int64)
    rows, columns = (np.abs(steps[:, None] + steps) <= radius).nonzero()
    return centres[..., None, :] + pairs(steps[columns], steps[rows])


def ring(centre: ArrayLike, radius: int) -> Cells:
    """(..., 6n, 2): the cells exactly ``radius`` steps from each centre, counter-clockwise."""
    if radius == 0:
        return within(centre, 0)
    centres, reach = as_cells(centre), _whole_radius(max(radius, 0))  # a negative ring is empty
    check_cell_count(6 * reach * max(centres.size // 2, 1))
    along = np.roll(DIRECTIONS, -2, axis=0)[:, None] * np.arange(reach)[:, None]
    return centres[..., None, :] + (DIRECTIONS[:, None] * reach + along).reshape(-1, 2)


def _whole_radius(radius: float) -> int:
    """As Python's own integer, whose products cannot overflow."""
    if radius < 0:
        raise HexTerrainError(f"a radius cannot be negative, as {radius} is")
    if not radius <= MAX_CELLS:
        raise HexTerrainError(
            f"a radius of {radius} gives more than the limit of {MAX_CELLS:,} cells"
        )
    return int(radius)


def round_cells(fractional: ArrayLike) -> Cells:
    """The cells that hold fractional axial points."""
    points = np.asarray(fractional, np.float64)
    nearest = np.rint(points)
    q, r = points[..., 0] - nearest[..., 0], points[..., 1] - nearest[..., 1]
    q_is_further = np.abs(q) >= np.abs(r)
    nearest[..., 0] += np.rint(q + r / 2) * q_is_further
    nearest[..., 1] += np.rint(r + q / 2) * ~q_is_further
    return nearest.astype(np.int64)


def line(start: ArrayLike, end: ArrayLike) -> Cells:
    """(N, 2): an unbroken run of cells from ``start`` to ``end``, both included."""
    first, last = as_cells(start), as_cells(end)
    count = int(distance(first, last)) + 1
    check_cell_count(count)
    along = np.linspace(0, 1, count)[:, None]
    # The nudge keeps a line that runs along cell borders on one side of them.
    return first + round_cells((last - first) * along + (1e-7, 2e-7))


def rotate(cells: ArrayLike, turns: int, centre: ArrayLike = (0, 0)) -> Cells:
    """Cells turned ``turns`` times 60 degrees counter-clockwise: direction d becomes d + turns."""
    pivot = as_cells(centre)
    gap = as_cells(cells) - pivot
    return pivot + gap[..., :1] * DIRECTIONS[turns % 6] + gap[..., 1:] * DIRECTIONS[(turns + 5) % 6]


def mirror(cells: ArrayLike, axis: int, centre: ArrayLike = (0, 0)) -> Cells:
    """Cells mirrored in the line ``axis`` times 30 degrees from direction 0: d becomes axis - d."""
    pivot = as_cells(centre)
    gap = as_cells(cells) - pivot
    return pivot + gap[..., :1] * DIRECTIONS[axis % 6] + gap[..., 1:] * DIRECTIONS[(axis + 1) % 6]


def sort_keys(cells: Cells) -> NDArray[np.int64]:
    """One integer a cell, which orders cells by ``r`` and then ``q``."""
    return (cells[..., 1] << 32) + cells[..., 0]


def unique(cells: ArrayLike) -> Cells:
    """(N, 2): each cell once, ordered by ``r`` and then ``q``."""
    keys = np.unique(sort_keys(as_cells(cells)))
    r = (keys + 2**31) >> 32
    return pairs(keys - (r << 32), r)


def unpack_directions(masks: ArrayLike) -> NDArray[np.bool_]:
    """(..., 6): which directions each six-bit mask holds."""
    return (np.asarray(masks)[..., None] >> np.arange(6, dtype=np.uint8)) & 1 == 1


def pack_directions(flags: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """The six-bit masks of (..., 6) flags."""
    return np.asarray(flags, bool).view(np.uint8) @ _BITS[: np.shape(flags)[-1]]
