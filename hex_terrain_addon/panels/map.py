"""The top of the sidebar: which map is active, and what to do when there is none."""

from typing import Any

import bpy

from ..formats.messages import counted
from ..model.errors import HexTerrainError
from ..operators.looks.viewing import models_of
from ..operators.worlds.starts import STARTS, Start
from ..scene.artwork.solid_colors import lacks_colors
from ..scene.files.recovery import deleted_maps
from ..scene.live import LiveMap, active_map
from ..viewport import previews
from .sidebar import SidebarPanel, paragraph


class HEX_TERRAIN_PT_map(SidebarPanel):
    bl_label = "Map"
    bl_order = 0

    def draw(self, context: bpy.types.Context) -> None:
        if live := active_map(context):
            _draw_map(self.layout, context, live)
        else:
            _draw_starts(self.layout, context)
        _draw_deleted_maps(self.layout)


def _draw_starts(layout: Any, context: Any) -> None:
    width = context.region.width / context.preferences.system.ui_scale / 20 - 3  # in icons
    first, *others = STARTS.items()
    _draw_start(layout, *first, min(width, 11), 1.6)
    grid = layout.grid_flow(row_major=True, columns=2, even_columns=True)
    for name, start in others:
        _draw_start(grid, name, start, min(width / 2 - 0.6, 6), 1.1)


def _draw_start(layout: Any, name: str, start: Start, picture_size: float, height: float) -> None:
    card = layout.column(align=True)
    card.box().template_icon(previews.shipped(f"starts/{name}.jpg"), scale=picture_size)
    row = card.row(align=True)
    row.scale_y = height
    button = row.operator(f"hex_terrain.{start.operator}", text=start.label)
    for setting, value in start.properties.items():
        setattr(button, setting, value)


def _draw_map(layout: Any, context: Any, live: LiveMap) -> None:
    row = layout.row(align=True)
    row.prop(live.root, "name", text="", icon="SEQ_CHROMA_SCOPE")
    row.menu("HEX_TERRAIN_MT_map", text="", icon="DOWNARROW_HLT")
    try:
        hex_map = live.read_terrain()
    except HexTerrainError as error:
        paragraph(layout.box(), context, str(error), "ERROR")
        return
    layout.label(text="Endless" if hex_map.is_endless else counted(len(hex_map), "cell"))
    if not live.is_editable:
        paragraph(layout.box(), context, "Linked from another file. Edit it there", "LINKED")
    if live.lacks_chunks:
        box = layout.box()
        paragraph(box, context, "Some cells are not shown", "INFO")
        box.operator("hex_terrain.rebuild", text="Rebuild", icon="FILE_REFRESH")
    shading = context.space_data.shading
    if shading.type == "SOLID" and shading.color_type not in ("VERTEX", "TEXTURE"):
        layout.operator("hex_terrain.show_colors", icon="SHADING_SOLID")
    elif shading.type == "SOLID" and any(map(lacks_colors, models_of(hex_map))):
        layout.operator("hex_terrain.color_models", icon="SHADING_SOLID")


def _draw_deleted_maps(layout: Any) -> None:
    if not (stores := deleted_maps()):
        return
    box = layout.box()
    box.label(text="Deleted Maps", icon="RECOVER_LAST")
    for store in stores:
        row = box.row(align=True)
        row.operator("hex_terrain.recover_map", text=f"Recover {store.name}").map = store.id
        row.operator("hex_terrain.purge_map", text="", icon="TRASH").map = store.id


class HEX_TERRAIN_MT_map(bpy.types.Menu):
    """Add another map, or rebuild this one"""

    bl_label = "Map"

    def draw(self: Any, context: bpy.types.Context) -> None:
        self.layout.operator_context = "INVOKE_REGION_WIN"
        self.layout.operator("hex_terrain.new_map", text="New Flat Map", icon="ADD")
        world = self.layout.operator("hex_terrain.generate", text="New Generated Map", icon="WORLD")
        world.style = "LANDSCAPE"
        self.layout.separator()
        self.layout.operator("hex_terrain.regenerate", text="Regenerate", icon="WORLD")
        self.layout.operator("hex_terrain.rebuild", text="Rebuild", icon="FILE_REFRESH")


def _draw_add_menu_entry(menu: Any, _context: bpy.types.Context) -> None:
    layout = menu.layout.column()
    layout.operator_context = "INVOKE_REGION_WIN"
    layout.operator("hex_terrain.new_map", text="Hex Map", icon="SEQ_CHROMA_SCOPE")


classes = (HEX_TERRAIN_PT_map, HEX_TERRAIN_MT_map)


def register() -> None:
    bpy.types.VIEW3D_MT_add.append(_draw_add_menu_entry)


def unregister() -> None:
    bpy.types.VIEW3D_MT_add.remove(_draw_add_menu_entry)
