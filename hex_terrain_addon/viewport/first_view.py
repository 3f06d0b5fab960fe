"""What the artist gets on adding a map: all of it in view, well lit, and a brush in hand."""

from math import radians
from typing import Any

import bpy
from mathutils import Euler

from ..scene.artwork.solid_colors import color_objects_like_their_materials
from ..scene.chunks.part_materials import light_solid_view
from ..scene.live import LiveMap
from ..session import Slot, keep
from .framing import frame

_FROM_THE_SOUTH = Euler((radians(48), 0, 0))
_MOST_CELLS_WITH_GRID = 10_000  # more would be a grey blur, and slow to draw
_last_size: Slot[tuple] = keep(Slot(()))


def present(operator: Any, context: Any, live: LiveMap) -> None:
    """Call it when an operator has added a map. It does nothing if a script ran the operator."""
    if not operator.options.is_invoke or not (area := _viewport(context)):
        return
    space, hex_map = area.spaces.active, live.read_terrain()
    if space.shading.color_type == "VERTEX":
        color_objects_like_their_materials(context.scene)
    size = hex_map.settings.orientation, hex_map.is_endless or len(hex_map)
    is_resized, _last_size.value = size != _last_size.value, size
    if operator.options.is_repeat:  # trying other seeds leaves the view where the artist put it
        if is_resized:
            frame(area, live)
        return
    light_solid_view(space)
    if not hex_map.is_endless and len(hex_map) <= _MOST_CELLS_WITH_GRID:
        context.workspace.hex_terrain_overlays.show_grid = True
    window = next(region for region in area.regions if region.type == "WINDOW")
    with context.temp_override(area=area, region=window):
        operators: Any = bpy.ops
        if operators.hex_terrain.use_tool.poll():
            operators.hex_terrain.use_tool()
    if not space.region_3d.lock_rotation:
        space.region_3d.view_rotation = _FROM_THE_SOUTH.to_quaternion()
        space.region_3d.view_perspective = "PERSP"
    frame(area, live)


def _viewport(context: Any) -> Any:
    """The one that the artist is in, else the window's largest, as for the File menu."""
    if bpy.app.background or context.screen is None:
        return None
    areas = [area for area in context.screen.areas if area.type == "VIEW_3D"]
    return max(areas, key=lambda a: (a == context.area, a.width * a.height), default=None)
