"""The outline that follows the pointer, and the values of the cell under it.

Blender draws a tool's cursor over the finished viewport, so moving it redraws no terrain.
"""

from collections.abc import Callable
from typing import Any

import bpy
import gpu
import numpy as np
from mathutils import Matrix

from ..editing.brush.footprints import band
from ..editing.brush.modes import MODES
from ..editing.brush.settings import Brush, Footprint
from ..editing.brush.stroke import in_effect
from ..editing.readout import describe_cell
from ..editing.regions import Placement
from ..editing.symmetry import Motion
from ..gameplay.walkability import why_blocked
from ..model.cells.layers import NO_COLOR, NO_WATER
from ..model.colors import parse_color, to_srgb
from ..model.grid.hexes import Cells
from ..model.hexmap import HexMap
from ..scene.live import LiveMap
from ..session import keep
from . import figures, pointer, selection, tool_settings
from .drawing import Drawing, draw_label, through
from .figures import Figure
from .toolbox.jobs import BRUSH_TOOLS

_BRUSH_COLOR = (1.0, 1.0, 1.0, 0.3)
_REGION_COLOR = (1.0, 0.65, 0.15, 0.35)
_COPY_STRENGTH = 0.5  # of the copies that symmetry makes
_STAMP_OPACITY = 0.85
_LABEL_MARGIN = 36

_drawings: dict[str, tuple[Any, Any]] = keep({})


def draw_cursor(_context: Any, _tool: Any, xy: tuple[int, int]) -> None:
    context: Any = bpy.context
    # Blender goes on calling a cursor in other workspaces, and after the add-on is disabled.
    if not hasattr(context.workspace, "hex_terrain_brush") or context.region_data is None:
        return
    tool, hold = tool_settings.active_tool(context), pointer.hold.value
    live = tool in _SHAPES and (
        tool_settings.editable_map(context) if hold else pointer.map_at(context, xy)
    )
    if not live:
        return
    hex_map = hold.hex_map if hold else live.read()
    level = pointer.ground_level(context, hex_map)
    hit = (
        hold.hit if hold else pointer.hit_at(context, live, pointer.picker_for(hex_map), xy, level)
    )
    if hit is None:
        return

    make, *settings = _SHAPES[tool](context, live)
    state = (hex_map.copy(), hit.cell, level)
    drawing = _remembered(
        "outline", (*state, make, *settings), lambda: Drawing(make(*state, *settings))
    )
    view = context.region_data
    projection = gpu.matrix.get_projection_matrix() @ _to_pixels(context.region)
    with through(projection @ view.window_matrix, view.view_matrix @ live.root.matrix_world):
        drawing.draw()

    if (
        context.workspace.hex_terrain_overlays.show_values
        and context.space_data.overlay.show_overlays
    ):
        lines = _remembered("label", state, lambda: _values_of(hex_map, hit.cell))
        draw_label(lines, *_label_corner(context))


def _values_of(hex_map: HexMap, cell: tuple[int, int]) -> list[str]:
    cause = why_blocked(hex_map, cell) if hex_map.contains(cell) else ""
    return describe_cell(hex_map, cell) + [f"Not walkable: {cause}"] * bool(cause)


def _label_corner(context: Any) -> tuple[float, float]:
    """The viewport's bottom left, beside the toolbar: by the pointer it would hide the work."""
    margin = _LABEL_MARGIN * context.preferences.system.ui_scale
    toolbar = next(region for region in context.area.regions if region.type == "TOOLS")
    left = max(context.region.x, context.area.x + toolbar.width)
    return left + margin, context.region.y + margin


def _brush_shape(context: Any, live: LiveMap) -> tuple:
    brush = in_effect(tool_settings.current_brush(context, live))
    if brush.shape in ("rectangle", "fill"):
        brush = brush.replace(radius=0)
    elif pointer.hold.value and pointer.hold.value.radius is not None:
        brush = brush.replace(radius=min(pointer.hold.value.radius, brush.radius))
    return _brush_figures, brush


