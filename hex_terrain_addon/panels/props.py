"""The prop layers, what stands on the one that the brush paints, and what a terrain changes."""

from typing import Any

import bpy

from ..model.props.sets import prop_sets
from ..properties.props import MAX_LISTED_MODELS, active_layer, subject_of
from ..scene.live import active_map
from ..scene.props.sources import PropSources
from ..translation import messages
from .sidebar import MapPanel, paragraph


def _draw_collection(layout: Any, context: Any, rule: Any, label: str) -> None:
    live: Any = active_map(context)
    hex_map = live.read_terrain()
    subject = subject_of(rule, hex_map)
    row = layout.row(align=True)
    row.prop_search(rule, "collection", bpy.data, "collections", text=label)
    if subject in (each.subject for each in prop_sets(hex_map).terrain_rules):
        row.operator("hex_terrain.reset_terrain_props", text="", icon="LOOP_BACK").layer = subject[
            0
        ]
    if problem := PropSources(hex_map).problems.get(subject):
        paragraph(layout, context, problem, icon="ERROR")


def _draw_placing(layout: Any, rule: Any) -> None:
    for names in (["count", "footprint", "scatter"], ["min_scale", "max_scale"]):
        column = layout.column(align=True)
        for name in names:
            column.prop(rule, name)
    layout.prop(rule, "facing")
    column = layout.column(align=True)
    column.prop(rule, "min_turn")
    column.prop(rule, "max_turn")


def _draw_weights(layout: Any, live: Any, rule: Any) -> None:
    from ..viewport.toolbox.thumbnails import of_models  # the models load when they are first shown

    hex_map = live.read_terrain()
    subject, sources = subject_of(rule, hex_map), PropSources(hex_map)
    models, column = sources.models(*subject), layout.column()
    is_standing_in = prop_sets(hex_map).rule(*subject).subject in sources.problems
    column.enabled = live.is_editable and not is_standing_in
    column.use_property_split = False
    grid = column.grid_flow(row_major=True, columns=2, even_columns=True)
    icons = of_models(sources, subject, MAX_LISTED_MODELS)
    for index, (model, icon) in enumerate(zip(models, icons, strict=False)):
        card = grid.column(align=True)
        card.active = model.weight > 0
        card.box().template_icon(icon, scale=2.6)
        card.prop(rule, "weights", index=index, text=model.name, translate=False)
    if len(models) > MAX_LISTED_MODELS:
        column.label(text=f"And {len(models) - MAX_LISTED_MODELS} more")


class HEX_TERRAIN_PT_props(MapPanel):
    bl_label = "Props"
    bl_order = 25
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self: Any, context: Any) -> None:
        live: Any = active_map(context)
        layout, rule = self.layout, live.root.hex_terrain_props
        layout.enabled = live.is_editable
        row = layout.row(align=True)
        row.prop(context.workspace.hex_terrain_brush, "layer_choice", text="")
        row.operator("hex_terrain.add_prop_layer", text="", icon="ADD")
        row.operator("hex_terrain.remove_prop_layer", text="", icon="REMOVE")
        row.operator("hex_terrain.rename_prop_layer", text="", icon="GREASEPENCIL")

        layout.use_property_split, layout.use_property_decorate = True, False
        layout.prop(live.root.hex_terrain, "prop_set")
        if live.read_terrain().settings.uses_biomes:
            layout.prop(live.root.hex_terrain, "tree_line")
        _draw_collection(layout, context, rule, "Models")
        _draw_placing(layout, rule)


class HEX_TERRAIN_PT_terrain_props(MapPanel):
    bl_label = "By Terrain"
    bl_parent_id = "HEX_TERRAIN_PT_props"

    def draw(self: Any, context: Any) -> None:
        live: Any = active_map(context)
        layout, rules, hex_map = self.layout, live.root.hex_terrain_props, live.read_terrain()
        properties = live.root.hex_terrain
        layout.enabled = live.is_editable
        layout.use_property_split, layout.use_property_decorate = True, False
        layout.prop(context.workspace.hex_terrain_brush, "terrain_choice", text="Terrain")
        if hex_map.settings.uses_biomes and properties.terrains:
            layout.prop(properties.terrains[properties.active_terrain_index], "biome")
        labels = {"on_terrain": active_layer(hex_map).capitalize(), "terrain_scatter": "Scatter"}
        for member, label in labels.items():
            _draw_collection(layout, context, getattr(rules, member), label)
        for member, label in labels.items():
            header, body = layout.panel(f"hex_terrain_{member}", default_closed=True)
            header.label(text=f"{messages.label(label)} on {live.active_terrain.name}")
            if body:
                _draw_placing(body, getattr(rules, member))
                _draw_weights(body, live, getattr(rules, member))


class HEX_TERRAIN_PT_prop_weights(MapPanel):
    bl_label = "Weights"
    bl_parent_id = "HEX_TERRAIN_PT_props"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self: Any, context: Any) -> None:
        live: Any = active_map(context)
        _draw_weights(self.layout, live, live.root.hex_terrain_props)


class HEX_TERRAIN_PT_landmarks(MapPanel):
    bl_label = "Landmarks"
    bl_parent_id = "HEX_TERRAIN_PT_props"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self: Any, context: Any) -> None:
        live: Any = active_map(context)
        layout, rule = self.layout, live.root.hex_terrain_props.landmarks
        layout.enabled = live.is_editable
        layout.use_property_split, layout.use_property_decorate = True, False
        _draw_collection(layout, context, rule, "Models")
        if rule.collection:
            layout.prop(rule, "max_scale", text="Scale")
        paragraph(layout, context, "Name each model for its landmark: Castle, Own 1 and so on.")


classes = (
    HEX_TERRAIN_PT_props,
    HEX_TERRAIN_PT_terrain_props,
    HEX_TERRAIN_PT_prop_weights,
    HEX_TERRAIN_PT_landmarks,
)
