"""The toolbar tool that places entities, and the panel of the active one."""

from typing import Any

import bpy

from ...model.entities.catalog import Catalog
from ...model.entities.entity import Entity
from ...model.errors import HexTerrainError
from ...properties.entities import FIELD_SLOTS, fields_of
from ...scene.entities.outlines import SHAPED_TYPES
from ...scene.entities.records import is_entity
from ...scene.live import active_map
from ...translation.classes import translatable_tool
from ...viewport.previews import tool_icon_path
from ...viewport.tool_settings import ENTITY_TOOL, active_tool
from ...viewport.toolbox.jobs import GAME_TOOL
from ..sidebar import MapPanel, paragraph
from ..tools.toolbar import PIE_KEY


def title(name: str) -> str:
    return name.replace("_", " ").title()


def _draw_tool_settings(context: Any, layout: Any, _tool: Any = None) -> None:
    for name in ("type", "table_id", "snap"):
        layout.prop(context.workspace.hex_terrain_entity, name)


class EntityTool(bpy.types.WorkSpaceTool):
    bl_space_type = "VIEW_3D"
    bl_context_mode = "OBJECT"
    bl_idname = ENTITY_TOOL
    bl_label = "Hex Entity"
    bl_description = "Click to place an entity on the active hex map, or drag one along the ground"
    bl_icon = tool_icon_path("entity")
    bl_cursor = "PAINT_CROSS"
    bl_keymap = (
        ("hex_terrain.entity_drag", {"type": "LEFTMOUSE", "value": "PRESS"}, None),
        ("hex_terrain.entity_drag", {"type": "LEFTMOUSE", "value": "PRESS", "ctrl": True}, None),
        PIE_KEY,
    )
    draw_settings = staticmethod(_draw_tool_settings)


class HEX_TERRAIN_PT_entities(MapPanel):
    bl_label = "Entities"
    bl_parent_id = "HEX_TERRAIN_PT_game"
    bl_order = 50
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self: Any, context: Any) -> None:
        layout, live, item = self.layout, active_map(context), context.object
        assert live
        layout.use_property_split, layout.use_property_decorate = True, False
        layout.enabled = live.is_editable
        try:
            entity = live.roster.entity_of(item) if item else None
        except HexTerrainError as error:
            paragraph(layout.box(), context, str(error), "ERROR")
            return
        placing = active_tool(context) == ENTITY_TOOL
        button = layout.operator(
            "wm.tool_set_by_id", text="Place Entities", icon="ADD", depress=placing
        )
        button.name = "builtin.select_box" if placing else ENTITY_TOOL
        _draw_tool_settings(context, layout.column())
        if entity:
            _draw_entity(layout.box(), context, entity, live.read_terrain().catalog)
        elif is_entity(item):
            paragraph(layout.box(), context, "Parent this to a map to make it count", "INFO")
        if entity and item.type in SHAPED_TYPES:
            layout.operator("hex_terrain.flag_obstacle", text="Clear Obstacle").clear = True
        else:
            layout.operator("hex_terrain.flag_obstacle", icon="MOD_BUILD")


def _draw_entity(layout: Any, context: Any, entity: Entity, catalog: Catalog) -> None:
    values, row = context.object.hex_entity, catalog.row_of(entity)
    heading = f"{(row and row.name) or title(entity.type)}  (ID {entity.id})"
    layout.label(text=heading, icon="EMPTY_DATA", translate=False)
    if not catalog.find(entity.type):
        paragraph(layout, context, "The catalog has no such type", "ERROR")
    column = layout.column()
    for name in ("type", "entity_name", "table_id", "function_name"):
        column.prop(values, name)
    if not entity.polygon:
        column.prop(values, "size")
    fields, shown = fields_of(entity, catalog), ""
    for slot, (component, field, _) in enumerate(fields[:FIELD_SLOTS]):
        if component != shown:
            column, shown = layout.column(), component
            column.label(text=title(component), translate=False)
        column.prop(values, f"{field.kind}_{slot}", text=title(field.name), translate=False)
    if len(fields) > FIELD_SLOTS:
        paragraph(layout, context, f"Only the first {FIELD_SLOTS} fields are shown", "INFO")
    layout.operator("hex_terrain.drop_entities", icon="TRIA_DOWN_BAR")


classes = (HEX_TERRAIN_PT_entities,)


def register() -> None:
    bpy.utils.register_tool(translatable_tool(EntityTool), after={GAME_TOOL})


def unregister() -> None:
    bpy.utils.unregister_tool(EntityTool)
