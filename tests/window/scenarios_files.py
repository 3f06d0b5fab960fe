"""Importing and exporting through Blender's own dialogs."""

import tempfile
from pathlib import Path

import bpy
import numpy as np

from hex_terrain_addon.files import load
from hex_terrain_addon.scene.live import active_map


def test_a_dropped_heightmap_asks_for_its_options_and_is_one_undo_step(ui):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "Hills.r32")
        np.outer(*[np.sin(np.linspace(0, 5, 64))] * 2).astype("<f4").tofile(path)
        bpy.ops.ed.undo_push()
        yield from ui.look(distance=130)
        yield from ui.move(ui.centre)
        bpy.ops.hex_terrain.import_map("INVOKE_DEFAULT", True, filepath=str(path))
        yield from ui.screenshot("import_dialog")
        assert active_map(bpy.context) is None
        yield from ui.key("RET")
        yield from ui.screenshot("imported")
        assert active_map(bpy.context).read() == load(path)
    yield from ui.key("Z", ctrl=True)
    assert active_map(bpy.context) is None


def test_choosing_a_format_in_the_file_browser_renames_the_file(ui):
    bpy.ops.hex_terrain.new_map(shape="HEXAGON", radius=1)
    with tempfile.TemporaryDirectory() as folder:
        bpy.ops.hex_terrain.export_map("INVOKE_DEFAULT", filepath=str(Path(folder, "Level.json")))
        yield 0.5
        window = bpy.context.window_manager.windows[-1]
        [area] = window.screen.areas
        with bpy.context.temp_override(window=window, area=area):
            area.spaces.active.active_operator.properties.file_format = "CSV"
        assert area.spaces.active.params.filename == "Level.csv"
        for event, value in ("MOUSEMOVE", "NOTHING"), ("RET", "PRESS"):
            yield from ui.screenshot("export_browser")
            window.event_simulate(event, value, x=area.width // 2, y=area.height // 2)
        yield from ui.screenshot("export_after")
        assert len(load(Path(folder, "Level.csv"))) == 7


def test_a_dropped_image_can_fill_a_layer_of_the_active_map(ui):
    bpy.ops.hex_terrain.new_map(shape="HEXAGON", radius=6)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "Woods.r32")
        np.outer(*[np.linspace(0, 1, 64)] * 2).astype("<f4").tofile(path)
        expected = load(path, layer="plants", onto=active_map(bpy.context).read())
        yield from ui.move(ui.centre)
        bpy.ops.hex_terrain.import_map(
            "INVOKE_DEFAULT", True, filepath=str(path), layer="plants", onto_active=True
        )
        yield from ui.screenshot("distribution_dialog")
        yield from ui.key("RET")
        assert active_map(bpy.context).read() == expected
