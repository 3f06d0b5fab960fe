"""A map's settings: a subpanel for each group, without those that its surface ignores."""

from typing import Any

import bpy

from ..meshing.core.inputs import inputs_of
from ..model.settings import Settings
from ..scene.live import active_map
from .sidebar import MapPanel


class HEX_TERRAIN_PT_settings(MapPanel):
    bl_label = "Settings"
    bl_parent_id = "HEX_TERRAIN_PT_look"
    bl_order = 30
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self: Any, context: bpy.types.Context) -> None:
        live: Any = active_map(context)
        unused = inputs_of(live.read().settings).unused_settings
        used = {n: s.group for n, s in Settings.specs().items() if s.group and n not in unused}
        for number, group in enumerate(dict.fromkeys(used.values())):
            header, body = self.layout.panel(f"hex_terrain_{group}", default_closed=number > 0)
            header.label(text=group.title())
            if body is None:
                continue
            column = body.column()
            column.use_property_split, column.use_property_decorate = True, False
            column.enabled = live.is_editable
            for name in used:
                if used[name] == group:
                    _draw_setting(column, live.root.hex_terrain, name)


def _draw_setting(layout: Any, properties: Any, name: str) -> None:
    """The settings that change the number of objects go through operators."""
    if name == "orientation":
        row = _labelled(layout, "Orientation")
        for choice in Settings.specs()[name].choices:
            chosen = properties.orientation == choice.upper()
            button = row.operator(
                "hex_terrain.set_orientation", text=choice.title(), depress=chosen
            )
            button.orientation = choice.upper()
    elif name == "chunk_size":
        size = properties.chunk_size
        _labelled(layout, "Chunk Size").operator(
            "hex_terrain.set_chunk_size", text=f"{size} x {size}"
        )
    else:
        layout.prop(properties, name)


def _labelled(layout: Any, label: str) -> Any:
    """A row that lines up with the properties around it."""
    split = layout.split(factor=0.4)
    left = split.row()
    left.alignment = "RIGHT"
    left.label(text=label)
    return split.row(align=True)


classes = (HEX_TERRAIN_PT_settings,)
