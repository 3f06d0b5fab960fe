"""Finds the models that a map's prop layers name, and makes the built-in ones when needed.

A map knows collections and models by name. Each remembers the name that it was chosen under, so
renaming it in Blender loses nothing.
"""

from collections.abc import Sequence
from typing import Any

import bpy

from ...meshing.props.models import built_in_models, built_in_weights
from ...model.hexmap import HexMap
from ...model.landmarks.problems import landmark_problems
from ...model.notices import warn
from ...model.props.rules import ALL_TERRAINS, PropModel, PropRule, rule_for
from ...model.props.sets import PropSet, PropSets, prop_sets
from ...model.tiling.matching import missing_pieces
from ..chunks.meshes import fill_mesh
from ..chunks.objects import Journal, is_chunk
from ..references import Reference
from ..storage.known_names import KNOWN_AS, find_known
from .instancing import models_in
from .kit_sources import supplied, without_tiles

Subject = tuple[str, int]  # a layer, and a terrain or ``ALL_TERRAINS``

_BUILT_IN = "hex_terrain_props"
_VISIBLE_TYPES = {"MESH", "CURVE", "SURFACE", "FONT", "META"}


class PropSources:
    """The collections of one map's props and tiles. It holds data-blocks, so do not keep it."""

    def __init__(self, hex_map: HexMap) -> None:
        stored = prop_sets(hex_map)
        self.kit_layer = stored.kit_layer  # a kit's tiles are one more set
        self.collections: dict[Subject, Any] = {}  # the artist's
        self.problems: dict[Subject, str] = {}
        self._named = {rule.subject: rule.collection for rule in hex_map.props}
        self._sets: list[Any] | None = None
        # What to mesh: each rule lists its collection's models, or falls back to the built-in ones.
        self.hex_map = hex_map.copy()
        self.hex_map.props = tuple(self._resolved(rule, stored) for rule in hex_map.props)
        if hex_map.kit.enabled:
            self._add_kit()
        self._choices = choices = prop_sets(self.hex_map)
        has_landmarks = hex_map.uses("landmark")
        self.prop_sets = [s for s in choices.sets if has_landmarks or s.kind != "landmarks"]
        self.layers = [each.layer for each in self.prop_sets]  # of each set

    @property
    def identity(self) -> tuple:
        """Differs whenever chunks would have to show something else."""
        blocks = [collection.session_uid for collection in self.collections.values()]
        return self.hex_map.props, self.hex_map.kit, blocks, self.prop_sets

    def warn_of_problems(self) -> None:
        for problem in (*self.problems.values(), *landmark_problems(self.hex_map)):
            warn(problem)
        for missing in missing_pieces(self.hex_map):
            warn(missing.message)

    def remember_names(self) -> None:
        for subject, collection in self.collections.items():
            if collection.name == self._named[subject]:
                remember_name(collection)

    def sets(self, journal: Journal | None) -> Sequence[Any]:
        """A collection for each set. With no journal, a built-in one may be None."""
        if self._sets is None:
            self._sets = [
                self._collection_of(each) or _built_in(each.kind, journal)
                for each in self.prop_sets
            ]
        return self._sets

    def model_names(self, prop_set: PropSet) -> list[str]:
        """In the order of their numbers."""
        if self._collection_of(prop_set):
            return [model.name for model in self.models(prop_set.layer, prop_set.terrain)]
        return [model.name for model in built_in_models(prop_set.kind)]

    def models(self, layer: str, terrain: int = ALL_TERRAINS) -> tuple[PropModel, ...]:
        """All of a layer's models with their weights: on one terrain, or in the layer's rule."""
        if layer == self.kit_layer:
            return tuple(PropModel(t.name.strip(), t.weight) for t in self.hex_map.kit.tiles)
        rule, kind = self._choices.rule(layer, terrain), self._choices.kind(layer)
        if rule.collection:
            return rule.models
        biome = self.hex_map.palette.find(terrain).actual_biome if terrain != ALL_TERRAINS else ""
        return built_in_weights(rule, kind, biome)

    def _collection_of(self, prop_set: PropSet) -> Any:
        subject = prop_set.layer, prop_set.terrain
        return None if prop_set.is_built_in else self.collections.get(subject)

    def _add_kit(self) -> None:
        kit, subject = self.hex_map.kit, (self.kit_layer, ALL_TERRAINS)
        collection = find_collection(kit.collection)
        if fault := _fault(collection):
            kit, problem = without_tiles(kit, fault)
        else:
            names = ((model.name, model.get(KNOWN_AS, "")) for model in models_in(collection))
            kit, problem = supplied(kit, tuple(names))
        self.hex_map.kit = kit
        if problem:
            self.problems[subject] = problem
        if kit.enabled:
            self.collections[subject], self._named[subject] = collection, kit.collection

    def _resolved(self, rule: PropRule, stored: PropSets) -> PropRule:
        in_use = {(each.layer, each.terrain) for each in stored.sets if rule.collection}
        if rule.subject not in in_use or rule.layer == self.kit_layer:
            return rule
        collection = find_collection(rule.collection)
        if fault := _fault(collection):
            is_local = rule.terrain != ALL_TERRAINS
            where = f" on {stored.palette.find(rule.terrain).name!r}" if is_local else ""
            self.problems[rule.subject] = (
                f"the collection {rule.collection!r} {fault}, "
                f"so the layer {rule.layer!r} shows the built-in props{where}"
            )
            usual = rule_for((), rule.layer, is_painted=rule.layer in stored.density_layers)
            scales = {"min_scale": usual.min_scale, "max_scale": usual.max_scale}
            return rule.replace(collection="", models=(), **scales)
        self.collections[rule.subject] = collection
        weights = {model.name: model.weight for model in rule.models}
        models: dict[str, PropModel] = {}
        for model in models_in(collection):
            weight = weights.get(model.name, weights.get(model.get(KNOWN_AS), 1.0))
            name = model.name
            while name in models:  # an object and a collection may share a name
                name += "'"
            models[name] = PropModel(name, weight * _is_visible(model))
        return rule.replace(models=tuple(models.values()))


