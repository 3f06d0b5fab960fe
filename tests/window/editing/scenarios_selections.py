"""Selected cells under the keys, and the notice on entering Edit Mode."""

import bpy

from hex_terrain_addon.editing.entities.queries import add_entity, entity_cells
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.styles import styled
from hex_terrain_addon.scene.live import active_map
from hex_terrain_addon.viewport.selection import selected
from hex_terrain_addon.viewport.tool_settings import REGION_TOOL
from hex_terrain_addon.viewport.toolbox.jobs import BRUSH_TOOL
from tests.scene.inspection import chunks, select_only
from tests.window.sculpting import over, set_brush, start, stored


def wooded_hill(style):
    hex_map = HexMap(shapes.hexagon(6), styled(Settings(), style))
    hex_map.set(hexes.within((-3, 0), 1), elevation=1, terrain="Forest", plants=60)
    hex_map.set((-3, 0), elevation=2, terrain="Stone", landform="mountain", plants=0)
    hex_map.set((-2, 0), terrain="Sand", plants=0)
    add_entity(hex_map, "spawn", cell=(-2, 0))
    return hex_map


def test_keys_move_turn_and_delete_cells_and_never_the_root(ui):
    yield from start(ui, wooded_hill("landscape"), REGION_TOOL)
    before, live = stored(), active_map(bpy.context)
    yield from ui.key("DEL")
    yield from ui.key("ESC")  # the message that nothing is selected
    assert stored() == before
    bpy.ops.hex_terrain.select_cells(path="-3,0", radius=1)
    here, there = over(ui, (0, 2), (4, 2))
    for last_key in "ESC", "LEFTMOUSE":
        assert stored() == before
        yield from ui.move(here)
        yield from ui.key("G")
        yield from ui.move(there)
        yield from ui.key("R")
        yield from ui.screenshot("cells_moving")
        yield from ui.key(last_key)
    assert stored().get((1, 0), "elevation") == 2
    assert entity_cells(stored()).tolist() == [[2, -1]]
    yield from ui.key("R", shift=True)
    assert entity_cells(stored()).tolist() == [[2, 0]]
    yield from ui.key("DEL")
    assert (len(stored()), stored().entities) == (len(before) - 7, ())
    for _ in range(3):
        yield from ui.key("Z", ctrl=True)
    assert stored() == before
    assert hexes.distance(selected(live), (-3, 0)).max() == 1


def test_a_cut_is_stamped_and_a_selection_masks_the_brush(ui):
    yield from start(ui, wooded_hill("terraced"), REGION_TOOL)
    bpy.ops.hex_terrain.select_cells(path="-3,0", radius=1)
    yield from ui.key("X", ctrl=True)
    yield from ui.move(*over(ui, (2, 0)))
    yield from ui.screenshot("cells_stamp")
    yield from ui.key("LEFTMOUSE")
    assert entity_cells(stored()).tolist() == [[3, 0]]
    bpy.ops.hex_terrain.select_cells(path="-2,2", radius=1)
    bpy.ops.hex_terrain.use_tool(tool=BRUSH_TOOL)
    set_brush(radius=3)
    before = stored()
    yield from ui.click(*over(ui, (-2, 3)))
    yield from ui.screenshot("cells_mask")
    assert len(stored().changes_since(before).cells) == 7
    yield from ui.key("A", alt=True)
    assert not len(selected(active_map(bpy.context)))


def test_edit_mode_on_a_chunk_offers_an_editable_copy(ui):
    yield from start(ui, wooded_hill("terraced"))
    chunk = chunks(active_map(bpy.context))[0, 0]
    select_only(chunk)
    bpy.ops.ed.undo_push()
    yield from ui.key("TAB")
    yield from ui.screenshot("chunk_edit_mode")
    yield from ui.key("RET")
    assert (bpy.context.object.name, bpy.context.mode) == ("Hex Map Mesh", "EDIT_MESH")
    assert not chunk.visible_get()
    yield from ui.key("Z", ctrl=True)
    assert "Hex Map Mesh" not in bpy.data.objects
