"""The buttons of the Props panel. They work on the layer that the brush paints."""

import dataclasses
import itertools
from typing import Any

import bpy
from bpy.props import StringProperty

from ...model.cells.layers import BUILT_IN_LAYERS, Layer
from ...model.names import fold
from ...model.props.rules import rule_for
from ...properties.props import active_layer, make_active
from ...scene.live import active_map
from ...translation.messages import dialog_texts
from ..maps import MapOperator, required_map
from ..reporting import reports_errors


def _name_property() -> Any:
    return StringProperty(
        name="Name", description="What files and the brush call the layer", options={"SKIP_SAVE"}
    )


class HEX_TERRAIN_OT_add_prop_layer(MapOperator):
    """Add a layer of props to paint, such as rocks or ruins"""

    bl_idname = "hex_terrain.add_prop_layer"
    bl_label = "Add Prop Layer"
    bl_options = {"UNDO", "INTERNAL"}
    __annotations__ = {"name": _name_property()}

    @reports_errors
    def execute(self: Any, context: bpy.types.Context) -> set[Any]:
        live = required_map(context)
        hex_map = live.read()
        taken = {fold(name) for name in hex_map.layers}
        names = itertools.chain(["rocks"], (f"props {n}" for n in itertools.count(2)))
        name = self.properties.name.strip() or next(name for name in names if name not in taken)
        hex_map.add_layer(Layer(name, "density"))
        live.write(hex_map)
        make_active(name)
        return {"FINISHED"}


class _OwnLayerOperator(MapOperator):
    bl_options = {"UNDO", "INTERNAL"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        live = active_map(context)
        if live is None or not live.is_readable:
            return False
        hex_map = live.read()
        cls.poll_message_set("Plants, farms and buildings are built in")
        return hex_map.layers[active_layer(hex_map)] not in BUILT_IN_LAYERS


class HEX_TERRAIN_OT_rename_prop_layer(_OwnLayerOperator):
    """Rename this layer of props"""

    bl_idname = "hex_terrain.rename_prop_layer"
    bl_label = "Rename Prop Layer"
    __annotations__ = {"name": _name_property()}

    @reports_errors
    def invoke(self: Any, context: Any, event: bpy.types.Event) -> set[Any]:
        self.properties.name = active_layer(required_map(context).read())
        return context.window_manager.invoke_props_dialog(
            self, **dialog_texts(confirm_text="Rename")
        )

    @reports_errors
    def execute(self: Any, context: bpy.types.Context) -> set[Any]:
        live = required_map(context)
        hex_map = live.read()
        old, new = active_layer(hex_map), self.properties.name.strip()
        rule = rule_for(hex_map.props, old)
        hex_map.replace_layer(old, dataclasses.replace(hex_map.layers[old], name=new))
        others = [other for other in hex_map.props if other.layer not in (old, new)]
        # The pattern is a hash of the layer's first name, so its props stay where they are.
        local = [other for other in hex_map.props if other.layer == old and other is not rule]
        renamed = (r.replace(layer=new, pattern=r.pattern or old) for r in (rule, *local))
        hex_map.props = (*others, *renamed)
        live.write(hex_map)
        make_active(new)
        return {"FINISHED"}


class HEX_TERRAIN_OT_remove_prop_layer(_OwnLayerOperator):
    """Remove this layer of props, with all that is painted on it"""

    bl_idname = "hex_terrain.remove_prop_layer"
    bl_label = "Remove Prop Layer"

    @reports_errors
    def execute(self, context: bpy.types.Context) -> set[Any]:
        live = required_map(context)
        hex_map = live.read()
        name = active_layer(hex_map)
        hex_map.remove_layer(name)
        hex_map.props = tuple(rule for rule in hex_map.props if rule.layer != name)
        live.write(hex_map)
        return {"FINISHED"}


class HEX_TERRAIN_OT_reset_terrain_props(MapOperator):
    """Drop the active terrain's own choices, so that it has the usual props again"""

    bl_idname = "hex_terrain.reset_terrain_props"
    bl_label = "Reset Terrain's Props"
    bl_options = {"UNDO", "INTERNAL"}
    __annotations__ = {
        "layer": StringProperty(name="Layer", description="A layer of props, or the scatter")
    }

    @reports_errors
    def execute(self: Any, context: bpy.types.Context) -> set[Any]:
        live = required_map(context)
        hex_map, subject = live.read(), (self.properties.layer, live.active_terrain.id)
        hex_map.props = tuple(rule for rule in hex_map.props if rule.subject != subject)
        live.write(hex_map)
        return {"FINISHED"}


classes = (
    HEX_TERRAIN_OT_add_prop_layer,
    HEX_TERRAIN_OT_rename_prop_layer,
    HEX_TERRAIN_OT_remove_prop_layer,
    HEX_TERRAIN_OT_reset_terrain_props,
)
