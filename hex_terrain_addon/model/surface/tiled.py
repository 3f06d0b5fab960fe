"""The surface of a tiled map: each tile is a fan from its centre to its corners."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..grid import hexes
from ..grid.hexes import Cells
from ..kits.tables import tables_of
from ..tiling.matching import Tiling
from .interface import Bounds, Relief, Wireframe
from .levels import LevelledSurface, level_heights

_PREVIOUS = [5, 0, 1, 2, 3, 4]
_CREASES = [*((corner, (corner + 1) % 6) for corner in range(6)), *((k, 6) for k in range(6))]


class TiledSurface(LevelledSurface):
    @property
    def bounds(self) -> Bounds:
        steps = 0.5 + tables_of(self.hex_map.kit).heights.max()  # a tile may be a ramp
        return Bounds(1.001 * self.settings.cell_size, 0, steps * self.settings.step_height, 0)

    def ground_heights(self, points: ArrayLike) -> NDArray[np.float32]:
        """That of the centre of the tile at each point."""
        return self.standing_heights(self.hex_map.layout.to_cell(points))

    def standing_heights(self, cells: ArrayLike) -> NDArray[np.float32]:
        hex_map, shaped = self.hex_map, hexes.as_cells(cells)
        steps = Tiling.of(hex_map, shaped).ground[:, 6].reshape(shaped.shape[:-1])
        return level_heights(self.settings, np.asarray(hex_map.get(shaped, "elevation") + steps))

    def relief(self, cells: Cells, absent: float = 0.0) -> Relief:
        points = self.wireframe(cells).points
        points[~self.hex_map.contains(cells), :, 2] = absent
        ends, middles = points[:, :6, None], points[:, 6, None, None]
        starts = ends[:, _PREVIOUS]
        outlines = starts + (ends - starts) * np.array([0, 0.05, 0.5, 0.95])[:, None]
        return Relief(points[:, 6], middles + (outlines[:, :, ::2] - middles) * 0.9, outlines)

    def wireframe(self, cells: Cells) -> Wireframe:
        tiling, layout = Tiling.of(self.hex_map, cells), self.hex_map.layout
        heights = (tiling.levels[:, None] + tiling.heights) * self.settings.step_height
        flat = np.concatenate([layout.corners(cells), layout.to_world(cells)[:, None]], axis=1)
        return Wireframe(np.dstack([flat, heights]), _CREASES)
