"""Wrapping a map, and freezing a part of one."""

from typing import Any

import bpy
from bpy.props import BoolProperty, IntProperty

from ...generate.endless import freeze
from ...model.errors import HexTerrainError
from ...model.grid import shapes
from ...model.hexmap import HexMap
from ...model.notices import inform
from ...scene.live import create_map
from ...scene.roots import leave_edit_mode
from ...translation.messages import dialog_texts
from ...viewport import selection
from ..brush.scripted import CELL
from ..maps import MapOperator, edit_active_map, required_map
from ..reporting import reports_errors


class HEX_TERRAIN_OT_toggle_wrap(MapOperator):
    """Join the map's east edge to its west, as on a globe"""

    bl_idname = "hex_terrain.toggle_wrap"
    bl_label = "Wrap East to West"
    bl_options = {"UNDO", "INTERNAL"}

    @reports_errors
    def execute(self, context: bpy.types.Context) -> set[Any]:
        def toggle(hex_map: HexMap) -> None:
            if hex_map.settings.wrap_columns:
                hex_map.settings = hex_map.settings.replace(wrap_columns=0)
            else:
                hex_map.wrap()

        return edit_active_map(context, toggle)


def _side(name: str, description: str, default: int) -> Any:
    return IntProperty(
        name=name, description=description, default=default, soft_min=1, soft_max=500
    )


class HEX_TERRAIN_OT_freeze(MapOperator):
    """Copy a region, with its edits and entities, into an ordinary map in a scene of its own"""

    bl_idname = "hex_terrain.freeze"
    bl_label = "Freeze Region"
    bl_options = {"UNDO"}
    __annotations__ = {
        "cell": CELL,
        "width": _side("Width", "Columns of cells, around the middle cell", 80),
        "height": _side("Height", "Rows of cells, around the middle cell", 60),
        "only_selected": BoolProperty(
            name="Only Selected", description="Freeze the selected cells", options={"SKIP_SAVE"}
        ),
    }

    @reports_errors
    def invoke(self: Any, context: Any, event: bpy.types.Event) -> set[Any]:
        live = required_map(context)
        self.only_selected = len(selection.selected(live)) > 0
        if live.stream:
            self.cell = live.stream.viewed_cell
        return context.window_manager.invoke_props_dialog(
            self, **dialog_texts(confirm_text="Freeze")
        )

    def draw(self: Any, context: bpy.types.Context) -> None:
        self.layout.use_property_split = True
        self.layout.prop(self, "only_selected")
        column = self.layout.column()
        column.active = not self.only_selected
        column.row().prop(self, "cell", text="Middle Cell")
        column.prop(self, "width")
        column.prop(self, "height")

    @reports_errors
    def execute(self: Any, context: Any) -> set[Any]:
        live = required_map(context)
        hex_map, cells = live.read(), selection.selected(live)
        if not self.only_selected:
            layout = hex_map.layout
            offsets = layout.to_offset(
                shapes.rectangle(self.width, self.height, layout.orientation)
            )
            corner = layout.to_offset(tuple(self.cell)) - (self.width // 2, self.height // 2)
            cells = layout.from_offset(offsets + corner)
        if not (frozen := freeze(hex_map, cells)):
            raise HexTerrainError("the region has no cells")
        leave_edit_mode(context)
        source, scene = live.root, _new_scene(context, f"{live.root.name} Region")
        with context.temp_override(scene=scene, view_layer=scene.view_layers[0]):
            create_map(context, frozen, scene.name).root.matrix_world = source.matrix_world
        inform(f"Froze {len(frozen):,} cells into the scene {scene.name}")
        return {"FINISHED"}


def _new_scene(context: Any, name: str) -> Any:
    """A new scene for the frozen copy, which would overlap its source in the old one."""
    scene = bpy.data.scenes.new(name)
    scene.world = context.scene.world
    for window in [context.window] if context.window else context.window_manager.windows:
        window.scene = scene
    return scene


classes = (HEX_TERRAIN_OT_toggle_wrap, HEX_TERRAIN_OT_freeze)
