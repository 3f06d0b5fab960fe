"""The power-of-two grid that vertices lie on.

On that grid, moving a point by a chunk's origin is exact. So a vertex comes out bit for bit the
same whichever chunk computes it, and seams survive every exporter.
"""

from math import frexp, ldexp

import numpy as np
from numpy.typing import NDArray

from ...model.grid.hexes import Cells
from ...model.settings import Settings

_GRID_BITS = 12  # grid steps in a cell size, as a power of two


def grid_step(settings: Settings) -> float:
    return ldexp(_unit(settings), -_GRID_BITS)


def wrap_width(settings: Settings) -> float:
    """How far east a copy of a wrapping map lies, whose vertices meet its own bit for bit."""
    grid = grid_step(settings)
    return round(settings.layout.lap_length / grid) * grid


def origins_of(settings: Settings, first_cells: Cells) -> NDArray[np.float64]:
    """(K, 2) in map space: those of the chunks that begin with these cells."""
    unit = _unit(settings)
    return np.rint(settings.layout.to_world(first_cells) / unit) * unit + 0.0


def regular_centres(settings: Settings, cells: Cells) -> NDArray[np.float64]:
    """(W, 2) in grid steps. Across a seam they are rounded as on its other side."""
    layout, grid = settings.layout, grid_step(settings)
    centres = np.rint(layout.to_world(layout.wrapped(cells)) / grid)
    if settings.wrap_columns:
        centres[:, 0] += layout.laps(cells) * (wrap_width(settings) / grid)
    return centres


def _unit(settings: Settings) -> float:
    """The greatest power of two within a cell size."""
    return ldexp(1, frexp(settings.cell_size)[1] - 1)
