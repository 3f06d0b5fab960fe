"""Numbers what is alike, by hashing: the vertices that pieces share, and the edges of triangles.

Each key writes its place into a row of a table, and reads back that of the last one alike. Those
whose row another key took try again in other rows. Every ``take`` here is told to wrap only
because that mode is the quickest.
"""

import threading

import numpy as np
from numpy.typing import DTypeLike, NDArray

Numbering = tuple[NDArray[np.intp], NDArray[np.int32]]

_MIXER = 0x9E3779B97F4A7C15  # odd, so multiplying by it loses nothing
_ROWS_A_VERTEX = 18  # it has three edges to lower vertices, on average
_PLACES = np.arange(1 << 17, dtype=np.int32)
_KEPT_ROWS = 1 << 20


class _Scratch(threading.local):
    """Kept, since the first touch of fresh memory costs more than the work done in it."""

    def __init__(self) -> None:
        self.table = np.empty(_KEPT_ROWS, np.int32)
        self._columns = np.empty((5, len(_PLACES) + 72), np.int64)  # out of step in a cache

    def columns(self, length: int, *dtypes: DTypeLike) -> list[NDArray]:
        """Arrays that hold anything, and last until this is called again."""
        if length > len(_PLACES):
            return [np.empty(length, dtype) for dtype in dtypes]
        return [row.view(dtype)[:length] for row, dtype in zip(self._columns, dtypes, strict=False)]


_scratch = _Scratch()


def distinct(keys: NDArray[np.int64], below: float = np.inf) -> Numbering:
    """Where each distinct key last occurs, in order, and for each key which of those it is.

    It is several times as fast as ``np.unique``, and more so if keys from 0 to ``below`` are few.
    """
    last, found = _scratch.columns(len(keys), np.int32, np.intp)
    if below > _KEPT_ROWS:
        bits = keys.view(np.uint64)
        _find_last(bits, *_hashed(bits, _MIXER), _MIXER, last, found)
    else:
        _scratch.table[keys] = _places(len(keys))
        found[:] = _scratch.table.take(keys, out=last, mode="wrap")
    return _numbered(last, found)


def find_edges(corners: NDArray[np.int32], points: int) -> tuple[NDArray, NDArray[np.int32]]:
    """The (2E,) ends of the edges of (3T,) triangles, and the edge that starts at each corner.

    No triangle may name a vertex twice.
    """
    size = 2 if points <= 1 << 16 else 4  # of a vertex, in bytes. A key holds two
    starts = corners.view(np.uint32).astype(word := f"u{2 * size}", copy=False)
    lower, keys, rows, last, found = _scratch.columns(len(starts), *[word] * 3, np.int32, np.intp)
    lower[:-1], lower[2::3] = starts[1:], starts[::3]
    np.maximum(starts, lower, out=keys)
    np.minimum(starts, lower, out=lower)
    np.multiply(keys, _ROWS_A_VERTEX, out=rows)  # neighbours get rows near one another
    rows += lower
    keys <<= 8 * size
    keys |= lower
    _find_last(keys, rows, _table((_ROWS_A_VERTEX + 1) * points), _MIXER, last, found)
    chosen, numbers = _numbered(last, found)
    return keys.take(chosen, mode="wrap").view(f"u{size}").astype(np.int32), numbers


def _find_last(
    keys: NDArray, rows: NDArray, table: NDArray, mixer: int, last: NDArray, found: NDArray
) -> None:
    """Put the place of the last key alike in ``last``, as int32, and in ``found``, as an index.

    It writes over ``rows``, which has the keys' type.
    """
    found[:] = rows
    table[found] = _places(len(keys))
    found[:] = table.take(found, out=last, mode="wrap")
    lost = (keys.take(found, out=rows, mode="wrap") != keys).nonzero()[0]
    if len(lost):
        found[lost] = last[lost] = lost.take(_last_by_hash(keys.take(lost), mixer * _MIXER))


def _last_by_hash(keys: NDArray, mixer: int) -> NDArray[np.intp]:
    last, found = np.empty(len(keys), np.int32), np.empty(len(keys), np.intp)
    _find_last(keys, *_hashed(keys, mixer), mixer, last, found)
    return found


def _hashed(keys: NDArray, mixer: int) -> tuple[NDArray, NDArray[np.int32]]:
    """Each key's row, and their table."""
    # A roomy table spares few keys the further rounds, whose calls would cost more than the work.
    width, bits = 8 * keys.itemsize, max((3 * len(keys)).bit_length(), 16)
    rows = keys * keys.dtype.type(mixer % 2**width)
    rows >>= width - bits
    return rows, _table(1 << bits)


def _numbered(last: NDArray[np.int32], found: NDArray[np.intp]) -> Numbering:
    places = _places(len(last))
    chosen, numbers = (last == places).nonzero()[0], _table(len(last))
    numbers[chosen] = places[: len(chosen)]
    return chosen, numbers.take(found, mode="wrap")


def _places(count: int) -> NDArray[np.int32]:
    return _PLACES[:count] if count <= len(_PLACES) else np.arange(count, dtype=np.int32)


def _table(rows: int) -> NDArray[np.int32]:
    return _scratch.table if rows <= _KEPT_ROWS else np.empty(rows, np.int32)
