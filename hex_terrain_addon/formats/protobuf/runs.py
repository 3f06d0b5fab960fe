"""Arrays as runs of equal rows, which version 2 may hold in the place of a row for each cell."""

import numpy as np

from ...model.errors import HexTerrainError

_LENGTH = np.dtype("<u2")


def as_runs(values: bytes, count: int) -> tuple[bytes, bytes]:
    """One row for each run among ``count`` rows, and the runs' lengths. If that would save under
    a quarter, the rows as they are and no lengths."""
    if not count:
        return values, b""
    width = len(values) // count
    word = next(size for size in (8, 4, 2, 1) if width % size == 0)
    columns = np.frombuffer(values, f"u{word}").reshape(count, -1).T
    is_first = np.arange(count) == 0
    for column in columns:
        is_first[1:] |= column[1:] != column[:-1]
    starts = np.flatnonzero(is_first)
    if len(starts) * (width + _LENGTH.itemsize) > len(values) * 3 // 4:
        return values, b""
    lengths = np.diff(starts, append=count).astype(_LENGTH)
    return columns.T.take(starts, axis=0).tobytes(), lengths.tobytes()


def from_runs(values: bytes, lengths: bytes, count: int, width: int) -> bytes:
    """``count`` rows of ``width`` bytes. Neither ``values`` nor ``lengths`` is trusted."""
    runs, spare = divmod(len(lengths), _LENGTH.itemsize)
    if spare or len(values) != runs * width:
        raise HexTerrainError(f"it must have 2 bytes of length and {width} of value for each run")
    repeats = np.frombuffer(lengths, _LENGTH)
    if (total := int(repeats.sum(dtype=np.int64))) != count:
        raise HexTerrainError(f"it has runs of {total:,} cells, not {count:,}")
    return np.frombuffer(values, f"V{width}").repeat(repeats).tobytes()
