"""From a place in a viewport to the cell under it."""

from dataclasses import dataclass
from itertools import chain
from typing import Any

from bpy_extras.view3d_utils import region_2d_to_origin_3d, region_2d_to_vector_3d

from ..editing.brush.modes import MODES
from ..editing.picking import Hit, Picker
from ..model.grid.hexes import Cells
from ..model.hexmap import HexMap
from ..scene.chunks.objects import is_chunk
from ..scene.live import LiveMap, maps_in
from ..session import Slot, keep
from .tool_settings import active_tool, editable_map
from .toolbox.jobs import BRUSH_TOOLS


@dataclass
class Hold:
    """What a running operator makes the cursor show, in place of what is under the pointer."""

    before: HexMap  # the map when the operator began
    hex_map: HexMap  # the map as it shows now
    hit: Hit | None
    radius: int | None = None
    selected: Cells | None = None  # while cells are being moved


hold: Slot[Hold | None] = keep(Slot(None))
_pickers: list[Picker] = keep([])  # the last used is first
_PICKERS_KEPT = 8


def picker_for(hex_map: HexMap) -> Picker:
    hex_map = hex_map.copy()
    hex_map.entities = ()  # or moving one would discard what the picker has worked out
    picker = next((kept for kept in _pickers if kept.hex_map == hex_map), None) or Picker(hex_map)
    _pickers[:] = [picker, *(kept for kept in _pickers if kept is not picker)][:_PICKERS_KEPT]
    return picker


def map_at(context: Any, xy: tuple[int, int]) -> LiveMap | None:
    """The map that a press here is for: the active one, unless only another is under the pointer.

    A map that is hidden in this viewport is never chosen.
    """

    def is_hit(live: LiveMap) -> bool:
        return hit_at(context, live, picker_for(live.read_terrain()), xy) is not None

    active = editable_map(context)
    active = active if active and is_seen(context, active) else None
    if active and is_hit(active):
        return active
    others = [live for live in maps_in(context.scene) if live != active and live.is_editable]
    seen = (live for live in others if live.is_readable and is_seen(context, live))
    return next(filter(is_hit, seen), active)


def is_seen(context: Any, live: LiveMap) -> bool:
    root, viewport = live.root, context.space_data
    chunks = (item for item in context.scene.objects if item.parent == root and is_chunk(item))
    first = next(chunks, root)  # a map whose cells were all erased has only its root
    return any(item.visible_get(viewport=viewport) for item in chain([first], chunks))


def ground_level(context: Any, hex_map: HexMap) -> float:
    """The height at which the pointer is taken to be when it is beside the map."""
    brush = context.workspace.hex_terrain_brush
    adds = active_tool(context) in BRUSH_TOOLS and MODES[brush.mode.lower()].adds_cells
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
