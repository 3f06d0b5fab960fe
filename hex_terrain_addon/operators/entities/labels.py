"""Writing a name on the map."""

from typing import Any

from bpy.props import EnumProperty, StringProperty

from ...editing.entities.labels import LABEL_KINDS, add_label
from ..brush.scripted import CELL
from ..maps import MapOperator, required_map
from ..reporting import reports_errors
from .placing import leave_edit_mode, select_entity


class HEX_TERRAIN_OT_add_label(MapOperator):
    """Write a name on the cell under the 3D cursor. Move, turn and scale it as any object"""

    bl_idname = "hex_terrain.add_label"
    bl_label = "Add Label"
    bl_property = "text"
    __annotations__ = {
        "text": StringProperty(name="Text", description="The name, in any script"),
        "kind": EnumProperty(
            name="Kind",
            description="How it is written",
            items=[(kind.upper(), kind.title(), text) for kind, text in LABEL_KINDS.items()],
        ),
        "cell": CELL,
    }

    def invoke(self, context: Any, event: Any) -> set[Any]:
        return context.window_manager.invoke_props_dialog(self)

    def draw(self: Any, context: Any) -> None:
        self.layout.prop(self, "text")
        self.layout.row().prop(self, "kind", expand=True)

    @reports_errors
    def execute(self: Any, context: Any) -> set[Any]:
        live = required_map(context)
        hex_map = live.read()
        cursor = live.root.matrix_world.inverted_safe() @ context.scene.cursor.location
        is_given = self.properties.is_property_set("cell")
        cell = tuple(self.cell) if is_given else hex_map.layout.to_cell(cursor[:2])
        label = add_label(hex_map, self.text, cell, self.kind.lower())
        leave_edit_mode(context)
        live.write(hex_map)
        select_entity(context, live, label)
        return {"FINISHED"}


classes = (HEX_TERRAIN_OT_add_label,)
