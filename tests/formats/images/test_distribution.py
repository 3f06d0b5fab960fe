import numpy as np
import pytest

from hex_terrain_addon.model.cells.layers import NO_WATER, Layer
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings

from .test_headers import png

FOREST, SNOW, SAND = (70, 130, 70, 255), (255, 255, 255, 255), (230, 210, 150, 255)
STEPS = png(np.array([[0, 51, 255, 255]], np.uint8))


@pytest.fixture(autouse=True)
def blender(bpy):
    """Images are decoded by Blender."""


def halves(top, bottom, side=64):
    return png(np.array([top, bottom], np.uint8).repeat(side // 2, axis=0)[:, None].repeat(side, 1))


def test_colours_choose_terrains_and_a_border_makes_no_third(read):
    hex_map = read("a.png", halves(FOREST, SNOW), layer="Terrain", size="9x9")
    forest, snow = hex_map.cells_with("Forest"), hex_map.cells_with("Snow")
    assert len(forest) + len(snow) == 81 and forest[:, 1].max() <= 4 <= snow[:, 1].min()
    assert not hex_map.get(hex_map.cells(), "elevation").any() and not read.warned
    flipped = read("a.png", halves(SNOW, FOREST), layer="terrain", size="9x9", flip_y=True)
    assert flipped == hex_map


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
@pytest.mark.parametrize(("layer", "value"), [("", 5), ("plants", 100), ("color", 0xFFFFFF)])
def test_an_image_covers_an_existing_map_except_where_transparent(read, orientation, layer, value):
    old = HexMap(shapes.hexagon(4) + np.array([-30, 7]), Settings(orientation=orientation))
    old.set(old.cells(), elevation=3, plants=10)
    before = old.copy()
    new = read("a.png", halves(SNOW, (9, 99, 9, 0)), layer=layer, channel="red", onto=old)
    change, north = new.changes_since(old), old.layout.to_world(old.cells())[:, 1]
    assert old == before and change.layers == {layer or "terrain"}
    values = new.get(old.cells(), layer or "terrain")
    assert (values[north > north.mean() + 0.5] == value).all()
    assert (values[north < north.mean() - 0.5] != value).all()


def test_transparent_pixels_are_holes_in_a_new_map(read):
    assert len(read("a.png", halves(SAND, (0, 0, 0, 0)), layer="terrain", size="4x4")) == 8


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"layer": "plants"}, [0, 20, 100, 100]),
        ({"layer": "farms", "value_range": "51:255"}, [0, 0, 100, 100]),
        ({"layer": "wall"}, [False, False, True, True]),
        ({"layer": "road"}, [0, 0, 0b0001, 0b1000]),
        ({"layer": "elevation", "levels": 6}, [0, 1, 5, 5]),
        ({"layer": "water", "levels": 6}, [NO_WATER, 1, 5, 5]),
        ({"layer": "gold"}, [0, 51, 255, 255]),
        ({"layer": "owner"}, [0, 1, 3, 3]),
        ({"layer": "danger"}, [0, 0.2, 1, 1]),
    ],
)
def test_greys_fill_each_kind_of_layer_a_pixel_to_a_cell(read, options, expected):
    old = HexMap(shapes.rectangle(4, 1))
    old.add_layer(Layer("gold", "integer"))
    old.add_layer(Layer("owner", "choice").with_choices("A", "B", "C"))
    new = read("a.png", STEPS, onto=old, **options)
    assert new.get(new.cells(), options["layer"]).tolist() == pytest.approx(expected)


def test_what_cannot_be_filled_is_refused(read):
    old = HexMap(shapes.hexagon(1))
    assert "give the --layer" in read.refusal("a.png", STEPS, onto=old)
    assert "direction of flow" in read.refusal("a.png", STEPS, layer="river")
    assert "only an image" in read.refusal("a.csv", "q,r\n0,0", onto=old)
    assert "no cells" in read.refusal("a.png", STEPS, layer="plants", onto=HexMap())
