"""``hex_cell`` on every part."""

import numpy as np
import pytest

from hex_terrain_addon.editing.brush.stroke import apply_brush
from hex_terrain_addon.meshing.cell_attribute import mesh_for_scene
from hex_terrain_addon.meshing.core.attribute_names import CELL
from hex_terrain_addon.meshing.core.chunks import chunks_of
from hex_terrain_addon.meshing.core.parts import PARTS
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.styles import STYLES, styled


def with_every_part(style):
    hex_map = HexMap(shapes.hexagon(3), styled(Settings(chunk_size=4), style))
    hex_map.set(hex_map.cells(), elevation=1, plants=50)
    hex_map.set([(3, 0), (3, -1), (2, 1)], elevation=0, water=1)
    hex_map.set((0, -2), wall=True)
    apply_brush(hex_map, [(-3, 0), (3, 0)], mode="river")
    apply_brush(hex_map, [(-2, 2), (1, 2)], mode="road")
    return hex_map


@pytest.mark.parametrize("style", STYLES)
def test_every_vertex_names_a_cell_that_it_lies_in_and_the_skirt_stays_on_the_ground(style):
    hex_map, seen = with_every_part(style), set()
    for key in chunks_of(hex_map):
        (chunk,) = mesh_for_scene([Window(hex_map, key)])
        seen |= chunk.parts.keys()
        for name, part in chunk.parts.items():
            cells = part.attributes[CELL].astype(int)
            offsets = part.positions[:, :2] + chunk.origin[:2] - hex_map.layout.to_world(cells)
            assert hex_map.contains(cells).all(), name
            assert np.hypot(*offsets.T).max() < 1.5, name
        ground, skirt = chunk.parts["ground"], chunk.parts.get("skirt")
        if skirt:
            at, under = np.nonzero((ground.positions[:, None] == skirt.positions).all(axis=2))
            assert len(at)
            # A Landscape has two vertices, at times of two cells, where a colour ends.
            alike = (ground.attributes[CELL][at] == skirt.attributes[CELL][under]).all(axis=1)
            assert set(under[alike]) == set(under)
    assert seen >= {*PARTS, "props"}
