"""Adding a map by hand shows it well. A script leaves the view alone."""

import bpy
import numpy as np

from hex_terrain_addon import shapes
from hex_terrain_addon.operators.worlds.starts import STARTS
from hex_terrain_addon.scene.live import active_map
from hex_terrain_addon.viewport import selection
from hex_terrain_addon.viewport.tool_settings import active_tool
from hex_terrain_addon.viewport.toolbox.jobs import BRUSH_TOOL
from tests.scene.inspection import add_map
from tests.window.scenarios_panels import open_sidebar
from tests.window.sculpting import over, stored


def share_of_view(ui, cells=None):
    """How much of the viewport the cells span. It fails if one is out of it, or covered."""
    points = np.array(over(ui, *(stored().cells() if cells is None else cells)))
    for region in ui.area.regions:
        if region.type in ("UI", "TOOLS"):
            assert not ((points[:, 0] > region.x) & (points[:, 0] < region.x + region.width)).any()
    return (np.ptp(points, axis=0) / (ui.region.width, ui.region.height)).max()


def colour_at(ui, pixels, position):
    x, y = ui.point(position)
    return pixels[y, x].astype(int)


def red_cube(location):
    bpy.ops.mesh.primitive_cube_add(location=location)
    material = bpy.data.materials.new("Red")
    material.diffuse_color = 1, 0, 0, 1
    bpy.context.object.data.materials.append(material)


def test_a_start_is_framed_in_true_colours_with_the_brush_in_hand(ui):
    yield from open_sidebar(ui)
    yield from ui.screenshot("starts")
    red_cube((5, 0, 1))
    bpy.ops.hex_terrain.new_map("INVOKE_DEFAULT", True, **STARTS["flat"].properties)
    yield from ui.screenshot("start_flat")
    assert share_of_view(ui) > 0.6
    assert active_tool(bpy.context) == BRUSH_TOOL
    assert bpy.context.workspace.hex_terrain_overlays.show_grid
    active_map(bpy.context).edit(lambda hex_map: hex_map.set(hex_map.cells(), terrain="Snow"))
    pixels = yield from ui.screenshot("start_snow")
    print("snow", snow := colour_at(ui, pixels, (-5.2, 0, 0)))
    assert snow.min() > 215
    red, green, _ = colour_at(ui, pixels, (5, 0, 2))
    assert red > 200 and green < 60


def test_adjusting_the_size_frames_again_and_another_seed_does_not(ui):
    bpy.ops.hex_terrain.new_map("INVOKE_DEFAULT", True, radius=2)
    yield from ui.settle()
    bpy.context.window_manager.operators[-1].properties.radius = 6
    bpy.ops.ed.undo_redo()
    yield from ui.settle()
    assert share_of_view(ui) > 0.6
    yield from ui.look(distance=5)
    bpy.context.window_manager.operators[-1].properties.seed = 3
    bpy.ops.ed.undo_redo()
    assert stored().settings.seed == 3 and ui.space.region_3d.view_distance == 5


def test_a_script_leaves_the_view_and_the_tool_alone(ui):
    yield from ui.look(distance=5)
    tool = active_tool(bpy.context)
    bpy.ops.hex_terrain.new_map(radius=3)
    assert ui.space.region_3d.view_distance == 5 and ui.space.shading.studio_light == "Default"
    assert active_tool(bpy.context) == tool


def test_frame_selected_frames_the_map_its_selected_cells_or_another_object(ui):
    live = add_map(radius=6)
    live.root.location, live.root.scale = (40, 7, 3), (2, 2, 2)
    for projection in ("ORTHO", "PERSP"):
        ui.space.region_3d.view_perspective = projection
        yield from ui.look(distance=3, turn=70)
        yield from ui.key("NUMPAD_PERIOD")
        assert share_of_view(ui) > 0.6
    selection.select(live, patch := shapes.hexagon(2) + np.array([3, 0]))
    yield from ui.key("NUMPAD_PERIOD")
    assert share_of_view(ui, patch) > 0.5
    red_cube((-50, 0, 0))
    yield from ui.key("NUMPAD_PERIOD")
    assert tuple(ui.space.region_3d.view_location) == (-50, 0, 0)


def test_in_quad_view_the_view_under_the_pointer_is_framed(ui):
    add_map(radius=6)
    yield from ui.look(distance=3)
    bpy.ops.screen.region_quadview()
    yield from ui.settle()
    side = ui.region
    assert side.data != ui.space.region_3d
    yield from ui.move(ui.centre)
    yield from ui.key("NUMPAD_PERIOD")
    assert side.data.view_distance > 10 and ui.space.region_3d.view_distance == 3
