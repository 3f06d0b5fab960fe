"""The toolbar tools and their keys. A keymap needs its operators, so these register last."""

import sys
from typing import Any

import bpy
from bl_keymap_utils.io import keymap_init_from_data

from ...translation.classes import translatable_tool
from ...translation.messages import label
from ...viewport import cursor
from ...viewport.previews import tool_icon_path
from ...viewport.tool_settings import REGION_TOOL, active_tool
from ...viewport.toolbox.jobs import BRUSH_TOOLS, BUILD_TOOL, GAME_TOOL, JOBS, Job
from .settings import draw_brush_settings, draw_region_settings


def _key(operator: str, key: str, *modifiers: str, **properties: Any) -> tuple:
    event = {"type": key, "value": "PRESS", **dict.fromkeys(modifiers, True)}
    name = operator if "." in operator else f"hex_terrain.{operator}"
    return name, event, {"properties": list(properties.items())}


_RADIUS_KEYS = (
    _key("brush_radius", "F", step=0),
    _key("brush_radius", "LEFT_BRACKET", "repeat", step=-1),
    _key("brush_radius", "RIGHT_BRACKET", "repeat", step=1),
)
_COMMAND = "oskey" if sys.platform == "darwin" else "ctrl"
_ACTION = "workspace.hex_terrain_region.action"
PIE_KEY = _key("wm.call_menu_pie", "E", name="HEX_TERRAIN_MT_tool_pie")
_DIGITS = ("ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE")

# The five brushes share one keymap, so that a key is changed once. Users' changes go by its name.
_BRUSH_KEYMAP = "3D View Tool: Object, Hex Brush"
_BRUSH_KEYS = [
    _key("brush_drag", "LEFTMOUSE", action="NORMAL"),
    _key("brush_drag", "LEFTMOUSE", "ctrl", action="INVERT"),
    _key("brush_drag", "LEFTMOUSE", "shift", action="SMOOTH"),
    *_RADIUS_KEYS,
    _key("brush_sample", "S"),
    _key("brush_sample", "X", "shift"),
    _key("select_cells", "A", "alt", action="NONE"),
    *(_key("use_mode", digit, number=number) for number, digit in enumerate(_DIGITS, 1)),
    _key("wm.call_panel", "RIGHTMOUSE", name="HEX_TERRAIN_PT_brush_popup"),
    PIE_KEY,
]


def _brush_tool(job: Job) -> Any:
    class BrushTool(bpy.types.WorkSpaceTool):
        bl_space_type = "VIEW_3D"
        bl_context_mode = "OBJECT"
        bl_idname = job.tool
        bl_label = f"Hex {job.label}"
        bl_description = job.description
        bl_icon = tool_icon_path(job.name)
        bl_cursor = "PAINT_CROSS"
        bl_keymap = _BRUSH_KEYMAP
        draw_settings = staticmethod(draw_brush_settings)
        draw_cursor = staticmethod(cursor.draw_cursor)

    return BrushTool


class RegionTool(bpy.types.WorkSpaceTool):
    bl_space_type = "VIEW_3D"
    bl_context_mode = "OBJECT"
    bl_idname = REGION_TOOL
    bl_label = "Hex Region"
    bl_description = "Select cells of the active hex map, to move, copy, stamp or delete them"
    bl_icon = tool_icon_path("select")
    bl_cursor = "PAINT_CROSS"
    bl_keymap = (
        _key("region_drag", "LEFTMOUSE", action="SET"),
        _key("region_drag", "LEFTMOUSE", "shift", action="ADD"),
        _key("region_drag", "LEFTMOUSE", "ctrl", action="SUBTRACT"),
        _key("select_cells", "A", action="ALL"),
        _key("select_cells", "A", "alt", action="NONE"),
        _key("copy_cells", "C", _COMMAND),
        _key("wm.context_set_enum", "V", _COMMAND, data_path=_ACTION, value="STAMP"),
        _key("wm.context_set_enum", "ESC", data_path=_ACTION, value="SELECT"),
        _key("turn_stamp", "R", action="LEFT"),
        _key("turn_stamp", "R", "shift", action="RIGHT"),
        _key("turn_stamp", "M", action="MIRROR"),
        _key("move_cells", "G"),
        _key("move_cells", "R", turns=1),
        _key("move_cells", "R", "shift", turns=-1),
        _key("move_cells", "M", flip=True),
        _key("cut_cells", "X", _COMMAND),
        _key("delete_cells", "X"),
        _key("delete_cells", "DEL"),
        _key("delete_cells", "BACK_SPACE", leave="GROUND"),
        *_RADIUS_KEYS,
        PIE_KEY,
    )
    draw_settings = staticmethod(draw_region_settings)
    draw_cursor = staticmethod(cursor.draw_cursor)


