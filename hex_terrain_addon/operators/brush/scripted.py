"""The brush for scripts. It never reads the tool's settings, nor those of its last call."""

import re
from dataclasses import replace
from typing import Any

import bpy

from ...editing.brush.settings import Brush
from ...editing.brush.stroke import Stroke, apply_brush
from ...model.errors import HexTerrainError
from ...model.fields import Checked, Spec
from ...model.notices import warn
from ...properties.from_specs import property_of, read_properties
from ...viewport import selection
from ...viewport.tool_settings import mode_property
from ..maps import MapOperator, edit_active_map, required_map
from ..reporting import reports_errors

FORGOTTEN: Any = {"SKIP_SAVE"}
CELL = bpy.props.IntVectorProperty(
    name="Cell", description="The cell's q and r", size=2, options=FORGOTTEN
)
PATH = bpy.props.StringProperty(
    name="Path",
    description='Cells as q,r pairs, as in "0,0 4,-2": those that a free stroke passes through, '
    "the ends of a line, the corners of a rectangle, or where fills start",
    options=FORGOTTEN,
)


def call_property(name: str, spec: Spec, **extra: Any) -> Any:
    """A property that is back at its default in every call.

    It has no hard limits, at which Blender would silently clamp a value that we refuse.
    """
    unlimited = replace(spec, limits=None, soft_limits=spec.soft_limits or spec.limits)
    return property_of(name, unlimited, options=FORGOTTEN, **extra)


def call_properties(checked: type[Checked]) -> dict[str, Any]:
    return {name: call_property(name, spec) for name, spec in checked.specs().items()}


def action_property(*items: tuple[str, str, str]) -> Any:
    """What tells apart the keys or buttons that call one operator."""
    return bpy.props.EnumProperty(
        name="Action", description="What this call does", items=items, options=FORGOTTEN
    )


def parse_path(text: str) -> list[tuple[int, int]]:
    """The cells of ``"0,0 4,-2"``. Brackets are ignored, so a printed list of pairs reads too."""
    words = re.sub(r"[][(),;]", " ", text).split()
    if not words or len(words) % 2 or not all(re.fullmatch(r"[-+]?\d{1,9}", w) for w in words):
        raise HexTerrainError(f'path must be q,r pairs, as in "0,0 4,-2", not {text[:60]!r}')
    return list(zip(map(int, words[::2]), map(int, words[1::2]), strict=True))


_SETTINGS = call_properties(Brush) | {
    "mode": mode_property(options=FORGOTTEN),
    "only_selected": bpy.props.BoolProperty(
        name="Only Selected", description="Change only the selected cells", options=FORGOTTEN
    ),
}


def _make_stroke(operator: Any, context: Any, points: Any) -> set:
    brush = read_properties(Brush, operator)
    if not operator.only_selected:
        return edit_active_map(context, lambda hex_map: apply_brush(hex_map, points, brush))
    mask = selection.selected(required_map(context))
    if not len(mask):
        warn("only_selected is on and no cells are selected, so nothing was changed")
    return edit_active_map(context, lambda hex_map: Stroke(hex_map, brush, mask).draw(points))


class HEX_TERRAIN_OT_brush(MapOperator):
    """Make one dab of the brush on the active map"""

    bl_idname = "hex_terrain.brush"
    bl_label = "Hex Brush Dab"
    __annotations__ = {"cell": CELL} | _SETTINGS

    @reports_errors
    def execute(self: Any, context: bpy.types.Context) -> set:
        return _make_stroke(self, context, tuple(self.cell))


class HEX_TERRAIN_OT_stroke(MapOperator):
    """Make one stroke of the brush on the active map: free, a line, a rectangle or a fill"""

    bl_idname = "hex_terrain.stroke"
    bl_label = "Hex Brush Stroke"
    __annotations__ = {"path": PATH} | _SETTINGS

    @reports_errors
    def execute(self: Any, context: bpy.types.Context) -> set:
        return _make_stroke(self, context, parse_path(self.path))


classes = (HEX_TERRAIN_OT_brush, HEX_TERRAIN_OT_stroke)
