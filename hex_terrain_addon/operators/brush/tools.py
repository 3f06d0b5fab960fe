"""Taking up a tool, and choosing its mode."""

from typing import Any

import bpy

from ...editing.brush.modes import MODES
from ...viewport.tool_settings import editable_map, mode_property, redraw_viewports
from ...viewport.toolbox import jobs
from ...viewport.toolbox.choices import start_painting
from .scripted import FORGOTTEN


class _ToolOperator(bpy.types.Operator):
    """It needs no viewport: the Properties editor shows a tool's settings too."""

    bl_options = {"INTERNAL"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return context.mode == "OBJECT" and editable_map(context) is not None


class HEX_TERRAIN_OT_use_tool(_ToolOperator):
    """Take up the tool, then drag over the map"""

    bl_idname = "hex_terrain.use_tool"
    bl_label = "Use Tool"
    __annotations__ = {
        "tool": bpy.props.StringProperty(
            name="Tool",
            description="The tool's id. Empty is the brush, in its present mode",
            options=FORGOTTEN,
        )
    }

    @classmethod
    def description(cls, _context: Any, properties: Any) -> Any:
        job = jobs.BRUSH_TOOLS.get(properties.tool)
        return job and job.description

    def execute(self: Any, context: Any) -> set:
        brush = context.workspace.hex_terrain_brush
        jobs.take_up(brush, self.tool or jobs.job_in_hand(brush).tool)
        if context.area and context.area.type == "VIEW_3D":
            context.space_data.show_region_tool_header = True
        return {"FINISHED"}


class HEX_TERRAIN_OT_use_mode(_ToolOperator):
    """Take up the brush in this mode"""

    bl_idname = "hex_terrain.use_mode"
    bl_label = "Use Brush Mode"
    __annotations__ = {
        "mode": mode_property(options=FORGOTTEN),
        "number": bpy.props.IntProperty(
            name="Number",
            description="In place of a mode, its place among those of the tool in hand",
            min=0,
            options=FORGOTTEN,
        ),
    }

    @classmethod
    def description(cls, _context: Any, properties: Any) -> Any:
        return MODES[properties.mode.lower()].description

    def execute(self: Any, context: Any) -> set:
        brush = context.workspace.hex_terrain_brush
        modes = jobs.job_in_hand(brush).modes
        if self.number > len(modes):
            return {"CANCELLED"}
        start_painting(brush, modes[self.number - 1].upper() if self.number else self.mode)
        redraw_viewports(self, context)
        return {"FINISHED"}


classes = (HEX_TERRAIN_OT_use_tool, HEX_TERRAIN_OT_use_mode)
