"""``root.hex_terrain_props``: the rule of the brush's prop layer, as Blender properties.

Its members ``on_terrain``, ``terrain_scatter`` and ``landmarks`` show other rules in the same way.
Like the map's settings, they hold nothing, but read and write the stored map.
"""

from typing import Any

import bpy

from ..model.fields import Spec
from ..model.hexmap import HexMap
from ..model.props.rules import ALL_TERRAINS, PropModel, PropRule, with_rule
from ..model.props.sets import prop_sets
from ..scene.alerts import alerting
from ..scene.file_loading import is_loading
from ..scene.live import LiveMap
from ..scene.props.instancing import models_in
from ..scene.props.sources import PropSources, Subject, remember_name, with_present_names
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


def subject_of(group: Any, hex_map: HexMap) -> Subject:
    """The layer and the terrain whose rule one of the groups shows."""
    member, sets = group.path_from_id().rpartition(".")[2], prop_sets(hex_map)
    layers = {"terrain_scatter": sets.scatter_layer, "landmarks": sets.landmark_layer}
    is_local = member in ("on_terrain", "terrain_scatter")
    terrain = LiveMap(group.id_data.original).active_terrain.id if is_local else ALL_TERRAINS
    return layers.get(member) or active_layer(hex_map), terrain


def _brush() -> Any:
    return None if is_loading() else getattr(bpy.context.workspace, "hex_terrain_brush", None)


def _shown_rule(group: Any, hex_map: HexMap) -> PropRule:
    """A terrain that has no rule of its own starts from its layer's."""
    layer, terrain = subject_of(group, hex_map)
    rule = with_present_names((prop_sets(hex_map).rule(layer, terrain),))[0]
    if rule.terrain != terrain and rule.models and not rule.collection:
        rule = rule.replace(models=PropSources(hex_map).models(layer, terrain))
    return rule.replace(terrain=terrain)


def _store_rule(hex_map: HexMap, rule: PropRule) -> None:
    hex_map.props = with_rule(with_present_names(hex_map.props), rule)
    for name in {each.collection for each in hex_map.props}:
        if collection := bpy.data.collections.get(name):
            remember_name(collection)


def _rule_view(name: str, spec: Spec) -> Any:
    def put(group: Any, hex_map: HexMap, value: Any) -> None:
        rule = _shown_rule(group, hex_map)
        if name == "collection" and value != rule.collection:
            rule = rule.replace(models=())
        _store_rule(hex_map, rule.replace(**{name: value}))

    def get(group: Any, hex_map: HexMap) -> Any:
        return getattr(_shown_rule(group, hex_map), name)

    return stored_view(name, spec, get, put)


def _get_weights(group: Any) -> list[float]:
    live, weights = LiveMap(group.id_data.original), []
    if live.is_readable:
        hex_map = live.read()
        weights = [m.weight for m in PropSources(hex_map).models(*subject_of(group, hex_map))]
    return (weights + [0.0] * MAX_LISTED_MODELS)[:MAX_LISTED_MODELS]


def _set_weights(group: Any, weights: Any) -> None:
    with alerting():
        live = LiveMap(group.id_data.original)
        hex_map = live.read()
        rule, sources = _shown_rule(group, hex_map), PropSources(hex_map)
        stored = prop_sets(hex_map).rule(*rule.subject).subject
        if stored in sources.problems:
            return  # the built-in models only stand in
        models = sources.models(*rule.subject)
        rule = rule.replace(models=models)
        for model, weight in zip(models, weights, strict=False):
            rule = rule.weighted(model.name, weight)
        if collection := sources.collections.get(stored):
            for block in models_in(collection):
                remember_name(block)
        _store_rule(hex_map, rule)
        write_outside_operator(live, hex_map)


def _rule_properties() -> dict[str, Any]:
    specs = {name: spec for name, spec in PropRule.specs().items() if name != "terrain"}
    return {
        **{name: _rule_view(name, spec) for name, spec in specs.items()},
        "weights": bpy.props.FloatVectorProperty(
            name="Weight",
            description=PropModel.specs()["weight"].description,
            size=MAX_LISTED_MODELS,
            min=0,
            soft_max=10,
            step=10,
            options=set(),
            get=_get_weights,
            set=_set_weights,
        ),
    }


class HexTerrainOtherPropRule(bpy.types.PropertyGroup):
    """The props or the scatter of the active terrain, or the landmarks"""

    __annotations__ = _rule_properties()


def _other_rule(name: str, description: str) -> Any:
    return bpy.props.PointerProperty(
        type=HexTerrainOtherPropRule, name=name, description=description
    )


class HexTerrainPropRule(bpy.types.PropertyGroup):
    """What stands on the prop layer that the brush paints"""

    __annotations__ = {
        **_rule_properties(),
        "on_terrain": _other_rule("On Terrain", "What stands on this layer, on the active terrain"),
        "terrain_scatter": _other_rule("Scatter", "What the active terrain is strewn with"),
        "landmarks": _other_rule("Landmarks", "Your own models for the landmarks"),
    }


classes = (HexTerrainOtherPropRule, HexTerrainPropRule)
_OBJECT: Any = bpy.types.Object


def register() -> None:
    _OBJECT.hex_terrain_props = bpy.props.PointerProperty(
        type=HexTerrainPropRule, name="Hex Terrain Props", description="A hex map's active props"
    )


def unregister() -> None:
    del _OBJECT.hex_terrain_props
