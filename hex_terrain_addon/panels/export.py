"""Getting the map out of Blender."""

from typing import Any

import bpy

from .sidebar import MapPanel


class HEX_TERRAIN_PT_export(MapPanel):
    bl_label = "Export"
    bl_order = 90

    def draw(self: Any, context: bpy.types.Context) -> None:
        column = self.layout.column()
        row = column.row(align=True)
        _button(row, "GLB", "glTF...", "EXPORT")
        _button(row, "FBX", "FBX...", "EXPORT")
        _button(column, "PNG", "Picture...", "RENDER_STILL")
        column.operator("hex_terrain.export_map", text="Cell Data...", icon="SPREADSHEET")


def _button(layout: Any, file_type: str, text: str, icon: str) -> None:
    layout.operator("hex_terrain.export_scene", text=text, icon=icon).file_type = file_type


classes = (HEX_TERRAIN_PT_export,)
