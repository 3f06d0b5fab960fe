"""From a place in a viewport to the cell under it."""

from dataclasses import dataclass
from typing import Any

from bpy_extras.view3d_utils import region_2d_to_origin_3d, region_2d_to_vector_3d

from ..editing.modes import MODES
from ..editing.picking import Hit, Picker
from ..model.hexmap import HexMap
from ..scene.live import LiveMap
from .tool_settings import BRUSH_TOOL, active_tool


@dataclass
class Hold:
    """What a running operator makes the cursor show, in place of what is under the pointer."""

    before: HexMap  # the map when the operator began
    hex_map: HexMap  # the map as it shows now
    hit: Hit | None
    radius: int | None = None


hold: Hold | None = None
_picker: Picker | None = None


def picker_for(hex_map: HexMap) -> Picker:
    global _picker
    if _picker is None or _picker.hex_map != hex_map:
        _picker = Picker(hex_map)
    return _picker


def ground_level(context: Any, hex_map: HexMap) -> float:
    """The height at which the pointer is taken to be when it is beside the map."""
    brush = context.workspace.hex_terrain_brush
    adds = active_tool(context) == BRUSH_TOOL and MODES[brush.mode.lower()].adds_cells
    return brush.elevation * hex_map.settings.step_height if adds else 0.0


def hit_at(
    context: Any, live: LiveMap, picker: Picker, xy: tuple[int, int], beside: float | None = None
) -> Hit | None:
    """The cell at a place in the window. Off the map, that on the plane at height ``beside``."""
    region, view = context.region, context.region_data
    place = (xy[0] - region.x, xy[1] - region.y)
    to_map: Any = live.root.matrix_world.inverted_safe()
    start = region_2d_to_origin_3d(region, view, place)
    origin: Any = tuple(to_map @ start)
    direction: Any = tuple(to_map.to_3x3() @ region_2d_to_vector_3d(region, view, place))
    hit = picker.pick(origin, direction)
    return hit if hit or beside is None else picker.pick_plane(origin, direction, beside)
