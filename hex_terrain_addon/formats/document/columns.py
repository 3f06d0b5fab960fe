"""Moves whole columns between text and arrays, with Python called once a distinct value."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.lib.recfunctions import unstructured_to_structured
from numpy.typing import NDArray

from ...model.errors import HexTerrainError
from ...model.grid.hexes import Cells, sort_keys
from ...model.limits import MAX_COORDINATE
from ..messages import brief

_ROWS_AT_ONCE = 1 << 16

Speller = Callable[[Any], str]


def spelled_rows(columns: Sequence[tuple[NDArray, Speller]]) -> Iterator[str]:
    """Blocks of text, in which each row is its columns' spellings with nothing between."""
    for start in range(0, len(columns[0][0]), _ROWS_AT_ONCE):
        pieces = []
        for values, spell in columns:
            distinct, which = np.unique(values[start : start + _ROWS_AT_ONCE], return_inverse=True)
            spellings = [spell(value) for value in distinct.tolist()]
            if any(spellings):
                pieces.append(np.array(spellings, object)[which])
        yield "".join(np.stack(pieces, axis=-1).ravel().tolist())


def as_records(rows: NDArray) -> NDArray:
    """(N, M) values as (N,) records, which a speller is given as tuples."""
    return unstructured_to_structured(np.ascontiguousarray(rows))


def parsed_column(
    entries: Sequence[Hashable], parse: Callable[[Any], Any], place: Callable[[int], str]
) -> NDArray:
    """The value of each entry. A refusal names the ``place`` of the first row at fault."""
    values = {}
    for entry in dict.fromkeys(entries):
        try:
            values[entry] = parse(entry)
        except HexTerrainError as error:
            raise HexTerrainError(f"{place(entries.index(entry))}: {error}") from None
    numbers = dict(zip(values, range(len(values)), strict=True))
    which = np.fromiter(map(numbers.__getitem__, entries), np.intp, len(entries))
    return np.array(list(values.values()) or [0])[which]


def checked_coordinate(value: int, limit: int = MAX_COORDINATE) -> int:
    if abs(value) > limit:
        raise HexTerrainError(f"{brief(value)} is beyond the limit of {limit:,}")
    return value


def repeats(cells: Cells) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The rows that name a cell again, and for each the row that first named it."""
    _, firsts, which = np.unique(sort_keys(cells), return_index=True, return_inverse=True)
    again = np.flatnonzero(firsts[which] != np.arange(len(cells)))
    return again, firsts[which[again]]
