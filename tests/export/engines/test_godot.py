"""The godot preset in a real Godot 4. The tests share one project, as an import takes seconds."""

import json
import shutil

import numpy as np
import pytest

from hex_terrain_addon import files
from hex_terrain_addon.cli.main import main
from hex_terrain_addon.export.build import BuildOptions, build
from hex_terrain_addon.meshing.core.chunks import chunks_of
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.mesher import mesh_collider, mesh_navmesh
from hex_terrain_addon.model.colors import srgb_of_linear
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from tests.export.chunked.folders import build_folder
from tests.export.engines.godot import RENDERERS, GodotProject
from tests.export.engines.view import View
from tests.export.gltf_files import ROOT
from tests.export.lopsided import IN_ENGINE, lopsided, meshed

pytestmark = pytest.mark.engines

GODOT = BuildOptions(preset="godot")
NARROW_GAPS = {"half": {"cell_size": 0.5}, "quarter": {"cell_size": 0.25}, "solid": {"solid": 0.95}}
LEVEL = """[gd_scene format=3]
[ext_resource type="PackedScene" path="res://world/chunk_0_0.glb" id="1"]
[node name="Level" type="Node3D"]
[node name="Chunk" parent="." instance=ExtResource("1")]
"""


def fresh_blender():
    import bpy

    import hex_terrain_addon

    hex_terrain_addon.register()
    bpy.ops.wm.read_homefile(use_empty=True)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    fresh_blender()
    folder = tmp_path_factory.mktemp("godot")
    build(lopsided(), folder / "map.glb", GODOT.replace(collider=True, navmesh=True))
    for name, settings in NARROW_GAPS.items():
        hex_map = HexMap(shapes.rectangle(9, 9), Settings(chunk_size=3, **settings))
        hex_map.set(hex_map.cells(), elevation=np.random.default_rng(1).integers(0, 4, 81))
        build(hex_map, folder / f"{name}.glb", GODOT.replace(navmesh=True))
    shutil.copy(ROOT / "examples" / "godot" / "hex_map_data.gd", folder)
    return GodotProject(folder)


@pytest.fixture(scope="module")
def heightmap(tmp_path_factory, corpus):
    """The map, and a project that has it with levels of detail."""
    fresh_blender()
    folder, image = tmp_path_factory.mktemp("godot"), corpus / "heightmaps" / "grayscale_16bit.png"
    source, size = tmp_path_factory.mktemp("source") / "map.json", ["--size", "20x16"]
    assert not main(["convert", str(image), "-o", str(source), *size])
    flags = ["--preset", "godot", "--lods", "2"]
    assert not main(["build", str(image), "-o", str(folder / "map.glb"), *size, *flags])
    return files.load(source), GodotProject(folder)


def is_among(points, others):
    gaps = np.abs(np.unique(points, axis=0)[:, None] - others).max(axis=2)
    return gaps.min(axis=1).max() < 2e-3


def test_godot_finds_the_collision_shapes_navmesh_and_entities(project):
    hex_map, nodes = lopsided(), project.run("describe_scene.gd", "map.glb")
    named = {node["name"]: node for node in nodes}
    bodies = {node["body"]: node for node in nodes if "body" in node}
    for i, j in chunks_of(hex_map):
        colliders, navmesh = mesh_collider(Window(hex_map, (i, j))), mesh_navmesh(hex_map, (i, j))
        for name, part in colliders.parts.items():
            shape = bodies[f"{name}_{i}_{j}"]
            assert named[shape["body"]]["class"] == "StaticBody3D"
            assert shape["shape"] == "ConcavePolygonShape3D"
            assert len(shape["points"]) == part.triangles.size
            assert is_among(
                shape["points"], (part.positions + colliders.origin) @ IN_ENGINE["godot"].T
            )
        found, part = named[f"navmesh_{i}_{j}"], navmesh.parts["navmesh"]
        assert found["polygons"] == len(part.triangles)
        assert is_among(found["points"], (part.positions + navmesh.origin) @ IN_ENGINE["godot"].T)

    for entity in json.loads((project.folder / "map.data.json").read_text())["entities"]:
        node = named[entity["node"]]
        assert node["class"] == "Node3D" and node["extras"]["name"] == entity["name"]
        assert np.allclose(node["at"], entity["position"], atol=1e-4)


def test_godots_paths_cross_every_open_edge_and_no_closed_one(project):
    for name, found in project.run("walk_edges.gd", ["map", *NARROW_GAPS]).items():
        assert found["open"] > 50 and found["closed"] > 20, name
        assert (found["blocked"], found["crossed"]) == ([], []), name


def test_a_saved_scene_loads_a_chunk_as_it_is_after_an_edit(bpy, tmp_path, sand):
    build_folder(sand, tmp_path / "world", preset="godot")
    (tmp_path / "level.tscn").write_text(LEVEL)
    project = GodotProject(tmp_path)
    sand.set((1, 1), elevation=10, color="#c03050")
    build_folder(sand, tmp_path / "world", preset="godot")
    project.import_files()
    named = {node["name"]: node for node in project.run("describe_scene.gd", "level.tscn")}
    assert named["ground_0_0"]["top"] == pytest.approx(3, abs=0.2)
    x, y = sand.layout.to_world((1, 1)).tolist()
    picture = project.screenshot(
        "level.tscn", View((x, 20, 1 - y), (x, 3, -y), (64, 64), sun=False)
    )
    assert np.allclose(picture[32, 32], (192, 48, 80), atol=8)  # Godot keeps images as files


@pytest.mark.parametrize("renderer", RENDERERS)
@pytest.mark.parametrize("level", [2, None])
def test_a_heightmap_with_levels_of_detail_has_its_colors(heightmap, renderer, level):
    hex_map, project = heightmap
    ground = [mesh for name, mesh in meshed(hex_map).items() if name.startswith("ground")]
    corners, colors = (np.concatenate(arrays) for arrays in zip(*ground, strict=True))
    cells = hex_map.layout.to_cell(corners.mean(axis=1)[:, :2])
    is_dry = hex_map.get(cells, "water") <= hex_map.get(cells, "elevation")
    is_large = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])[:, 2] > 0.15
    chosen = is_dry & is_large & (np.ptp(colors, axis=1).max(axis=1) == 0)
    points = corners[chosen].mean(axis=1) @ IN_ENGINE["godot"].T
    wanted = srgb_of_linear(colors[chosen, 0, :3]) * 255

    x, _, z = points.mean(axis=0).tolist()
    view = View((x, 200, z + 1), (x, 0, z), fov=9, sun=False, level=level)
    seen = project.screenshot("map.glb", view, renderer)[view.pixels_of(points)]
    assert len(points) > 500 and len(np.unique(wanted // 32, axis=0)) > 2
    assert (np.abs(seen - wanted).max(axis=1) < 10).mean() > 0.95
