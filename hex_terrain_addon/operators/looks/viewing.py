"""Framing a map, and showing its models' colours in Solid view."""

from typing import Any

import bpy

from ...formats.messages import counted
from ...model.hexmap import HexMap
from ...model.notices import inform
from ...scene.artwork.solid_colors import copy_material_colors
from ...scene.entities.models import find_model, model_names
from ...scene.live import active_map
from ...scene.props.sources import find_collection
from ...viewport import selection
from ...viewport.framing import frame
from ..maps import MapOperator, required_map
from ..reporting import reports_errors


class HEX_TERRAIN_OT_frame_map(bpy.types.Operator):
    """Move the view to show the selected cells, or the whole map"""

    bl_idname = "hex_terrain.frame_map"
    bl_label = "Frame Hex Map"
    bl_options = {"INTERNAL"}
    __annotations__ = {
        "if_selected": bpy.props.BoolProperty(
            name="If Selected",
            description="Leave it to Frame Selected if anything but the map is selected",
            options={"SKIP_SAVE"},
        )
    }

    @classmethod
    def poll(cls, context: Any) -> bool:
        in_viewport = context.area is not None and context.area.type == "VIEW_3D"
        return in_viewport and (live := active_map(context)) is not None and live.is_readable

    def execute(self: Any, context: Any) -> set[Any]:
        live = required_map(context)
        # To Blender's own command, the root is a point.
        has_others = any(item != live.root for item in context.selected_objects)
        if self.if_selected and (has_others or context.mode != "OBJECT"):
            return {"PASS_THROUGH"}
        frame(context.area, live, selection.brush_mask(live), context.region_data)
        return {"FINISHED"}


def models_of(hex_map: HexMap) -> list[Any]:
    """The artist's objects that a map shows as props, tiles or entities."""
    names = {rule.collection for rule in hex_map.props} | {hex_map.kit.collection}
    blocks = [find_collection(name) for name in names if name]
    blocks += map(find_model, model_names(hex_map.catalog))
    found: list[Any] = []
    for block in filter(None, blocks):
        is_object = isinstance(block, bpy.types.Object)
        found += [block, *block.children_recursive] if is_object else block.all_objects
    return found


class HEX_TERRAIN_OT_color_models(MapOperator):
    """Show your models' colours in Solid view, by giving their meshes a colour attribute"""

    bl_idname = "hex_terrain.color_models"
    bl_label = "Show Model Colors"
    bl_options = {"UNDO", "INTERNAL"}

    @reports_errors
    def execute(self, context: Any) -> set[Any]:
        models = models_of(required_map(context).read_terrain())
        count = copy_material_colors([*models, *context.selected_objects])
        inform(f"Coloured {counted(count, 'model')}")
        return {"FINISHED"}


classes = (HEX_TERRAIN_OT_frame_map, HEX_TERRAIN_OT_color_models)


def _draw_in_view_menu(menu: Any, context: Any) -> None:
    if active_map(context):
        menu.layout.separator()
        menu.layout.operator(HEX_TERRAIN_OT_frame_map.bl_idname)


def _keymap() -> Any:
    keys = bpy.context.window_manager.keyconfigs.addon  # type: ignore[union-attr]
    return keys and keys.keymaps.new(name="3D View", space_type="VIEW_3D")


def register() -> None:
    bpy.types.VIEW3D_MT_view.append(_draw_in_view_menu)
    if keymap := _keymap():
        key = keymap.keymap_items.new(HEX_TERRAIN_OT_frame_map.bl_idname, "NUMPAD_PERIOD", "PRESS")
        key.properties.if_selected = True


def unregister() -> None:
    bpy.types.VIEW3D_MT_view.remove(_draw_in_view_menu)
    if keymap := _keymap():
        for key in list(keymap.keymap_items):
            if key.idname == HEX_TERRAIN_OT_frame_map.bl_idname:
                keymap.keymap_items.remove(key)
