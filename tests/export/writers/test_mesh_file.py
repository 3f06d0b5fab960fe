"""What engines find in built glTF and FBX files."""

import numpy as np
import pytest
from hypothesis import Phase, given, settings

from hex_terrain_addon import files
from hex_terrain_addon.export.build import BuildOptions, build
from hex_terrain_addon.model.colors import parse_color, to_linear
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from tests.export.gltf_files import Gltf, validator_errors
from tests.export.lopsided import meshed
from tests.strategies import maps, scribble


def without_props(names):
    return {name for name in names if not name.startswith("prop_")}


def ground_of(gltf):
    return np.concatenate([gltf.triangles(name) for name in gltf.nodes if "ground" in name])


def open_edges(triangles):
    """How many edges belong to one triangle only, with vertices welded by exact position."""
    _, welded = np.unique(triangles.reshape(-1, 3) + 0.0, axis=0, return_inverse=True)
    corners = welded.reshape(-1, 3)
    edges = np.sort(np.stack([corners, np.roll(corners, 1, axis=1)], axis=-1).reshape(-1, 2))
    return np.count_nonzero(np.unique(edges, axis=0, return_counts=True)[1] == 1)


@settings(max_examples=12, phases=[Phase.generate])  # shrinking would take minutes
@given(hex_map=maps(side=4))
def test_gltf_nodes_hold_the_meshers_exact_triangles_and_colors(bpy, tmp_path, hex_map):
    build(hex_map, tmp_path / "map.glb", BuildOptions(colors="vertex"))  # or grid lines are baked
    gltf, expected = Gltf(tmp_path / "map.glb"), meshed(hex_map)
    assert without_props(gltf.nodes) == expected.keys()
    for name, (triangles, colors) in expected.items():
        assert np.array_equal(gltf.triangles(name), triangles)
        assert np.allclose(gltf.corners(name, "COLOR_0")[..., :3], colors[..., :3], atol=1e-4)


def test_see_through_water_keeps_its_alpha(bpy, tmp_path, sand):
    sand.set(shapes.hexagon(1), elevation=-1, water=0)
    build(sand, tmp_path / "map.glb")
    gltf, (_, colors) = Gltf(tmp_path / "map.glb"), meshed(sand)["water_0_0"]
    assert colors[..., 3].min() < 1
    assert np.allclose(gltf.corners("water_0_0", "COLOR_0"), colors, atol=1e-4)
    assert "BLEND" in [material.get("alphaMode") for material in gltf.json["materials"]]


def test_color_0_is_the_palette_color_and_the_material_leaves_it_alone(bpy, tmp_path, sand):
    build(sand, tmp_path / "map.glb")
    gltf = Gltf(tmp_path / "map.glb")
    expected = to_linear(parse_color(sand.palette.find("Sand").color))[:3]
    assert np.allclose(gltf.corners("ground_0_0", "COLOR_0")[..., :3], expected, atol=1e-4)
    for material in gltf.json["materials"]:
        assert material["pbrMetallicRoughness"].get("baseColorFactor", [1] * 4) == [1] * 4


def test_chunks_far_from_the_origin_meet_without_a_crack(bpy, tmp_path):
    hex_map = HexMap(shapes.rectangle(8, 8) + np.array([3000, -3000]))
    scribble(hex_map, hex_map.cells(), np.random.default_rng(1))
    build(hex_map, tmp_path / "whole.glb", BuildOptions(chunk_size=128))
    build(hex_map, tmp_path / "cut.glb", BuildOptions(chunk_size=3))
    whole, cut = Gltf(tmp_path / "whole.glb"), Gltf(tmp_path / "cut.glb")
    assert len(without_props(cut.nodes)) > 2 * len(without_props(whole.nodes))
    assert open_edges(ground_of(cut)) == open_edges(ground_of(whole))


@pytest.mark.parametrize("name", ["map.glb", "my map #1 é.gltf", "LOUD.GLB"])
def test_the_validator_finds_no_error(bpy, tmp_path, hills, missing, name):
    build(hills, tmp_path / name)
    assert without_props(Gltf(tmp_path / name).nodes) == meshed(hills).keys()
    assert validator_errors(tmp_path / name, missing) == []


def test_the_validator_does_find_a_short_buffer(bpy, tmp_path, sand, missing):
    build(sand, tmp_path / "map.gltf")
    (tmp_path / "map.bin").write_bytes(bytes(8))
    assert validator_errors(tmp_path / "map.gltf", missing)


@pytest.mark.parametrize("name", ["dem_squared.tif", "heightmap_bowl.png"])
def test_real_heightmaps_build_with_no_validator_error(bpy, tmp_path, corpus, missing, name):
    build(files.load(corpus / "heightmaps" / name), tmp_path / "map.glb")
    assert validator_errors(tmp_path / "map.glb", missing) == []


def test_the_same_map_gives_the_same_glb_bytes(bpy, tmp_path, hills):
    build(hills, tmp_path / "a.glb")
    build(hills, tmp_path / "b.glb")
    assert (tmp_path / "a.glb").read_bytes() == (tmp_path / "b.glb").read_bytes()


def test_fbx_reads_back_with_its_names_places_and_colors(bpy, tmp_path, hills):
    build(hills, tmp_path / "map.fbx")
    bpy.ops.import_scene.fbx(filepath=str(tmp_path / "map.fbx"))
    expected = meshed(hills)
    assert without_props(bpy.data.objects.keys()) == expected.keys()
    for name, (triangles, colors) in expected.items():
        node = bpy.data.objects[name]
        corners = [
            node.matrix_world @ node.data.vertices[c.vertex_index].co for c in node.data.loops
        ]
        assert np.allclose(corners, triangles.reshape(-1, 3), atol=1e-4)
        read = [corner.color[:] for corner in node.data.color_attributes[0].data]
        assert np.allclose(read, colors.reshape(-1, 4), atol=0.01)  # the importer keeps 8 bits
