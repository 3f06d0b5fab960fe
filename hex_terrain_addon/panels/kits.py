"""The tile kit's panels, and its two toolbar tools."""

from typing import Any

import bpy

from ..model.kits.kit import EDGE_TAGS
from ..model.props.rules import ALL_TERRAINS
from ..model.tiling.matching import missing_pieces
from ..scene.kits.collections import tile_name
from ..scene.live import active_map
from ..scene.props.sources import PropSources
from ..session import keep
from ..translation.classes import translatable_tool
from ..viewport.kit_edges import PIN_TOOL, TAG_TOOL
from ..viewport.previews import tool_icon_path
from ..viewport.tool_settings import active_tool
from ..viewport.toolbox.jobs import BUILD_TOOL
from .sidebar import MapPanel, paragraph
from .tools.toolbar import PIE_KEY

_MOST_LISTED = 8
_missing: dict[str, list[str]] = keep({})  # for the last revision drawn


class HEX_TERRAIN_PT_kit(MapPanel):
    bl_label = "Tile Kit"
    bl_parent_id = "HEX_TERRAIN_PT_look"
    bl_order = 35
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self: Any, context: Any) -> None:
        live: Any = active_map(context)
        hex_map, layout = live.read_terrain(), self.layout
        kit, views = hex_map.kit, live.root.hex_terrain_kit
        layout.enabled = live.is_editable
        row = layout.row(align=True)
        row.operator("hex_terrain.import_kit", text="Folder", icon="FILE_FOLDER")
        row.operator("hex_terrain.use_kit", text="Collection", icon="OUTLINER_COLLECTION")
        if not kit.tiles:
            return
        layout.label(text=f"{kit.collection}: {len(kit.tiles):,} tiles")
        row = layout.row(align=True)
        row.operator_context = "EXEC_DEFAULT"
        row.operator("hex_terrain.use_generated", text="Generated", depress=not kit.enabled)
        row.operator("hex_terrain.use_kit", text="Tiled", depress=kit.enabled)
        sources = PropSources(hex_map)
        if problem := sources.problems.get((sources.kit_layer, ALL_TERRAINS)):
            paragraph(layout.box(), context, problem, "ERROR")
        row = layout.row(align=True)
        for tool, text in ((TAG_TOOL, "Tag Edges"), (PIN_TOOL, "Pin Tiles")):
            in_hand = active_tool(context) == tool
            row.operator("hex_terrain.use_tool", text=text, depress=in_hand).tool = tool
        column = layout.column(align=True)
        column.use_property_split, column.use_property_decorate = True, False
        for name in ("size", "top", "step", "seed", "mirror", "stand_ins"):
            column.prop(views, name)
        if name := tile_name(kit, context.object):
            _draw_tile(layout.box().column(align=True), kit.tile(name), live.root)


def _draw_tile(column: Any, tile: Any, root: Any) -> None:
    column.use_property_split, column.use_property_decorate = True, False
    column.label(text=tile.name, icon="OBJECT_DATA", translate=False)
    column.prop(root.hex_terrain_kit, "role")
    column.prop(root.hex_terrain_kit, "terrain", placeholder="Any")
    column.prop(root.hex_terrain_kit, "weight")
    if tile.ramp:
        column.prop(root.hex_terrain_kit, "rise")
    for tag in EDGE_TAGS:
        if edges := getattr(tile, tag):
            column.label(text=f"{tag.title()}: {' '.join(map(str, edges))}")


class HEX_TERRAIN_PT_missing_pieces(MapPanel):
    bl_label = "Missing Pieces"
    bl_parent_id = "HEX_TERRAIN_PT_kit"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self: Any, context: Any) -> None:
        live: Any = active_map(context)
        if (revision := live.store.revision) not in _missing:
            _missing.clear()
            _missing[revision] = [piece.message for piece in missing_pieces(live.read_terrain())]
        for message in _missing[revision][:_MOST_LISTED] or ["None"]:
            paragraph(self.layout, context, message, "DOT")
        if (more := len(_missing[revision]) - _MOST_LISTED) > 0:
            self.layout.label(text=f"And {more:,} more")


def _clicks(operator: str, plain: str, with_ctrl: str) -> tuple:
    click = {"type": "LEFTMOUSE", "value": "PRESS"}
    return tuple(
        (f"hex_terrain.{operator}", {**click, "ctrl": ctrl}, {"properties": [("action", action)]})
        for ctrl, action in ((False, plain), (True, with_ctrl))
    )


class TagTool(bpy.types.WorkSpaceTool):
    bl_space_type = "VIEW_3D"
    bl_context_mode = "OBJECT"
    bl_idname = TAG_TOOL
    bl_label = "Tag Tile Edges"
    bl_description = "Click an edge of a kit's tile to tag or untag it. Ctrl: only select the tile"
    bl_icon = tool_icon_path("tag")
    bl_keymap = (*_clicks("tag_click", "TAG", "SELECT"), PIE_KEY)

    @staticmethod
    def draw_settings(context: Any, layout: Any, _tool: Any) -> None:
        layout.row().prop(context.workspace.hex_terrain_kit, "tag", expand=True)


class PinTool(bpy.types.WorkSpaceTool):
    bl_space_type = "VIEW_3D"
    bl_context_mode = "OBJECT"
    bl_idname = PIN_TOOL
    bl_label = "Pin Tiles"
    bl_description = "Click a cell to pin a tile there, and again to turn it. Ctrl: unpin"
    bl_icon = tool_icon_path("pin")
    bl_keymap = (*_clicks("pin_click", "PIN", "UNPIN"), PIE_KEY)

    @staticmethod
    def draw_settings(context: Any, layout: Any, _tool: Any) -> None:
        layout.prop(context.workspace.hex_terrain_kit, "tile")


classes = (HEX_TERRAIN_PT_kit, HEX_TERRAIN_PT_missing_pieces)


def register() -> None:
    bpy.utils.register_tool(translatable_tool(TagTool), after={BUILD_TOOL})
    bpy.utils.register_tool(translatable_tool(PinTool), after={TAG_TOOL})


def unregister() -> None:
    for tool in (PinTool, TagTool):
        bpy.utils.unregister_tool(tool)
