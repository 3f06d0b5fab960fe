"""Quicker routes for the kinds of indexing that meshers do at every vertex."""

import numpy as np
from numpy.typing import NDArray


def gather(values: NDArray, at: NDArray) -> NDArray:
    """``values[..., at]``. Being told to wrap, rather than to check, makes it twice as fast."""
    return values.take(at, axis=-1, mode="wrap")


def kept_where(is_kept: NDArray[np.bool_], values: NDArray) -> NDArray:
    """``values[..., is_kept]``, several times as fast."""
    return gather(values, is_kept.nonzero()[0])


def scatter(rows: NDArray, at: NDArray, values: NDArray) -> None:
    """``rows[:, at] = values``. A row at a time is several times as fast."""
    for row, own in zip(rows, values, strict=True):
        row[at] = own


def first_equal(rows: NDArray, wanted: NDArray) -> NDArray[np.intp]:
    """(N,): the first of a few (K, N) rows that has each of (N,) values.

    With the rows' maximum this is ``argmax(axis=0)``, in a tenth of the time.
    """
    is_later = rows[0] != wanted
    found = is_later.astype(np.int8)
    for row in rows[1:-1]:
        is_later &= row != wanted
        found += is_later.view(np.int8)
    return found.astype(np.intp)


def runs_from(starts: NDArray, counts: NDArray) -> NDArray[np.intp]:
    """Runs of consecutive numbers, end to end."""
    ends = counts.cumsum()
    return np.arange(counts.sum()) + (starts - ends + counts).repeat(counts)


def ragged(counts: NDArray) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For runs of these lengths, laid end to end: each item's run, and its place in the run."""
    runs = np.arange(len(counts)).repeat(counts)
    return runs, np.arange(len(runs)) - (counts.cumsum() - counts).repeat(counts)
