"""Makes a world the same for every player.

Noise is summed over each cell's images, so the land runs on smoothly from one player's part into
the next. What ties still leave unequal is made equal when a layer is painted.
"""

import numpy as np
from numpy.typing import NDArray

from ..editing.symmetry import MIRROR_AXES, symmetries
from ..gameplay.graph import CellGraph, Nodes
from ..model.errors import HexTerrainError
from ..model.grid import hexes
from ..model.grid.layout import Layout

# By the number of players. Hexagons have no quarter turn.
_MOTIONS = {
    2: "a half turn",
    3: "a third of a turn",
    4: "mirroring left to right and top to bottom",
    6: "a sixth of a turn",
}
# What any image has, all get: half a river or half a town would be of no use.
_UNITED_MASKS = ("river", "road", "edge_river")
_UNITED_AMOUNTS = ("wall", "buildings")


class Symmetry:
    """The K motions that map N cells onto themselves, the identity first."""

    def __init__(self, graph: CellGraph, layout: Layout, players: int) -> None:
        if players not in _MOTIONS:
            raise HexTerrainError(
                f"a symmetric world needs 2, 3, 4 or 6 players, not {players}: "
                "hexagons have no symmetry for other numbers"
            )
        if layout.wrap_columns:
            raise HexTerrainError("a map that wraps has no middle, so it cannot be symmetric")
        middle = graph.cells.sum(axis=0) / len(graph)
        mirrors = list(MIRROR_AXES[layout.orientation].values()) if players == 4 else []
        self.motions = symmetries(middle, 1 if mirrors else players, mirrors)
        keys = hexes.sort_keys(graph.cells)
        wanted = np.stack([hexes.sort_keys(motion.cells(graph.cells)) for motion in self.motions])
        self.images: Nodes = keys.searchsorted(wanted).clip(max=len(keys) - 1)  # (K, N)
        if (keys[self.images] != wanted).any():
            rectangle = ", or a rectangle with an even width and height" if players == 2 else ""
            raise HexTerrainError(
                f"{players} players need a shape that is the same after {_MOTIONS[players]}: "
                f"use a hexagon{rectangle}"
            )
        self.leaders: Nodes = self.images.min(axis=0)  # the cell that stands for all its images

    def __len__(self) -> int:
        return len(self.motions)

    def summed(self, fields: NDArray) -> NDArray:
        """(..., N) values, added up over each cell's images."""
        total = fields.copy()
        for images in self.images[1:]:
            total += fields[..., images]
        return total[..., self.leaders]  # the order of a sum changes its last bit

    def of_layer(self, name: str, values: NDArray) -> NDArray:
        """(N,) values of a layer, made symmetric."""
        if name in _UNITED_MASKS:
            united = values.copy()
            for motion, images in zip(self.motions, self.images, strict=True):
                united[images] |= motion.masks(values)
            return united
        return values[self.images].max(axis=0) if name in _UNITED_AMOUNTS else values[self.leaders]