def _region_shape(context: Any, _live: LiveMap) -> tuple:
    if context.workspace.hex_terrain_region.action == "STAMP" and selection.copied.value:
        return _stamp_figures, tool_settings.current_placement(context), selection.copied.value
    return _select_figures, tool_settings.current_footprint(context)


_SHAPES = {
    **dict.fromkeys(BRUSH_TOOLS, _brush_shape),
    tool_settings.REGION_TOOL: _region_shape,
    tool_settings.PATH_TOOL: lambda *_: (_select_figures, Footprint(radius=0)),
}


def _brush_figures(hex_map: HexMap, cell: Cells, level: float, brush: Brush) -> list[Figure]:
    cells, weights = band(np.array([cell]), brush.radius, brush.falloff)
    beyond = level if MODES[brush.mode].adds_cells else None
    return _repeated(hex_map, cells, weights, _motions(hex_map, brush), _BRUSH_COLOR, beyond)


def _select_figures(hex_map: HexMap, cell: Cells, _level: float, shape: Footprint) -> list[Figure]:
    cells, weights = band(np.array([cell]), shape.radius if shape.shape in ("free", "line") else 0)
    return _repeated(hex_map, cells, weights, [Motion()], _REGION_COLOR, None)


def _stamp_figures(
    hex_map: HexMap, cell: Cells, level: float, placement: Placement, region: HexMap
) -> list[Figure]:
    own, found = region.cells(), []
    placed, colors = placement.motion(hex_map, cell).cells(own), _colors_of(region)
    for motion in _motions(hex_map, placement):
        image = hex_map.layout.wrapped(motion.cells(placed))
        shown = hex_map.contains(image) | placement.extend
        if 0 < shown.sum() <= figures.MOST_PATCHES and not pointer.hold.value:
            found.append(figures.tints(hex_map, image[shown], colors[shown], level))
        found += figures.border(hex_map, image[shown], _BRUSH_COLOR, level)
    return found


def _colors_of(region: HexMap) -> np.ndarray:
    """(N, 4): its ground and water. Higher ground is lighter, so that its relief shows."""
    found = region.read(region.cells(), ("elevation", "terrain", "color", "water"))
    heights, painted = found["elevation"], found["color"]
    packed = np.where(painted == NO_COLOR, region.palette.colors_by_id[found["terrain"]], painted)
    is_wet = (found["water"] != NO_WATER) & (found["water"] > heights)
    packed = np.where(is_wet, parse_color(region.settings.shallow_color), packed)
    light = 0.75 + 0.35 * (heights - heights.min()) / max(np.ptp(heights), 1)
    rgb = (to_srgb(packed) * light[:, None]).clip(max=1)
    return np.column_stack([rgb, np.full(len(rgb), _STAMP_OPACITY)])


def _motions(hex_map: HexMap, settings: Brush | Placement) -> list[Motion]:
    # Finding the map's middle reads all of it, so not at each move; nor in mid-stroke.
    key = (pointer.hold.value.before if pointer.hold.value else hex_map, settings.symmetry)
    return _remembered("motions", key, lambda: settings.motions(key[0]))


def _repeated(
    hex_map: HexMap,
    cells: Cells,
    weights: np.ndarray,
    motions: list[Motion],
    color: figures.Color,
    beyond: float | None,
) -> list[Figure]:
    """An area and its symmetric copies. Off-map cells show only at a height ``beyond``."""
    found = []
    for number, motion in enumerate(motions):
        image = hex_map.layout.wrapped(motion.cells(cells))
        shown = hex_map.contains(image) | (beyond is not None)
        strengths = weights[shown] * (_COPY_STRENGTH if number else 1)
        found += figures.area(hex_map, image[shown], color, strengths, beyond or 0.0)
    return found


def _remembered(name: str, key: Any, make: Callable[[], Any]) -> Any:
    if name not in _drawings or _drawings[name][0] != key:
        _drawings[name] = key, make()
    return _drawings[name][1]


def _to_pixels(region: Any) -> Matrix:
    """From a region's clip space to the window's pixels."""
    width, height = region.width / 2, region.height / 2
    centre = Matrix.Translation((region.x + width, region.y + height, 0))
    return centre @ Matrix.Diagonal((width, height, 1, 1))
