"""A map remembers its last export."""

import pytest

from hex_terrain_addon import files
from hex_terrain_addon.model.last_build import LastBuild, SavedOption
from hex_terrain_addon.model.notices import collecting
from hex_terrain_addon.scene.live import active_map, create_map
from tests.export.gltf_files import Gltf


def test_the_next_export_is_one_click_after_the_project_has_moved(bpy, tmp_path, sand):
    (folder := tmp_path / "project").mkdir()
    create_map(bpy.context, sand)
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "level.blend"))
    bpy.ops.hex_terrain.export_scene(filepath="//level.glb", preset="GODOT", collider=True)
    bpy.ops.hex_terrain.export_scene(filepath="//level.png", width=16, samples=1)
    bpy.ops.wm.save_mainfile()
    moved = folder.rename(tmp_path / "moved")
    (moved / "level.glb").unlink()
    bpy.ops.wm.open_mainfile(filepath=str(moved / "level.blend"))
    assert bpy.ops.hex_terrain.export_again() == {"FINISHED"}
    assert "collider_0_0-colonly" in Gltf(moved / "level.glb").nodes


@pytest.mark.parametrize("name", ["map.json", "map.pb"])
def test_map_files_keep_the_settings(bpy, tmp_path, sand, name):
    create_map(bpy.context, sand)
    bpy.ops.hex_terrain.export_scene(filepath=str(tmp_path / "map.glb"), data=True, lods=1)
    bpy.ops.hex_terrain.export_map(filepath=str(tmp_path / name))
    options = SavedOption("lods", 1), SavedOption("data", True)
    assert files.load(tmp_path / name).build == LastBuild(str(tmp_path / "map.glb"), options)


def test_a_script_gets_only_the_options_that_it_names(bpy, tmp_path, sand):
    create_map(bpy.context, sand)
    bpy.ops.hex_terrain.export_scene(filepath=str(tmp_path / "a.glb"), collider=True)
    bpy.ops.hex_terrain.export_scene(filepath=str(tmp_path / "b.glb"))
    assert "collider_0_0" not in Gltf(tmp_path / "b.glb").nodes


def test_an_export_is_no_undo_step(bpy, tmp_path, sand):
    create_map(bpy.context, sand)
    bpy.ops.ed.undo_push()
    bpy.ops.hex_terrain.brush(cell=(0, 0), mode="RAISE", radius=0)
    bpy.ops.ed.undo_push()
    bpy.ops.hex_terrain.export_scene(filepath=str(tmp_path / "map.glb"), lightmap_uvs=True)
    for step, elevation in (bpy.ops.ed.undo, 0), (bpy.ops.ed.redo, 1):
        step()
        assert active_map(bpy.context).read().get((0, 0), "elevation") == elevation


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        (LastBuild(), "has not been exported yet"),
        (LastBuild("//map.glb"), "save this one first"),
        (LastBuild("map.glb", (SavedOption("lods", "many"),)), "saved with the map.*lods must be"),
    ],
)
def test_export_again_says_why_it_cannot(bpy, sand, last, cause):
    sand.build = last
    create_map(bpy.context, sand)
    with pytest.raises(RuntimeError, match=cause):
        bpy.ops.hex_terrain.export_again()


def test_saving_repeats_the_export_only_if_asked_and_not_for_a_copy(bpy, tmp_path, sand):
    root, path = create_map(bpy.context, sand).root, tmp_path / "map.glb"
    bpy.ops.hex_terrain.export_scene(filepath=str(path), collider=True)
    path.unlink()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"))
    root.hex_terrain_saving.export = True
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "copy.blend"), copy=True)
    assert not path.exists()
    bpy.ops.wm.save_mainfile()
    assert "collider_0_0" in Gltf(path).nodes


def test_an_export_that_fails_on_saving_says_so_and_the_file_is_saved(bpy, tmp_path, sand):
    sand.build = LastBuild(str(tmp_path / "map.glb"), (SavedOption("budget", "triangles=1"),))
    create_map(bpy.context, sand).root.hex_terrain_saving.export = True
    with collecting() as notices:
        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"))
    assert any("is saved, but" in n.message and "budget" in n.message for n in notices)
    assert [file.name for file in tmp_path.iterdir()] == ["level.blend"]
