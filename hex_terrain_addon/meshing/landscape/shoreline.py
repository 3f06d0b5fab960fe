"""The shoreline in and around some chunks, traced on a lattice of its own.

A chunk's sheet ends with the chunk, and waves must know of the land beyond.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ...model.landscape import lattice
from ...model.landscape.blending import Floats, mix, total
from ...model.landscape.patch import Indices
from ..water.tints import tints_by_id
from .cutting import zero_crossing
from .sheet import Sheet

_LEVEL = 3


def shoreline_of(sheet: Sheet) -> tuple[Floats, NDArray]:
    """(2 ends, 2, S) segments on the vertex grid, and the (S,) chunks that they are measured in."""
    patch, (spots, triangles) = sheet.patch, _cell_lattice()
    is_coast = np.where(patch.wet, patch.count_around(patch.dry), patch.count_around(patch.wet)) > 0
    cells = np.flatnonzero(is_coast & patch.present & (patch.rings <= 2))
    shore = sheet.field.open_shore(cells.repeat(len(spots)), np.tile(spots, len(cells)))
    corners = shore.reshape(len(cells), len(spots))[:, triangles]  # (C, 3, T)
    is_dry = corners > 0
    cell, triangle = np.nonzero(is_dry.any(axis=1) & ~is_dry.all(axis=1))
    is_dry = is_dry[cell, :, triangle].T
    alone = (is_dry[0] == is_dry[2]) + 2 * (is_dry[0] == is_dry[1])  # the corner that is cut off
    order = (alone + np.arange(3)[:, None]) % 3
    values = corners[cell, order, triangle]
    places = lattice.SPOT_PLACES[:, spots[triangles[order, triangle]]]  # (2, 3, S)
    ends = mix(places[:, :1], places[:, 1:], zero_crossing(values[:1], values[1:]))
    positions = sheet.place(cells[cell], ends, ends[0] * 0)
    return positions[:2].swapaxes(0, 1), sheet.chunk_of(cells[cell])


def tints_at(sheet: Sheet, used: Indices) -> Floats:
    """(12, V): the water's tints at some vertices. A lake goes by its bed, not by its banks."""
    patch, shares = sheet.patch, sheet.samples.shares.at(used)
    by_cell = tints_by_id(patch.hex_map.palette)[patch.hex_map.get(patch.cells, "terrain")]
    weights = shares.weights * np.where(patch.wet, np.float32(1), np.float32(0.02))[shares.cells]
    weights /= np.maximum(total(weights), np.float32(1e-12))
    return total(by_cell[shares.cells] * weights[..., None]).T


@cache
def _cell_lattice() -> tuple[Indices, Indices]:
    """The spots of one cell, and (3, T) triangles that count among those."""
    upper = [[(i, j), (i + 1, j), (i, j + 1)] for i in range(_LEVEL) for j in range(_LEVEL - i)]
    lower = [[(i + 1, j + 1), b, c] for (i, j), b, c in upper if i + j < _LEVEL - 1]
    axes = np.stack([lattice.CORNER_STEPS, np.roll(lattice.CORNER_STEPS, -1, axis=0)], axis=1)
    steps = np.array(upper + lower) @ axes[:, None] * (lattice.FINE // _LEVEL)
    spots, numbers = np.unique(lattice.spot_at(steps), return_inverse=True)
    return spots, numbers.reshape(-1, 3).T
