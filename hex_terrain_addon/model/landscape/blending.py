"""Smooth steps and blends, in arithmetic whose every bit is the same on all platforms."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def gather(values: NDArray, at: NDArray) -> NDArray:
    """``values[..., at]``. Being told to wrap, rather than to check, makes it twice as fast."""
    return values.take(at, axis=-1, mode="wrap")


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
    return np.stack([-vectors[1], vectors[0]])


def total(rows: NDArray) -> Floats:
    """The sum over the first axis, in order. numpy's own order depends on the array's shape."""
    if len(rows) == 1:
        return rows[0]
    found = rows[0] + rows[1]
    for row in rows[2:]:
        found += row
    return found


def ragged(counts: NDArray) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For runs of these lengths, laid end to end: each item's run, and its place in the run."""
    runs = np.arange(len(counts)).repeat(counts)
    return runs, np.arange(len(runs)) - gather(counts.cumsum() - counts, runs)
