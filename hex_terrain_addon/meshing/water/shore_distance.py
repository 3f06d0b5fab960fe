"""How far points are from a shoreline."""

import numpy as np
from numpy.typing import NDArray

from ...model.grid.indexing import gather, runs_from
from ..core.splitting import by_chunk
from ..core.unique_by_hash import distinct

SHORE_REACH = 1.5  # in cell sizes. All water that is further out has this distance
_SQUARE = 0.75  # the side of the squares by which points find the segments near them


def shore_distances(
    points: NDArray, chunks: NDArray, segments: NDArray, segment_chunks: NDArray, cell_size: float
) -> NDArray[np.float32]:
    """(V,) in cell sizes, from (2, V) ``points`` in the order of their ``chunks``.

    ``segments`` are (2 ends, 2, S). They and the points are in whole steps of the vertex grid,
    as is ``cell_size``, so that the chunks on both sides of a seam get the very same result.
    """
    found = np.full(len(chunks), SHORE_REACH, np.float32)
    for chunk, own in by_chunk(chunks):
        if (ends := segments[..., segment_chunks == chunk]).size:
            found[own] = _distances(points[:, own], ends, np.float32(cell_size))
    return found


def _distances(points: NDArray, segments: NDArray, cell_size: np.float32) -> NDArray:
    # numpy's results are laid out as its operands are, and rows of two would be slow.
    points, segments = np.ascontiguousarray(points), np.ascontiguousarray(segments)
    side, starts, spans = _SQUARE * cell_size, segments[0], segments[1] - segments[0]
    squares = np.floor(points / side)
    x, y = (squares - squares.min(axis=1, keepdims=True)).astype(np.int64)
    chosen, square_of = distinct(x << 24 | y)
    middles = (gather(squares, chosen) + 0.5) * side
    across, down = (middles[..., None] - (starts + spans / 2)[:, None]).astype(
        np.float32, copy=False
    )
    apart = np.sqrt(across * across + down * down)  # (squares, S); ``hypot`` is far slower
    # No segment can be a point's nearest if another is nearer to its square by more than this.
    slack = 1.5 * side + np.hypot(*spans) / 2
    limits = np.minimum(apart.min(axis=1, keepdims=True), SHORE_REACH * cell_size) + slack
    pairs = np.flatnonzero(apart < limits)
    square = pairs // apart.shape[1]
    sizes = np.bincount(square, minlength=len(chosen))
    counts = gather(sizes, square_of)
    firsts = counts.cumsum() - counts
    nearby = runs_from(gather(sizes.cumsum() - sizes, square_of), counts)
    segment = gather(pairs - square * apart.shape[1], nearby)

    dx, dy = points.repeat(counts, axis=1) - gather(starts, segment)
    sx, sy = gather(spans, segment)
    along = np.clip((dx * sx + dy * sy) / np.maximum(sx * sx + sy * sy, 1), 0, 1)
    dx, dy = dx - along * sx, dy - along * sy
    found, has_any = np.full(len(counts), np.inf, np.float32), counts > 0
    found[has_any] = np.minimum.reduceat(dx * dx + dy * dy, firsts[has_any])
    return np.minimum(np.sqrt(found) / cell_size, np.float32(SHORE_REACH))
