"""The Look and Props panels, and a textured map in each kind of view."""

import bpy

from docs.pictures.looks import with_textures
from hex_terrain_addon.scene.live import create_map
from tests.scene.inspection import chunks, select_only
from tests.window.scenarios_panels import open_panel, open_sidebar


def test_textures_show_in_material_preview_and_the_panel_draws(ui):
    bpy.context.scene.eevee.taa_samples = 1
    live = create_map(bpy.context, with_textures())
    open_panel("HEX_TERRAIN_PT_look")
    yield from open_sidebar(ui)
    yield from ui.look(at=(2, 0, 0), distance=20)
    solid = yield from ui.screenshot("look_solid")
    with bpy.context.temp_override(window=ui.window, area=ui.area):
        bpy.ops.hex_terrain.show_shading()
    x, y = ui.point((*live.read().layout.to_world((-3, 2)), 0.3))

    def grain(pixels):
        return pixels[y - 6 : y + 6, x - 6 : x + 6, 1].std()

    for _ in range(60):  # while its shaders compile
        yield 1.0
        if grain((yield from ui.screenshot("look_material"))) > grain(solid) + 3:
            break
    else:
        raise AssertionError("the grass never showed its texture")


def test_a_material_or_modifier_set_by_hand_offers_to_spread(ui):
    live = create_map(bpy.context, with_textures())
    live.root.hex_terrain.look.road = "Not There"
    open_panel("HEX_TERRAIN_PT_look")
    open_panel("HEX_TERRAIN_PT_props")
    yield from open_sidebar(ui)
    chunk = chunks(live)[0, 0]
    select_only(chunk)
    chunk.data.materials[2] = bpy.data.materials.new("Lava")
    yield from ui.settle()
    tabs = next(area for area in ui.window.screen.areas if area.type == "PROPERTIES").spaces.active
    tabs.context = "MATERIAL"
    yield from ui.screenshot("look_by_hand")
    assert bpy.types.HEX_TERRAIN_PT_material_reminder.poll(bpy.context)
    with bpy.context.temp_override(window=ui.window, area=ui.area):
        bpy.ops.hex_terrain.edit_modifiers()
    assert not bpy.types.HEX_TERRAIN_PT_modifier_reminder.poll(bpy.context)
    bpy.context.object.modifiers.new("Lift", "DISPLACE")
    yield from ui.screenshot("look_modifiers")
    assert tabs.context == "MODIFIER"
    assert bpy.types.HEX_TERRAIN_PT_modifier_reminder.poll(bpy.context)
