"""Kits whose tiles carry trees and buildings, whose roads are overlays, or that are one file."""

import json

import pytest

import hex_terrain_addon as ht
from hex_terrain_addon.model.tiling.matching import Tiling, missing_pieces


def model(bpy, name, x=0, tree=False):
    if name == "path":
        bpy.ops.mesh.primitive_cube_add(size=1, location=(0, 0, 0.01), scale=(1.73, 0.3, 0.02))
    else:
        bpy.ops.mesh.primitive_cylinder_add(vertices=6, radius=1, depth=0.2, location=(0, 0, 0.1))
    item = bpy.context.object
    bpy.ops.object.transform_apply()
    item.name = name
    if tree:
        bpy.ops.mesh.primitive_cone_add(radius1=0.15, depth=0.5, location=(0, 0, 0.45))
        bpy.context.object.parent = item
    item.location.x = x


def shown(hex_map, cells):
    return [hex_map.kit.tiles[number].name for number in Tiling.of(hex_map, cells).tiles]


@pytest.fixture
def tiled(bpy, tmp_path):
    for number, name in enumerate(("grass", "path", "grass_tree", "grass_forest", "village")):
        model(bpy, name, 3 * number, tree=number > 1)
    bpy.ops.export_scene.gltf(filepath=str(tmp_path / "kit.glb"))
    bpy.data.batch_remove([*bpy.data.objects])
    hex_map = ht.HexMap(ht.shapes.hexagon(3))
    hex_map.set([(0, 0), (2, 0), (-2, 0), (0, 2)], elevation=4)
    hex_map.set([(0, -2), (1, -2)], road=9)
    hex_map.set((0, 3), buildings=90)
    hex_map.set((3, 0), terrain="Forest")
    ht.add_to_scene(hex_map)
    bpy.ops.hex_terrain.import_kit(directory=str(tmp_path))
    return ht.read_from_scene()


def test_woods_and_buildings_show_only_where_the_map_has_them(tiled):
    assert shown(tiled, [(0, 3), (3, 0)]) == ["village", "grass_forest"]
    names = shown(tiled, tiled.cells())
    assert names.count("village") == names.count("grass_forest") == 1 and "grass_tree" in names
    assert not any("terrain" in piece.message for piece in missing_pieces(tiled))


def test_bare_tiles_fill_in_below_and_roads_lie_on_top(bpy, tiled, tmp_path):
    bpy.ops.hex_terrain.export_scene(filepath=str(tmp_path / "map.glb"), data=True)
    rows = json.loads((tmp_path / "map.data.json").read_text())["placements"]
    for cell in ([0, 0], [2, 0], [-2, 0], [0, 2]):
        stack = sorted((row["position"][1], row["name"]) for row in rows if row["cell"] == cell)
        assert [name for _, name in stack[:-1]] == ["grass"] * 4
    road = {row["name"]: row["position"][1] for row in rows if row["cell"] == [0, -2]}
    assert road == pytest.approx({"grass": -0.2, "path": 0}, abs=1e-3)


def test_the_new_tags_are_stored(tiled, tmp_path):
    for name in ("a.json", "a.pb"):
        ht.save(tiled, tmp_path / name)
        assert ht.load(tmp_path / name) == tiled
    assert json.loads((tmp_path / "a.json").read_text())["version"] == 2


@pytest.mark.slow
def test_kenneys_kit_has_every_road_with_no_tagging(bpy, corpus):
    hex_map = ht.HexMap(ht.shapes.rectangle(8, 8) * 3)
    hex_map.add(ht.hexes.within(cells := hex_map.cells(), 1))
    hex_map.set(cells, road=range(64))
    ht.add_to_scene(hex_map)
    bpy.ops.hex_terrain.import_kit(directory=str(corpus / "kenney-kit"))
    tiled = ht.read_from_scene()
    assert set(shown(tiled, tiled.cells())) == {"grass"} and not missing_pieces(tiled)
    tiled.set((0, 0), terrain="Snow")
    assert shown(tiled, [(0, 0)])[0].startswith("stone")


def test_a_kits_proportions_neither_give_way_to_a_look_nor_go_into_one(bpy, tiled, tmp_path):
    from hex_terrain_addon.scene.files.look_files import apply_look, save_look

    plain = ht.HexMap(settings=ht.Settings(step=0.77, grid_opacity=0.5))
    save_look(plain, tmp_path / "plain.blend")
    bpy.ops.hex_terrain.open_look(filepath=str(tmp_path / "plain.blend"))
    assert ht.read_from_scene().settings == tiled.settings.replace(grid_opacity=0.5)
    save_look(tiled, tmp_path / "tiled.blend")
    apply_look(plain, tmp_path / "tiled.blend")
    assert plain.settings == ht.Settings()
