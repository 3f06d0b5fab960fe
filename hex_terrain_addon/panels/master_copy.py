"""The link to a map's master copy, and the choice to make when the two disagree."""

from typing import Any

import bpy

from ..scene.files import master_copy
from ..scene.files.master_copy import State
from ..scene.live import active_map
from .sidebar import MapPanel, paragraph

_CALM_ICONS = {State.SAME: "CHECKMARK", State.EDITED: "GREASEPENCIL"}


class HEX_TERRAIN_PT_master_copy(MapPanel):
    bl_label = "Master Copy"
    bl_parent_id = "HEX_TERRAIN_PT_export"
    bl_order = 80
    bl_options = {"DEFAULT_CLOSED"}

    def draw_header_preset(self: Any, context: bpy.types.Context) -> None:
        live: Any = active_map(context)
        if (
            master_copy.link_of(live)
            and master_copy.state_of(live, quickly=True) not in _CALM_ICONS
        ):
            self.layout.alert = True  # seen even while the panel is closed
            self.layout.label(text="", icon="ERROR")

    def draw(self: Any, context: bpy.types.Context) -> None:
        live: Any = active_map(context)
        layout = self.layout.column()
        layout.enabled = live.is_editable
        if (link := master_copy.link_of(live)) is None:
            layout.operator("hex_terrain.link_master", text="Link to JSON File...", icon="LINKED")
            return
        row = layout.box().row()
        row.label(text=link.path if link.path.startswith("//") else link.file.name, translate=False)
        row.operator("hex_terrain.unlink_master", text="", icon="X", emboss=False)
        state = master_copy.state_of(live, quickly=True)
        paragraph(layout, context, state.value, _CALM_ICONS.get(state, "ERROR"))
        layout.separator()
        if state is State.BOTH_CHANGED and master_copy.can_merge(live):
            layout.operator("hex_terrain.merge_master", text="Merge", icon="AUTOMERGE_ON")
        row = layout.row(align=True)
        row.operator("hex_terrain.reload_master", text="Reload", icon="IMPORT")
        row.operator(
            "hex_terrain.write_master",
            text="Overwrite" if state.endangers_file else "Write",
            icon="EXPORT",
        )


classes = (HEX_TERRAIN_PT_master_copy,)
