"""Puts off costly meshing until a stroke ends. Meanwhile, the chunks under it are coarse."""

import numpy as np

from ...meshing.core.chunks import ChunkKey, chunks_changed, chunks_holding, chunks_reached
from ...meshing.core.inputs import inputs_of
from ...model.grid.hexes import DIRECTIONS
from ...model.hexmap import HexMap
from ...model.paged_cells import Change

_WIDE_DAB = 700  # cells, which a radius of 15 has
# A cell, and those that own the slopes and corners round its top.
_OWNERS = np.vstack([(0, 0), DIRECTIONS[3:]])


class Refinement:
    def __init__(self) -> None:
        self._put_off: list[Change] = []

    def due(
        self, hex_map: HexMap, change: Change, is_in_stroke: bool
    ) -> tuple[set[ChunkKey], bool]:
        """The chunks to check after an edit, and whether coarse meshes will do."""
        is_costly = inputs_of(hex_map.settings, hex_map.kit.enabled).is_costly
        if not (is_in_stroke and (is_costly or self._put_off or _is_wide(hex_map, change))):
            changes, self._put_off = [change, *self._put_off], []
            return set().union(*(chunks_changed(hex_map, each) for each in changes)), False
        if not len(change.cells):
            return set(), True
        self._put_off.append(change)
        if is_costly:
            return chunks_reached(hex_map.settings, change.cells, halo=1), True
        return chunks_holding(hex_map.settings, change.cells[:, None] + _OWNERS), True


def _is_wide(hex_map: HexMap, change: Change) -> bool:
    """Whether it reshapes so much ground that it is seen from too far off for steps to show."""
    is_paint = change.layers.issubset(inputs_of(hex_map.settings).color_layers)
    return len(change.cells) >= _WIDE_DAB and not (is_paint or hex_map.kit.enabled)
