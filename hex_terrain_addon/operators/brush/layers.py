"""Adding and removing the studio's own layers and their choices, and painting them."""

from collections.abc import Iterable
from itertools import chain, count
from typing import Any

import bpy
from bpy.props import EnumProperty, StringProperty

from ...editing.brush.own_layers import remove_choice
from ...editing.brush.settings import Brush
from ...model.cells.layers import STUDIO_KINDS, Layer
from ...model.hexmap import HexMap
from ...model.names import fold
from ...scene.live import LiveMap
from ...translation.messages import dialog_texts
from ...viewport.tool_settings import redraw_viewports
from ..maps import MapOperator, required_map
from ..reporting import reports_errors
from .layer_properties import (
    KIND_ICONS,
    active_choice,
    active_layer,
    layer_settings,
    make_active,
    required_layer,
    value_property,
    value_to_paint,
)
from .scripted import FORGOTTEN

_KINDS = {
    "choice": "One of a list of names, such as an owner or a resource",
    "integer": "A whole number",
    "float": "A number with decimals",
    "boolean": "True or false",
}


def with_active_layer(context: Any, live: LiveMap, brush: Brush) -> Brush:
    """The tool's brush, set to the active layer and value. The overlay shows what it paints."""
    if brush.mode == "walkable":
        context.workspace.hex_terrain_overlays.show_walkability = True
    if brush.mode not in ("layer", "edge"):
        return brush
    group = layer_settings(live)
    layer = required_layer(group, live.read_terrain())
    make_active(group, layer.name)
    return brush.replace(layer=layer.name, value=value_to_paint(group, layer))


def sample_active_layer(live: LiveMap, hex_map: HexMap, cell: tuple[int, int]) -> None:
    """Take the value to paint from a cell, or from the first of its edges that has one."""
    group = layer_settings(live)
    if layer := active_layer(group, hex_map):
        values = hex_map.get(cell, layer.name).ravel().tolist()
        if painted := [value for value in values if value != layer.blank]:
            name = "chosen_id" if layer.kind == "choice" else value_property(layer)
            setattr(group, name, painted[0])


def _unused(stem: str, taken: Iterable[str]) -> str:
    folded = set(map(fold, taken))
    return next(
        n for n in chain([stem], (f"{stem} {n}" for n in count(2))) if fold(n) not in folded
    )


class HEX_TERRAIN_OT_add_layer(MapOperator):
    """Add a layer of your own data to the active map, on its cells or on its edges"""

    bl_idname = "hex_terrain.add_layer"
    bl_label = "Add Layer"
    bl_options = {"UNDO"}
    __annotations__ = {
        "name": StringProperty(
            name="Name", description="The name that files and scripts know it by", options=FORGOTTEN
        ),
        "kind": EnumProperty(
            name="Kind",
            description="What it holds",
            items=[
                (kind.upper(), kind.title(), _KINDS[kind], KIND_ICONS[kind], number)
                for number, kind in enumerate(STUDIO_KINDS)
            ],
            options=FORGOTTEN,
        ),
        "on": EnumProperty(
            name="On",
            description="What has a value",
            items=[
                ("CELLS", "Cells", "A value for each cell"),
                ("EDGES", "Edges", "A value for each edge, the same from both its cells"),
            ],
            options=FORGOTTEN,
        ),
        "choices": StringProperty(
            name="Choices", description="Their names, with commas between", options=FORGOTTEN
        ),
    }

    @reports_errors
    def invoke(self: Any, context: Any, event: Any) -> set:
        self.properties.name = self.properties.name or _unused(
            "layer", required_map(context).read().layers
        )
        return context.window_manager.invoke_props_dialog(self, **dialog_texts(confirm_text="Add"))

    def draw(self: Any, context: Any) -> None:
        self.layout.use_property_split, self.layout.use_property_decorate = True, False
        self.layout.prop(self, "name")
        self.layout.prop(self, "kind")
        self.layout.row().prop(self, "on", expand=True)
        if self.kind == "CHOICE":
            self.layout.prop(self, "choices", placeholder="Red, Blue, Neutral")

    @reports_errors
    def execute(self: Any, context: Any) -> set:
        live = required_map(context)
        hex_map = live.read()
        name = self.properties.name.strip() or _unused("layer", hex_map.layers)
        layer = Layer(name, self.kind.lower(), on=self.on.lower())
        if layer.kind == "choice":
            names = [name.strip() for name in self.choices.split(",") if name.strip()]
            layer = layer.with_choices(*names or ["Choice"])
        hex_map.add_layer(layer)
        live.write(hex_map)
        make_active(layer_settings(live), layer.name)
        return {"FINISHED"}


