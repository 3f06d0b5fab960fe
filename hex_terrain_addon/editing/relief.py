r"""The visible surface of cells in few points, for picking and for lines that hug the ground.

 top ______            A cell's flat top is its outline shrunk towards its centre. The outline
    /      \ outline   itself lies half way up each bridge, and at a corner it has the mean
___/        \___       height of the three cells there. Still water counts as ground.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..model import hexes, surface
from ..model.hexes import Cells
from ..model.hexmap import HexMap
from ..model.pages import PRESENT

_AROUND = np.concatenate([hexes.DIRECTIONS, [(0, 0)]])
_PREVIOUS = [5, 0, 1, 2, 3, 4]


@dataclass(frozen=True)
class Relief:
    """N cells in map space, with T points along each edge. Edge d starts at corner d - 1."""

    centres: NDArray[np.float64]  # (N, 3)
    outlines: NDArray[np.float64]  # (N, 6, T, 3)
    solid: float

    @property
    def tops(self) -> NDArray[np.float64]:
        """(N, 6, T, 3): the rim of each flat top."""
        middles = self.centres[:, None, None]
        return middles + (self.outlines - middles) * (self.solid, self.solid, 0)


def relief_of(
    hex_map: HexMap, cells: Cells, along: Sequence[float] = (0.0, 0.5), absent: float = 0.0
) -> Relief:
    """``along`` must start with 0, the corner. Cells off the map lie at the height ``absent``."""
    shapes = surface.shapes(hex_map.settings, cells, along)
    found = hex_map.read(cells[:, None] + _AROUND, (PRESENT, "elevation", "water"))
    ground = surface.level_heights(hex_map.settings, found["elevation"])
    water = surface.water_heights(hex_map.settings, found["water"])
    present, wet, heights = found[PRESENT], water > ground, np.maximum(ground, water)
    own = np.where(present[:, 6:], heights[:, 6:], absent)
    rises = (heights[:, :6] - own) * (present[:, :6] & present[:, 6:])
    origins = hex_map.layout.to_world(cells)

    centres = np.empty((len(cells), 3))
    centres[:, :2] = origins + shapes.centres
    centres[:, 2] = own[:, 0] + shapes.lifts * ~wet[:, 6]
    outlines = np.empty((len(cells), 6, len(along), 3))
    outlines[..., :2] = origins[:, None, None] + shapes.outlines
    outlines[..., 2] = centres[:, 2, None, None]
    outlines[:, :, 0, 2] += (rises + rises[:, _PREVIOUS]) / 3
    outlines[:, :, 1:, 2] += rises[..., None] / 2
    return Relief(centres, outlines, hex_map.settings.solid)
