r"""The visible surface of cells in few points, for picking and for lines that hug the ground.

 top ______            A cell's flat top is its outline shrunk towards its centre. The outline
    /      \ outline   itself lies half way up each bridge, and at a corner it has the mean
___/        \___       height of the three cells there. Still water counts as ground.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..model.cells.pages import PRESENT
from ..model.grid import hexes
from ..model.grid.hexes import Cells
from ..model.hexmap import HexMap
from ..model.kits.matching import Tiling
from ..model.surface import stepped as surface

_AROUND = np.concatenate([hexes.DIRECTIONS, [(0, 0)]])
_PREVIOUS = [5, 0, 1, 2, 3, 4]


@dataclass(frozen=True)
class Relief:
    """N cells in map space. Edge d starts at corner d - 1."""

    centres: NDArray[np.float64]  # (N, 3)
    tops: NDArray[np.float64]  # (N, 6, 2, 3): each edge's corner and middle
    outlines: NDArray[np.float64]  # (N, 6, 4, 3): its corner, and its bridge's start, middle, end


def relief_of(hex_map: HexMap, cells: Cells, absent: float = 0.0) -> Relief:
    """Of (N, 2) cells. Those that are not on the map lie at the height ``absent``."""
    if hex_map.kit.enabled:
        return _relief_of_tiles(hex_map, cells, absent)
    settings = hex_map.settings
    inset = (1 - settings.solid) / 2
    shapes = surface.shapes(settings, cells, (0, inset, 0.5, 1 - inset))
    found = hex_map.read(cells[:, None] + _AROUND, (PRESENT, "elevation", "water"))
    ground = surface.level_heights(settings, found["elevation"])
    water = surface.water_heights(settings, found["water"])
    present, wet, heights = found[PRESENT], water > ground, np.maximum(ground, water)
    own = np.where(present[:, 6:], heights[:, 6:], absent)
    rises = (heights[:, :6] - own) * (present[:, :6] & present[:, 6:])
    corner_rises = (rises + rises[:, _PREVIOUS]) / 3
    origins = hex_map.layout.to_world(cells)

    centres = np.empty((len(cells), 3))
    centres[:, :2] = origins + shapes.centres
    centres[:, 2] = own[:, 0] + shapes.lifts * ~wet[:, 6]
    middles = centres[:, None, None]
    outlines = np.empty((len(cells), 6, 4, 3))
    outlines[..., :2] = origins[:, None, None] + shapes.outlines
    outlines[..., 2] = middles[..., 2]
    tops = middles + (outlines[:, :, ::2] - middles) * settings.solid
    # At the rim and round holes there are no bridges, and the ground ends with the top.
    bare = present[:, 6:] & ~present[:, :6]
    if bare.any():
        drawn_in = np.stack([bare | bare[:, _PREVIOUS], bare, bare, bare], axis=-1)
        outlines[drawn_in] = (middles + (outlines - middles) * settings.solid)[drawn_in]
        corner_rises[drawn_in[..., 0]] = 0
    outlines[:, :, 0, 2] += corner_rises
    outlines[:, :, 1:, 2] += rises[..., None] / 2
    return Relief(centres, tops, outlines)


def _relief_of_tiles(hex_map: HexMap, cells: Cells, absent: float) -> Relief:
    """Each tile is a fan from its centre to its corners, with upright sides."""
    tiling, layout = Tiling.of(hex_map, cells), hex_map.layout
    heights = (tiling.levels[:, None] + tiling.heights) * hex_map.settings.step_height
    heights[~hex_map.contains(cells)] = absent
    centres = np.column_stack([layout.to_world(cells), heights[:, 6]])
    ends = np.dstack([layout.corners(cells), heights[:, :6]])[:, :, None]
    starts, middles = ends[:, _PREVIOUS], centres[:, None, None]
    outlines = starts + (ends - starts) * np.array([0, 0.05, 0.5, 0.95])[:, None]
    return Relief(centres, middles + (outlines[:, :, ::2] - middles) * 0.9, outlines)
