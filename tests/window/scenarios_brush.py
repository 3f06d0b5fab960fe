"""The tools under a real pointer and keyboard."""

import tempfile
from math import radians
from pathlib import Path

import bpy
import numpy as np
from bpy_extras.view3d_utils import location_3d_to_region_2d
from mathutils import Vector

import hex_terrain_addon
from hex_terrain_addon.editing.brush.stroke import apply_brush
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.scene.live import active_map
from hex_terrain_addon.viewport.tool_settings import REGION_TOOL
from tests.window.sculpting import brush, over, set_brush, start, stored, top_of


def brushed(hex_map, points, **settings):
    result = hex_map.copy()
    apply_brush(result, points, **settings)
    return result


def highest_vertex():
    meshes = [child.data for child in bpy.data.objects if child.type == "MESH"]
    return max(vertex.co.z for mesh in meshes for vertex in mesh.vertices)


def differing(first, second, point, reach):
    """How many pixels near a point differ between two screenshots."""
    x, y = point
    near = np.s_[y - reach : y + reach, x - reach : x + reach]
    return int((np.abs(first[near].astype(int) - second[near]).max(axis=-1) > 30).sum())


def test_a_fast_drag_across_chunks_is_one_gapless_undo_step(ui):
    yield from start(ui, radius=1, strength=4)
    flat = stored()
    yield from ui.drag(*over(ui, (-5, 0), (5, 0), (-5, 0)), steps=1)
    raised = stored()
    assert raised == brushed(flat, [(-5, 0), (5, 0)], radius=1, strength=4)
    assert highest_vertex() > 1
    assert not ui.window.modal_operators

    set_brush(mode="PAINT")  # grass on grass, which must leave no undo step
    yield from ui.click(*over(ui, (0, 4)))
    yield from ui.key("Z", ctrl=True)
    assert stored() == flat and highest_vertex() < 0.3
    assert brush().mode == "PAINT"
    yield from ui.key("Z", ctrl=True, shift=True)
    assert stored() == raised and highest_vertex() > 1


def test_rising_ground_does_not_push_the_pointer_away(ui):
    yield from start(ui, radius=0, strength=12)
    ((x, y),) = over(ui, (0, 0))
    yield from ui.drag((x, y), (x + 2, y), (x, y + 1), steps=1)
    assert stored().changes_since(HexMap(shapes.hexagon(7))).cells.tolist() == [[0, 0]]
    assert stored().get((0, 0), "elevation") == 12


def test_ctrl_inverts_and_shift_smooths(ui):
    yield from start(ui, radius=1, strength=3)
    flat = stored()
    yield from ui.click(*over(ui, (0, 0)), ctrl=True)
    pit = stored()
    assert pit == brushed(flat, (0, 0), mode="lower", radius=1, strength=3)
    yield from ui.click(*over(ui, (2, 0)), shift=True)
    assert stored() == brushed(pit, (2, 0), mode="smooth", radius=1) != pit


def test_escape_and_a_right_click_cancel_a_stroke(ui):
    yield from start(ui, radius=1, strength=4)
    flat = stored()
    for key in "ESC", "RIGHTMOUSE":
        yield from ui.drag(*over(ui, (-2, 0), (2, 0)), steps=1, release=False)
        assert highest_vertex() > 1
        yield from ui.key(key)
        yield from ui.release()
        assert stored() == flat and highest_vertex() < 0.3
        assert not ui.window.modal_operators


def test_keys_set_the_radius_and_sample_a_cell(ui):
    hex_map = HexMap(shapes.hexagon(7))
    hex_map.set((2, 2), elevation=3, terrain="Snow")
    yield from start(ui, hex_map, radius=2)
    ((x, y),) = over(ui, (2, 2))
    yield from ui.move((x, y))
    yield from ui.key("S")
    assert (brush().elevation, brush().terrain_choice) == (3, "Snow")
    for key, radius in ("RIGHT_BRACKET", 3), ("LEFT_BRACKET", 2):
        yield from ui.key(key)
        assert brush().radius == radius
    for distance, key, radius in (42, "LEFTMOUSE", 5), (98, "ESC", 5):
        yield from ui.key("F")
        yield from ui.move((x + distance, y))
        yield from ui.key(key)
        assert brush().radius == radius
    assert stored() == hex_map


