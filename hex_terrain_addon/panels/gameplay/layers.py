"""The studio's own layers, and the value that the brush paints in the active one."""

from typing import Any

from ...model.cells.layers import Layer
from ...model.colors import parse_color, to_srgb
from ...operators.brush.layer_properties import active_layer, value_property
from ...scene.live import active_map
from ...viewport.tool_settings import active_tool
from ...viewport.toolbox.jobs import BRUSH_TOOLS
from ..sidebar import MapPanel, paragraph

_MOST_CHOICES_LISTED = 12  # more are shown as a menu


class HEX_TERRAIN_PT_layers(MapPanel):
    bl_label = "Layers"
    bl_parent_id = "HEX_TERRAIN_PT_game"
    bl_order = 60
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self: Any, context: Any) -> None:
        live: Any = active_map(context)
        layout, group = self.layout, live.root.hex_terrain_layers
        layout.enabled = live.is_editable
        layer = active_layer(group, live.read_terrain())
        if layer is None:
            paragraph(layout, context, "Your game's own data: owners, resources, borders, cover.")
            layout.operator("hex_terrain.add_layer", text="Add Layer...", icon="ADD")
            return
        row = layout.row(align=True)
        row.prop(group, "layer", text="", translate=False)
        row.operator("hex_terrain.add_layer", text="", icon="ADD")
        row.operator("hex_terrain.remove_layer", text="", icon="REMOVE")

        column = layout.column()
        column.use_property_split, column.use_property_decorate = True, False
        column.prop(group, "layer_name")
        column.prop(group, "layer_description", text="Notes")
        if layer.kind == "choice":
            _choices(layout, group, layer)
        else:
            column.prop(group, value_property(layer))
        _paint_buttons(context, layout, layer)


def _choices(layout: Any, group: Any, layer: Layer) -> None:
    box = layout.box().column(align=True)
    if len(layer.choices) > _MOST_CHOICES_LISTED:
        box.prop(group, "choice", text="", translate=False)
    else:
        for choice in layer.choices:
            row = box.row(align=True)
            row.template_node_socket(color=(*to_srgb(parse_color(choice.color)), 1))
            row.prop_enum(group, "choice", choice.name, text=choice.name, translate=False)
    row = layout.row(align=True)
    if layer.choices:
        swatch = row.row(align=True)
        swatch.ui_units_x = 1.6
        swatch.prop(group, "choice_color", text="")
        row.prop(group, "choice_name", text="")
    row.operator("hex_terrain.add_choice", text="" if layer.choices else "Add Choice", icon="ADD")
    row.operator("hex_terrain.remove_choice", text="", icon="REMOVE")


def _paint_buttons(context: Any, layout: Any, layer: Layer) -> None:
    in_use = active_tool(context) in BRUSH_TOOLS and context.workspace.hex_terrain_brush.mode
    modes = {"LAYER": "Outline", "EDGE": "Cross"} if layer.on_edges else {"LAYER": "Paint"}
    row = layout.row(align=True)
    row.scale_y = 1.2
    for mode, text in modes.items():
        button = row.operator(
            "hex_terrain.paint_layer", text=text, icon="BRUSH_DATA", depress=in_use == mode
        )
        button.mode = mode


classes = (HEX_TERRAIN_PT_layers,)
