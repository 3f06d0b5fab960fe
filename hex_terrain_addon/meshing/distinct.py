"""Numbers what is alike, by hashing: the vertices that pieces share, and the edges of triangles."""

import numpy as np
from numpy.typing import NDArray

_MIXER = 0x9E3779B97F4A7C15  # odd, so multiplying by it loses nothing
# Kept, since the first touch of fresh memory costs more than the work done in it.
_SCRATCH = np.empty(1 << 20, np.int32)


def distinct(keys: NDArray, below: float = np.inf) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
    """Where each distinct key last occurs, in order, and for each key which of those it is.

    It takes a fifth of the time of ``np.unique``, which sorts. Keys are integers of 32 or 64 bits.
    It is quicker still if they lie from 0 to ``below``, and that is small.
    """
    places = np.arange(len(keys), dtype=np.int32)
    if below <= len(_SCRATCH):
        _SCRATCH[keys] = places
        last: NDArray = _SCRATCH.take(keys, mode="wrap")  # the quickest mode; nothing wraps
    else:
        last = _last_alike(keys.view(f"u{keys.itemsize}"), places, _MIXER)
    chosen = (last == places).nonzero()[0]
    numbers = _room_for(len(keys))
    numbers[chosen] = places[: len(chosen)]
    return chosen, numbers.take(last, mode="wrap")


def find_edges(corners: NDArray[np.int32], points: int) -> tuple[NDArray, NDArray[np.int32]]:
    """The (2E,) ends of the edges of (3T,) triangles, and the edge that starts at each corner."""
    size = 2 if points <= 1 << 16 else 4
    starts = corners.astype(f"u{2 * size}")
    ends = np.empty_like(starts)
    ends[:-1], ends[2::3] = starts[1:], starts[::3]
    keys = np.maximum(starts, ends)
    keys <<= 8 * size
    keys |= np.minimum(starts, ends, out=ends)
    chosen, numbers = distinct(keys)
    return keys.take(chosen).view(f"u{size}").astype(np.int32), numbers


def _last_alike(keys: NDArray, places: NDArray[np.int32], mixer: int) -> NDArray[np.intp]:
    """Each key writes its place into a table. Those that another overwrites try a new hash."""
    width, bits = 8 * keys.itemsize, (3 * len(keys)).bit_length()
    hashes = keys * keys.dtype.type(mixer % 2**width)
    hashes >>= width - bits
    found, table = hashes.astype(np.intp), _room_for(1 << bits)
    table[found] = places[: len(keys)]
    found[:] = table.take(found, mode="wrap")
    lost = (keys.take(found, out=hashes, mode="wrap") != keys).nonzero()[0]
    if len(lost):
        found[lost] = lost.take(_last_alike(keys.take(lost), places, mixer * _MIXER))
    return found


def _room_for(count: int) -> NDArray[np.int32]:
    return _SCRATCH if count <= len(_SCRATCH) else np.empty(count, np.int32)
