"""Getting the map out of Blender."""

from pathlib import PurePath
from typing import Any

import bpy

from ..export.presets import PRESETS
from ..operators.files.export_scene import last_reports
from ..scene.handlers.without_meshes import PROPERTY as SAVING
from ..scene.live import active_map
from .sidebar import MapPanel, paragraph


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
            if report := last_reports.get(live.root.session_uid):
                box = column.box().column(align=True)
                for line in report.lines():
                    box.label(text=line)
            column.prop(getattr(live.root, SAVING), "export")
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
        column.operator_menu_enum("hex_terrain.install_runtime", "kit", icon="PLUGIN")
        if live:
            column.separator()
            column.prop(saving := getattr(live.root, SAVING), "without_meshes")
            if saving.without_meshes:
                paragraph(column, context, "The file needs this add-on to show the map", "INFO")


def _button(layout: Any, file_type: str, text: str, icon: str) -> None:
    layout.operator("hex_terrain.export_scene", text=text, icon=icon).file_type = file_type


classes = (HEX_TERRAIN_PT_export,)
