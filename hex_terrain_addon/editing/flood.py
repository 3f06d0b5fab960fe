"""Spreading outwards from cells, a whole ring at a time."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..model.errors import HexTerrainError
from ..model.grid import hexes
from ..model.grid.hexes import Cells
from ..model.grid.layout import Layout
from ..model.hexmap import HexMap
from ..model.limits import ENDLESS_REACH

Test = Callable[[Cells], NDArray[np.bool_]]


def rings(layout: Layout, start: ArrayLike, passable: Test | None = None) -> Iterator[Cells]:
    """``start``, then the cells one step from it through passable cells, then two, and so on."""
    ring = hexes.unique(layout.wrapped(start))
    previous = ring
    while len(ring):
        yield ring
        around = hexes.unique(layout.wrapped(hexes.neighbours(ring)))
        # A neighbour is at most one step nearer, so two rings are all there is to remember.
        around = around[~among(around, np.concatenate([previous, ring]))]
        previous, ring = ring, around[passable(around)] if passable else around


def flood(hex_map: HexMap, start: Cells, passable: Test) -> Cells:
    """(N, 2): ``start`` and all that passable cells connect it to."""
    found = enclosed(hex_map, start, passable)
    if found is None:
        raise HexTerrainError(
            f"the area round cell {tuple(start.tolist())} goes on for more than {ENDLESS_REACH} "
            "steps, which is as far as a fill spreads on an endless map"
        )
    return found


def enclosed(
    hex_map: HexMap, start: Cells, passable: Test, leaks: Test | None = None
) -> Cells | None:
    """As ``flood``, but None if a cell ``leaks``, or if an endless map shows no end of them."""
    found = []
    for steps, ring in enumerate(rings(hex_map.layout, start, passable)):
        if (hex_map.is_endless and steps > ENDLESS_REACH) or (leaks and leaks(ring).any()):
            return None
        found.append(ring)
    return np.concatenate(found)


def among(cells: Cells, others: Cells) -> NDArray[np.bool_]:
    """Which of (..., 2) cells are in (N, 2) ``others``."""
    if not len(others):
        return np.zeros(cells.shape[:-1], bool)
    known, keys = np.sort(hexes.sort_keys(others)), hexes.sort_keys(cells)
    return known.take(known.searchsorted(keys), mode="clip") == keys


def on_rim(hex_map: HexMap, cells: Cells) -> NDArray[np.bool_]:
    """Which cells lie beside the outside or a hole."""
    return ~hex_map.contains(hexes.neighbours(cells)).all(axis=-1)
