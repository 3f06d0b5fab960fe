"""Numbers what is alike, by hashing: the vertices that pieces share, and the edges of triangles.

Each key writes its place into a row of a table, and reads back that of the last one alike. Those
whose row another key took try again in other rows. Every ``take`` here is told to wrap only
because that mode is the quickest.
"""

import threading

import numpy as np
from numpy.typing import NDArray

Numbering = tuple[NDArray[np.intp], NDArray[np.int32]]

_MIXER = 0x9E3779B97F4A7C15  # odd, so multiplying by it loses nothing
_ROWS_A_VERTEX = 18  # it has three edges to lower vertices, on average
_PLACES = np.arange(1 << 17, dtype=np.int32)
_KEPT_ROWS = 1 << 20


class _Scratch(threading.local):
    """Kept, since the first touch of fresh memory costs more than the work done in it."""

    def __init__(self) -> None:
        self.table = np.empty(_KEPT_ROWS, np.int32)


_scratch = _Scratch()


def distinct(keys: NDArray[np.int64], below: float = np.inf) -> Numbering:
    """Where each distinct key last occurs, in order, and for each key which of those it is.

    It is several times as fast as ``np.unique``, and more so if keys from 0 to ``below`` are few.
    """
    places = _places(len(keys))
    if below > _KEPT_ROWS:
        return _numbered(_last_by_hash(keys.view(np.uint64), places, _MIXER), places)
    _scratch.table[keys] = places
    return _numbered(_scratch.table.take(keys, mode="wrap"), places)


def find_edges(corners: NDArray[np.int32], points: int) -> tuple[NDArray, NDArray[np.int32]]:
    """The (2E,) ends of the edges of (3T,) triangles, and the edge that starts at each corner.

    No triangle may name a vertex twice.
    """
    size = 2 if points <= 1 << 16 else 4  # of a vertex, in bytes. A key holds two
    starts = corners.view(np.uint32).astype(f"u{2 * size}", copy=False)
    lower = np.empty_like(starts)
    lower[:-1], lower[2::3] = starts[1:], starts[::3]
    keys = np.maximum(starts, lower)
    np.minimum(starts, lower, out=lower)
    rows = keys * _ROWS_A_VERTEX  # neighbours get rows near one another, which the cache likes
    rows += lower
    keys <<= 8 * size
    keys |= lower
    places = _places(len(keys))
    last = _last_alike(keys, rows, _table((_ROWS_A_VERTEX + 1) * points), places, _MIXER)
    chosen, numbers = _numbered(last, places)
    return keys.take(chosen, mode="wrap").view(f"u{size}").astype(np.int32), numbers


def _last_alike(
    keys: NDArray, rows: NDArray, table: NDArray, places: NDArray, mixer: int
) -> NDArray[np.int32]:
    """It writes over ``rows``, which has the keys' type."""
    found = rows.astype(np.intp)
    table[found] = places[: len(keys)]
    found[:] = last = table.take(found, mode="wrap")
    lost = (keys.take(found, out=rows, mode="wrap") != keys).nonzero()[0]
    if len(lost):
        last[lost] = lost.take(_last_by_hash(keys.take(lost), places, mixer * _MIXER))
    return last


def _last_by_hash(keys: NDArray, places: NDArray, mixer: int) -> NDArray[np.int32]:
    # A roomy table spares few keys the further rounds, whose calls would cost more than the work.
    width, bits = 8 * keys.itemsize, max((3 * len(keys)).bit_length(), 16)
    rows = keys * keys.dtype.type(mixer % 2**width)
    rows >>= width - bits
    return _last_alike(keys, rows, _table(1 << bits), places, mixer)


def _numbered(last: NDArray, places: NDArray[np.int32]) -> Numbering:
    chosen, numbers = (last == places).nonzero()[0], _table(len(last))
    numbers[chosen] = places[: len(chosen)]
    return chosen, numbers.take(last, mode="wrap")


def _places(count: int) -> NDArray[np.int32]:
    return _PLACES[:count] if count <= len(_PLACES) else np.arange(count, dtype=np.int32)


def _table(rows: int) -> NDArray[np.int32]:
    return _scratch.table if rows <= _KEPT_ROWS else np.empty(rows, np.int32)