class _LayerEdit(MapOperator):
    """Base of the buttons that change the active layer."""

    bl_options = {"UNDO", "INTERNAL"}

    def edit(self, hex_map: HexMap, layer: Layer, group: Any) -> None:
        raise NotImplementedError

    @reports_errors
    def execute(self, context: Any) -> set:
        live = required_map(context)
        hex_map, group = live.read(), layer_settings(live)
        self.edit(hex_map, required_layer(group, hex_map), group)
        live.write(hex_map)
        redraw_viewports(self, context)
        return {"FINISHED"}


class HEX_TERRAIN_OT_remove_layer(_LayerEdit):
    """Remove the active layer, with all that is painted in it"""

    bl_idname = "hex_terrain.remove_layer"
    bl_label = "Remove Layer"

    @reports_errors
    def invoke(self, context: Any, event: Any) -> set:
        live = required_map(context)
        hex_map = live.read()
        layer = required_layer(layer_settings(live), hex_map)
        if all(page.keys().isdisjoint(layer.columns) for page in hex_map.pages.values()):
            return self.execute(context)
        message = f"All that is painted in {layer.name} goes with it."
        return context.window_manager.invoke_confirm(
            self, event, icon="WARNING", **dialog_texts(message=message, confirm_text="Remove")
        )

    def edit(self, hex_map: HexMap, layer: Layer, group: Any) -> None:
        hex_map.remove_layer(layer.name)


class HEX_TERRAIN_OT_add_choice(_LayerEdit):
    """Add a choice to the active layer"""

    bl_idname = "hex_terrain.add_choice"
    bl_label = "Add Choice"

    def edit(self, hex_map: HexMap, layer: Layer, group: Any) -> None:
        longer = layer.with_choices(_unused("Choice", (choice.name for choice in layer.choices)))
        hex_map.replace_layer(layer.name, longer)
        group.chosen_id = longer.choices[-1].id


class HEX_TERRAIN_OT_remove_choice(_LayerEdit):
    """Remove the active choice. Whatever is painted with it becomes blank"""

    bl_idname = "hex_terrain.remove_choice"
    bl_label = "Remove Choice"

    @reports_errors
    def invoke(self, context: Any, event: Any) -> set:
        live = required_map(context)
        hex_map, group = live.read(), layer_settings(live)
        layer = required_layer(group, hex_map)
        choice = active_choice(group, layer)
        if not (hex_map.get(hex_map.stored_cells(), layer.name) == choice.id).any():
            return self.execute(context)
        message = f"The {layer.on} that are {choice.name} become blank."
        return context.window_manager.invoke_confirm(
            self, event, icon="WARNING", **dialog_texts(message=message, confirm_text="Remove")
        )

    def edit(self, hex_map: HexMap, layer: Layer, group: Any) -> None:
        remove_choice(hex_map, layer.name, active_choice(group, layer).id)


class HEX_TERRAIN_OT_paint_layer(MapOperator):
    """Take up the brush, set to paint the active layer"""

    bl_idname = "hex_terrain.paint_layer"
    bl_label = "Paint Layer"
    bl_options = {"INTERNAL"}
    __annotations__ = {
        "mode": StringProperty(
            name="Mode", description="The brush's mode", default="LAYER", options=FORGOTTEN
        )
    }

    @reports_errors
    def execute(self: Any, context: Any) -> set:
        live = required_map(context)
        operators: Any = bpy.ops
        use_tool = operators.hex_terrain.use_tool
        group = layer_settings(live)
        make_active(group, required_layer(group, live.read()).name)
        context.workspace.hex_terrain_brush.mode = self.mode
        return use_tool() if use_tool.poll() else {"CANCELLED"}


classes = (
    HEX_TERRAIN_OT_add_layer,
    HEX_TERRAIN_OT_remove_layer,
    HEX_TERRAIN_OT_add_choice,
    HEX_TERRAIN_OT_remove_choice,
    HEX_TERRAIN_OT_paint_layer,
)
