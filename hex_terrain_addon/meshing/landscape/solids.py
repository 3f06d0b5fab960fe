"""Beams and turned shapes, N at a time, of which walls and bridges are built."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...model.landscape.blending import Floats, left_of, unit
from ...model.landscape.lattice import CORNERS
from ...model.landscape.patch import Indices
from .pieces import Piece
from .sheet import Sheet


def grid_faces(rows: int, columns: int, is_closed: bool = False) -> Indices:
    """(3, T) for a grid of vertices. Seen from the front, columns go right and rows go up."""
    row, column = np.divmod(
        np.arange((rows - 1) * (columns - 1 + is_closed)), columns - 1 + is_closed
    )
    a, b = row * columns + column, row * columns + (column + 1) % columns
    return np.hstack([[a, b, b + columns], [a, b + columns, a + columns]])


def repeated(
    sheet: Sheet, cells: Indices, places: Floats, heights: Floats, colors: NDArray, faces: Indices
) -> Piece:
    """N copies of a shape of K vertices: (2, K, N) places, (K, N) heights and (K, 4) colours."""
    size, count = heights.shape
    positions = sheet.place(cells, places.astype(np.float32), heights.astype(np.float32))
    return Piece(
        positions.swapaxes(1, 2).reshape(3, -1),
        (faces[:, None] + np.arange(count)[:, None] * size).reshape(3, -1),
        np.tile(np.asarray(colors, np.float32).T, count),
        sheet.chunk_of(cells).repeat(size),
    )


_BEAM = np.hstack([grid_faces(2, 4, is_closed=True), [[4, 4, 0, 0], [5, 6, 2, 3], [6, 7, 1, 2]]])


def beams(
    sheet: Sheet,
    cells: Indices,
    ends: Floats,
    half_width: float,
    bottoms: Floats,
    tops: Floats,
    colors: Sequence[NDArray],
) -> Piece:
    """Boxes between (2, 2, N) ends, with (2, N) heights there, and a colour below and one above."""
    aside = left_of(unit(ends[:, 1] - ends[:, 0]))[:, None] * np.float32(half_width)
    outline = ends[:, [0, 1, 1, 0]] + aside * np.array([-1, -1, 1, 1], np.float32)[:, None]
    heights = np.vstack([bottoms[[0, 1, 1, 0]], tops[[0, 1, 1, 0]]])
    shades = np.repeat(colors, 4, axis=0)
    return repeated(sheet, cells, np.hstack([outline, outline]), heights, shades, _BEAM)


def turned(
    sheet: Sheet,
    cells: Indices,
    middles: Floats,
    radii: Sequence[float],
    heights: Floats,
    colors: Sequence[NDArray],
) -> Piece:
    """Six-sided shapes of R rings round (2, N) middles, the last of which is a tip."""
    rings = len(radii) - 1
    offsets = np.hstack([*(CORNERS * np.float32(r) for r in radii[:-1]), np.zeros((2, 1), "f4")])
    ring = np.append(np.arange(rings).repeat(6), rings)
    last = 6 * (rings - 1) + np.arange(6)
    tip = [last, np.roll(last, -1), np.full(6, 6 * rings)]
    faces = np.hstack([grid_faces(rings, 6, is_closed=True), tip])
    places = middles[:, None] + offsets[..., None]
    return repeated(sheet, cells, places, heights[ring], np.array(colors)[ring], faces)
