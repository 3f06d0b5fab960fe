"""``root.hex_terrain_props``: the rule of the brush's prop layer, as Blender properties.

Like the map's settings, they hold nothing, but read and write the stored map.
"""

from typing import Any

import bpy

from ..model.fields import Spec
from ..model.hexmap import HexMap
from ..model.props.rules import PropModel, PropRule, rule_for, with_rule
from ..scene.alerts import alerting
from ..scene.file_loading import is_loading
from ..scene.live import LiveMap
from ..scene.props.instancing import models_in
from ..scene.props.sources import PropSources, remember_name, with_present_names
from .maps import stored_view, write_outside_operator

MAX_LISTED_MODELS = 32  # the longest array property that Blender has


def active_layer(hex_map: HexMap) -> str:
    """The prop layer that the brush paints, which is also the one that the panel edits."""
    layers = [name for name, layer in hex_map.layers.items() if layer.kind == "density"]
    brush = _brush()
    return brush.layer if brush and brush.layer in layers else layers[0]


def make_active(layer: str) -> None:
    if brush := _brush():
        brush.layer = layer


def _brush() -> Any:
    return None if is_loading() else getattr(bpy.context.workspace, "hex_terrain_brush", None)


def _active_rule(hex_map: HexMap) -> PropRule:
    return rule_for(with_present_names(hex_map.props), active_layer(hex_map))


def _store_rule(hex_map: HexMap, rule: PropRule) -> None:
    hex_map.props = with_rule(with_present_names(hex_map.props), rule)
    for name in {each.collection for each in hex_map.props}:
        if collection := bpy.data.collections.get(name):
            remember_name(collection)


def _rule_view(name: str, spec: Spec) -> Any:
    def put(_group: Any, hex_map: HexMap, value: Any) -> None:
        rule = _active_rule(hex_map)
        if name == "collection" and value != rule.collection:
            rule = rule.replace(models=())
        _store_rule(hex_map, rule.replace(**{name: value}))

    return stored_view(name, spec, lambda _, hex_map: getattr(_active_rule(hex_map), name), put)


def _get_weights(group: Any) -> list[float]:
    live, weights = LiveMap(group.id_data.original), []
    if live.is_readable:
        hex_map = live.read()
        weights = [model.weight for model in PropSources(hex_map).models(active_layer(hex_map))]
    return (weights + [0.0] * MAX_LISTED_MODELS)[:MAX_LISTED_MODELS]


def _set_weights(group: Any, weights: Any) -> None:
    with alerting():
        live = LiveMap(group.id_data.original)
        hex_map = live.read()
        rule, sources = _active_rule(hex_map), PropSources(hex_map)
        if rule.layer in sources.problems:
            return  # the built-in models only stand in
        models = sources.models(rule.layer)
        rule = rule.replace(models=models)
        for model, weight in zip(models, weights, strict=False):
            rule = rule.weighted(model.name, weight)
        if collection := sources.collections.get(rule.layer):
            for block in models_in(collection):
                remember_name(block)
        _store_rule(hex_map, rule)
        write_outside_operator(live, hex_map)


_WEIGHT = PropModel.specs()["weight"]


class HexTerrainPropRule(bpy.types.PropertyGroup):
    """What stands on the prop layer that the brush paints"""

    __annotations__ = {
        **{name: _rule_view(name, spec) for name, spec in PropRule.specs().items()},
        "weights": bpy.props.FloatVectorProperty(
            name="Weight",
            description=_WEIGHT.description,
            size=MAX_LISTED_MODELS,
            min=0,
            soft_max=10,
            step=10,
            options=set(),
            get=_get_weights,
            set=_set_weights,
        ),
    }


classes = (HexTerrainPropRule,)
_OBJECT: Any = bpy.types.Object


def register() -> None:
    _OBJECT.hex_terrain_props = bpy.props.PointerProperty(
        type=HexTerrainPropRule, name="Hex Terrain Props", description="A hex map's active props"
    )


def unregister() -> None:
    del _OBJECT.hex_terrain_props
