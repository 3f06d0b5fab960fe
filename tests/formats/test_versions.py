"""The kept sample files, which every later Hex Terrain must open."""

from pathlib import Path

import numpy as np
import pytest

from hex_terrain_addon.files import load


@pytest.mark.parametrize("name", ["version_1.json", "version_1.pb"])
def test_a_file_of_version_1_opens_whole(name):
    hex_map = load(Path(__file__).with_name(name))
    assert (len(hex_map), hex_map.settings.orientation, hex_map.settings.seed) == (3, "flat", 3)
    assert hex_map.palette.find(6).name == "Forêt" and hex_map.movement.cost_of(6) == 2.5
    expected = {
        (0, 0): {"gold": -70_000, "yield": np.float32(0.1), "walkable": -1},
        (1, 0): {"water": 1, "road": 0b1001, "plants": 50, "farms": 10, "walkable": 1},
        (-1, 2): {"elevation": -2, "terrain": 6, "color": 0x102030, "river": 0b11, "wall": True},
    }
    for cell, values in expected.items():
        assert hex_map.read(cell, values) == values
    assert hex_map.layers["owner"].choice(hex_map.get((-1, 2), "owner").item()).name == "青"
    assert hex_map.get((1, 0), "border").nonzero()[0].tolist() == [3]
    [door] = hex_map.entities
    assert (door.id, door.name, door.table_id, door.position) == (1, "Ворота", 7, (0.25, -0.5, 0))
    assert hex_map.catalog.values_of(door)["door"] == {"key": "brass", "locked": True}
