"""Axes, units, names, colours and data, as each engine finds them."""

import json
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from docs.pictures.tile_kit import in_tiles
from hex_terrain_addon.export.build import BuildOptions, build
from hex_terrain_addon.export.contents.data_file import write_data
from hex_terrain_addon.export.node_names import entity_node_name, model_name
from hex_terrain_addon.export.presets import PRESETS
from hex_terrain_addon.gameplay.walkability import walkability
from hex_terrain_addon.model.entities.entity import Entity, axes
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.grid import hexes
from hex_terrain_addon.model.notices import collecting
from hex_terrain_addon.model.surface import top_heights
from hex_terrain_addon.scene.chunks.part_materials import material_for
from tests.export.fbx_files import read_fbx
from tests.export.gltf_files import Gltf, validator_errors
from tests.export.lopsided import (
    IMPORTER,
    IN_ENGINE,
    PEAK,
    WOOD,
    lopsided,
    matrix_of,
    meshed,
    sampled,
)


def data_beside(path):
    return json.loads(path.with_suffix(".data.json").read_text())


def assert_stands_as_listed(row, position, columns, preset):
    """A node's place and axes in the file, once imported, are those of its row in the data."""
    importer = IMPORTER[preset]
    assert np.allclose(importer @ position, row["position"], atol=1e-5 * importer.max() * 10)
    imported = importer @ columns @ np.linalg.inv(importer)
    assert np.allclose(imported, matrix_of(row["rotation"]) * row["scale"], atol=1e-4)


@pytest.mark.parametrize("preset", [name for name in PRESETS if not PRESETS[name].is_lean])
def test_gltf_is_valid_and_lands_where_the_data_says(bpy, tmp_path, missing, preset):
    hex_map, path = lopsided(), tmp_path / "map.glb"
    build(hex_map, path, BuildOptions(preset=preset, collider=True, navmesh=True, data=True))
    assert validator_errors(path, missing) == []
    gltf, data = Gltf(path), data_beside(path)
    for name, (triangles, _) in meshed(hex_map).items():
        in_file = gltf.corners(name, "POSITION") + gltf.nodes[name].get("translation", 0)
        assert np.allclose(in_file @ IMPORTER[preset].T, triangles @ IN_ENGINE[preset].T, atol=1e-3)
    for entity, row in zip(hex_map.entities, data["entities"], strict=True):
        node, to_engine = gltf.nodes[row["node"]], IN_ENGINE[preset]
        columns = matrix_of(node.get("rotation", (0, 0, 0, 1))) * node.get("scale", 1)
        assert_stands_as_listed(row, node["translation"], columns, preset)
        assert np.allclose(row["position"], to_engine @ entity.position)
        assert np.allclose(row["size"], np.abs(to_engine) @ entity.size)
        wanted = to_engine @ axes(entity) @ np.linalg.inv(to_engine)
        assert np.allclose(matrix_of(row["rotation"]) * row["scale"], wanted, atol=1e-5)
        assert node["extras"]["name"] == entity.name and node["extras"]["spawn.team"] == 0
        assert json.loads(node["extras"]["components"]) == row["components"]


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
@pytest.mark.parametrize("preset", ["godot", "unity", "unreal"])
def test_the_datas_formulas_lead_from_cells_to_the_world_and_back(tmp_path, preset, orientation):
    hex_map = lopsided()
    hex_map.settings = hex_map.settings.replace(orientation=orientation, cell_size=2.5)
    write_data(hex_map, tmp_path / "map.data.json", BuildOptions(preset=preset), [])
    data = data_beside(tmp_path / "map")
    grid, columns = data["grid"], data["cells"]
    cells = np.column_stack([columns["q"], columns["r"]])
    world = cells @ [grid["q_step"], grid["r_step"]] + np.outer(columns["height"], grid["up"])
    in_map = np.column_stack([hex_map.layout.to_world(cells), top_heights(hex_map, cells)])
    assert np.allclose(world, in_map @ IN_ENGINE[preset].T, atol=1e-4)
    assert np.allclose(world @ np.transpose([grid["to_q"], grid["to_r"]]), cells)
    walking = walkability(hex_map, cells)
    assert columns["open_edges"] == hexes.pack_directions(walking.open_edges).tolist()
    assert np.array_equal(np.array(columns["costs"]) > 0, walking.open_edges)
    assert columns["layers"]["elevation"][cells.tolist().index(list(PEAK))] == 7
    assert set(columns["layers"]["water"]) == {None, 0}


