"""A chunk is N x N offset cells: a rectangle on the ground, meshed as one object."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ...model.cells.pages import PRESENT, cells_of_page
from ...model.grid import hexes
from ...model.hexmap import HexMap
from ...model.settings import Settings
from .inputs import inputs_of

ChunkKey = tuple[int, int]  # (col // N, row // N)

_BATCH_CELLS = 2400  # beyond this, the arrays no longer fit a processor's cache


def chunks_holding(settings: Settings, cells: ArrayLike) -> set[ChunkKey]:
    """The chunks that these cells lie in."""
    layout = settings.layout
    keys = hexes.unique(layout.to_offset(layout.wrapped(cells)) // settings.chunk_size)
    return {(i, j) for i, j in keys.tolist()}


def chunks_of(hex_map: HexMap) -> list[ChunkKey]:
    """Every chunk that has a cell, in order."""
    hex_map.require_finite("work on all its chunks")
    keys: set[ChunkKey] = set()
    for key, page in hex_map.pages.items():
        keys |= chunks_holding(hex_map.settings, cells_of_page(key, page[PRESENT]))
    return sorted(keys)


def chunks_reached(settings: Settings, cells: ArrayLike) -> set[ChunkKey]:
    """The chunks that an edit of these cells may change: theirs and their neighbours'."""
    edited, halo = hexes.as_cells(cells).reshape(-1, 2), inputs_of(settings).halo
    offsets = settings.layout.to_offset(settings.layout.wrapped(edited))
    place = offsets % settings.chunk_size
    near_border = ((place < halo) | (place >= settings.chunk_size - halo)).any(axis=1)
    if settings.wrap_columns:  # the last chunk may be narrower than the others
        near_border |= offsets[:, 0] >= settings.wrap_columns - halo
    around = hexes.within(edited[near_border], halo).reshape(-1, 2)
    return chunks_holding(settings, np.concatenate([edited, around]))


def in_batches(settings: Settings, keys: Sequence[ChunkKey]) -> list[Sequence[ChunkKey]]:
    """Of nearly equal sizes, as a small last one would cost almost as much as a full one."""
    size = max(_BATCH_CELLS // settings.chunk_size**2, 1)
    count = max(round(len(keys) / size), 1) if keys else 0
    return [keys[k * len(keys) // count : (k + 1) * len(keys) // count] for k in range(count)]
