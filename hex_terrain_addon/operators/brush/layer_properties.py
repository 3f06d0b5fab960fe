"""``root.hex_terrain_layers``: which of its own layers the brush paints, and with what.

The names and colours hold nothing, but read and write the stored map.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, IntProperty, StringProperty

from ...editing.brush.own_layers import own_layers
from ...model.cells.layers import Choice, Layer
from ...model.errors import HexTerrainError
from ...model.fields import Spec
from ...model.hexmap import HexMap
from ...properties.maps import stored_view
from ...scene.live import LiveMap
from ...viewport.tool_settings import redraw_viewports

KIND_ICONS = {"choice": "COLOR", "integer": "LINENUMBERS_ON", "float": "IPO_LINEAR"}
KIND_ICONS |= {"boolean": "CHECKBOX_HLT"}
_UNANIMATED: Any = {"options": set()}
_VALUE = {"name": "Value", "description": "The value to paint", **_UNANIMATED}


def layer_settings(live: LiveMap) -> Any:
    root: Any = live.root
    return root.hex_terrain_layers


def active_layer(group: Any, hex_map: HexMap) -> Layer | None:
    layers = own_layers(hex_map)
    return next((layer for layer in layers if layer.name == group.chosen), next(iter(layers), None))


def required_layer(group: Any, hex_map: HexMap) -> Layer:
    if (layer := active_layer(group, hex_map)) is None:
        raise HexTerrainError("the map has no layer of your own; add one in the Layers panel")
    return layer


def active_choice(group: Any, layer: Layer) -> Choice:
    if not layer.choices:
        raise HexTerrainError(f"{layer.name} has no choices; add one in the Layers panel")
    return next((c for c in layer.choices if c.id == group.chosen_id), layer.choices[0])


def value_property(layer: Layer) -> str:
    """The property that holds what the brush paints in this layer."""
    return layer.kind if layer.kind in KIND_ICONS else "integer"


def value_to_paint(group: Any, layer: Layer) -> str:
    if layer.kind == "choice":
        return active_choice(group, layer).name
    return str(getattr(group, value_property(layer)))


def make_active(group: Any, name: str) -> None:
    """Choose a layer and show it, unless its borders already show what is painted."""
    if group.chosen != name:
        group.chosen = name
    context: Any = bpy.context
    if context.workspace:
        has_borders = group.id_data.hex_terrain.border_layer == name
        context.workspace.hex_terrain_overlays.layer = "" if has_borders else name


def _layers(group: Any) -> tuple[list[Layer], Layer | None]:
    live = LiveMap(group.id_data.original)
    hex_map = live.read_terrain() if live.is_readable else HexMap()
    return own_layers(hex_map), active_layer(group, hex_map)


@lru_cache(maxsize=32)
def _kept_alive(items: tuple) -> tuple:
    """Blender reads an enum's strings after its callback returns, and holds no reference."""
    return items


def _layer_items(group: Any, _context: Any) -> Any:
    return _kept_alive(
        tuple(
            (layer.name, layer.name, layer.description, KIND_ICONS.get(layer.kind, "DOT"), number)
            for number, layer in enumerate(_layers(group)[0])
        )
    )


def _layer_number(group: Any) -> int:
    layers, layer = _layers(group)
    return layers.index(layer) if layer else 0


def _choice_items(group: Any, _context: Any) -> Any:
    _, layer = _layers(group)
    return _kept_alive(tuple((c.name, c.name, "", c.id) for c in (layer.choices if layer else ())))


def _choice_id(group: Any) -> int:
    _, layer = _layers(group)
    return active_choice(group, layer).id if layer and layer.choices else 0


def _view(
    name: str,
    spec: Spec,
    get: Callable[[Any, Layer], Any],
    edit: Callable[[Any, Layer, Any], Layer],
) -> Any:
    def put(group: Any, hex_map: HexMap, value: Any) -> None:
        old = required_layer(group, hex_map)
        new = edit(group, old, value.strip())
        hex_map.replace_layer(old.name, new)
        make_active(group, new.name)
        redraw_viewports(group, bpy.context)

    return stored_view(name, spec, lambda group, m: get(group, required_layer(group, m)), put)


def _layer_view(name: str, description: str) -> Any:
    return _view(
        name,
        Spec("", description),
        lambda _, layer: getattr(layer, name),
        lambda _, layer, value: replace(layer, **{name: value}),
    )


def _choice_view(name: str) -> Any:
    def edit(group: Any, layer: Layer, value: str) -> Layer:
        old = active_choice(group, layer)
        choices = (c.replace(**{name: value}) if c is old else c for c in layer.choices)
        return replace(layer, choices=tuple(choices))

    spec = Choice.specs()[name]
    return _view(name, spec, lambda group, layer: getattr(active_choice(group, layer), name), edit)


class HexTerrainLayers(bpy.types.PropertyGroup):
    """The layer of your own that the brush paints"""

    __annotations__ = {
        "chosen": StringProperty(
            name="Chosen Layer", description="The active layer's name", options={"HIDDEN"}
        ),
        "chosen_id": IntProperty(
            name="Chosen Id", description="The active choice's id", options={"HIDDEN"}
        ),
        "layer": EnumProperty(
            name="Layer",
            description="The layer that the brush paints",
            items=_layer_items,
            get=_layer_number,
            set=lambda group, number: make_active(group, _layers(group)[0][number].name),
            **_UNANIMATED,
        ),
        "layer_name": _layer_view("name", "The name that files and scripts know the layer by"),
        "layer_description": _layer_view("description", "What the layer is for"),
        "choice": EnumProperty(
            name="Value",
            description="The choice to paint",
            items=_choice_items,
            get=_choice_id,
            set=lambda group, number: setattr(group, "chosen_id", number),
            **_UNANIMATED,
        ),
        "choice_name": _choice_view("name"),
        "choice_color": _choice_view("color"),
        "integer": IntProperty(default=1, **_VALUE),
        "float": FloatProperty(default=1, precision=3, **_VALUE),
        "boolean": BoolProperty(default=True, **_VALUE),
    }


classes = (HexTerrainLayers,)
_OBJECT: Any = bpy.types.Object


def register() -> None:
    _OBJECT.hex_terrain_layers = bpy.props.PointerProperty(
        type=HexTerrainLayers, name="Hex Terrain Layers", description="A hex map's active layer"
    )


def unregister() -> None:
    del _OBJECT.hex_terrain_layers
