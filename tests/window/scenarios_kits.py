"""Tagging and pinning tiles under a real pointer."""

import bpy
from mathutils import Vector

from docs.pictures.tile_kit import make_kit
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.scene.live import create_map
from hex_terrain_addon.viewport.kit_edges import PIN_TOOL, TAG_TOOL
from tests.window.scenarios_panels import open_panel, open_sidebar


def test_clicks_tag_edges_and_pin_tiles(ui):
    collection = make_kit()
    for number, item in enumerate(collection.objects):
        item.location = number % 9 * 2.2 - 8.8, number // 9 * 2.2 + 4, 0
    bpy.context.scene.collection.children.link(collection)
    live = create_map(bpy.context, HexMap(shapes.hexagon(1)))
    bpy.ops.hex_terrain.use_kit(collection=collection.name)
    bpy.ops.hex_terrain.use_tool(tool=TAG_TOOL)
    bpy.ops.ed.undo_push(message="Kit")
    yield from ui.look(at=(0, 6, 0), distance=30, tilt=25)
    yield from ui.click(ui.point(collection.objects["mud"].location + Vector((-0.7, 0, 0))))
    assert live.read().kit.tile("mud").road == (3,)
    assert bpy.context.object.name == "mud"
    open_panel("HEX_TERRAIN_PT_kit")
    open_panel("HEX_TERRAIN_PT_missing_pieces")
    yield from open_sidebar(ui)
    yield from ui.screenshot("kit_tags")
    yield from ui.key("Z", ctrl=True)
    assert live.read().kit.tile("mud").road == ()

    bpy.ops.hex_terrain.use_tool(tool=PIN_TOOL)
    bpy.context.workspace.hex_terrain_kit.tile = "road_1"
    turns = []
    for _ in range(2):
        yield from ui.click(ui.point((0, 0, 0)))
        turns.append(int(live.read().get((0, 0), "pinned_turn")))
    assert turns[1] == (turns[0] + 1) % 6
    yield from ui.click(ui.point((0, 0, 0)), ctrl=True)
    assert live.read().get((0, 0), "pinned_tile") == 0