def test_the_data_gives_the_height_of_the_water_that_is_drawn(bpy, tmp_path, sand):
    sand.set((0, 0), water=3)
    sand.set((2, 0), water=0)  # no higher than its ground
    build(sand, tmp_path / "map.glb", BuildOptions(preset="web"))
    data, gltf = data_beside(tmp_path / "map"), Gltf(tmp_path / "map.glb")
    (height,) = [height for height in data["cells"]["water_height"] if height is not None]
    assert height == pytest.approx(0.75)
    assert height == pytest.approx(3 * data["grid"]["step_height"] - data["grid"]["water_drop"])
    assert height == pytest.approx(gltf.triangles("water_0_0")[..., 2].max(), abs=1e-3)


@pytest.mark.parametrize(("unit_scale", "metres"), [(1, 1), (0, 0.01), (2, 2)])
def test_a_unit_scale_is_followed_or_else_told(bpy, tmp_path, unit_scale, metres):
    bpy.context.scene.unit_settings.scale_length = 0.01
    hex_map, path = lopsided(), tmp_path / "map.fbx"
    with collecting() as notices:
        build(hex_map, path, BuildOptions(preset="unreal", unit_scale=unit_scale))
    assert any("Unit Scale is 0.01" in n.message for n in notices) == (unit_scale == 1)
    fbx, data = read_fbx(path), data_beside(path)
    wanted = meshed(hex_map)["ground_1_0"][0] @ IN_ENGINE["none"].T * metres
    assert np.allclose(fbx.nodes["ground_1_0"].triangles * fbx.unit, wanted, atol=1e-4 * metres)
    assert data["space"]["units_per_meter"] == 100
    assert data["grid"]["cell_size"] == pytest.approx(100 * metres)
    for row in data["entities"]:
        node = fbx.nodes[row["node"]]
        assert_stands_as_listed(row, node.matrix[:, 3] * fbx.unit, node.matrix[:, :3], "unreal")


@pytest.mark.parametrize("preset", ["none", "unity"])
def test_fbx_water_has_an_opacity_below_one_and_land_has_not(bpy, tmp_path, preset):
    shader = material_for("water").node_tree.nodes["Principled BSDF"]
    build(lopsided(), tmp_path / "map.fbx", BuildOptions(preset=preset))
    nodes = read_fbx(tmp_path / "map.fbx").nodes
    opacities = [nodes[name].opacity for name in ("water_1_0", "river_0_0", "ground_0_0")]
    assert opacities == pytest.approx([0.9, 0.9, 1])
    assert shader.inputs["Alpha"].default_value == 1


@pytest.mark.parametrize(
    ("options", "cell_size", "warning"),
    [
        ({"preset": "godot", "props": "instanced"}, 1, "Godot does not read GPU instances"),
        ({"preset": "godot", "navmesh": True}, 0.2, "Use Edge Connections"),
        ({"preset": "godot", "navmesh": True}, 0.25, None),
        ({"preset": "web", "props": "instanced", "navmesh": True}, 0.2, None),
    ],
)
def test_what_an_engine_will_get_wrong_is_told(bpy, tmp_path, sand, options, cell_size, warning):
    sand.settings = sand.settings.replace(cell_size=cell_size)
    with collecting() as notices:
        build(sand, tmp_path / "map.glb", BuildOptions(**options))
    assert [warning in n.message for n in notices if n.is_warning] == [True] * bool(warning)


