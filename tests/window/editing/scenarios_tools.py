"""Choosing tools and modes as an artist does: by keys, the pie, the header and thumbnails."""

import bpy

from hex_terrain_addon import HexMap, shapes
from hex_terrain_addon.model.cells.landmarks import TOWER
from hex_terrain_addon.viewport.tool_settings import active_tool
from tests.window.sculpting import brush, from_pie, over, start, stored


def test_the_pie_and_the_digits_choose_and_each_tool_keeps_its_radius(ui):
    yield from start(ui, HexMap(shapes.hexagon(3)), radius=5)
    yield from from_pie(ui, (1, 0))
    assert active_tool(bpy.context) == "hex_terrain.paint_tool"
    yield from ui.key("THREE")
    yield from ui.key("NINE")  # Paint has no ninth mode
    yield from ui.key("LEFT_BRACKET")
    yield from ui.click(*over(ui, (0, 0)))
    assert (stored().get(stored().cells(), "plants") > 0).sum() == 7
    yield from from_pie(ui, (-1, 0))
    assert (brush().mode, brush().radius) == ("RAISE", 5)
    yield from from_pie(ui, (1, 0))
    assert (brush().mode, brush().radius) == ("DENSITY", 1)


def test_the_headers_buttons_choose_the_mode(ui):
    yield from start(ui, HexMap(shapes.hexagon(2)), mode="RIVER")
    header = next(region for region in ui.area.regions if region.type == "TOOL_HEADER")
    yield from ui.click((header.x + 46, header.y + header.height // 2))
    assert brush().mode == "BASIN"


def test_a_landmark_is_chosen_from_the_headers_thumbnails_and_placed(ui):
    yield from start(ui, HexMap(shapes.hexagon(2)), mode="LANDMARK")
    header = next(region for region in ui.area.regions if region.type == "TOOL_HEADER")
    x, y = header.x + 245, header.y + header.height // 2
    yield from ui.click((x, y))
    yield from ui.move((x + 40, y - 60))
    yield from ui.screenshot("landmark_thumbnails")
    yield from ui.click((x + 130, y - 60))
    yield from ui.click(*over(ui, (0, 0)))
    assert stored().get((0, 0), "landmark") == TOWER


def test_the_search_finds_sea_level_and_the_modes(ui):
    yield from start(ui, HexMap(shapes.hexagon(2)))
    yield from ui.search("edge river brush")
    assert (active_tool(bpy.context), brush().mode) == ("hex_terrain.water_tool", "EDGE_RIVER")
    yield from ui.search("sea level")
    yield from ui.key("RET")  # in its dialog
    assert stored().get((0, 0), "water") == 1
