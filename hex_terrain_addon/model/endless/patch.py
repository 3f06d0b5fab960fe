"""A page with a margin round it, as flat columns in which each direction is a fixed offset."""

import numpy as np
from numpy.typing import NDArray

from ..cells.pages import PAGE_SIDE, PageKey
from ..grid.hexes import DIRECTIONS, Cells

# Each look at the neighbours spoils one more ring of the margin. No rule may look further.
MARGIN = 9
SIDE = PAGE_SIDE + 2 * MARGIN
STEPS: list[int] = (DIRECTIONS[:, 0] + DIRECTIONS[:, 1] * SIDE).tolist()

_CELLS = np.indices((SIDE, SIDE))[::-1].reshape(2, -1).T - MARGIN


def cells_round(key: PageKey) -> Cells:
    """(SIDE², 2), row by row."""
    return _CELLS + np.multiply(key, PAGE_SIDE)


def places_of(cells: Cells, first: Cells) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """Where (..., 2) cells are in the patch that starts at ``first``, and which are in it."""
    q, r = cells[..., 0] - first[0], cells[..., 1] - first[1]
    return r * SIDE + q, (q >= 0) & (q < SIDE) & (r >= 0) & (r < SIDE)


def around(values: NDArray) -> NDArray:
    """(6, SIDE²): the neighbours' values."""
    padded = np.concatenate([values[:SIDE], values, values[-SIDE:]])
    return np.stack([padded[SIDE + step : SIDE + step + len(values)] for step in STEPS])


def beside(flags: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The flagged cells and their neighbours."""
    return flags | around(flags).any(axis=0)


def without_margin(values: NDArray) -> NDArray:
    return values.reshape(SIDE, SIDE)[MARGIN:-MARGIN, MARGIN:-MARGIN].ravel()
