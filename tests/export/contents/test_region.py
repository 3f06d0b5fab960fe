import json

import numpy as np
import pytest

from hex_terrain_addon.editing.entities.queries import add_entity
from hex_terrain_addon.export.build import BuildOptions, build
from hex_terrain_addon.export.contents.region import cropped
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.grid import shapes
from tests.export.gltf_files import Gltf
from tests.export.lopsided import meshed


@pytest.fixture
def manned(hills):
    add_entity(hills, "spawn", (1, 1), name="In")
    add_entity(hills, "spawn", (5, 1), name="Out")
    return hills


def test_a_region_in_one_file_has_the_whole_maps_meshes_and_only_its_data(bpy, tmp_path, manned):
    build(manned, tmp_path / "map.glb", BuildOptions(region="0,0", props="list"))
    gltf, data = Gltf(tmp_path / "map.glb"), json.loads((tmp_path / "map.data.json").read_text())
    wanted = {name: mesh for name, (mesh, _) in meshed(manned).items() if name.endswith("_0_0")}
    assert gltf.nodes.keys() == {*wanted, "entity_In_1"}
    assert all(np.array_equal(gltf.triangles(name), wanted[name]) for name in wanted)
    cells = sorted(map(list, zip(data["cells"]["q"], data["cells"]["r"], strict=True)))
    assert cells == sorted(shapes.rectangle(4, 4).tolist())
    assert [entity["name"] for entity in data["entities"]] == ["In"]


def test_for_a_picture_a_region_is_a_map_of_its_own(manned):
    part = cropped(manned, "0,0")
    assert sorted(part.cells().tolist()) == sorted(shapes.rectangle(4, 4).tolist())
    assert [entity.name for entity in part.entities] == ["In"]


@pytest.mark.parametrize("name", ["map.glb", "map.png"])
def test_a_region_off_the_map_is_refused_with_the_maps_extent(bpy, tmp_path, hills, name):
    with pytest.raises(HexTerrainError, match=r"9,9:9,9 has no cells; .* within -1,-1:1,1"):
        build(hills, tmp_path / name, BuildOptions(region="9,9"))
    assert not list(tmp_path.iterdir())
