"""Smooth steps and blends, in arithmetic whose every bit is the same on all platforms."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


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
