"""Layers on edges. Each cell keeps the values of its six sides, and neighbours always agree.

So a cell's page says all about it, and an edge keeps its value while either of its cells is left.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from .cells.layers import Layer
from .cells.pages import PAGE_SIDE, PRESENT, Page, PageKey, cells_of_page
from .errors import HexTerrainError
from .grid.hexes import DIRECTIONS, OPPOSITE, Cells, sort_keys
from .grid.layout import Layout
from .paged_cells import PagedCells

# For a step along one axis: the page that each strip comes from, where it goes, and where it was.
_STRIPS: dict[int, list[tuple[int, slice, slice]]] = {
    0: [(0, np.s_[:], np.s_[:])],
    1: [(0, np.s_[:-1], np.s_[1:]), (1, np.s_[-1:], np.s_[:1])],
    -1: [(0, np.s_[1:], np.s_[:-1]), (-1, np.s_[:1], np.s_[-1:])],
}


def from_both_sides(
    layout: Layout, layer: Layer, cells: Cells, directions: NDArray, values: NDArray
) -> tuple[Cells, NDArray, NDArray]:
    """N edges as the 2N sides that hold them. If one is given twice, a value beats a blank."""
    across = cells + DIRECTIONS[directions]
    painted = values != layer.blank
    owners = layout.wrapped(np.where((directions < 3)[:, None], cells, across))
    keys = (3 * sort_keys(owners) + directions % 3)[painted]
    order = keys.argsort(kind="stable")
    given = values[painted][order]
    clashes = np.flatnonzero((np.diff(keys[order]) == 0) & (given[1:] != given[:-1]))
    if len(clashes):
        at = np.flatnonzero(painted)[order[clashes[0]]]
        raise _two_values(layer.name, cells[at], directions[at])
    blanks_first = np.tile(painted, 2).argsort(kind="stable")
    return (
        np.concatenate([cells, across])[blanks_first],
        np.concatenate([directions, OPPOSITE[directions]])[blanks_first],
        np.tile(values, 2)[blanks_first],
    )


def check_agreement(layer: Layer, pages: Mapping[PageKey, Page]) -> None:
    """Refuse pages in which an edge differs between its two cells."""
    for key, page in pages.items():
        for way in range(3):
            facing = _across(
                pages, key, way, layer.columns[way + 3], np.array(layer.blank, layer.dtype)
            )
            differs = page.get(layer.columns[way], layer.blank) != facing
            differs &= page[PRESENT] & _across(pages, key, way, PRESENT, np.array(False))
            if differs.any():
                raise _two_values(layer.name, cells_of_page(key, differs)[0], way)


def check_agreement_beyond(layer: Layer, paged: PagedCells) -> None:
    """As ``check_agreement``, for edges that cross a seam or lead into a generated page."""
    cells = paged.stored_cells()
    sides = paged.get(cells, layer.name)
    index, ways = np.nonzero(sides != layer.blank)
    facing = paged.read(cells[index] + DIRECTIONS[ways], [PRESENT, layer.name])
    theirs = facing[layer.name][np.arange(len(ways)), OPPOSITE[ways]]
    for at in np.flatnonzero(facing[PRESENT] & (theirs != sides[index, ways]))[:1]:
        raise _two_values(layer.name, cells[index[at]], ways[at])


def _across(
    pages: Mapping[PageKey, Page], key: PageKey, way: int, column: str, blank: NDArray
) -> NDArray:
    """A page's worth of a column, as each cell's neighbour in one direction holds it."""
    found = np.full((PAGE_SIDE, PAGE_SIDE), blank)
    step_q, step_r = DIRECTIONS[way].tolist()
    for page_q, to_q, from_q in _STRIPS[step_q]:
        for page_r, to_r, from_r in _STRIPS[step_r]:
            if column in (page := pages.get((key[0] + page_q, key[1] + page_r), {})):
                found[to_r, to_q] = page[column].reshape(found.shape)[from_r, from_q]
    return found.ravel()


def _two_values(name: str, cell: Cells, way: int) -> HexTerrainError:
    first, second = tuple(cell.tolist()), tuple((cell + DIRECTIONS[way]).tolist())
    return HexTerrainError(f"{name}: the edge between {first} and {second} has two values")
