"""Props in builds."""

import numpy as np
import pytest
from scipy.spatial import KDTree

from hex_terrain_addon.editing.entities.queries import add_entity
from hex_terrain_addon.export.build import BuildOptions, build
from hex_terrain_addon.meshing.props.models import built_in_models
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.notices import collecting
from hex_terrain_addon.model.props.rules import PropRule
from hex_terrain_addon.scene.chunks.objects import Journal
from hex_terrain_addon.scene.props.sources import PropSources
from tests.export.gltf_files import Gltf, validator_errors
from tests.meshing.props.test_props import LAYERS, plain, props_of
from tests.operators.kits.test_kits import start
from tests.scene.inspection import values
from tests.scene.props.test_props import add_model, names, own_trees


def read_back(bpy, path):
    bpy.ops.wm.read_homefile(use_empty=True)
    (bpy.ops.import_scene.fbx if path.suffix == ".fbx" else bpy.ops.import_scene.gltf)(
        filepath=str(path)
    )
    bpy.context.view_layer.update()
    return [node for node in bpy.data.objects if node.name.startswith("prop_")]


def in_world(node):
    return np.array([node.matrix_world @ vertex.co for vertex in node.data.vertices])


def assert_same_props(bpy, *paths):
    def corners(path):
        read_back(bpy, path)
        meshes = [node for node in bpy.data.objects if node.type == "MESH"]
        nodes = [node for node in meshes if node.data.name.startswith(("model", "props"))]
        return np.concatenate([in_world(n)[[c.vertex_index for c in n.data.loops]] for n in nodes])

    found, wanted = map(corners, paths)
    assert len(found) == len(wanted)
    assert KDTree(found).query(wanted)[0].max() < 1e-4


def test_built_in_models_come_from_the_file_if_it_has_them(bpy, tmp_path):
    def built():
        build(hex_map, tmp_path / "map.glb")
        return (tmp_path / "map.glb").read_bytes()

    hex_map = plain(3, plants=100, farms=50, buildings=50)
    without = built()
    PropSources(hex_map).sets(Journal())
    assert built() == without
    for model in bpy.data.objects:
        model.scale.z = 2
    assert built() != without


@pytest.mark.parametrize("name", ["map.glb", "map.fbx"])
def test_props_arrive_in_place_with_colors_cells_and_shared_meshes(bpy, tmp_path, name):
    hex_map = plain(1, plants=70, buildings=20, elevation=2)
    build(hex_map, tmp_path / name)
    assert not bpy.data.collections and not bpy.data.objects and not bpy.data.node_groups
    nodes, props = read_back(bpy, tmp_path / name), np.array(list(props_of(hex_map)))
    assert len(nodes) == len(props)
    assert len({node.data for node in nodes}) == len(np.unique(props[:, 3:5], axis=0))
    for node in nodes:
        nearest = np.abs(props[:, :3] - node.matrix_world.translation).sum(axis=1).argmin()
        *place, number, model, turn, scale = props[nearest]
        part = built_in_models(LAYERS[int(number) - 1])[int(model)].draw().part()
        wanted = (
            part.positions @ np.array(node.matrix_world.Rotation(turn, 3, "Z")).T * scale + place
        )
        assert np.abs(in_world(node)[:, None] - wanted).sum(axis=2).min(axis=1).max() < 1e-3
        colors = values(node.data, node.data.color_attributes[0].name, "color", 4)
        assert np.abs(colors[:, None] - part.colors).max(axis=2).min(axis=1).max() < 0.01
        assert node.name.startswith("prop_q{}_r{}_n".format(*hex_map.layout.to_cell(place[:2])))


@pytest.mark.parametrize("name", ["map.glb", "my map é.gltf"])
@pytest.mark.parametrize("props", ["nodes", "instanced"])
def test_every_piece_of_a_cut_model_stands_where_the_merged_one_does(
    bpy, tmp_path, missing, props, name
):
    hex_map = plain(1, plants=70, buildings=20, elevation=2)
    build(hex_map, tmp_path / name, BuildOptions(preset="web", props=props, max_vertices=64))
    build(hex_map, tmp_path / "merged.glb", BuildOptions(props="merged"))
    gltf = Gltf(tmp_path / name)
    assert len(gltf.nodes) == len(gltf.json["nodes"])
    assert any(name.startswith("prop") and name.endswith("_part2") for name in gltf.nodes)
    assert validator_errors(tmp_path / name, missing) == []
    assert_same_props(bpy, tmp_path / name, tmp_path / "merged.glb")


