"""What the brush's scenarios share."""

import bpy
from mathutils import Vector

from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.surface import top_heights
from hex_terrain_addon.scene.live import active_map, create_map
from hex_terrain_addon.viewport.toolbox.jobs import BRUSH_TOOL


def start(ui, hex_map=None, tool=BRUSH_TOOL, **settings):
    """Put a map in view and take up a tool."""
    create_map(bpy.context, hex_map or HexMap(shapes.hexagon(7)))
    bpy.ops.hex_terrain.use_tool(tool=tool)
    set_brush(**settings)
    bpy.ops.ed.undo_push(message="Map")
    yield from ui.look(distance=34, tilt=40)


def brush():
    return bpy.context.workspace.hex_terrain_brush


def set_brush(**settings):
    """The mode goes first, since its tool has a radius and a shape of its own."""
    for name, value in sorted(settings.items(), key=lambda item: item[0] != "mode"):
        setattr(brush(), name, value)


def stored():
    return active_map(bpy.context).read()


def top_of(cell):
    """The middle of a cell's top, in the world."""
    hex_map = stored()
    place = Vector((*hex_map.layout.to_world(cell), float(top_heights(hex_map, cell))))
    return active_map(bpy.context).root.matrix_world @ place


def over(ui, *cells):
    return [ui.point(top_of(cell)) for cell in cells]


def from_pie(ui, way):
    """Hold E, flick the pointer in the direction ``way``, and let go."""
    x, y = ui.centre
    yield from ui.move((x, y))
    yield from ui.press("E")
    yield 0.3  # a shorter press leaves the pie open
    for reach in 60, 120:
        yield from ui.move((x + reach * way[0], y + reach * way[1]))
    yield from ui.release("E")
