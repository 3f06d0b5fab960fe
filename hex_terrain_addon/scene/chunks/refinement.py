"""Puts off costly meshing until a stroke ends. Meanwhile, the chunks under it are coarse."""

from ...meshing.core.chunks import ChunkKey, chunks_changed, chunks_reached
from ...meshing.core.inputs import inputs_of
from ...model.hexmap import HexMap
from ...model.paged_cells import Change


class Refinement:
    def __init__(self) -> None:
        self._put_off: list[Change] = []

    def due(
        self, hex_map: HexMap, change: Change, is_in_stroke: bool
    ) -> tuple[set[ChunkKey], bool]:
        """The chunks to check after an edit, and whether coarse meshes will do."""
        if not (
            is_in_stroke and inputs_of(hex_map.settings, hex_map.kit.enabled).has_coarse_meshes
        ):
            changes, self._put_off = [change, *self._put_off], []
            return set().union(*(chunks_changed(hex_map, each) for each in changes)), False
        if not len(change.cells):
            return set(), True
        self._put_off.append(change)
        return chunks_reached(hex_map.settings, change.cells, halo=1), True
