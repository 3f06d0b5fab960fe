"""Lean builds, as they are written."""

import json
import subprocess
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from benchmarks import bench_lean
from hex_terrain_addon import HexTerrainError, build, hexes
from hex_terrain_addon.export.writers.draco import check_encoder
from hex_terrain_addon.model.cells.layers import NO_WATER
from tests.export.fbx_files import read_fbx
from tests.export.gltf_files import ROOT, Gltf, validator_errors
from tests.export.lopsided import lopsided, world

_DECODER = Path(__file__).with_name("decode_ground.cjs")


def triangles_of(gltf, part="ground"):
    return np.vstack([gltf.triangles(name) for name in gltf.nodes if name.startswith(f"{part}_")])


def open_edges_of(triangles):
    """Edges by the exact places of their ends, but for those that another face runs back along."""
    corners = triangles + np.float32(0)
    pairs = np.stack([corners, np.roll(corners, 1, axis=1)], axis=2).reshape(-1, 2, 3)
    edges = Counter((a.tobytes(), b.tobytes()) for a, b in pairs)
    return edges - Counter({edge[::-1]: count for edge, count in edges.items()})


@pytest.mark.parametrize("style", ["terraced", "landscape", "board_game"])
def test_the_ground_is_still_one_sheet_with_the_same_rim(bpy, tmp_path, missing, style):
    hex_map = world(style)
    full = build(hex_map, tmp_path / "full.glb", collider=True)
    lean = build(hex_map, tmp_path / "lean.glb", preset="mobile", collider=True)
    assert validator_errors(tmp_path / "lean.glb", missing) == []
    assert lean["size"] < full["size"] / 3 and lean["draw_calls"] < full["draw_calls"] / 3
    assert lean["triangles"] < full["triangles"]
    for part in ("ground", "collider"):
        before, after = (triangles_of(Gltf(tmp_path / f"{n}.glb"), part) for n in ("full", "lean"))
        assert open_edges_of(after) == open_edges_of(before)
        normals = np.cross(after[:, 1] - after[:, 0], after[:, 2] - after[:, 0])
        assert normals[:, 2].min() >= 0 and normals.any(axis=1).all()


@pytest.mark.slow
@pytest.mark.parametrize("style", bench_lean.TARGETS)
def test_a_generated_world_fits_a_phone(bpy, tmp_path, style):
    budget = "size={:.0f},triangles={},draw_calls={}".format(*bench_lean.TARGETS[style])
    report = build(bench_lean.world(style), tmp_path / "map.glb", preset="mobile", budget=budget)
    assert {"ground", "water", "river", "road", "wall", "props"} <= report["parts"].keys()


def has_encoder():
    try:
        check_encoder()
    except HexTerrainError:
        return False
    return True


@pytest.mark.parametrize("per_chunk", [False, True])
def test_a_blender_with_no_encoder_refuses_before_it_writes(bpy, tmp_path, sand, per_chunk):
    if has_encoder():
        pytest.skip("this Blender has the Draco encoder")
    with pytest.raises(HexTerrainError, match="no Draco encoder: build without"):
        build(sand, tmp_path / "map.glb", compress=True, per_chunk=per_chunk)
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(("style", "unit_scale"), [("terraced", 0.3), ("landscape", 1)])
def test_compression_opens_no_crack_and_keeps_extras(bpy, tmp_path, missing, style, unit_scale):
    if bpy.app.version[:2] != (4, 5) and not has_encoder():
        pytest.skip("of the bpy wheels for Linux, only 4.5 has the Draco encoder")
    hex_map, path = world(style), tmp_path / "small.glb"
    plain = build(hex_map, tmp_path / "lean.glb", lean=True)
    assert build(hex_map, path, compress=True, unit_scale=unit_scale)["size"] < plain["size"] * 0.6
    assert validator_errors(path, missing) == []
    decoded = json.loads(subprocess.check_output(["node", _DECODER, path], cwd=ROOT))
    after, lean = np.float32(decoded).reshape(-1, 3, 3), Gltf(tmp_path / "lean.glb")
    before = triangles_of(lean)[..., [0, 2, 1]] * np.float32([1, 1, -1])
    assert len(after) == len(before)
    assert open_edges_of(after).total() == open_edges_of(before).total()
    assert unit_scale != 1 or open_edges_of(after) == open_edges_of(before)
    assert Gltf(path).nodes["ground_0_0"]["extras"] == lean.nodes["ground_0_0"]["extras"]


