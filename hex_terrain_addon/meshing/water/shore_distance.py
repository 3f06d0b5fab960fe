"""How far points are from a shoreline."""

import numpy as np
from numpy.typing import NDArray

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
    side, starts, spans = _SQUARE * cell_size, segments[0], segments[1] - segments[0]
    squares = np.floor(points / side)
    x, y = (squares - squares.min(axis=1, keepdims=True)).astype(np.int64)
    chosen, square_of = distinct(x << 24 | y)
    middles = (squares[:, chosen] + 0.5) * side
    across, down = (middles[..., None] - (starts + spans / 2)[:, None]).astype(
        np.float32, copy=False
    )
    apart = np.sqrt(across * across + down * down)  # (squares, S); ``hypot`` is far slower
    # No segment can be a point's nearest if another is nearer to its square by more than this.
    slack = 1.5 * side + np.hypot(*spans) / 2
    limits = np.minimum(apart.min(axis=1, keepdims=True), SHORE_REACH * cell_size) + slack
    square, candidates = np.nonzero(apart < limits)
    sizes = np.bincount(square, minlength=len(chosen))
    counts = sizes.take(square_of)
    firsts = counts.cumsum() - counts
    skips = (sizes.cumsum() - sizes).take(square_of) - firsts
    segment = candidates.take(np.arange(counts.sum()) + skips.repeat(counts))

    (dx, dy), (sx, sy) = (
        points.repeat(counts, axis=1) - starts.take(segment, 1),
        spans.take(segment, 1),
    )
    along = np.clip((dx * sx + dy * sy) / np.maximum(sx * sx + sy * sy, 1), 0, 1)
    dx, dy = dx - along * sx, dy - along * sy
    found, has_any = np.full(len(counts), np.inf, np.float32), counts > 0
    found[has_any] = np.minimum.reduceat(dx * dx + dy * dy, firsts[has_any])
    return np.minimum(np.sqrt(found) / cell_size, np.float32(SHORE_REACH))
