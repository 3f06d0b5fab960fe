"""Some cells, listed or as a mask for each page. Either form is worked out when first needed.

All the cells of a map are the masks that it already has, so a million cost no more than a few.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..grid import hexes
from ..grid.hexes import Cells
from .pages import PAGE_CELLS, PAGE_SIDE, PRESENT, Page, PageKey, cells_of_page, split_by_page

Mask = NDArray[np.bool_]
# By the step to a neighbouring page: the margin that it fills, and its own part that does.
_MARGINS = {-1: (0, -1), 0: (slice(1, -1), slice(None)), 1: (-1, 0)}


class _Map(Protocol):
    """The part of ``HexMap`` that is read here. That module imports this folder."""

    def page(self, key: PageKey) -> Page: ...
    def contains(self, cells: ArrayLike) -> Mask: ...


class CellSet:
    def __init__(self, given: Cells | Mapping[PageKey, Mask]) -> None:
        self._given = given

    def __len__(self) -> int:
        given = self._given
        return (
            sum(map(np.count_nonzero, given.values())) if isinstance(given, Mapping) else len(given)
        )

    @cached_property
    def cells(self) -> Cells:
        """(N, 2)"""
        if not isinstance(self._given, Mapping):
            return self._given
        found = [cells_of_page(key, mask) for key, mask in self._given.items()]
        return hexes.unique(np.concatenate(found) if found else ())

    @cached_property
    def _masks(self) -> Mapping[PageKey, Mask]:
        if isinstance(self._given, Mapping):
            return self._given
        masks = {}
        for key, _, places in split_by_page(self._given):
            masks[key] = np.zeros(PAGE_CELLS, bool)
            masks[key][places] = True
        return masks

    def on(self, hex_map: _Map) -> "CellSet":
        """Those of them that a map has."""
        if not isinstance(self._given, Mapping):
            return CellSet(self._given[hex_map.contains(self._given)])
        pages = ((key, mask, hex_map.page(key)) for key, mask in self._given.items())
        return CellSet({key: mask & page[PRESENT] for key, mask, page in pages if PRESENT in page})

    def outline(self) -> tuple[Cells, Mask]:
        """The (N, 2) cells that lack a neighbour among these, and (N, 6) where they do."""
        framed, side = self._framed(), PAGE_SIDE + 2
        flat, steps = framed.ravel(), (hexes.DIRECTIONS @ (1, side)).tolist()
        is_inner = np.ones(max(len(flat) - 2 * side, 0), bool)
        for step in steps:
            is_inner &= flat[side + step :][: len(is_inner)]
        places = np.flatnonzero(flat[side:-side] & ~is_inner) + side
        page, r, q = np.unravel_index(places, framed.shape)
        is_own = (np.minimum(q, r) > 0) & (np.maximum(q, r) <= PAGE_SIDE)
        cells = hexes.as_cells(list(self._masks))[page] * PAGE_SIDE + hexes.pairs(q, r) - 1
        return cells[is_own], ~flat[places[is_own, None] + steps]

    def _framed(self) -> Mask:
        """(P, 66, 66) by page, r and q: each mask, in a margin of the cells next to it."""
        numbers = {key: number for number, key in enumerate(self._masks)}
        masks = np.array([*self._masks.values(), np.zeros(PAGE_CELLS, bool)])
        masks = masks.reshape(-1, PAGE_SIDE, PAGE_SIDE)
        framed = np.zeros((len(numbers), PAGE_SIDE + 2, PAGE_SIDE + 2), bool)
        framed[:, 1:-1, 1:-1] = masks[:-1]
        for dq, dr in hexes.DIRECTIONS.tolist():
            beside = [numbers.get((q + dq, r + dr), -1) for q, r in numbers]
            (q_margin, q_part), (r_margin, r_part) = _MARGINS[dq], _MARGINS[dr]
            framed[:, r_margin, q_margin] = masks[:, r_part, q_part][beside]
        return framed