TOOLS = (*map(_brush_tool, JOBS), RegionTool)
_KEYMAPS = dict.fromkeys(BRUSH_TOOLS, _BRUSH_KEYMAP) | {
    REGION_TOOL: f"3D View Tool: Object, {RegionTool.bl_label}"
}
# The status bar's hints, by operator and the value of its action, step or value.
_HINTS = {
    ("brush_drag", "NORMAL"): "Brush",
    ("brush_drag", "INVERT"): "Invert",
    ("brush_drag", "SMOOTH"): "Smooth",
    ("brush_radius", 0): "Radius",
    ("brush_sample", None): "Sample",
    ("region_drag", "ADD"): "Extend",
    ("region_drag", "SUBTRACT"): "Subtract",
    ("move_cells", None): "Move",
    ("copy_cells", None): "Copy",
    ("context_set_enum", "STAMP"): "Stamp",
    ("context_set_enum", "SELECT"): "Select",
    ("turn_stamp", "LEFT"): "Turn",
    ("turn_stamp", "MIRROR"): "Mirror",
    ("call_panel", None): "Settings",
    ("call_menu_pie", None): "Tools",
}


def _draw_keys(header: Any, context: Any) -> None:
    """Name the active tool's keys as the user has set them."""
    keymaps = context.window_manager.keyconfigs.user.keymaps
    keymap = keymaps.get(_KEYMAPS.get(active_tool(context), ""))
    if not keymap or context.window.modal_operators:
        return
    items = {}
    for item in keymap.keymap_items:
        values = (getattr(item.properties, name, None) for name in ("action", "step", "value"))
        variant = next((value for value in values if value is not None), None)
        if item.active and not (item.idname.endswith("move_cells") and _is_preset(item)):
            items[item.idname.partition(".")[2], variant] = item
    for key, hint in _HINTS.items():
        if key in items:
            text = f"{items[key].to_string(compact=True)}: {label(hint)}"
            header.layout.label(text=text, translate=False)
    header.layout.separator(factor=2)


def _is_preset(item: Any) -> bool:
    return bool(item.properties.turns or item.properties.flip)


def _brush_keymap(config: Any) -> Any:
    return config.keymaps.new(_BRUSH_KEYMAP, space_type="VIEW_3D", tool=True)


def register() -> None:
    configs: Any = bpy.context.window_manager.keyconfigs  # type: ignore[union-attr]
    _brush_keymap(configs.default)  # an add-on's keymap is laid over a default one
    keymap_init_from_data(_brush_keymap(configs.addon), _BRUSH_KEYS)
    for tool in TOOLS:
        # Build and Game head groups, which the tools for tiles and for gameplay join.
        is_group = tool.bl_idname in (BUILD_TOOL, GAME_TOOL)
        bpy.utils.register_tool(translatable_tool(tool), separator=tool is TOOLS[0], group=is_group)
    bpy.types.STATUSBAR_HT_header.prepend(_draw_keys)


def unregister() -> None:
    bpy.types.STATUSBAR_HT_header.remove(_draw_keys)
    configs: Any = bpy.context.window_manager.keyconfigs  # type: ignore[union-attr]
    for tool in reversed(TOOLS):
        if tool is not RegionTool:  # Blender removes the keymap with each tool, and misses it
            _brush_keymap(configs.default)
            _brush_keymap(configs.addon)
        bpy.utils.unregister_tool(tool)