def find_collection(name: str) -> Any:
    """The collection that was chosen under this name, else the one that has it, else None."""
    return find_known(bpy.data.collections, name)


def remember_name(block: Any) -> None:
    """Call it on a collection or a model when a map comes to know it by its present name."""
    if not block.library and block.get(KNOWN_AS) != block.name:
        block[KNOWN_AS] = block.name


def with_present_names(rules: tuple[PropRule, ...]) -> tuple[PropRule, ...]:
    """The same rules, with renamed collections under their new names."""
    found = [rule.collection and find_collection(rule.collection) for rule in rules]
    return tuple(
        rule.replace(collection=collection.name) if collection else rule
        for rule, collection in zip(rules, found, strict=True)
    )


def _fault(collection: Any) -> str:
    if collection is None:
        return "is not in this file"
    if any(map(is_chunk, collection.all_objects)):
        return "holds a map"  # which would be made of copies of itself
    return "" if _is_visible(collection) else "has no models"


def _is_visible(model: Any) -> bool:
    if isinstance(model, bpy.types.Collection):
        return any(map(_is_visible, model.all_objects))
    return model.type in _VISIBLE_TYPES or model.instance_collection is not None


def _built_in(kind: str, journal: Journal | None) -> Any:
    models = built_in_models(kind)
    for found in bpy.data.collections:
        if found.get(_BUILT_IN) == kind and not found.library and len(found.objects) == len(models):
            return found
    if journal is None:
        return None
    collection = bpy.data.collections.new(f"Hex {kind.title()}")
    collection[_BUILT_IN] = kind
    journal.made.append(Reference("collections", collection))
    for model in models:
        mesh = bpy.data.meshes.new(f"Hex {model.name}")
        item = bpy.data.objects.new(mesh.name, mesh)
        journal.made += [Reference("objects", item), Reference("meshes", mesh)]
        fill_mesh(mesh, {"props": model.part})
        collection.objects.link(item)
    return collection
