"""The kept sample files, which every later Hex Terrain must open."""

from pathlib import Path

import numpy as np
import pytest

from hex_terrain_addon import add_to_scene, load, read_from_scene, save, write_to_scene
from hex_terrain_addon.model.notices import collecting
from hex_terrain_addon.scene.live import LiveMap
from tests.scene.inspection import assert_shows

BLEND = Path(__file__).with_name("version_1.blend")
KEPT = {"Plain": "version_1", "Endless": "version_1_endless", "Wrapping": "version_1_wrapping"}
in_each_format = pytest.mark.parametrize("suffix", [".json", ".pb", ".blend"])


def kept(name, suffix):
    return (
        load(BLEND, map=name) if suffix == ".blend" else load(BLEND.with_name(KEPT[name] + suffix))
    )


@in_each_format
def test_a_file_of_version_1_opens_whole(suffix):
    hex_map = kept("Plain", suffix)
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


@in_each_format
def test_an_endless_map_of_version_1_has_its_edits_and_grows_the_same_world(suffix):
    hex_map = kept("Endless", suffix)
    assert hex_map.get([(0, 0), (9, 40)], "elevation").tolist() == [30, -7]
    assert not hex_map.contains((1, 0)) and hex_map.entities[0].type == "spawn"
    unedited = [(q, 510 - q) for q in range(0, 60, 6)]
    assert hex_map.get(unedited, "elevation").tolist() == [5, 7, 6, 4, 4, 4, 6, 5, 4, 4]


@in_each_format
def test_a_wrapping_map_of_version_1_still_wraps(suffix):
    hex_map = kept("Wrapping", suffix)
    assert len(hex_map) == 8
    assert hex_map.read((-1, 0), ["elevation", "road"]) == {"elevation": 1, "road": 0b1}


def test_a_blend_of_version_1_opens_shows_its_maps_and_can_be_edited(bpy):
    with collecting() as notices:
        bpy.ops.wm.open_mainfile(filepath=str(BLEND))
        for name in KEPT:
            root = bpy.data.objects[name]
            assert any(child.data.polygons for child in root.children if child.type == "MESH")
            hex_map = read_from_scene(root)
            assert hex_map == kept(name, ".json")
            hex_map.set((0, 0), terrain="Sand")
            write_to_scene(hex_map, root)
            assert read_from_scene(root) == hex_map
    assert not notices


def test_chunks_saved_with_version_1_stay_as_they_are_until_painted_and_then_fit(bpy):
    with bpy.data.libraries.load(str(BLEND)) as (source, appended):
        names, appended.meshes = list(source.meshes), list(source.meshes)
    saved = {name: corners_of(mesh) for name, mesh in zip(names, appended.meshes, strict=True)}
    bpy.ops.wm.open_mainfile(filepath=str(BLEND))
    root = bpy.data.objects["Wrapping"]
    meshes = [chunk.data for chunk in root.children]
    assert meshes and all(corners_of(mesh) == saved[mesh.name] for mesh in meshes)
    hex_map = read_from_scene(root)
    hex_map.set(hex_map.cells()[::2], color="#ff00ff")
    write_to_scene(hex_map, root)
    assert_shows(LiveMap(root))


def corners_of(mesh):
    return [corner.vertex_index for corner in mesh.loops]


def kept_landscape(name, suffix):
    stem = "version_2_endless" if name == "Endless" and suffix != ".blend" else "version_2"
    return load(BLEND.with_name(stem + suffix), **({"map": name} if suffix == ".blend" else {}))


@in_each_format
def test_a_file_of_version_2_opens_whole(suffix):
    hex_map = kept_landscape("Plain", suffix)
    settings = hex_map.settings
    assert (settings.surface, settings.relief, settings.snow_color) == ("landscape", 1.5, "#eeeeff")
    assert hex_map.movement.river_cost == 4
    assert hex_map.get(hex_map.cells(), "landform").tolist() == [0, 1, 2, 3, 4, 5]
    expected = {"fine_height": np.float32(-0.3), "edge_river": 0b100001}
    assert hex_map.read((0, 0), expected) == expected


@in_each_format
def test_an_endless_map_of_version_2_has_its_recipe_and_its_edits(suffix):
    hex_map = kept_landscape("Endless", suffix)
    recipe = hex_map.endless
    assert (recipe.generator, recipe.landforms, recipe.river_kind) == (2, True, "edges")
    assert hex_map.edited_cells().tolist() == [[0, 0]] and hex_map.get((0, 0), "landform") == 5


@pytest.mark.parametrize("suffix", [".json", ".pb"])
@pytest.mark.parametrize("name", KEPT)
def test_a_map_that_uses_nothing_newer_is_written_as_version_1_was(tmp_path, name, suffix):
    save(kept(name, suffix), tmp_path / f"map{suffix}", release=name == "Plain")
    original = BLEND.with_name(KEPT[name] + suffix)
    assert (tmp_path / f"map{suffix}").read_bytes() == original.read_bytes()


def test_a_blend_is_marked_as_version_2_only_while_its_map_needs_that(bpy):
    root = add_to_scene(hex_map := kept("Wrapping", ".json"))
    for landform, version in ("hills", 2), (None, 1):
        hex_map.set((0, 0), landform=landform)
        write_to_scene(hex_map, root)
        assert LiveMap(root).store.index["hex_terrain_version"] == version
