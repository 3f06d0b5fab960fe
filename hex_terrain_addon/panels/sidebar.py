"""What the panels of the sidebar's Hex Terrain tab share."""

from typing import Any

import bpy

from ..scene.live import active_map
from ..translation.messages import label
from ..translation.wrapping import wrapped


class SidebarPanel(bpy.types.Panel):
    """A panel of the tab. Seven are at the top level, in the order of the work; the rest nest."""

    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Hex Terrain"


class MapPanel(SidebarPanel):
    """A panel that shows only while there is an active map that can be read."""

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        live = active_map(context)
        return live is not None and live.is_readable


def paragraph(layout: Any, context: Any, text: str, icon: str = "NONE") -> None:
    """Text over as many lines as the sidebar's width needs."""
    characters = int(context.region.width / context.preferences.system.ui_scale / 6.2) - 14
    column = layout.column(align=True)
    column.scale_y = 0.85
    for line in wrapped(label(text), max(characters, 16)):
        column.label(text=line, icon=icon, translate=False)
        icon = "NONE" if icon == "NONE" else "BLANK1"
