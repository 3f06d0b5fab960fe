"""``noise.smooth_noise``, bit for bit, for points so dense that they share lattice squares."""

import numpy as np
from numpy.typing import NDArray

from ..model import noise

_BLOCK = 16384  # points whose noise fits in the processor's cache
_MOST_NODES = 4  # for each point: beyond that, hashing each point's own corners is less work


def dense_noise(
    points: NDArray[np.float64], seed: int, purpose: str, period: noise.Period | None, count: int
) -> NDArray[np.float32]:
    """(count, N): the first fields at (N, 2) points, hashing each lattice node once."""
    x, y = points.T
    left, right, bottom, top = (int(np.floor(end)) for end in (x.min(), x.max(), y.min(), y.max()))
    width, height = right - left + 2, top - bottom + 2
    fields = np.empty((count, len(points)), np.float32)
    blocks = [slice(start, start + _BLOCK) for start in range(0, len(points), _BLOCK)]
    if width * height > _MOST_NODES * len(points):
        for block in blocks:
            fields[:, block] = noise.smooth_noise(points[block], seed, purpose, period).T[:count]
        return fields

    columns, rows = np.meshgrid(left + np.arange(width), bottom + np.arange(height))
    values = noise.lattice_values(columns.ravel(), rows.ravel(), seed, purpose, period).T[:count]
    # For each square: the value and the slope along its near side, then along its far side.
    values = np.ascontiguousarray(values)
    slopes = np.diff(values)
    squares = np.stack(
        [values[:, : -width - 1], slopes[:, :-width], values[:, width:-1], slopes[:, width:]], -1
    )
    for block in blocks:
        column, row = np.floor(x[block]), np.floor(y[block])
        across, up = noise.ease(x[block] - column), noise.ease(y[block] - row)
        square = ((row - bottom) * width + (column - left)).astype(np.intp)
        for field, table in zip(fields, squares, strict=True):
            near, near_slope, far, far_slope = table.take(square, axis=0).T
            near, far = near + near_slope * across, far + far_slope * across
            field[block] = near + (far - near) * up
    return fields
