"""The path tool, the overlays of a level's data, and the list of findings."""

import bpy
import numpy as np

from hex_terrain_addon.editing.entities.queries import add_entity
from hex_terrain_addon.model.cells.layers import Layer
from hex_terrain_addon.model.grid import hexes
from hex_terrain_addon.scene.live import active_map
from hex_terrain_addon.viewport.path_preview import preview_of
from hex_terrain_addon.viewport.tool_settings import PATH_TOOL
from tests.gameplay.valley import MESA, TOWN, valley
from tests.window.scenarios_panels import open_panel, open_sidebar
from tests.window.sculpting import over, start, top_of


def show(ui, hex_map, panel):
    open_panel(panel)
    yield from start(ui, hex_map, PATH_TOOL)
    yield from open_sidebar(ui)
    yield from ui.look(at=(15, -7, 0), distance=36, tilt=35)


def color_at(pixels, point):
    x, y = point
    return np.median(pixels[y - 2 : y + 3, x - 2 : x + 3], axis=(0, 1))


def test_two_clicks_preview_a_path_over_the_walkability_overlay(ui):
    hex_map = valley()
    add_entity(hex_map, "obstacle", (9, 1), size=(4, 1, 1))
    yield from show(ui, hex_map, "HEX_TERRAIN_PT_walking")
    bpy.context.workspace.hex_terrain_overlays.show_walkability = True
    for point in over(ui, (0, 0), TOWN):
        yield from ui.click(point)
    live = active_map(bpy.context)
    assert preview_of(live).route.cells[[0, -1]].tolist() == [[0, 0], list(TOWN)]
    pixels = yield from ui.screenshot("walking_path")
    open_cell, obstacle = (color_at(pixels, point) for point in over(ui, (7, 7), (10, 1)))
    assert open_cell[2] > open_cell[0] and obstacle[0] > 2 * obstacle[2]
    next(child for child in live.root.children if child.type == "EMPTY").location.y -= 12
    pixels = yield from ui.screenshot("walking_moved")
    left, entered = (color_at(pixels, point) for point in over(ui, (10, 1), (6, 9)))
    assert left[2] > left[0] and entered[0] > 2 * entered[2]
    yield from ui.key("ESC")
    assert preview_of(live) is None

    bpy.context.workspace.hex_terrain_overlays.show_walkability = False
    bpy.ops.hex_terrain.add_navmesh()
    yield from ui.look(at=top_of((6, 4)), distance=17, tilt=35)
    yield from ui.screenshot("walking_navmesh")


def test_own_layers_show_by_value_and_a_click_on_a_finding_frames_its_cell(ui):
    hex_map = valley()
    hex_map.add_layer(Layer("gold", "integer"))
    hex_map.add_layer(Layer("border", "choice", on="edges").with_choices("Fence", "Hedge"))
    mine = hexes.within((7, 7), 2)
    hex_map.set(mine, gold=30 - 12 * hexes.distance(mine, (7, 7)))
    hex_map.set([(1, 3), (8, 7)], border=[["Fence"] * 6, ["Hedge"] * 6])
    for cell in (0, 0), TOWN, MESA, (6, 0):
        add_entity(hex_map, "spawn", cell)
    yield from show(ui, hex_map, "HEX_TERRAIN_PT_findings")
    bpy.ops.hex_terrain.check_map()
    overlays = bpy.context.workspace.hex_terrain_overlays
    overlays.layer = "gold"
    yield from ui.move(*over(ui, (8, 7)))
    pixels = yield from ui.screenshot("layer_on_cells")
    rich, poor = (color_at(pixels, point) for point in over(ui, (7, 7), (7, 5)))
    assert rich[1] > poor[1] + 80

    overlays.layer = "border"
    bpy.context.window_manager.hex_terrain_findings.active = 1
    assert (ui.space.region_3d.view_location - top_of(MESA)).length < 1e-4
    yield from ui.screenshot("layer_on_edges")
