"""Spreading outwards from cells, a whole ring at a time."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..model import hexes
from ..model.hexes import Cells
from ..model.hexmap import HexMap

Test = Callable[[Cells], NDArray[np.bool_]]


def rings(start: ArrayLike, passable: Test | None = None) -> Iterator[Cells]:
    """``start``, then the cells one step from it through passable cells, then two, and so on."""
    ring = hexes.unique(start)
    previous = ring
    while len(ring):
        yield ring
        around = hexes.unique(hexes.neighbours(ring))
        # A neighbour is at most one step nearer, so two rings are all there is to remember.
        around = around[~among(around, np.concatenate([previous, ring]))]
        previous, ring = ring, around[passable(around)] if passable else around


def flood(start: ArrayLike, passable: Test) -> Cells:
    """(N, 2): ``start`` and all that passable cells connect it to."""
    return np.concatenate(list(rings(start, passable)))


def among(cells: Cells, others: Cells) -> NDArray[np.bool_]:
    """Which of (..., 2) cells are in (N, 2) ``others``."""
    if not len(others):
        return np.zeros(cells.shape[:-1], bool)
    known, keys = np.sort(hexes.sort_keys(others)), hexes.sort_keys(cells)
    return known.take(known.searchsorted(keys), mode="clip") == keys


def on_rim(hex_map: HexMap, cells: Cells) -> NDArray[np.bool_]:
    """Which cells lie beside the outside or a hole."""
    return ~hex_map.contains(hexes.neighbours(cells)).all(axis=-1)
