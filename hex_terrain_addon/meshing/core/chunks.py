"""A chunk is N x N offset cells: a rectangle on the ground, meshed as one object."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ...model.cells.pages import PRESENT, cells_of_page
from ...model.drainage import FLOW_REACH
from ...model.grid import hexes
from ...model.hexmap import HexMap
from ...model.paged_cells import Change
from ...model.settings import Settings
from ...model.tiling.switching import shown_settings
from .inputs import inputs_of

ChunkKey = tuple[int, int]  # (col // N, row // N)

_BATCH_CELLS = 2400  # beyond this, the arrays no longer fit a processor's cache
_DRAINAGE_LAYERS = (PRESENT, "elevation", "water", "river", "edge_river")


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


def chunks_changed(hex_map: HexMap, change: Change) -> set[ChunkKey]:
    """The chunks that may differ after the edit that led to this map."""
    inputs = inputs_of(shown_settings(hex_map))

    def has_any(layers: Sequence[str]) -> bool:
        optional = [name for name in layers if name in inputs.optional_layers]
        return optional != [*layers] or any(n in change.layers or hex_map.uses(n) for n in optional)

    halo = max(inputs.halo, inputs.optional_halo * has_any(inputs.optional_layers))
    if has_any(inputs.flow_layers) and not change.layers.isdisjoint(_DRAINAGE_LAYERS):
        halo += FLOW_REACH
    return chunks_reached(hex_map.settings, change.cells, halo) if len(change.cells) else set()


def chunks_reached(settings: Settings, cells: ArrayLike, halo: int = 0) -> set[ChunkKey]:
    """The chunks within ``halo`` steps of these cells, or within the mesher's own."""
    edited, halo = hexes.as_cells(cells).reshape(-1, 2), halo or inputs_of(settings).halo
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
