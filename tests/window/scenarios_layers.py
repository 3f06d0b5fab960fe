"""A studio's own layers are made in the panel and painted with the brush."""

import bpy

from hex_terrain_addon import WorldSettings, generate_world, shapes
from hex_terrain_addon.scene.live import active_map
from tests.window.scenarios_panels import open_panel, open_sidebar
from tests.window.sculpting import over, set_brush, start, stored


def test_a_layer_is_added_painted_on_cells_and_edges_and_undone(ui):
    ops = bpy.ops.hex_terrain
    yield from start(ui)
    open_panel("HEX_TERRAIN_PT_layers")
    yield from open_sidebar(ui)
    ops.add_layer("INVOKE_DEFAULT", True, name="owner", choices="Red, Blue, Neutral")
    yield from ui.screenshot("layer_dialog")
    yield from ui.key("RET")
    ops.paint_layer()
    set_brush(radius=1)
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


def border_faces():
    meshes = [c.data for c in active_map(bpy.context).root.children if c.type == "MESH"]
    return sum(face.material_index == 6 for mesh in meshes for face in mesh.polygons)


def test_borders_follow_a_stroke_before_it_ends_and_labels_show(ui):
    world = generate_world(shapes.hexagon(9), WorldSettings(preset="plains", realms=3, towns=2))
    yield from start(ui, world)
    open_panel("HEX_TERRAIN_PT_borders")
    yield from open_sidebar(ui)
    root = active_map(bpy.context).root
    root.hex_terrain.border_layer = "realm"
    bpy.ops.ed.undo_push()
    before = border_faces()
    bpy.ops.hex_terrain.paint_layer()
    yield from ui.drag(*over(ui, (-4, 1), (3, 1), (3, -4)), release=False)
    assert 0 < before != border_faces()
    yield from ui.release()
    yield from ui.key("Z", ctrl=True)
    assert border_faces() == before

    active_map(bpy.context).root.hex_terrain.border_tint = 0.15
    bpy.ops.hex_terrain.add_label("INVOKE_DEFAULT", True, text="東京 Île")
    yield from ui.key("RET")
    yield from ui.key("RET")
    assert stored().entities[-1].name == "東京 Île"
    yield from ui.screenshot("borders_and_labels")
