"""Getting the map out of Blender."""

from pathlib import PurePath
from typing import Any

import bpy

from ..export.presets import PRESETS
from ..scene.live import active_map
from .sidebar import MapPanel


class HEX_TERRAIN_PT_export(MapPanel):
    bl_label = "Export"
    bl_order = 90

    def draw(self: Any, context: bpy.types.Context) -> None:
        column = self.layout.column()
        live = active_map(context)
        if live and (path := live.read_terrain().build.path):
            row = column.row()
            row.scale_y = 1.4
            name = PurePath(path.removeprefix("//")).name
            row.operator("hex_terrain.export_again", text=f"Export {name}", icon="FILE_REFRESH")
        engines = column.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
        for key, preset in PRESETS.items():
            if key != "none":
                button = engines.operator("hex_terrain.export_scene", text=f"{preset.label}...")
                button.preset = key.upper()
        row = column.row(align=True)
        _button(row, "GLB", "glTF...", "EXPORT")
        _button(row, "FBX", "FBX...", "EXPORT")
        row = column.row(align=True)
        _button(row, "PNG", "Picture...", "RENDER_STILL")
        row.operator("hex_terrain.set_up_shot", icon="OUTLINER_OB_CAMERA")
        column.operator("hex_terrain.export_map", text="Cell Data...", icon="SPREADSHEET")


def _button(layout: Any, file_type: str, text: str, icon: str) -> None:
    layout.operator("hex_terrain.export_scene", text=text, icon=icon).file_type = file_type


classes = (HEX_TERRAIN_PT_export,)
