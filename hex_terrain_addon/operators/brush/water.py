"""Setting the sea level."""

from typing import Any

import bpy

from ...editing.brush.settings import Brush
from ...editing.water import sea_level, set_sea_level
from ..maps import MapOperator, edit_active_map, required_map
from ..reporting import reports_errors
from .scripted import FORGOTTEN, call_property


class HEX_TERRAIN_OT_sea_level(MapOperator):
    """Flood all of the active map that lies below a level. Higher lakes stay"""

    bl_idname = "hex_terrain.sea_level"
    bl_label = "Set Sea Level"
    __annotations__ = {
        "level": call_property("level", Brush.specs()["water"]),
        "drain": bpy.props.BoolProperty(
            name="Drain", description="Remove the sea instead", options=FORGOTTEN
        ),
    }

    @reports_errors
    def invoke(self: Any, context: Any, _event: Any) -> set:
        if (level := sea_level(required_map(context).read())) is not None:
            self.level = level
        return context.window_manager.invoke_props_dialog(self)

    @reports_errors
    def execute(self: Any, context: Any) -> set:
        level = None if self.drain else self.level
        return edit_active_map(context, lambda hex_map: set_sea_level(hex_map, level))


classes = (HEX_TERRAIN_OT_sea_level,)
