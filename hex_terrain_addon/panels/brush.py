"""The Brush panel of the sidebar. Its sections are also the popovers of the tool's header."""

from typing import Any

import bpy

from ..viewport.overlays import OverlaySettings
from ..viewport.tool_settings import REGION_TOOL, active_tool
from ..viewport.toolbox.jobs import BRUSH_TOOLS
from .sidebar import MapPanel
from .tools.menus import draw_shelf, draw_tool_buttons
from .tools.settings import MENUS, draw_brush_settings, draw_region_settings


def _columns(panel: Any) -> Any:
    panel.layout.use_property_split = True
    panel.layout.use_property_decorate = False
    return panel.layout


class HEX_TERRAIN_PT_brush(MapPanel):
    bl_label = "Brush"
    bl_order = 10

    def draw(self, context: Any) -> None:
        layout, tool = _columns(self), active_tool(context)
        draw_shelf(context, layout)
        draw_tool_buttons(context, layout)
        if tool == REGION_TOOL:
            draw_region_settings(context, layout.column())
        elif tool in BRUSH_TOOLS:
            draw_brush_settings(context, layout.column(), has_shelf=True)
        else:
            layout.label(text="Take a tool, then drag on the map")
        row = layout.row(align=True)
        row.operator("hex_terrain.sea_level", text="Sea Level...")
        row.operator("hex_terrain.resize_map", text="Grow or Crop...")
        row = layout.row(align=True)
        row.menu("HEX_TERRAIN_MT_artwork", text="From Object")
        row.operator("hex_terrain.add_reference", text="Trace Image...")


class _Section(MapPanel):
    bl_parent_id = "HEX_TERRAIN_PT_brush"
    bl_options = {"DEFAULT_CLOSED"}
    bl_ui_units_x = 12


class HEX_TERRAIN_PT_stroke(_Section):
    bl_label = "Stroke"
    bl_description = "Scatter the stroke, or set more layers with it"

    def draw(self, context: Any) -> None:
        layout, brush = _columns(self), context.workspace.hex_terrain_brush
        layout.prop(brush, "scatter")
        for name in ("elevation", "terrain", "color"):
            row = layout.row(heading=f"Also {name.title()}")
            row.prop(brush, f"also_{name}", text="")
            value = row.row()
            value.active = getattr(brush, f"also_{name}")
            value.prop(brush, MENUS.get(name, name), text="")


class HEX_TERRAIN_PT_mask(_Section):
    bl_label = "Mask"
    bl_description = "Limit the brush to a terrain or a range of heights"

    def draw(self, context: Any) -> None:
        layout, brush = _columns(self), context.workspace.hex_terrain_brush
        layout.prop(brush, "mask_choice")
        _switched(layout, brush, "mask_elevation", "Height Range", "mask_min", "mask_max")


class HEX_TERRAIN_PT_symmetry(_Section):
    bl_label = "Symmetry"
    bl_description = "Repeat each edit about the middle of the map"

    def draw(self, context: Any) -> None:
        layout, brush = _columns(self), context.workspace.hex_terrain_brush
        row = layout.row(align=True, heading="Mirror")
        row.prop(brush, "mirror_x", text="X", toggle=True)
        row.prop(brush, "mirror_y", text="Y", toggle=True)
        layout.prop(brush, "folds")
        _switched(layout, brush, "use_center", "Custom Center", "center_q", "center_r")


class HEX_TERRAIN_PT_overlays(_Section):
    bl_label = "Overlays"

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        column = layout.column()
        column.active = context.space_data.overlay.show_overlays
        for name in OverlaySettings.__annotations__:
            column.prop(context.workspace.hex_terrain_overlays, name)


def _switched(layout: Any, owner: Any, switch: str, text: str, *names: str) -> None:
    layout.prop(owner, switch, text=text)
    column = layout.column(align=True)
    column.active = getattr(owner, switch)
    for name in names:
        column.prop(owner, name)


classes: tuple[type[bpy.types.Panel], ...] = (
    HEX_TERRAIN_PT_brush,
    HEX_TERRAIN_PT_stroke,
    HEX_TERRAIN_PT_mask,
    HEX_TERRAIN_PT_symmetry,
    HEX_TERRAIN_PT_overlays,
)
