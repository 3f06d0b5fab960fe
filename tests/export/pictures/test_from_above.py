import json

import numpy as np
import pytest
from PIL import Image

import hex_terrain_addon as ht
from hex_terrain_addon import HexMap, shapes

MARKED = (2, 1)


@pytest.fixture(params=["pointy", "flat"])
def hex_map(request):
    made = HexMap(ht.hexes.within((1, 0), 3), ht.Settings(orientation=request.param, cell_size=2))
    made.set(MARKED, terrain="Snow", elevation=4)
    return made


def built(hex_map, folder, **options):
    """The pixels, the JSON beside them, and the row and column of the marked cell."""
    ht.build(hex_map, folder / "map.png", **{"width": 96, "samples": 1, **options})
    about = json.loads((folder / "map.pixels.json").read_text(encoding="utf-8"))
    pixels = np.array(Image.open(folder / "map.png")).astype(int)
    assert pixels.shape[:2] == (about["height"], about["width"])
    x, y = np.dot(about["cell_to_pixel"], (*MARKED, 1))
    assert np.dot(about["pixel_to_cell"], (x, y, 1)) == pytest.approx(MARKED)
    return pixels, about, (int(y), int(x))


def test_a_minimap_has_no_backdrop_or_margin_and_its_json_finds_cells(bpy, hex_map, tmp_path):
    pixels, _, marked = built(hex_map, tmp_path, view="top")
    assert pixels[marked].min() > 215 and pixels[0, 0, 3] == 0
    rows, columns = np.nonzero(pixels[..., 3])
    assert np.ptp(rows) > 0.9 * len(pixels) and np.ptp(columns) > 0.9 * 96


def test_a_heightmap_has_sixteen_bits_and_says_its_range(hex_map, tmp_path):
    pixels, about, marked = built(hex_map, tmp_path, view="height")
    assert pixels[marked] == 65_535
    x, y = np.dot(about["cell_to_pixel"], (0, 0, 1)).astype(int)
    height = about["lowest"] + pixels[y, x] / 65_535 * (about["highest"] - about["lowest"])
    assert height == pytest.approx(ht.top_heights(hex_map, (0, 0)), abs=1e-4)
    assert about["highest"] == pytest.approx(ht.top_heights(hex_map, MARKED))


def test_weights_add_up_across_their_pictures(hex_map, tmp_path):
    hex_map.set([(q, 0) for q in range(4)], terrain=[1, 2, 3, 4])
    first, about, marked = built(hex_map, tmp_path, view="weights")
    second = np.array(Image.open(tmp_path / about["weights"][1]["image"])).astype(int)
    assert about["weights"][1]["terrains"] == ["Stone", "Snow"] and second[marked][1] == 255
    assert set((first + second).sum(axis=-1).ravel()) == {0, 255}


def test_labels_are_written_where_they_belong_unless_turned_off(bpy, tmp_path):
    hex_map = HexMap(shapes.hexagon(3))
    ht.add_label(hex_map, "東京", MARKED, "region")
    bare, _, _ = built(hex_map, tmp_path, view="top", labels=False)
    named, _, marked = built(hex_map, tmp_path, view="top")
    changed = np.argwhere((bare != named).any(axis=-1))
    assert len(changed) > 60 and np.abs(changed.mean(axis=0) - marked).max() < 4
