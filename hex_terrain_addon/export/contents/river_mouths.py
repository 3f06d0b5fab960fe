"""A river's dark bed runs on into the sea, where engines show it through the water as a tongue."""

from dataclasses import replace

import numpy as np

from ...meshing.core.attribute_names import CELL
from ...meshing.core.parts import Part, linear
from ...meshing.stepped.shader_data import BED_TINT
from ...model.hexmap import HexMap
from ...model.surface.levels import level_heights
from ...model.surroundings import Surroundings

_SAME_HEIGHT = 1e-3  # cell sizes; the mesher rounds heights


def with_clear_mouths(ground: Part, hex_map: HexMap) -> Part:
    """Stepped ground, whose beds under seas and lakes have the colour of the floor around them."""
    settings, cells = hex_map.settings, ground.attributes[CELL].astype(np.int64)
    elevation, water = hex_map.read(cells, ["elevation", "water"]).values()
    beds = level_heights(settings, elevation) - settings.river_depth * settings.step_height
    is_bed = np.abs(ground.positions[:, 2] - beds) < _SAME_HEIGHT * settings.cell_size
    is_bed &= water > elevation
    if not is_bed.any():
        return ground
    is_bed[is_bed] = Surroundings.of(hex_map, cells[is_bed]).rivers.any(axis=1)
    colors = ground.colors.copy()
    untinted = (colors[is_bed] - BED_TINT * linear(settings.skirt_color)) / (1 - BED_TINT)
    colors[is_bed] = untinted.clip(0, 1)
    return replace(ground, colors=colors)
