"""Walking: its overlay, the path tool, the navmesh and the costs."""

from typing import Any

import bpy

from ...model.movement import Movement
from ...scene.live import active_map
from ...translation.classes import translatable_tool
from ...viewport import cursor
from ...viewport.path_preview import preview_of
from ...viewport.previews import tool_icon_path
from ...viewport.tool_settings import PATH_TOOL, active_tool
from ...viewport.toolbox.jobs import GAME_TOOL
from ..sidebar import MapPanel
from ..tools.toolbar import PIE_KEY


def _draw_path(context: Any, layout: Any, _tool: Any = None) -> None:
    preview = preview_of(active_map(context))
    row = layout.row()
    row.label(text=preview.summary if preview else "Click the start")
    if preview:
        row.operator("hex_terrain.clear_path", text="", icon="X", emboss=False)


class PathTool(bpy.types.WorkSpaceTool):
    bl_space_type = "VIEW_3D"
    bl_context_mode = "OBJECT"
    bl_idname = PATH_TOOL
    bl_label = "Hex Path"
    bl_description = "Click two cells to see the cheapest path between them, and its cost"
    bl_icon = tool_icon_path("path")
    bl_cursor = "PAINT_CROSS"
    bl_keymap = (
        ("hex_terrain.path_click", {"type": "LEFTMOUSE", "value": "PRESS"}, None),
        ("hex_terrain.clear_path", {"type": "ESC", "value": "PRESS"}, None),
        PIE_KEY,
    )
    draw_settings = staticmethod(_draw_path)
    draw_cursor = staticmethod(cursor.draw_cursor)


class HEX_TERRAIN_UL_costs(bpy.types.UIList):
    def draw_item(  # type: ignore[override]
        self, context: Any, layout: Any, data: Any, item: Any, icon: int, owner: Any, active: str
    ) -> None:
        split = layout.split(factor=0.55)
        split.label(text=item.name, translate=False)
        split.prop(item, "cost", text="")


class HEX_TERRAIN_PT_walking(MapPanel):
    bl_label = "Walking"
    bl_parent_id = "HEX_TERRAIN_PT_game"
    bl_order = 70
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self: Any, context: Any) -> None:
        layout, live = self.layout, active_map(context)
        assert live is not None
        layout.prop(context.workspace.hex_terrain_overlays, "show_walkability")
        is_taken_up = active_tool(context) == PATH_TOOL
        layout.operator("hex_terrain.add_navmesh", text="Add or Update Navmesh", icon="MESH_DATA")
        layout.operator(
            "hex_terrain.use_tool", text="Preview Path", icon="TRACKING", depress=is_taken_up
        ).tool = PATH_TOOL
        if is_taken_up or preview_of(live):
            _draw_path(context, layout)

        properties, column = live.root.hex_terrain, layout.column()  # type: ignore[attr-defined]
        column.enabled = live.is_editable
        column.label(text="Cost of a Move")
        column.template_list(
            "HEX_TERRAIN_UL_costs", "", properties, "terrains", properties, "active_terrain_index"
        )
        column = column.column()
        column.use_property_split, column.use_property_decorate = True, False
        for name in Movement.specs():
            column.prop(properties, name)


classes = (HEX_TERRAIN_UL_costs, HEX_TERRAIN_PT_walking)


def register() -> None:
    bpy.utils.register_tool(translatable_tool(PathTool), after={GAME_TOOL})


def unregister() -> None:
    bpy.utils.unregister_tool(PathTool)
