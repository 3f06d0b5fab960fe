"""The web preset in three.js."""

import numpy as np
import pytest

from hex_terrain_addon.export.build import BuildOptions, build
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from tests.export.engines.three_js import screenshot
from tests.export.engines.view import View

pytestmark = pytest.mark.examples


def test_a_rivers_mouth_leaves_no_dark_tongue_in_the_sea(bpy, tmp_path):
    hex_map = HexMap(shapes.hexagon(3), Settings(noise=0))
    cells = hex_map.cells()
    hex_map.set(cells, terrain="Sand")
    hex_map.set(cells[cells[:, 0] >= 0], elevation=-1, water=0)
    hex_map.set([(-2, 0), (-1, 0)], river=1)
    build(hex_map, tmp_path / "map.glb", BuildOptions(preset="web"))
    view = View((0, 12, 0.1), (0, 0, 0), sun=False)
    points = [(-0.3, -0.15, 0), (-0.1, -0.15, 0.5), (-2.6, 0, 1.5)]
    over_the_bed, beside_it, land = screenshot(tmp_path / "map.glb", view)[view.pixels_of(points)]
    assert np.allclose(land, (227, 207, 148), atol=8)
    assert np.allclose(over_the_bed.astype(int), beside_it, atol=4)
