"""The tools and the modes as buttons: the pie, the right-click panel, and the menu for F3."""

from typing import Any

import bpy

from ...editing.brush.modes import MODES
from ...translation.messages import label
from ...viewport import previews
from ...viewport.tool_settings import ENTITY_TOOL, PATH_TOOL, REGION_TOOL, active_tool, editable_map
from ...viewport.toolbox.choices import mode_icon
from ...viewport.toolbox.jobs import BRUSH_TOOLS, JOBS
from .settings import PICTURED, draw_brush_settings, draw_thumbnails

# The label and the id of each tool, by its icon.
_MAIN_TOOLS = {job.name: (job.label, job.tool) for job in JOBS}
_MAIN_TOOLS["select"] = ("Select", REGION_TOOL)
_TOOLS = _MAIN_TOOLS | {"entity": ("Entity", ENTITY_TOOL), "path": ("Path", PATH_TOOL)}
# Blender fills a pie west, east, south, north, and then its corners from the top left.
_PIE = ("shape", "paint", "build", "water", "select", "game", "path", "entity")


def _tool_button(context: Any, layout: Any, name: str, text: str) -> None:
    tool = _TOOLS[name][1]
    layout.operator(
        "hex_terrain.use_tool",
        text=text,
        translate=False,
        icon_value=previews.of_tool(name),
        depress=active_tool(context) == tool,
    ).tool = tool


def draw_tool_buttons(context: Any, layout: Any) -> None:
    row = layout.grid_flow(row_major=True, columns=len(_MAIN_TOOLS), even_columns=True, align=True)
    row.scale_x, row.scale_y = 4, 1.8
    for name in _MAIN_TOOLS:
        _tool_button(context, row, name, "")


def draw_shelf(context: Any, layout: Any) -> None:
    """The terrain, the landform and the landmark: a picture to choose by, and a button to use."""
    brush, row = context.workspace.hex_terrain_brush, layout.row(align=True)
    for name, mode in PICTURED.items():
        column = row.column(align=True)
        draw_thumbnails(column, brush, name, size=3.2)
        text = layout.enum_item_name(brush, f"pick_{name}", getattr(brush, f"pick_{name}"))
        in_use = active_tool(context) in BRUSH_TOOLS and brush.mode == mode
        button = column.operator("hex_terrain.use_mode", text=text, translate=False, depress=in_use)
        button.mode = mode


class HEX_TERRAIN_MT_tool_pie(bpy.types.Menu):
    bl_label = "Hex Tools"

    def draw(self: Any, context: Any) -> None:
        pie = self.layout.menu_pie()
        for name in _PIE:
            # The spaces make room for an icon of the toolbar's size.
            _tool_button(context, pie, name, f"    {label(_TOOLS[name][0])}")


class HEX_TERRAIN_MT_modes(bpy.types.Menu):
    bl_label = "Brush"

    def draw(self: Any, _context: Any) -> None:
        row = self.layout.row()
        for job in JOBS:
            column = row.column()
            column.label(text=job.label)
            column.separator()
            for mode in job.modes:
                column.operator(
                    "hex_terrain.use_mode", text=MODES[mode].label, icon_value=mode_icon(mode)
                ).mode = mode.upper()


class HEX_TERRAIN_PT_brush_popup(bpy.types.Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "WINDOW"
    bl_label = "Brush"
    bl_ui_units_x = 12

    @classmethod
    def poll(cls, context: Any) -> bool:
        return editable_map(context) is not None

    def draw(self: Any, context: Any) -> None:
        self.layout.use_property_split, self.layout.use_property_decorate = True, False
        draw_shelf(context, self.layout)
        draw_tool_buttons(context, self.layout)
        draw_brush_settings(context, self.layout.column(), has_shelf=True)


classes = (HEX_TERRAIN_MT_tool_pie, HEX_TERRAIN_MT_modes, HEX_TERRAIN_PT_brush_popup)
