"""Finds the rows of arrays that are equal, bit for bit."""

import numpy as np
from numpy.typing import NDArray

from ..core.unique_by_hash import distinct

_MIXER, _SHIFT = np.uint64(0x9E3779B97F4A7C15), np.uint64(29)


def equal_rows(*tables: NDArray) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """One row of each kind, and for each of the N rows which of those it is.

    The tables are (N,) or (N, K), and count as one. Rows are told apart by a hash of 64 bits.
    """
    keys = np.zeros(len(tables[0]), np.uint64)
    for table in tables:
        bits = (table + np.float32(0)).astype("f4").view("u4") if table.dtype.kind == "f" else table
        for column in bits.reshape(len(keys), -1).T:
            keys += column.astype(np.uint64)
            keys = mixed(keys)
    chosen, numbers = distinct(keys.view(np.int64))
    return chosen, numbers.astype(np.intp)


def mixed(keys: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """One round of a hash."""
    keys = keys * _MIXER
    keys ^= keys >> _SHIFT
    return keys
