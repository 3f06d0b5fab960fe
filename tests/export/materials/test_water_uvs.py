"""Living water in exported files."""

import numpy as np
import pytest

import hex_terrain_addon as ht
from hex_terrain_addon.model.grid import shapes
from tests.export.gltf_files import Gltf


@pytest.mark.parametrize(
    "options",
    [{}, {"colors": "texture"}, {"lean": True}, {"lightmap_uvs": True, "colors": "texture"}],
)
def test_the_third_and_fourth_uv_sets_hold_shore_state_and_flow(bpy, tmp_path, options):
    hex_map = ht.HexMap(shapes.hexagon(3) + 4, ht.styled(ht.Settings(), "landscape"))
    hex_map.palette = hex_map.palette.edited("Mud", water="lava")
    cells = hex_map.cells()
    hex_map.set(cells, elevation=cells[:, 1] > 3, water=1)
    hex_map.set([(7, 1), (7, 2), (6, 1)], terrain="Mud")
    hex_map.set([(3, 6), (3, 5), (3, 4)], river=1 << ht.hexes.DIRECTIONS.tolist().index([0, -1]))
    ht.build(hex_map, tmp_path / "map.glb", **options)
    file = Gltf(tmp_path / "map.glb")
    shore, state = file.corners("water_0_0", "TEXCOORD_2").reshape(-1, 2).T
    assert (shore.min(), shore.max()) == (0, 1.5)
    assert state.min() == pytest.approx(-2, abs=0.01) and state.max() == pytest.approx(0, abs=0.01)
    flow = file.corners("river_0_0", "TEXCOORD_3").reshape(-1, 2).mean(axis=0)
    assert flow @ hex_map.layout.to_world((0, -1)) / np.sqrt(3) > 0.5
    assert "baked" not in str(file.json["materials"])