@pytest.mark.parametrize("suffix", [".glb", ".gltf", ".fbx"])
def test_a_map_of_nothing_but_tiles_can_be_only_a_list(bpy, tmp_path, sand, missing, suffix):
    build(in_tiles(sand), path := tmp_path / f"map{suffix}", BuildOptions(props="list"))
    listed = {tuple(row["cell"]) for row in data_beside(path)["placements"]}
    assert listed == set(map(tuple, sand.cells().tolist()))
    if suffix == ".fbx":
        assert list(read_fbx(path).nodes) == ["map"]
    else:
        assert validator_errors(path, missing) == []


@pytest.mark.parametrize(("preset", "unit"), [("none", 1), ("unity", 1), ("unreal", 0.01)])
def test_ufbx_reads_the_size_axes_colors_names_and_instances(bpy, tmp_path, preset, unit):
    hex_map, path = lopsided(), tmp_path / "map.fbx"
    build(hex_map, path, BuildOptions(preset=preset, collider=True, data=True))
    fbx, data = read_fbx(path), data_beside(path)
    assert fbx.unit == pytest.approx(unit)
    assert fbx.axes == ["POSITIVE_X", "POSITIVE_Y", "POSITIVE_Z"]
    for name, (triangles, colors) in meshed(hex_map).items():
        node = fbx.nodes[name]
        assert node.visible and node.local[1:] == ((0, 0, 0, 1), (1, 1, 1))
        imported = node.triangles * fbx.unit @ IMPORTER[preset].T
        assert np.allclose(imported, triangles @ IN_ENGINE[preset].T, atol=1e-3)
        if preset == "none":
            srgb = 1.055 * colors[..., :3] ** (1 / 2.4) - 0.055
            assert np.allclose(node.colors[..., :3], srgb, atol=2e-3)
        else:
            assert np.allclose(node.colors, colors, atol=1e-4)
            pixels = np.array(Image.open(tmp_path / node.texture).convert("RGBA"))
            assert np.allclose(sampled(pixels, node.uvs[0] * (1, -1)), colors, atol=0.006)
    assert (fbx.nodes["ground_0_0"].normals[..., 1] > 0).all()
    assert not any(fbx.nodes[f"{part}_0_0"].visible for part in ("collider", "deck", "barrier"))
    assert fbx.nodes["collider_1_0"].local == fbx.nodes["ground_1_0"].local

    props = [fbx.nodes[f"prop_q3_r8_n{number}"] for number in range(len(data["placements"]))]
    models = {row["model"] for row in data["placements"]}
    assert len({node.mesh for node in props}) == len(models) < len(props)
    entities = [fbx.nodes[row["node"]] for row in data["entities"]]
    for node, row in zip(props + entities, data["placements"] + data["entities"], strict=True):
        assert_stands_as_listed(row, node.matrix[:, 3] * fbx.unit, node.matrix[:, :3], preset)
        assert [node.fields["q"], node.fields["r"]] == row["cell"]
    assert {tuple(row["cell"]) for row in data["placements"]} == {WOOD}


def test_levels_are_grouped_as_unity_and_unreal_expect(bpy, tmp_path):
    for preset in ("unity", "unreal"):
        build(lopsided(), tmp_path / f"{preset}.fbx", BuildOptions(preset=preset, lods=1))
    unity, unreal = (read_fbx(tmp_path / f"{preset}.fbx").nodes for preset in ("unity", "unreal"))
    assert {"ground_1_0_LOD0", "ground_1_0_LOD1", "wall_1_0_LOD1"} < {*unity["chunk_1_0"].children}
    assert unreal["ground_1_0"].kind == "LOD_GROUP"
    assert unreal["ground_1_0"].children == ["ground_1_0_LOD0", "ground_1_0_LOD1"]
    wanted = meshed(lopsided())["ground_1_0"][0] @ IN_ENGINE["unity"].T
    assert np.allclose(unity["ground_1_0_LOD0"].triangles * (-1, 1, 1), wanted, atol=1e-4)


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {"preset": "unity", "props": "merged", "lightmap_uvs": True, "max_vertices": 3000},
        {"preset": "web", "props": "instanced", "lods": 2, "colors": "texture"},
        {"preset": "unreal", "props": "list", "colors": "baked", "bake_detail": 2, "lods": 1},
    ],
    ids=lambda options: options["props"],
)
def test_every_option_is_valid_and_gives_the_same_bytes_twice(bpy, tmp_path, missing, options):
    hex_map = lopsided()
    hex_map.remove(hex_map.cells()[hex_map.layout.to_offset(hex_map.cells())[:, 0] > 9])
    build(hex_map, tmp_path / "map.glb", BuildOptions(**options))
    first = {path: path.read_bytes() for path in tmp_path.iterdir()}
    build(hex_map, tmp_path / "map.glb", BuildOptions(**options))
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == first
    assert len(first) == 2 and validator_errors(tmp_path / "map.glb", missing) == []


