"""The sidebar draws in every state, and its dialogs work."""

import tempfile
from pathlib import Path

import bpy

from hex_terrain_addon import HexMap, Settings, files, shapes
from hex_terrain_addon.model.cells.landmarks import TEMPLE
from hex_terrain_addon.scene.live import active_map
from tests.scene.inspection import add_map, assert_holds, edit, hilly_map
from tests.window.sculpting import over, start, stored


def open_sidebar(ui):
    ui.space.show_region_ui = True
    yield from ui.settle()
    sidebar = next(region for region in ui.area.regions if region.type == "UI")
    yield 0.3  # the sidebar slides in
    sidebar.active_panel_category = "Hex Terrain"
    sidebar.tag_redraw()
    yield from ui.settle()
    assert sidebar.active_panel_category == "Hex Terrain"


def open_panel(name):
    """Register one closed panel anew, open and at the top."""
    panel = getattr(bpy.types, name)
    bpy.utils.unregister_class(panel)
    panel.bl_options, panel.bl_order, panel.bl_parent_id = set(), 1, ""
    bpy.utils.register_class(panel)


def test_the_sidebar_draws_with_no_map_a_map_and_a_deleted_map(ui):
    yield from open_sidebar(ui)
    yield from ui.screenshot("sidebar_welcome")
    live = add_map(radius=6)
    yield from ui.look(distance=30)
    yield from ui.screenshot("sidebar_map")
    bpy.data.objects.remove(live.root.children[0])
    ui.space.shading.color_type = "MATERIAL"
    bpy.data.objects.remove(add_map("Old Island", radius=1).root)
    open_panel("HEX_TERRAIN_PT_settings")
    yield from ui.screenshot("sidebar_hints")
    live.store.index["hex_terrain_version"] = 99
    yield from ui.screenshot("sidebar_newer")


def test_removing_a_terrain_in_use_asks_first_and_is_one_undo_step(ui):
    live = add_map()
    live.active_terrain = "Sand"
    bpy.ops.ed.undo_push()
    yield from open_sidebar(ui)
    bpy.ops.hex_terrain.remove_terrain("INVOKE_DEFAULT", True)
    yield from ui.screenshot("remove_terrain")
    assert live.read() == hilly_map()
    yield from ui.key("RET")
    assert "Sand" not in live.read().palette
    yield from ui.key("Z", ctrl=True)
    assert_holds(live, hilly_map())


def test_adjusting_a_new_map_replaces_it(ui):
    bpy.ops.hex_terrain.new_map("INVOKE_DEFAULT", True, radius=2)
    yield from ui.settle()
    bpy.context.window_manager.operators[-1].properties.radius = 3
    bpy.ops.ed.undo_redo()
    yield from ui.settle()
    assert len(active_map(bpy.context).read()) == 37
    assert len([text for text in bpy.data.texts if "header" in text]) == 1


def test_a_master_copy_changed_on_disk_is_shown_and_reload_asks(ui):
    live = add_map()
    open_panel("HEX_TERRAIN_PT_master_copy")
    yield from open_sidebar(ui)
    with tempfile.TemporaryDirectory() as folder:
        master = Path(folder, "island.json")
        bpy.ops.hex_terrain.link_master(filepath=str(master))
        files.save(hilly_map(2), master)
        ours = edit(live, elevation=5)
        bpy.ops.wm.save_as_mainfile(filepath=str(master.with_suffix(".blend")))
        yield from ui.screenshot("master_conflict")
        yield from ui.key("ESC")
        bpy.ops.hex_terrain.reload_master("INVOKE_DEFAULT", True)
        yield from ui.screenshot("master_reload")
        assert live.read() == ours
        yield from ui.key("RET")
        assert_holds(live, hilly_map(2))


def test_a_terrains_props_show_in_the_sidebar_and_a_click_places_a_landmark(ui):
    hex_map = HexMap(shapes.hexagon(3), Settings(prop_set="biomes"))
    hex_map.set(hex_map.cells(), plants=40)
    yield from start(ui, hex_map, mode="LANDMARK", landmark="TEMPLE")
    yield from ui.click(*over(ui, (0, 0)))
    assert stored().get((0, 0), "landmark") == TEMPLE
    yield from ui.key("Z", ctrl=True)
    assert stored() == hex_map
    yield from ui.click(*over(ui, (1, 0)))
    active_map(bpy.context).root.hex_terrain_props.on_terrain.collection = "Gone"
    for name in ("props", "terrain_props", "landmarks"):
        open_panel(f"HEX_TERRAIN_PT_{name}")
    yield from open_sidebar(ui)
    yield from ui.screenshot("sidebar_terrain_props")
