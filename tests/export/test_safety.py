"""A build changes nothing but its own files, and those only if it succeeds."""

import pytest

from hex_terrain_addon.export.build import TARGETS, BuildOptions, build
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.notices import showing_progress
from hex_terrain_addon.scene.live import create_map
from tests.export.gltf_files import Gltf

TINY = BuildOptions(width=16, samples=1)


def state_of(bpy):
    context = bpy.context
    blocks = {(block.session_uid, block.name) for block in bpy.data.user_map()}
    selected = [item.name for item in context.selected_objects]
    scene = context.scene.name, context.view_layer.name, context.scene.frame_current
    return blocks, selected, context.object.name, context.mode, scene, context.scene.camera


@pytest.fixture
def artist(bpy):
    """A session in the middle of an edit, whose names are those that a build wants."""
    bpy.context.scene.name = "Hex Map"
    bpy.context.scene.frame_current = 12
    bpy.context.window.view_layer = bpy.context.scene.view_layers.new("Second")
    bpy.ops.object.camera_add()
    bpy.context.scene.camera = bpy.context.object
    bpy.ops.mesh.primitive_cube_add()
    bpy.context.object.name = bpy.context.object.data.name = "ground_0_0"
    bpy.ops.object.mode_set(mode="EDIT")
    return bpy


@pytest.mark.parametrize("suffix", [".glb", ".fbx", ".png"])
def test_the_artists_session_is_as_it_was(artist, tmp_path, sand, suffix):
    before = state_of(artist)
    build(sand, tmp_path / f"map{suffix}", TINY)
    assert state_of(artist) == before
    assert [path.name for path in tmp_path.iterdir()] == [f"map{suffix}"]


def test_baking_and_unwrapping_leave_the_session_as_it_was(artist, tmp_path, sand):
    sand.remove(sand.cells()[1:])
    before, engine = state_of(artist), artist.context.scene.render.engine
    build(
        sand, tmp_path / "map.fbx", BuildOptions(colors="baked", bake_detail=2, lightmap_uvs=True)
    )
    assert state_of(artist) == before and artist.context.scene.render.engine == engine
    assert artist.context.object.data.is_editmode


def test_names_are_exact_though_the_artist_uses_them(artist, tmp_path, sand):
    build(sand, tmp_path / "map.glb")
    gltf = Gltf(tmp_path / "map.glb")
    assert len(gltf.triangles("ground_0_0")) > 12
    assert {mesh["name"] for mesh in gltf.json["meshes"]} == gltf.nodes.keys()
    assert not [name for name in gltf.nodes if "." in name or "~" in name]


def test_an_interrupted_build_leaves_the_session_and_the_old_file(artist, tmp_path, sand):
    def interrupt(label, done, total):
        if done == total:
            raise KeyboardInterrupt

    (tmp_path / "map.glb").write_text("old")
    before = state_of(artist)
    with pytest.raises(KeyboardInterrupt), showing_progress(interrupt):
        build(sand, tmp_path / "map.glb")
    assert state_of(artist) == before
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_gltf_is_kept_if_its_bin_cannot_be_written(bpy, tmp_path, sand):
    (tmp_path / "map.gltf").write_text("old")
    (tmp_path / "map.bin").mkdir()
    with pytest.raises(HexTerrainError, match=r"map\.bin: it is a folder"):
        build(sand, tmp_path / "map.gltf")
    assert (tmp_path / "map.gltf").read_text() == "old"
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("suffix", TARGETS)
def test_an_empty_map_or_a_missing_folder_is_one_message(tmp_path, sand, suffix):
    with pytest.raises(HexTerrainError, match="the map has no cells"):
        build(HexMap(), tmp_path / f"map{suffix}")
    with pytest.raises(HexTerrainError, match="there is no folder"):
        build(sand, tmp_path / "nowhere" / f"map{suffix}")
    assert not list(tmp_path.iterdir())


def test_an_unknown_type_is_refused_with_the_known_ones(tmp_path, sand):
    with pytest.raises(HexTerrainError, match=r"map\.obj.*\.glb, \.gltf"):
        build(sand, tmp_path / "map.obj")


def test_an_exporter_that_is_turned_off_is_named(bpy, tmp_path, sand):
    bpy.ops.preferences.addon_disable(module="io_scene_fbx")
    try:
        with pytest.raises(HexTerrainError, match="turn on Blender's FBX add-on"):
            build(sand, tmp_path / "map.fbx")
    finally:
        bpy.ops.preferences.addon_enable(module="io_scene_fbx")


def test_the_operator_exports_in_map_space_wherever_the_root_is(bpy, tmp_path, hills):
    build(hills, tmp_path / "direct.glb", BuildOptions(chunk_size=5))
    create_map(bpy.context, hills, "Hills").root.location = (5, 6, 7)
    bpy.ops.hex_terrain.export_scene(filepath=str(tmp_path / "map.glb"), chunk_size=5)
    assert (tmp_path / "map.glb").read_bytes() == (tmp_path / "direct.glb").read_bytes()


def test_the_operator_will_not_overwrite_the_open_file(bpy, tmp_path, sand):
    path = tmp_path / "work.blend"
    create_map(bpy.context, sand, "Sand")
    bpy.ops.wm.save_as_mainfile(filepath=str(path))
    saved = path.read_bytes()
    with pytest.raises(RuntimeError, match="is the open file"):
        bpy.ops.hex_terrain.export_scene(filepath="//work.blend")
    assert path.read_bytes() == saved