def test_props_are_nodes_instances_one_mesh_or_only_a_list(bpy, tmp_path, sand):
    sand.set([(0, 0), (1, 0)], plants=100)
    files = {}
    for props in ("nodes", "instanced", "merged", "list"):
        build(sand, tmp_path / f"{props}.glb", BuildOptions(props=props, data=True))
        files[props] = Gltf(tmp_path / f"{props}.glb")
    listed = data_beside(tmp_path / "list")["placements"]
    assert not [name for name in files["list"].nodes if "prop" in name]

    nodes = {name: node for name, node in files["nodes"].nodes.items() if "prop" in name}
    assert sorted([n["extras"]["q"], n["extras"]["r"]] for n in nodes.values()) == sorted(
        row["cell"] for row in listed
    )
    apart = [
        files["nodes"].corners(name, "POSITION") * node["scale"] @ matrix_of(node["rotation"]).T
        + node["translation"]
        for name, node in nodes.items()
    ]
    merged = files["merged"].corners("props_0_0", "POSITION")
    assert np.allclose(np.sort(np.concatenate(apart), axis=0), np.sort(merged, axis=0), atol=1e-4)

    gltf = files["instanced"]
    drawn = [
        node.get("extensions", {}).get("EXT_mesh_gpu_instancing")
        for node in gltf.json["nodes"]
        if node["name"].startswith("prop") and "mesh" in node
    ]
    counts = [gltf.json["accessors"][d["attributes"]["SCALE"]]["count"] if d else 1 for d in drawn]
    assert sum(counts) == len(listed) > 2 * len(drawn)


@pytest.mark.parametrize("smooth", [False, True])
def test_no_mesh_in_the_file_has_more_vertices_than_the_limit(bpy, tmp_path, smooth):
    hex_map = lopsided()
    hex_map.settings = hex_map.settings.replace(smooth=smooth)
    build(hex_map, tmp_path / "map.glb", BuildOptions(max_vertices=2000, colors="texture"))
    gltf = Gltf(tmp_path / "map.glb")
    for mesh in gltf.json["meshes"]:
        used = [gltf.json["accessors"][p["attributes"]["POSITION"]] for p in mesh["primitives"]]
        assert sum(accessor["count"] for accessor in used) <= 2000
    pieces = [gltf.triangles(name) for name in gltf.nodes if name.startswith("ground_0_0")]
    whole = meshed(hex_map)["ground_0_0"][0]
    assert len(pieces) > 2
    assert sorted(np.concatenate(pieces).tolist()) == sorted(whole.tolist())


def test_options_that_cannot_be_met_are_refused(tmp_path, sand):
    with pytest.raises(HexTerrainError, match="FBX has no GPU instances"):
        build(sand, tmp_path / "map.fbx", BuildOptions(props="instanced"))
    with pytest.raises(HexTerrainError, match="at least 64"):
        BuildOptions(max_vertices=2)


_ORDERS = ["col", "colonly", "noimp", "navmesh", "rigid", "occ", "wheel", "UCX", "LOD", "lod1"]


@given(st.lists(st.sampled_from([*_ORDERS, *"-_$. 1é木"]), max_size=12).map("".join))
def test_no_name_of_a_users_is_an_order_to_an_importer(text):
    for name in entity_node_name(Entity(id=2**31 - 1, type="spawn", name=text)), model_name(text):
        assert re.fullmatch(r"(entity|model)_[^\W_]+_\d+", name) and len(name.encode()) <= 63
        assert "_lod" not in name.lower()
