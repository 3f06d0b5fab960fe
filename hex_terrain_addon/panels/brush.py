"""The brush's settings, in the sidebar and in the tool's header."""

from typing import Any

import bpy

from ..editing.brush.modes import EXTRAS, MODES
from ..operators.brush.layer_properties import active_layer, value_property
from ..viewport import selection
from ..viewport.overlays import OverlaySettings
from ..viewport.tool_settings import ANY_TERRAIN, BRUSH_TOOL, REGION_TOOL, active_tool, editable_map
from .sidebar import MapPanel

# Settings that name something in the map are shown as menus.
_MENUS = {"terrain": "terrain_choice", "layer": "layer_choice"}
# These have no label in the header.
_SELF_EXPLAINING = ("terrain", "layer", "falloff", "color", "force", "landform", "landmark")


def draw_brush_settings(context: Any, layout: Any, _tool: Any = None) -> None:
    if (live := editable_map(context)) is None:
        layout.operator("hex_terrain.new_map", text="New Hex Map", icon="ADD")
        return
    brush = context.workspace.hex_terrain_brush
    mode, in_header = MODES[brush.mode.lower()], _in_header(context)
    shape = mode.shape or brush.shape.lower()
    _field(context, layout, brush, "mode", labelled=False, width=6.5)
    if not mode.shape:
        _shapes(context, layout, brush)
    if shape == "fill":
        _field(context, layout, brush, "match", labelled=False)
    elif shape != "rectangle" and mode.covers == "area":
        row = _field(context, layout, brush, "radius", width=6.5, slider=True)
        row.prop(brush, "use_pressure", text="", icon="STYLUS_PRESSURE")
    for name in mode.options:
        if name == "value":
            _layer_and_value(context, layout)
        elif name != "falloff" or shape in ("free", "line"):
            labelled = name not in _SELF_EXPLAINING
            _field(context, layout, brush, _MENUS.get(name, name), labelled=labelled)
    if len(selection.selected(live)):
        layout.operator("hex_terrain.select_cells", text="Selection Mask", icon="X").action = "NONE"
    if in_header:
        # A tick warns of a setting that is in force behind a closed popover.
        extras = brush.scatter < 100 or any(getattr(brush, switch) for switch in EXTRAS)
        masked = brush.mask_elevation or brush.mask_choice != ANY_TERRAIN
        for panel, is_set in ("stroke", extras), ("mask", masked):
            layout.popover(f"HEX_TERRAIN_PT_{panel}", icon="CHECKMARK" if is_set else "NONE")
        _mirror_buttons(layout, brush)


def draw_region_settings(context: Any, layout: Any, _tool: Any = None) -> None:
    region = context.workspace.hex_terrain_region
    layout.row().prop(region, "action", expand=True)
    if region.action == "SELECT":
        _shapes(context, layout, region)
        if region.shape != "RECTANGLE":
            name = "match" if region.shape == "FILL" else "radius"
            _field(context, layout, region, name, labelled=name == "radius")
        layout.operator("hex_terrain.copy_cells", text="Copy", icon="COPYDOWN")
        layout.menu("HEX_TERRAIN_MT_cells", text="Cells")
    elif selection.copied.value is None:
        layout.label(text="Select cells and copy them first", icon="INFO")
    else:
        for name in ("turns", "lift", "flip", "extend"):
            _field(context, layout, region, name)
        if _in_header(context):
            _mirror_buttons(layout, context.workspace.hex_terrain_brush)


def _layer_and_value(context: Any, layout: Any) -> None:
    live: Any = editable_map(context)
    group = live.root.hex_terrain_layers
    if layer := active_layer(group, live.read_terrain()):
        _field(context, layout, group, "layer", labelled=False)
        _field(context, layout, group, value_property(layer), labelled=layer.kind != "choice")
    else:
        layout.operator("hex_terrain.add_layer", text="Add Layer...", icon="ADD")


def _in_header(context: Any) -> bool:
    return context.region.type == "TOOL_HEADER"


def _field(
    context: Any,
    layout: Any,
    owner: Any,
    name: str,
    labelled: bool = True,
    width: float = 5.5,
    **look: Any,
) -> Any:
    row = layout.row(align=True)
    if _in_header(context):
        if not isinstance(getattr(owner, name), bool):
            row.ui_units_x = width
        if not labelled:
            look["text"] = ""
    row.prop(owner, name, **look)
    return row


def _shapes(context: Any, layout: Any, owner: Any) -> None:
    in_header = _in_header(context)
    layout.row(align=True).prop(owner, "shape", expand=in_header, icon_only=in_header)


def _mirror_buttons(layout: Any, brush: Any) -> None:
    row = layout.row(align=True)
    row.label(icon="MOD_MIRROR")
    toggles = row.row(align=True)
    toggles.scale_x = 0.6
    toggles.prop(brush, "mirror_x", text="X", toggle=True)
    toggles.prop(brush, "mirror_y", text="Y", toggle=True)
    row.popover(
        "HEX_TERRAIN_PT_symmetry", text="" if brush.folds == "NONE" else brush.folds.title()
    )


def _columns(panel: Any) -> Any:
    panel.layout.use_property_split = True
    panel.layout.use_property_decorate = False
    return panel.layout


class HEX_TERRAIN_PT_brush(MapPanel):
    bl_label = "Brush"
    bl_order = 10

    def draw(self, context: Any) -> None:
        layout, tool = _columns(self), active_tool(context)
        row = layout.row(align=True)
        row.scale_y = 1.4
        for text, icon, name in (
            ("Sculpt", "BRUSH_DATA", BRUSH_TOOL),
            ("Region", "SELECT_SET", REGION_TOOL),
        ):
            row.operator(
                "hex_terrain.use_tool", text=text, icon=icon, depress=tool == name
            ).tool = name
        if tool == REGION_TOOL:
            draw_region_settings(context, layout.column())
        elif tool == BRUSH_TOOL:
            draw_brush_settings(context, layout.column())
        else:
            layout.label(text="Press Sculpt, then drag on the map")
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
            value.prop(brush, _MENUS.get(name, name), text="")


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
