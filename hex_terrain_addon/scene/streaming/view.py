"""A map's streaming settings. They are kept on the root, and are no part of the map."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...meshing.streaming.ranges import ChunkSpace, Range
from ...model.cells.pages import PAGE_CELLS, PRESENT
from ...model.hexmap import HexMap
from ...model.settings import Settings

PROPERTY = "hex_terrain_streaming"
GRIDS = {"GRID_3": 3, "GRID_5": 5, "GRID_7": 7}

BIG_CELLS = 50_000  # a larger map streams by itself
# A map that does not stream has a mesh for every chunk, and these bound Blender's memory.
MAX_WHOLE_CELLS = 1_000_000
MAX_WHOLE_CHUNKS = 10_000
MAX_IN_RANGE = 800  # chunks. Each of Blender's updates visits every object
SPENT = 0.8  # of a budget. The rest is for the chunks that a viewer has only just left
_FEW_TRIANGLES = 64  # of a cell


@dataclass(frozen=True)
class View:
    mode: str = "AUTO"
    viewer: str = "VIEWPORT"
    rule: str = "BUDGET"
    triangles: int = 1_000_000
    distance: float = 80.0
    overview: bool = True

    @classmethod
    def of(cls, root: Any) -> "View":
        group = getattr(root, PROPERTY, None)  # the add-on may be imported, but not registered
        return cls(*(getattr(group, name) for name in cls.__annotations__)) if group else cls()

    def streams(self, hex_map: HexMap) -> bool:
        if self.mode == "ON" or hex_map.is_endless:
            return True
        most = min(MAX_WHOLE_CELLS, MAX_WHOLE_CHUNKS * hex_map.settings.chunk_size**2)
        if self.mode == "AUTO":
            most = min(most, BIG_CELLS)
        return _has_more_cells(hex_map, most)

    def range(self, settings: Settings) -> Range:
        """Which chunks to load. Under a triangle budget, it is an estimate for flat ground."""
        space = ChunkSpace.of(settings)
        if self.rule in GRIDS:
            return Range(space, grid=GRIDS[self.rule])
        if self.rule == "BUDGET":
            return Range.holding(space, int(SPENT * self.pool_size(settings)))
        return Range(space, min(self.distance, Range.holding(space, MAX_IN_RANGE).distance))

    def pool_size(self, settings: Settings) -> int:
        if self.rule != "BUDGET":
            return self.range(settings).most_kept
        fitting = self.triangles // (_FEW_TRIANGLES * settings.chunk_size**2)
        return min(max(fitting, 5), int(MAX_IN_RANGE / SPENT))


def _has_more_cells(hex_map: HexMap, most: int) -> bool:
    """Whether the map has more than ``most`` cells. It stops counting once it knows."""
    if len(hex_map.pages) * PAGE_CELLS > most:
        for page in hex_map.pages.values():
            most -= int(np.count_nonzero(page[PRESENT]))
            if most < 0:
                return True
    return False
