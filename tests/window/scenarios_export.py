"""Exporting from a real window."""

import tempfile
from pathlib import Path

import bpy

from tests.window.scenarios_panels import open_sidebar


def test_exports_leave_the_view_the_mode_and_the_undo_history(ui):
    bpy.ops.hex_terrain.new_map(radius=3)
    bpy.ops.object.camera_add(location=(0, 0, 30))
    bpy.context.scene.camera = camera = bpy.context.object
    bpy.ops.mesh.primitive_cube_add()
    bpy.ops.ed.undo_push()
    yield from ui.key("TAB")
    yield from ui.key("NUMPAD_0")
    with tempfile.TemporaryDirectory() as folder:
        for name in ("map.glb", "map.fbx", "map.png"):
            bpy.ops.hex_terrain.export_scene(filepath=str(Path(folder, name)), width=32)
            yield from ui.settle()
            assert Path(folder, name).stat().st_size
            assert bpy.context.mode == "EDIT_MESH" and len(bpy.data.scenes) == 1
            assert ui.space.region_3d.view_perspective == "CAMERA"
            assert bpy.context.scene.camera == ui.space.camera == camera
    yield from ui.key("Z", ctrl=True)
    assert bpy.context.mode == "OBJECT" and "Cube" in bpy.data.objects
    yield from ui.key("Z", ctrl=True)
    assert not bpy.data.objects


def test_the_file_browser_keeps_the_suffix_and_the_format_in_step(ui):
    bpy.ops.hex_terrain.new_map(radius=1)
    with tempfile.TemporaryDirectory() as folder:
        bpy.context.preferences.view.filebrowser_display_type = "SCREEN"
        path = Path(folder, "level.1.glb")
        bpy.ops.hex_terrain.export_scene("INVOKE_DEFAULT", filepath=str(path), file_type="FBX")
        yield 0.5
        yield from ui.screenshot("export_browser")
        yield from ui.move((800, 500))
        yield from ui.key("RET")
        yield 0.5
        names = sorted(path.name for path in Path(folder).iterdir())
        assert names == ["level.1.data.json", "level.1.fbx"]  # a first export is lean


def test_saving_exports_and_leaves_out_meshes_and_undo_still_works(ui):
    bpy.ops.hex_terrain.new_map(radius=3)
    saving = bpy.data.objects["Hex Map"].hex_terrain_saving
    saving.export = saving.without_meshes = True
    with tempfile.TemporaryDirectory() as folder:
        bpy.ops.hex_terrain.export_scene(filepath=str(path := Path(folder, "map.glb")), lean=True)
        bpy.ops.ed.undo_push()
        before, counts = path.read_bytes(), sorted(len(mesh.vertices) for mesh in bpy.data.meshes)
        bpy.ops.hex_terrain.brush(cell=(0, 0), mode="RAISE", radius=1)
        bpy.ops.ed.undo_push()
        bpy.ops.wm.save_as_mainfile(filepath=str(Path(folder, "level.blend")))
        yield from open_sidebar(ui)
        assert path.read_bytes() != before and not bpy.data.is_dirty
        yield from ui.key("Z", ctrl=True)
        assert sorted(len(mesh.vertices) for mesh in bpy.data.meshes) == counts


def test_a_built_blend_opens_on_the_map_in_its_colors(ui):
    bpy.ops.hex_terrain.new_map(shape="RECTANGLE", width=16, height=12)
    bpy.ops.hex_terrain.brush(cell=(5, 5), mode="PAINT", terrain="Sand", radius=4)
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "map.blend"))
        bpy.ops.hex_terrain.export_scene(filepath=path)
        bpy.ops.wm.open_mainfile(filepath=path)
        yield
    pixels = yield from ui.screenshot("built_blend")
    x, y = ui.centre
    red, green, blue = pixels[y - 20 : y + 20, x - 20 : x + 20].mean(axis=(0, 1))
    assert red > green > blue + 15
