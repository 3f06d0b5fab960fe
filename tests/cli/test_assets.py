"""Headless builds with the artist's materials, textures, props and tiles."""

import numpy as np
import pytest
from PIL import Image

import hex_terrain_addon as hex_terrain
from docs.pictures.tile_kit import in_tiles
from hex_terrain_addon.model.look import Look
from hex_terrain_addon.model.props.rules import PropRule
from tests.export.gltf_files import Gltf

NAMES = ("Moss", "Menhirs", "Lifter")


def flat_material(bpy, name, color):
    material = bpy.data.materials.new(name)
    if material.node_tree is None:
        material.use_nodes = True
    material.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = color
    return material


def save_both(bpy, hex_map, folder):
    hex_terrain.add_to_scene(hex_map)
    hex_terrain.save(hex_map, folder / "map.json")
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "art.blend"))
    bpy.ops.wm.read_homefile(use_empty=True)


@pytest.fixture
def art(bpy, tmp_path):
    flat_material(bpy, "Moss", (1, 0, 0, 1))
    bpy.ops.mesh.primitive_cube_add()
    bpy.context.object.name = "Menhir"
    bpy.data.collections.new("Menhirs").objects.link(bpy.context.object)
    lifter = bpy.data.objects.new("Lifter", bpy.data.meshes.new("Lifter"))
    lift = lifter.modifiers.new("Lift", "DISPLACE")
    lift.direction, lift.mid_level, lift.strength = "Z", 0, 9
    hex_map = hex_terrain.HexMap(hex_terrain.shapes.hexagon(1))
    hex_map.set((0, 0), plants=100)
    hex_map.look = Look(ground="Moss", modifiers="Lifter")
    hex_map.props = (PropRule(layer="plants", collection="Menhirs"),)
    save_both(bpy, hex_map, tmp_path)


@pytest.mark.parametrize("source", ["art.blend", "map.json --assets art.blend"])
def test_a_build_has_the_artists_assets_and_leaves_none_behind(bpy, art, command, tmp_path, source):
    own = flat_material(bpy, "Moss", (0, 0, 1, 1))
    before = set(bpy.data.user_map())
    assert command(f"build {source} -o map.glb --strict")[0] == 0
    gltf = Gltf(tmp_path / "map.glb").json
    moss = next(material for material in gltf["materials"] if material["name"] == "Moss")
    assert moss["pbrMetallicRoughness"]["baseColorFactor"] == [1, 0, 0, 1]
    assert any("Menhir" in mesh["name"] for mesh in gltf["meshes"])
    assert max(accessor.get("max", [0] * 3)[1:2] for accessor in gltf["accessors"]) > [8.5]
    assert set(bpy.data.user_map()) == before and own.name == "Moss"


def test_a_built_blend_and_a_picture_have_them_too(bpy, art, command, tmp_path):
    assert command("build art.blend -o map.png --width 48 --samples 1 --tilt 0 --strict")[0] == 0
    red, green, _ = np.array(Image.open(tmp_path / "map.png"), int).transpose(2, 0, 1)
    assert (red > green + 60).mean() > 0.1
    assert command("build map.json --assets art.blend -o out.blend --strict")[0] == 0
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "out.blend"))
    chunk = bpy.data.objects["Hex Chunk 0,0"]
    assert (chunk.data.materials[0].name, chunk.modifiers[0].strength) == ("Moss", 9)
    assert "Menhirs" in bpy.data.collections


@pytest.mark.parametrize(
    "output", ["map.glb", "out.blend", "map.png --width 16", "a.glb --per-chunk"]
)
def test_each_missing_asset_is_named_once_and_fails_a_strict_build(art, command, tmp_path, output):
    status, _, messages = command(f"build map.json -o {output} --strict")
    assert status == 1 and [messages.count(f"'{name}' is not in") for name in NAMES] == [1, 1, 1]
    assert not (tmp_path / output.split()[0]).exists()


def test_tiles_come_from_the_assets(bpy, command, tmp_path):
    save_both(bpy, in_tiles(hex_terrain.HexMap([(0, 0)])), tmp_path)
    assert command("build map.json --assets art.blend -o map.glb --strict")[0] == 0
    assert "Grass" in Gltf(tmp_path / "map.glb").json["meshes"][0]["name"]
    status, _, messages = command("build map.json -o map.glb")
    assert status == 0 and "'Block Tiles' is not in this file" in messages


def test_a_texture_is_found_beside_its_blend_and_reaches_the_engine(bpy, command, tmp_path):
    Image.new("RGB", (4, 4), "#ff00ff").save(tmp_path / "moss.png")
    bpy.data.images.load(str(tmp_path / "moss.png"))
    hex_map = hex_terrain.HexMap([(0, 0)])
    hex_map.palette = hex_map.palette.edited("Grass", texture="moss.png")
    save_both(bpy, hex_map, tmp_path)
    assert command("build art.blend -o map.gltf --strict")[0] == 0
    baked = [np.array(Image.open(path).convert("RGB")) for path in tmp_path.glob("map*.png")]
    assert any((pixels == (255, 0, 255)).all(axis=-1).any() for pixels in baked)
    (tmp_path / "moss.png").unlink()
    assert "'moss.png' has lost its file" in command("build art.blend -o map.glb")[2]


def test_bad_assets_are_refused_by_name(bpy, command, tmp_path):
    hex_terrain.save(hex_terrain.HexMap([(0, 0)]), tmp_path / "map.json")
    for name, cause in (
        ("none.blend", "there is no such file"),
        ("map.json", "it is not a .blend"),
    ):
        status, _, messages = command(f"build map.json --assets {name} -o map.glb")
        assert status == 1 and f"{name}: {cause}" in messages