def test_instanced_props_stand_where_the_data_lists_their_cells(bpy, tmp_path):
    build(lopsided(), tmp_path / "map.gltf", preset="mobile", prop_distance=40, unit_scale=2)
    gltf = Gltf(tmp_path / "map.gltf")
    nodes = {name: node for name, node in gltf.nodes.items() if name.startswith("props_")}
    places = np.vstack(
        [gltf.instances(name, "TRANSLATION") + nodes[name].get("translation", 0) for name in nodes]
    )
    rows = json.loads((tmp_path / "map.data.json").read_text())["placements"]
    gaps = np.linalg.norm(places[:, None] - [row["position"] for row in rows], axis=2)
    assert len(places) == len(rows) and gaps.min(axis=0).max() < 1e-4
    assert len(nodes) == len({row["model"] for row in rows})
    assert {node["extras"]["visible_distance"] for node in nodes.values()} == {80}


@pytest.mark.parametrize("style", ["terraced", "landscape"])
def test_grid_lines_are_nodes_of_their_own_and_need_no_image(bpy, tmp_path, style):
    hex_map = world(style, grid_opacity=0.5)
    hex_map.set(hex_map.cells(), water=NO_WATER)  # deep water hides them
    report = build(hex_map, tmp_path / "map.glb", lean=True)
    gltf = Gltf(tmp_path / "map.glb")
    assert report["texture_memory"] == 0 and "images" not in gltf.json
    lines = triangles_of(gltf, "grid")
    a, b = (lines[:, k] - lines[:, 0] for k in (1, 2))
    length = np.linalg.norm(np.cross(a, b), axis=1).sum() / 2 / hex_map.settings.grid_width
    inner_edges = hex_map.contains(hexes.neighbours(hex_map.cells())).sum() / 2
    assert 0.9 < length / inner_edges < 1.3  # slopes and noise make them longer


def test_level_water_does_not_take_on_the_normals_of_its_sides(bpy, tmp_path):
    build(world("landscape"), tmp_path / "map.glb", lean=True, preset="godot", props="list")
    normals = Gltf(tmp_path / "map.glb").corners("water_0_0", "NORMAL")
    assert set(normals[..., 1].round(2).ravel()) == {0, 1}


def test_one_level_alone_is_that_level_under_the_plain_names(bpy, tmp_path):
    build(lopsided(), tmp_path / "all.glb", lods=2)
    build(lopsided(), tmp_path / "one.glb", only_lod=2)
    every, one = Gltf(tmp_path / "all.glb"), Gltf(tmp_path / "one.glb")
    assert np.array_equal(one.triangles("ground_0_0"), every.triangles("ground_0_0_LOD2"))
    assert not any("LOD" in name for name in one.nodes)


def test_a_lean_fbx_has_merged_props_and_its_levels(bpy, tmp_path):
    build(lopsided(), tmp_path / "map.fbx", preset="unity", lean=True, lods=1)
    nodes = read_fbx(tmp_path / "map.fbx").nodes
    assert {"props_0_0", "ground_0_0_LOD1"} <= nodes.keys()
    assert not any(name.startswith("prop_") for name in nodes)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [("a.fbx", {"compress": True}, "only glTF"), ("a.glb", {"lods": 1, "only_lod": 1}, "one of")],
)
def test_options_that_cannot_be_met_are_refused(bpy, tmp_path, sand, name, options, cause):
    with pytest.raises(HexTerrainError, match=cause):
        build(sand, tmp_path / name, **options)