def test_picking_is_right_on_a_transformed_map_and_in_ortho_and_quad_views(ui):
    hex_map = HexMap(shapes.hexagon(7))
    hex_map.set((3, -1), elevation=6)
    yield from start(ui, hex_map, mode="COLOR", radius=0)
    root = active_map(bpy.context).root
    root.location, root.scale = (2, -1, 1), (0.7, 0.9, 1.5)
    root.rotation_euler = (radians(10), 0, radians(70))
    yield from ui.settle()
    yield from ui.click(*over(ui, (3, -1)))
    ui.space.region_3d.view_perspective = "ORTHO"
    yield from ui.look(distance=34, tilt=40)
    yield from ui.click(*over(ui, (-4, 2)))

    bpy.ops.screen.region_quadview()
    yield from ui.settle()
    quarters = [region for region in ui.area.regions if region.type == "WINDOW"]
    top = next(q for q in quarters if abs(q.data.view_rotation.angle) < 1e-3)
    x, y = location_3d_to_region_2d(top, top.data, top_of((0, 3)))
    yield from ui.click((top.x + x, top.y + y))
    assert stored().changes_since(hex_map).cells.tolist() == [[3, -1], [-4, 2], [0, 3]]


def test_cells_are_added_beyond_the_rim_and_a_cancelled_stroke_leaves_no_chunk(ui):
    yield from start(ui, HexMap(hexes.within((4, 4), 1)), mode="ADD", radius=0)
    objects = len(bpy.data.objects)
    yield from ui.drag(*over(ui, (-3, -3), (-1, -3)), steps=1, release=False)
    assert len(bpy.data.objects) > objects
    yield from ui.key("ESC")
    yield from ui.release()
    assert len(bpy.data.objects) == objects
    yield from ui.drag(*over(ui, (-3, -3), (-1, -3)), steps=1)
    assert len(stored()) == 10 and stored().contains((-2, -3))


def test_a_line_and_a_rectangle_keep_only_where_the_drag_ends(ui):
    yield from start(ui, radius=0)
    for shape in "line", "rectangle":
        before = stored()
        set_brush(shape=shape.upper())
        yield from ui.drag(*over(ui, (-3, -2), (5, -3), (1, 3)), steps=1)
        assert stored() == brushed(before, [(-3, -2), (1, 3)], shape=shape)


def test_rivers_follow_a_drag_or_run_downhill_from_a_click(ui):
    hill = brushed(HexMap(shapes.hexagon(7)), (0, 0), radius=6, strength=4, falloff="linear")
    yield from start(ui, hill, mode="RIVER", mirror_x=True)
    yield from ui.drag(*over(ui, (1, 0), (5, 0)), steps=5)
    drawn = stored()
    assert drawn == brushed(hill, [(1, 0), (5, 0)], mode="river", mirror_x=True)
    yield from ui.click(*over(ui, (0, 2)))
    assert stored() == brushed(drawn, (0, 2), mode="river", mirror_x=True) != drawn


def test_a_region_is_selected_copied_turned_and_stamped(ui):
    hex_map = HexMap(shapes.hexagon(7))
    hex_map.set([(-4, 0), (-3, 0), (-2, 0)], elevation=[1, 2, 3])
    yield from start(ui, hex_map, REGION_TOOL)
    yield from ui.drag(*over(ui, (-4, 0), (-2, 0)), steps=1)
    yield from ui.key("C", ctrl=True)
    yield from ui.key("R")
    yield from ui.key("M")
    yield from ui.click(*over(ui, (3, 1)))
    assert stored().get([(3, 2), (3, 1), (3, 0)], "elevation").tolist() == [1, 2, 3]
    yield from ui.key("Z", ctrl=True)
    assert stored() == hex_map


def test_the_cursor_and_the_overlays_are_drawn(ui):
    hex_map = HexMap(shapes.hexagon(7))
    hex_map.set((-3, 0), elevation=1)
    hex_map.set((-4, 0), river=1)
    yield from start(ui, hex_map, radius=1)
    overlays = bpy.context.workspace.hex_terrain_overlays
    overlays.show_unbuilt = overlays.show_values = False
    pointer, river, elsewhere = over(ui, (3, 0), (-4, 0), (0, 4))
    yield from ui.move((ui.region.x + 200, ui.region.y + 30))
    bare = yield from ui.screenshot("brush_bare")
    overlays.show_unbuilt = True
    yield from ui.move(pointer)
    marked = yield from ui.screenshot("brush_marked")
    assert differing(bare, marked, pointer, 80) > 500
    assert differing(bare, marked, river, 40) > 50
    assert differing(bare, marked, elsewhere, 40) == 0
    overlays.show_grid = True
    gridded = yield from ui.screenshot("brush_grid")
    assert differing(marked, gridded, elsewhere, 40) > 100


