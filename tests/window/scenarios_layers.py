"""A studio's own layers are made in the panel and painted with the brush."""

import bpy

from hex_terrain_addon.scene.live import active_map
from tests.window.scenarios_panels import open_panel, open_sidebar
from tests.window.sculpting import over, set_brush, start, stored


def test_a_layer_is_added_painted_on_cells_and_edges_and_undone(ui):
    ops = bpy.ops.hex_terrain
    yield from start(ui, radius=1)
    open_panel("HEX_TERRAIN_PT_layers")
    yield from open_sidebar(ui)
    ops.add_layer("INVOKE_DEFAULT", True, name="owner", choices="Red, Blue, Neutral")
    yield from ui.screenshot("layer_dialog")
    yield from ui.key("RET")
    ops.paint_layer()
    yield from ui.drag(*over(ui, (-4, 1), (-2, 1)))
    active_map(bpy.context).root.hex_terrain_layers.choice = "Blue"
    yield from ui.drag(*over(ui, (1, -2), (1, 1)))
    assert stored().get([(-3, 1), (1, 0), (-1, -3)], "owner").tolist() == [1, 2, 0]
    yield from ui.screenshot("layer_cells")

    ops.add_layer("EXEC_DEFAULT", True, name="border", kind="BOOLEAN", on="EDGES")
    yield from ui.drag(*over(ui, (-4, 1), (-2, 1)))
    outlined = stored()
    assert outlined.get(outlined.cells(), "border").sum() == 2 * 26
    set_brush(mode="EDGE")
    yield from ui.drag(*over(ui, (1, 0), (2, 0), (3, 0)))
    assert stored().get((2, 0), "border").nonzero()[0].tolist() == [0, 3]
    yield from ui.screenshot("layer_edges")
    yield from ui.key("Z", ctrl=True)
    assert stored() == outlined