@pytest.mark.slow
@pytest.mark.parametrize("props", ["nodes", "instanced"])
def test_mirrored_tiles_stand_in_place_and_no_instance_is_inside_out(bpy, tmp_path, missing, props):
    junctions = HexMap(shapes.hexagon(5))
    junctions.set([(-3, 0), (0, 0), (3, 0)], road=[11, 13, 13 << 1])
    live = start(bpy, junctions)
    bpy.ops.hex_terrain.tag_tile(tile="road_13", weight=0)  # the mirror image of road_11
    live.root.hex_terrain_kit.mirror = True
    hex_map = live.read()
    build(hex_map, tmp_path / "map.glb", BuildOptions(props=props))
    build(hex_map, tmp_path / "merged.glb", BuildOptions(props="merged"))
    gltf = Gltf(tmp_path / "map.glb")
    assert validator_errors(tmp_path / "map.glb", missing) == []
    mirrors = [node for node in gltf.nodes.values() if np.prod(node.get("scale", 1)) < 0]
    if props == "nodes":
        assert len(mirrors) == 2
    else:
        assert sum(len(gltf.instances(node["name"], "SCALE")) for node in mirrors) == 2
        assert all((gltf.instances(name, "SCALE") > 0).all() for name in gltf.nodes)
    assert_same_props(bpy, tmp_path / "map.glb", tmp_path / "merged.glb")


@pytest.mark.parametrize("suffix", [".glb", ".gltf"])
def test_a_file_of_only_entities_has_no_buffer_and_is_valid(bpy, tmp_path, missing, suffix):
    hex_map = start(bpy, plain(1)).read()
    for cell in ((0, 0), (1, 0)):
        add_entity(hex_map, "spawn", cell=cell)
    build(hex_map, tmp_path / f"map{suffix}", BuildOptions(props="list"))
    assert validator_errors(tmp_path / f"map{suffix}", missing) == []
    read_back(bpy, tmp_path / f"map{suffix}")
    assert [(node["q"], node.data) for node in bpy.data.objects] == [(0, None), (1, None)]


def test_the_artists_models_keep_their_modifiers_scale_and_materials(bpy, tmp_path):
    trees, grove = own_trees(bpy), bpy.data.collections.new("Grove-col")
    trees.children.link(grove)
    for name in ("Trunk", "Crown"):
        model = add_model(bpy, grove, name)
        model.location, model.scale = (0, 0, 0), (1, 1, 3)
        model.modifiers.new("Array", "ARRAY")
        model.data.materials.append(bpy.data.materials.new(name))
    hex_map = plain(0, plants=100)
    hex_map.props = (PropRule("plants", "Trees", count=1),)
    build(hex_map, tmp_path / "map.glb")
    gltf = Gltf(tmp_path / "map.glb")
    assert {"Trunk", "Crown"} < {material["name"] for material in gltf.json["materials"]}
    trunk, crown = gltf.primitives("prop_q0_r0_n0")
    for primitive in (trunk, crown):
        accessors = gltf.json["accessors"]
        assert accessors[primitive["indices"]]["count"] == 6
        assert accessors[primitive["attributes"]["POSITION"]]["max"][1] == 3


def test_a_missing_collection_is_named_in_a_warning(bpy, tmp_path):
    hex_map = plain(0, plants=100)
    hex_map.props = (PropRule("plants", "Palms"),)
    with collecting() as notices:
        build(hex_map, tmp_path / "map.glb")
    assert any(notice.is_warning and "'Palms'" in notice.message for notice in notices)
    assert "prop_q0_r0_n0" in Gltf(tmp_path / "map.glb").nodes


def test_a_built_blend_has_the_artists_props(bpy, tmp_path):
    own_trees(bpy, "Palm")
    hex_map = plain(0, plants=100)
    hex_map.props = (PropRule("plants", "Trees"),)
    build(hex_map, tmp_path / "map.blend")
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "map.blend"))
    assert names(bpy) == {"Palm": 5}
