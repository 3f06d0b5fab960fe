"""The path tool's clicks."""

from typing import Any

import bpy

from ...scene.live import active_map
from ...viewport import path_preview, pointer
from ...viewport.tool_settings import redraw_viewports


class HEX_TERRAIN_OT_path_click(bpy.types.Operator):
    """Click two cells to see the cheapest path between them, and its cost"""

    bl_idname = "hex_terrain.path_click"
    bl_label = "Hex Path"
    bl_options = {"INTERNAL"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        live = active_map(context)
        return context.region_data is not None and live is not None and live.is_readable

    def invoke(self, context: Any, event: Any) -> set:
        live: Any = active_map(context)
        picker = pointer.picker_for(live.read_terrain())
        if hit := pointer.hit_at(context, live, picker, (event.mouse_x, event.mouse_y)):
            path_preview.click(live, hit.cell)
        else:
            path_preview.clear()
        redraw_viewports(None, context)
        return {"FINISHED"}


class HEX_TERRAIN_OT_clear_path(bpy.types.Operator):
    """Stop showing the path"""

    bl_idname = "hex_terrain.clear_path"
    bl_label = "Clear Path"
    bl_options = {"INTERNAL"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return path_preview.preview_of(active_map(context)) is not None

    def execute(self, context: Any) -> set:
        path_preview.clear()
        redraw_viewports(None, context)
        return {"FINISHED"}


classes = (HEX_TERRAIN_OT_path_click, HEX_TERRAIN_OT_clear_path)
