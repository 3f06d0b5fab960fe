"""Streaming, wrapping and freezing."""

from typing import Any

import bpy

from ..scene.live import LiveMap, active_map
from ..scene.stream_hindrances import hindrance
from ..scene.streaming.view import PROPERTY
from .sidebar import MapPanel, paragraph

_AMOUNTS = {"BUDGET": "triangles", "DISTANCE": "distance"}


class HEX_TERRAIN_PT_big_world(MapPanel):
    bl_label = "Big World"
    bl_parent_id = "HEX_TERRAIN_PT_map"
    bl_order = 40
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self: Any, context: bpy.types.Context) -> None:
        live: Any = active_map(context)
        hex_map, column = live.read_terrain(), self.layout.column()
        column.use_property_split, column.use_property_decorate = True, False
        column.enabled = live.is_editable
        if not hex_map.is_endless:
            column.prop(getattr(live.root, PROPERTY), "mode")
        if live.stream:
            _draw_streaming(column, live)
        if cause := hindrance(live):
            paragraph(self.layout.box(), context, cause, "ERROR")
        column.separator()
        if hex_map.is_endless:
            column.operator("hex_terrain.freeze", text="Freeze Region...", icon="FREEZE")
        else:
            wraps = bool(hex_map.settings.wrap_columns)
            column.operator("hex_terrain.toggle_wrap", icon="WORLD", depress=wraps)


def _draw_streaming(layout: Any, live: LiveMap) -> None:
    view = getattr(live.root, PROPERTY)
    layout.prop(view, "viewer")
    if view.viewer == "OBJECT":
        layout.prop(view, "object")
    layout.prop(view, "rule")
    if view.rule in _AMOUNTS:
        layout.prop(view, _AMOUNTS[view.rule])
    layout.prop(view, "overview")
    triangles = live.stream.near.triangles if live.stream else {}
    layout.label(text=f"{len(triangles):,} chunks, {sum(triangles.values()):,} triangles")


classes = (HEX_TERRAIN_PT_big_world,)
