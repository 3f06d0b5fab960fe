"""The godot preset, imported by a real Godot 3 with no window."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

from hex_terrain_addon.export.build import BuildOptions, build
from hex_terrain_addon.meshing.core.chunks import chunks_of
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.mesher import mesh_collider, mesh_navmesh
from hex_terrain_addon.model.colors import parse_color, to_linear
from tests.export.lopsided import IN_ENGINE, lopsided

pytestmark = pytest.mark.engines


def imported(folder, missing):
    if not (godot := shutil.which("godot3-server")):
        missing("godot3-server is not installed")
    (folder / "project.godot").write_text("config_version=4\n")
    home = {"HOME": str(folder / ".home"), "PATH": os.environ["PATH"]}
    # Godot 3.2 can hang as it quits after an import, so it is stopped once it has noted the result.
    with subprocess.Popen([godot, "--editor"], cwd=folder, env=home) as editor:
        deadline = time.monotonic() + 60
        while not list(folder.glob(".import/map.glb-*.md5")) and time.monotonic() < deadline:
            time.sleep(0.1)
        editor.kill()
    run = {"cwd": folder, "env": home, "timeout": 30, "capture_output": True, "text": True}
    script = shutil.copy(Path(__file__).with_name("describe_scene.gd"), folder)
    result = subprocess.run([godot, "--script", script], check=False, **run)
    assert "SCENE " in result.stdout, result.stdout + result.stderr
    return json.loads(result.stdout.split("SCENE ")[1].splitlines()[0])


def is_among(points, others):
    gaps = np.abs(np.unique(points, axis=0)[:, None] - others).max(axis=2)
    return gaps.min(axis=1).max() < 2e-3


def test_godot_finds_the_colors_collision_shapes_navmesh_and_entities(bpy, tmp_path, missing):
    hex_map = lopsided()
    build(hex_map, tmp_path / "map.glb", BuildOptions(preset="godot", collider=True, navmesh=True))
    nodes = imported(tmp_path, missing)
    named = {node["name"]: node for node in nodes}
    shapes = {node["body"]: node for node in nodes if "body" in node}

    ground = named["ground_1_0"]
    assert not ground["takes_them_as_srgb"]
    assert ground["shows_colors"] or nodes[0]["minor_version"] == 2  # see the next test
    for terrain in ("Grass", "Sand", "Snow"):
        color = to_linear(parse_color(hex_map.palette.find(terrain).color))[:3]
        assert np.abs(ground["colors"] - color).max(axis=1).min() < 1 / 255

    for i, j in chunks_of(hex_map):
        colliders, navmesh = mesh_collider(Window(hex_map, (i, j))), mesh_navmesh(hex_map, (i, j))
        for name, part in colliders.parts.items():
            shape = shapes[f"{name}_{i}_{j}"]
            assert named[shape["body"]]["class"] == "StaticBody"
            assert shape["shape"] == "ConcavePolygonShape"
            assert len(shape["points"]) == part.triangles.size
            assert is_among(
                shape["points"], (part.positions + colliders.origin) @ IN_ENGINE["godot"].T
            )
        found, part = named[f"navmesh_{i}_{j}"], navmesh.parts["navmesh"]
        assert found["polygons"] == len(part.triangles)
        assert is_among(found["points"], (part.positions + navmesh.origin) @ IN_ENGINE["godot"].T)

    for entity in json.loads((tmp_path / "map.data.json").read_text())["entities"]:
        assert named[entity["node"]]["class"] == "Spatial"
        assert np.allclose(named[entity["node"]]["at"], entity["position"], atol=1e-4)


def test_colors_in_a_texture_show_even_where_godot_ignores_vertex_colors(bpy, tmp_path, missing):
    build(lopsided(), tmp_path / "map.glb", BuildOptions(preset="godot", colors="texture"))
    meshes = [node for node in imported(tmp_path, missing) if node["class"] == "MeshInstance"]
    assert meshes and all(node["has_texture"] and not node["colors"] for node in meshes)
