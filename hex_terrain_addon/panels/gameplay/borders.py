"""Borders, names, and the flat maps that show them."""

from typing import Any

from ...scene.live import active_map
from ..sidebar import MapPanel

_FROM_ABOVE = {"TOP": "Minimap...", "HEIGHT": "Heights...", "WEIGHTS": "Weights..."}


class HEX_TERRAIN_PT_borders(MapPanel):
    bl_label = "Borders, Names and Print"
    bl_parent_id = "HEX_TERRAIN_PT_game"
    bl_order = 65
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self: Any, context: Any) -> None:
        live: Any = active_map(context)
        layout, properties = self.layout, live.root.hex_terrain
        column = layout.column()
        column.use_property_split, column.use_property_decorate = True, False
        column.enabled = live.is_editable
        column.prop(properties, "border_layer", text="Borders")
        details = column.column(align=True)
        details.active = bool(properties.border_layer)
        details.prop(properties, "border_width")
        details.prop(properties, "border_tint")
        column.prop(properties, "border_attributes", text="Layer Attributes")
        column.operator("hex_terrain.add_label", text="Add Label...", icon="FONT_DATA")

        exports = layout.column(align=True)
        row = exports.row(align=True)
        for file_type in ("PDF", "SVG"):
            row.operator("hex_terrain.export_scene", text=f"{file_type}...").file_type = file_type
        row = exports.row(align=True)
        for view, text in _FROM_ABOVE.items():
            button = row.operator("hex_terrain.export_scene", text=text)
            button.file_type, button.view = "PNG", view


classes = (HEX_TERRAIN_PT_borders,)
