import numpy as np
import pytest

from hex_terrain_addon import HexMap, HexTerrainError, Layer, Settings, apply_brush, hexes, shapes
from hex_terrain_addon.editing.readout import describe_cell
from hex_terrain_addon.editing.resizing import resize
from hex_terrain_addon.model.styles import styled

ROW = hexes.line((0, 0), (4, 0))


@pytest.fixture
def landscape():
    return HexMap(shapes.hexagon(6), styled(Settings(), "landscape"))


def heights(hex_map, cells=ROW):
    return hex_map.get(cells, "elevation") + hex_map.get(cells, "fine_height")


def test_landforms_and_fine_heights_are_painted_read_out_and_removed(landscape):
    before = landscape.copy()
    apply_brush(landscape, (0, 0), mode="landform", landform="mesa", radius=1)
    apply_brush(landscape, (0, 0), mode="fine_height", fine_height=-0.4, radius=1, falloff="linear")
    assert heights(landscape)[:3] == pytest.approx([-0.4, -0.2, 0])
    assert describe_cell(landscape, (1, 0))[1:] == ["Landform mesa", "Fine height -0.2"]
    for mode in "landform", "fine_height":
        apply_brush(landscape, (0, 0), mode=mode, radius=1, invert=True)
    assert landscape == before


def test_in_a_landscape_a_falloff_and_a_ramp_reach_between_the_steps(landscape):
    apply_brush(landscape, (0, 0), mode="raise", radius=3, falloff="linear")
    assert heights(landscape) == pytest.approx([1, 0.75, 0.5, 0.25, 0])
    apply_brush(landscape, (0, 0), mode="set", elevation=3)
    apply_brush(landscape, ROW[[0, -1]], mode="ramp")
    assert heights(landscape) == pytest.approx([3, 2.25, 1.5, 0.75, 0])
    apply_brush(landscape, ROW, mode="set", elevation=2)
    assert landscape.get(ROW, "elevation").tolist() == heights(landscape).tolist() == [2] * 5


def test_a_stepped_map_gains_no_fine_heights_by_sculpting():
    hex_map = HexMap(shapes.hexagon(6))
    for mode in "raise", "smooth", "roughen", "set", "flatten":
        apply_brush(hex_map, ROW, mode=mode, radius=3, falloff="smooth")
    assert not hex_map.uses("fine_height")


def test_growing_a_map_continues_its_fine_heights(landscape):
    landscape.set(landscape.cells(), fine_height=0.25)
    resize(landscape, around=1)
    assert np.all(heights(landscape, landscape.cells()) == 0.25)


@pytest.mark.parametrize("name", ["landform", "fine_height", "edge_river"])
def test_no_brush_writes_an_own_layer_that_has_a_built_in_name(landscape, name):
    landscape.add_layer(Layer(name, "float"))
    apply_brush(landscape, (0, 0), mode="raise", radius=3, falloff="linear")
    with pytest.raises(HexTerrainError, match="rename it"):
        apply_brush(landscape, ROW, mode=name)
    assert not landscape.get(landscape.cells(), name).any()
