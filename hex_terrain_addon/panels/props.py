"""The prop layers, and what stands on the one that the brush paints."""

from typing import Any

import bpy

from ..properties.props import MAX_LISTED_MODELS, active_layer
from ..scene.live import active_map
from ..scene.props.sources import PropSources
from .sidebar import MapPanel, paragraph


class HEX_TERRAIN_PT_props(MapPanel):
    bl_label = "Props"
    bl_order = 25
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self: Any, context: Any) -> None:
        live: Any = active_map(context)
        layout, rule, hex_map = self.layout, live.root.hex_terrain_props, live.read_terrain()
        layout.enabled = live.is_editable
        row = layout.row(align=True)
        row.prop(context.workspace.hex_terrain_brush, "layer_choice", text="")
        row.operator("hex_terrain.add_prop_layer", text="", icon="ADD")
        row.operator("hex_terrain.remove_prop_layer", text="", icon="REMOVE")
        row.operator("hex_terrain.rename_prop_layer", text="", icon="GREASEPENCIL")

        layout.use_property_split, layout.use_property_decorate = True, False
        layout.prop_search(rule, "collection", bpy.data, "collections", text="Models")
        if problem := PropSources(hex_map).problems.get(active_layer(hex_map)):
            paragraph(layout, context, problem, icon="ERROR")
        for names in (["count", "footprint", "scatter"], ["min_scale", "max_scale"]):
            column = layout.column(align=True)
            for name in names:
                column.prop(rule, name)
        layout.prop(rule, "facing")
        column = layout.column(align=True)
        column.prop(rule, "min_turn")
        column.prop(rule, "max_turn")


class HEX_TERRAIN_PT_prop_weights(MapPanel):
    bl_label = "Weights"
    bl_parent_id = "HEX_TERRAIN_PT_props"

    def draw(self: Any, context: Any) -> None:
        live: Any = active_map(context)
        hex_map = live.read_terrain()
        layer, sources = active_layer(hex_map), PropSources(hex_map)
        models, rule = sources.models(layer), live.root.hex_terrain_props
        column = self.layout.column(align=True)
        column.enabled = live.is_editable and layer not in sources.problems
        for index, model in enumerate(models[:MAX_LISTED_MODELS]):
            column.prop(rule, "weights", index=index, text=model.name, translate=False)
        if len(models) > MAX_LISTED_MODELS:
            column.label(text=f"And {len(models) - MAX_LISTED_MODELS} more")


classes = (HEX_TERRAIN_PT_props, HEX_TERRAIN_PT_prop_weights)
