r"""The stepped surface: flat tops, joined by slopes and cliffs.

 top ______            A cell's flat top is its outline shrunk towards its centre. The outline
    /      \ outline   itself lies half way up each bridge, and at a corner it has the mean
___/        \___       height of the three cells there.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..cells.pages import PRESENT
from ..grid import hexes
from ..grid.hexes import Cells
from ..settings import Settings
from .cell_shapes import shapes, top_lifts
from .interface import Bounds, Relief, Wireframe
from .levels import LevelledSurface, level_heights, water_heights

_AROUND = np.concatenate([hexes.DIRECTIONS, [(0, 0)]])
_PREVIOUS = [5, 0, 1, 2, 3, 4]
_NOISE_REACH = 2.7  # the furthest that noise moves a point, for each unit of the setting
# Pairs of a cell's points: round its outline, round its top, and from the one to the other.
OUTLINE_CREASES = [
    *((point, (point + 1) % 24) for point in range(24)),
    *((24 + point, 24 + (point + 1) % 12) for point in range(12)),
    *((point, 24 + (point // 4 * 2 + (0, 0, 1, 2)[point % 4]) % 12) for point in range(24)),
]


def flat_top_heights(
    settings: Settings, values: Mapping[str, NDArray], lifts: NDArray
) -> NDArray[np.float32]:
    """The z of cells' tops, from their layers and their lifts by noise."""
    elevation = values["elevation"]
    return level_heights(settings, elevation) + lifts * (values["water"] <= elevation)


class SteppedSurface(LevelledSurface):
    @property
    def bounds(self) -> Bounds:
        settings = self.settings
        radius = (1 + _NOISE_REACH * settings.noise) * settings.cell_size
        headroom = settings.step_height / 2  # noise never lifts a top so far
        return Bounds(radius, (1 - settings.solid) * settings.cell_size, headroom, 1)

    def ground_heights(self, points: ArrayLike) -> NDArray[np.float32]:
        """A point on the slope between two tops counts as on that of its cell."""
        return self.standing_heights(self.hex_map.layout.to_cell(points))

    def standing_heights(self, cells: ArrayLike) -> NDArray[np.float32]:
        shaped = hexes.as_cells(cells)
        values = self.hex_map.read(shaped, self.layers)
        return flat_top_heights(self.settings, values, top_lifts(self.settings, shaped))

    def standing_places(self, cells: Cells) -> NDArray[np.float64]:
        places = super().standing_places(cells)
        places[:, :2] += shapes(self.settings, cells).centres
        return places

    def wireframe(self, cells: Cells) -> Wireframe:
        relief = self.relief(cells)
        rings = [ring.reshape(len(cells), -1, 3) for ring in (relief.outlines, relief.tops)]
        return Wireframe(np.concatenate(rings, axis=1), OUTLINE_CREASES)

    def relief(self, cells: Cells, absent: float = 0.0) -> Relief:
        hex_map, settings = self.hex_map, self.settings
        inset = (1 - settings.solid) / 2
        noisy = shapes(settings, cells, (0, inset, 0.5, 1 - inset))
        found = hex_map.read(cells[:, None] + _AROUND, (PRESENT, "elevation", "water"))
        ground = level_heights(settings, found["elevation"])
        water = water_heights(settings, found["water"])
        present, wet, heights = found[PRESENT], water > ground, np.maximum(ground, water)
        own = np.where(present[:, 6:], heights[:, 6:], absent)
        rises = (heights[:, :6] - own) * (present[:, :6] & present[:, 6:])
        corner_rises = (rises + rises[:, _PREVIOUS]) / 3
        origins = hex_map.layout.to_world(cells)

        centres = np.empty((len(cells), 3))
        centres[:, :2] = origins + noisy.centres
        centres[:, 2] = own[:, 0] + noisy.lifts * ~wet[:, 6]
        middles = centres[:, None, None]
        outlines = np.empty((len(cells), 6, 4, 3))
        outlines[..., :2] = origins[:, None, None] + noisy.outlines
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