def test_every_mode_draws_its_header_and_panels(ui):
    yield from start(ui, HexMap(shapes.hexagon(2)))
    yield from ui.move(ui.centre)
    modes = brush().bl_rna.properties["mode"].enum_items.keys()
    for number, mode in enumerate(modes):
        set_brush(mode=mode, shape=("FREE", "LINE", "FILL")[number % 3])
        next(r for r in ui.area.regions if r.type == "TOOL_HEADER").tag_redraw()
        yield
    for name in "brush", "brush_popup", "stroke", "mask", "symmetry", "overlays":
        bpy.ops.wm.call_panel(name=f"HEX_TERRAIN_PT_{name}")
        yield from ui.settle()
        yield from ui.key("ESC")
    assert stored() == HexMap(shapes.hexagon(2))


def test_loading_a_file_in_mid_stroke_leaves_the_tool_working(ui):
    yield from start(ui, radius=0)
    flat = stored()
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder) / "map.blend")
        bpy.ops.wm.save_as_mainfile(filepath=path)
        yield from ui.drag(*over(ui, (-2, 0), (2, 0)), steps=1, release=False)
        bpy.ops.wm.open_mainfile(filepath=path)
        yield 0.1
    yield from ui.release()
    assert stored() == flat
    yield from ui.click(*over(ui, (1, 1)))
    assert stored() == brushed(flat, (1, 1))


def test_the_tool_survives_losing_its_map_and_its_add_on(ui):
    yield from start(ui, HexMap(shapes.hexagon(2)), radius=0)
    hex_terrain_addon.unregister()
    yield from ui.move((ui.centre[0] + 9, ui.centre[1]))
    hex_terrain_addon.register()
    bpy.ops.hex_terrain.use_tool()
    yield from ui.click(*over(ui, (1, 1)))
    assert stored().get((1, 1), "elevation") == 1
    bpy.data.objects.remove(active_map(bpy.context).root)
    yield from ui.click(ui.centre)
    assert not ui.window.modal_operators


def test_the_brush_goes_to_the_map_under_it_and_never_to_a_hidden_one(ui):
    yield from start(ui, HexMap(shapes.hexagon(2)), radius=0)
    first, [on_first] = active_map(bpy.context), over(ui, (0, 0))
    bpy.context.scene.cursor.location = (10, 0, 0)
    bpy.ops.hex_terrain.new_map(radius=2)
    second, [on_second] = active_map(bpy.context), over(ui, (0, 0))
    yield from ui.click(on_first)
    assert active_map(bpy.context) == first
    assert [live.read().get((0, 0), "elevation") for live in (first, second)] == [1, 0]

    for chunk in first.root.children:
        chunk.hide_set(True)
    yield from ui.click(on_first)
    yield from ui.key("ESC")  # closes the message that the map is hidden, which would take a click
    yield from ui.click(on_second)
    assert [live.read().get((0, 0), "elevation") for live in (first, second)] == [1, 1]


def test_an_edge_river_follows_the_pointer_from_corner_to_corner(ui):
    yield from start(ui, mode="EDGE_RIVER")
    flat = stored()
    ends = [ui.point(Vector((x, -0.75, 0))) for x in (-3 * 3**0.5, 3 * 3**0.5)]
    yield from ui.drag(*ends, steps=12)
    drawn = stored()
    assert drawn.get(hexes.line((-3, 0), (3, 0)), "edge_river").tolist() == [32, *[48] * 5, 16]
    assert len(drawn.changes_since(flat).cells) == 7
    yield from ui.click(ui.point(Vector((0.4, -0.7, 0))), ctrl=True)
    assert stored().get((0, 0), "edge_river") == 16
    yield from ui.key("Z", ctrl=True)
    assert stored() == drawn
    set_brush(mode="LANDFORM", landform="HILLS", radius=1)
    yield from ui.click(*over(ui, (0, 3)))
    assert stored() == brushed(drawn, (0, 3), mode="landform", landform="hills", radius=1)
