"""Smooth steps and blends, in arithmetic whose every bit is the same on all platforms.

Also quicker routes for the kinds of indexing that the Landscape does at every vertex.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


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


def fraction(values: NDArray) -> Floats:
    """``values % 1``, in a tenth of the time."""
    return values - np.floor(values)


def ramp(values: NDArray, start: float, end: float) -> Floats:
    """0 at ``start`` and 1 at ``end``, straight between and level beyond."""
    found = values - np.float32(start)
    found *= np.float32(1 / (end - start))
    return found.clip(0, 1, out=found)


def smooth(values: NDArray, start: float, end: float) -> Floats:
    """As ``ramp``, but easing in and out."""
    along = ramp(values, start, end)
    return along * along * (3 - 2 * along)


def mix(first: Any, second: Any, share: Any) -> Floats:
    return first + (second - first) * share


def length(vectors: NDArray) -> Floats:
    """Of (2, ...) vectors."""
    return np.sqrt(vectors[0] * vectors[0] + vectors[1] * vectors[1])


def unit(vectors: NDArray) -> Floats:
    """(2, ...) vectors at length one. Those of no length stay so."""
    return vectors / np.maximum(length(vectors), np.float32(1e-6))


def left_of(vectors: NDArray) -> Floats:
    """(2, ...) vectors, a quarter turn counter-clockwise."""
    return np.array([-vectors[1], vectors[0]])


def total(rows: NDArray) -> Floats:
    """The sum over the first axis, in order. numpy's own order depends on the array's shape."""
    if len(rows) == 1:
        return rows[0]
    found = rows[0] + rows[1]
    for row in rows[2:]:
        found += row
    return found


def runs_from(starts: NDArray, counts: NDArray) -> NDArray[np.intp]:
    """Runs of consecutive numbers, end to end."""
    ends = counts.cumsum()
    return np.arange(counts.sum()) + (starts - ends + counts).repeat(counts)


def ragged(counts: NDArray) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For runs of these lengths, laid end to end: each item's run, and its place in the run."""
    runs = np.arange(len(counts)).repeat(counts)
    return runs, np.arange(len(runs)) - (counts.cumsum() - counts).repeat(counts)
