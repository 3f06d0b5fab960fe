"""Props by terrain and landmarks, in the sidebar and under the brush."""

import bpy

from hex_terrain_addon import HexMap, Settings, shapes
from hex_terrain_addon.model.cells.landmarks import TEMPLE
from hex_terrain_addon.scene.live import active_map
from tests.window.scenarios_panels import open_panel, open_sidebar
from tests.window.sculpting import over, start, stored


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
