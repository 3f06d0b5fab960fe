"""What a release carries beside the map, so that a game need not derive it again."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...gameplay.walkability import walkability
from ...model.grid import hexes
from ...model.grid.hexes import Cells
from ...model.hexmap import HexMap
from ...model.surface import top_heights


@dataclass(frozen=True)
class Derived:
    heights: NDArray[np.float32]  # (N,) the z of each top
    can_stand: NDArray[np.bool_]  # (N,)
    open_edges: NDArray[np.uint8]  # (N,) bit d is direction d
    costs: NDArray[np.float64]  # (N, 6) of leaving in each direction; infinite if closed


def derive(hex_map: HexMap, cells: Cells) -> Derived:
    ground = walkability(hex_map, cells)
    heights = top_heights(hex_map, cells).astype(np.float32, copy=False)
    return Derived(heights, ground.walkable, hexes.pack_directions(ground.open_edges), ground.costs)
