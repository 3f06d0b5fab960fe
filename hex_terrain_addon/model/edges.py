"""Layers on edges. Each cell keeps the values of its six sides, and neighbours always agree.

So a cell's page says all about it, and an edge keeps its value while either of its cells is left.
"""

import numpy as np
from numpy.typing import NDArray

from .errors import HexTerrainError
from .hexes import DIRECTIONS, OPPOSITE, Cells, sort_keys


def from_both_sides(
    name: str, cells: Cells, directions: NDArray, values: NDArray, blank: int
) -> tuple[Cells, NDArray, NDArray]:
    """N edges as the 2N sides that hold them. Where an edge is given twice, a blank gives way."""
    across = cells + DIRECTIONS[directions]
    painted = values != blank
    keys = sort_keys(cells + across)[painted]
    order = keys.argsort(kind="stable")
    given = values[painted][order]
    clashes = np.flatnonzero((np.diff(keys[order]) == 0) & (given[1:] != given[:-1]))
    if len(clashes):
        at = np.flatnonzero(painted)[order[clashes[0]]]
        first, second = tuple(cells[at].tolist()), tuple(across[at].tolist())
        raise HexTerrainError(f"{name}: the edge between {first} and {second} has two values")
    blanks_first = np.tile(painted, 2).argsort(kind="stable")
    return (
        np.concatenate([cells, across])[blanks_first],
        np.concatenate([directions, OPPOSITE[directions]])[blanks_first],
        np.tile(values, 2)[blanks_first],
    )
