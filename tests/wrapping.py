"""Maps that wrap. A seam is nothing special, so moving a map round must change no result."""

import numpy as np

from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from tests.strategies import scribble


def globe(columns, rows, settings=None, seed=None, every_layer=True, with_optional=False):
    """Flat, unless a seed is given."""
    settings = settings or Settings()
    columns += columns % 2 * (settings.orientation == "flat")
    cells = shapes.rectangle(columns, rows, settings.orientation)
    hex_map = HexMap(cells, settings.replace(wrap_columns=columns))
    if seed is not None:
        scribble(hex_map, cells, np.random.default_rng(seed), every_layer, with_optional)
    return hex_map


def eastwards(hex_map, columns):
    """The axial step of an even number of columns."""
    return hex_map.layout.from_offset((columns, 0))


def rolled(hex_map, columns):
    cells, moved = hex_map.cells(), hex_map.with_pages({})
    moved.add(cells + eastwards(hex_map, columns), **hex_map.read(cells, hex_map.layers))
    return moved
