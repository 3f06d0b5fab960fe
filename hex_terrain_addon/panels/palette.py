"""The palette, as a list with swatches."""

from typing import Any

import bpy

from ..scene.live import active_map
from .sidebar import MapPanel


class HEX_TERRAIN_UL_palette(bpy.types.UIList):
    def draw_item(  # type: ignore[override]
        self, context: Any, layout: Any, data: Any, item: Any, icon: int, owner: Any, active: str
    ) -> None:
        row = layout.row()
        swatch = row.row()
        swatch.ui_units_x = 1.6
        swatch.prop(item, "color", text="")
        row.prop(item, "name", text="", emboss=False)


class HEX_TERRAIN_PT_palette(MapPanel):
    bl_label = "Palette"
    bl_order = 20
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self: Any, context: Any) -> None:
        live: Any = active_map(context)
        properties = live.root.hex_terrain
        row = self.layout.row()
        row.enabled = live.is_editable
        row.template_list(
            "HEX_TERRAIN_UL_palette",
            "",
            properties,
            "terrains",
            context.workspace.hex_terrain_brush,
            "palette_row",
            rows=6,
        )
        buttons = row.column(align=True)
        buttons.operator("hex_terrain.add_terrain", text="", icon="ADD")
        buttons.operator("hex_terrain.remove_terrain", text="", icon="REMOVE")
        buttons.separator()
        buttons.operator("hex_terrain.move_terrain", text="", icon="TRIA_UP").direction = "UP"
        buttons.operator("hex_terrain.move_terrain", text="", icon="TRIA_DOWN").direction = "DOWN"
        terrain = properties.terrains[properties.active_terrain_index]
        row = self.layout.row(align=True)
        row.enabled = live.is_editable
        row.prop(terrain, "water")
        if terrain.water in ("TINTED", "CALM"):
            row.prop(terrain, "water_color", text="")


classes = (HEX_TERRAIN_UL_palette, HEX_TERRAIN_PT_palette)
