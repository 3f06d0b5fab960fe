"""Cells are stored in square pages of axial space, one read-only array a layer.

A page is never changed, only replaced. So a copy of a map shares its pages, and what changed
between two copies is found by looking only at the pages that are no longer the same object.
"""

from collections.abc import Callable, Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from ..grid.hexes import Cells, pairs, sort_keys

PAGE_BITS = 6
PAGE_SIDE = 1 << PAGE_BITS
PAGE_CELLS = PAGE_SIDE * PAGE_SIDE

# The column that says which cells exist. No layer can have an empty name.
PRESENT = ""

PageKey = tuple[int, int]  # (q, r) // PAGE_SIDE
# Columns of PAGE_CELLS values, row by row. A column that is all blank is left out.
Page = Mapping[str, NDArray]

# What an endless map stores for a page that is all erased.
NO_CELLS: Page = {PRESENT: np.frombuffer(bytes(PAGE_CELLS), bool)}


def split_by_page(cells: Cells) -> Iterator[tuple[PageKey, NDArray | slice, NDArray]]:
    """For each page that (N, 2) cells lie in: its key, which cells, and their places in it."""
    if not len(cells):
        return
    pages = cells >> PAGE_BITS
    places = (cells[:, 1] & PAGE_SIDE - 1) << PAGE_BITS | cells[:, 0] & PAGE_SIDE - 1
    keys = sort_keys(pages)
    if (keys == keys[0]).all():
        yield (int(pages[0, 0]), int(pages[0, 1])), slice(None), places
        return
    order = keys.argsort(kind="stable")
    keys = keys[order]
    ends = [*((keys[1:] != keys[:-1]).nonzero()[0] + 1).tolist(), len(order)]
    for start, end in zip([0, *ends], ends, strict=False):
        chosen = order[start:end]
        page_q, page_r = pages[chosen[0]].tolist()
        yield (page_q, page_r), chosen, places[chosen]


def cells_of_page(key: PageKey, chosen: NDArray[np.bool_]) -> Cells:
    """(N, 2): the cells of a page where ``chosen`` is true."""
    r, q = divmod(chosen.ravel().nonzero()[0], PAGE_SIDE)
    return pairs(q + key[0] * PAGE_SIDE, r + key[1] * PAGE_SIDE)


def only(page: Page, chosen: NDArray[np.bool_], blank_of: Callable[[str], NDArray]) -> Page:
    """``page`` without the cells that are not chosen, and so without columns left blank."""
    kept = {}
    for name, values in page.items():
        column = np.where(chosen, values, blank := blank_of(name))
        if (column != blank).any():
            column.flags.writeable = False
            kept[name] = column
    return kept


def same_page(one: Page, other: Page) -> bool:
    return one.keys() == other.keys() and all(
        column is other[name] or np.array_equal(column, other[name]) for name, column in one.items()
    )


def written(page: Page, name: str, blank: NDArray, places: NDArray, values: NDArray) -> Page:
    """``page`` with values put in one column; the same object if that changes nothing."""
    column = page[name].copy() if name in page else np.full(PAGE_CELLS, blank)
    if (column[places] == values).all():
        return page
    column[places] = values
    column.flags.writeable = False
    others = {other: kept for other, kept in page.items() if other != name}
    return others if (column == blank).all() else {**others, name: column}
