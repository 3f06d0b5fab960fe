"""The generator's redo panel."""

import bpy

from hex_terrain_addon.generate.world import WorldSettings, generate
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.scene.live import active_map, maps_in
from hex_terrain_addon.viewport import selection


def redo(ui, **changes):
    for name, value in changes.items():
        setattr(bpy.context.window_manager.operators[-1].properties, name, value)
    bpy.ops.ed.undo_redo()
    yield from ui.settle()


def test_choosing_a_preset_in_the_redo_panel_makes_that_world(ui):
    bpy.ops.ed.undo_push()
    bpy.ops.hex_terrain.generate("INVOKE_DEFAULT", True)
    yield from ui.look(distance=75)
    yield from redo(ui, erosion=0.9)
    yield from redo(ui, preset="HIGHLANDS")
    (live,) = maps_in(bpy.context.scene)
    world = WorldSettings(preset="highlands", erosion=0.9)
    assert live.read() == generate(shapes.hexagon(18), world)
    yield from ui.key("F9")
    yield from ui.screenshot("generate")
    yield from ui.key("ESC")


def test_redoing_a_regeneration_stays_inside_the_selection(ui):
    bpy.ops.hex_terrain.generate("EXEC_DEFAULT", True, radius=10)
    before = active_map(bpy.context).read()
    selection.select(active_map(bpy.context), hexes.within((0, 0), 4))
    bpy.ops.hex_terrain.regenerate("INVOKE_DEFAULT", True)
    yield from ui.look(distance=50)
    yield from redo(ui, temperature=0.0)
    change = active_map(bpy.context).read().changes_since(before)
    assert hexes.distance(change.cells, (0, 0)).max() == 4
    yield from ui.key("F9")
    yield from ui.screenshot("regenerate")
    yield from ui.key("ESC")
