"""A map's sets of models, in the order in which instances number them, and each terrain's choice.

The density layers come first, then a kit's tiles, the scatter, the terrains' own models, and the
landmarks. Those are last because a map has them only while a cell holds one.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ..cells.biomes import BIOMES
from ..cells.layers import Layer
from ..cells.palette import Palette
from ..settings import Settings
from .rules import ALL_TERRAINS, LANDMARKS, SCATTER, PropRule, rule_for

_BUILT_IN_LAYERS = ("plants", "farms", "buildings")


@dataclass(frozen=True)
class PropSet:
    layer: str
    kind: str  # the built-in models that it shows, unless its rule has a collection
    terrain: int = ALL_TERRAINS
    is_built_in: bool = False  # whatever its rule says


@dataclass(frozen=True)
class PropSets:
    density_layers: tuple[str, ...]
    rules: tuple[PropRule, ...]
    palette: Palette
    uses_biomes: bool
    is_tiled: bool

    def _free_name(self, name: str) -> str:
        """One of the map's own layers may have taken it."""
        return self._free_name(f"{name}'") if name in self.density_layers else name

    @cached_property
    def kit_layer(self) -> str:
        return self._free_name("tiles")

    @cached_property
    def scatter_layer(self) -> str:
        return self._free_name(SCATTER)

    @cached_property
    def landmark_layer(self) -> str:
        return self._free_name(LANDMARKS)

    @cached_property
    def terrain_rules(self) -> tuple[PropRule, ...]:
        """Those whose layer and terrain the map has."""
        layers = (*self.density_layers, self.scatter_layer)
        return tuple(r for r in self.rules if r.terrain in self.palette and r.layer in layers)

    @cached_property
    def scatters_everywhere(self) -> bool:
        everywhere = (self.scatter_layer, ALL_TERRAINS)
        return self.uses_biomes or any(rule.subject == everywhere for rule in self.rules)

    @cached_property
    def has_scatter(self) -> bool:
        layers = {rule.layer for rule in self.terrain_rules}
        return self.scatters_everywhere or self.scatter_layer in layers

    def rule(self, layer: str, terrain: int = ALL_TERRAINS) -> PropRule:
        return rule_for(self.rules, layer, terrain, is_painted=layer in self.density_layers)

    def kind(self, layer: str) -> str:
        """Which built-in models a layer has."""
        if layer in _BUILT_IN_LAYERS:
            return f"biome {layer}" if self.uses_biomes else layer
        special = {self.scatter_layer: "biome scatter", self.landmark_layer: "landmarks"}
        return special.get(layer, "rocks")

    @cached_property
    def sets(self) -> tuple[PropSet, ...]:
        """With the landmarks, whether or not the map has any."""
        layers = list(self.density_layers)
        if self.is_tiled:
            layers.append(self.kit_layer)
        if self.has_scatter:
            layers.append(self.scatter_layer)
        sets = [PropSet(layer, self.kind(layer)) for layer in layers]
        for rule in self.terrain_rules:
            if rule.collection or self.rule(rule.layer).collection:
                sets.append(PropSet(rule.layer, self.kind(rule.layer), rule.terrain))
        sets.append(PropSet(self.landmark_layer, "landmarks", is_built_in=True))
        if self.rule(self.landmark_layer).collection:
            sets.append(PropSet(self.landmark_layer, "landmarks"))
        return tuple(sets)

    def number(self, layer: str, terrain: int = ALL_TERRAINS) -> int:
        """Of the set that a layer draws from on a terrain, from 1."""
        subjects = [(each.layer, each.terrain) for each in self.sets]
        return (
            subjects.index((layer, terrain if (layer, terrain) in subjects else ALL_TERRAINS)) + 1
        )

    @cached_property
    def biomes_by_id(self) -> NDArray[np.intp]:
        """Each terrain's place in ``BIOMES``."""
        biomes = np.zeros(len(self.palette.colors_by_id), np.intp)
        biomes[[t.id for t in self.palette]] = [BIOMES.index(t.actual_biome) for t in self.palette]
        return biomes

    @cached_property
    def classes_by_id(self) -> NDArray[np.int32] | None:
        """Terrains of one class have the same props. None if all have."""
        if not (self.uses_biomes or self.has_scatter or self.terrain_rules):
            return None
        classes = self.biomes_by_id.astype(np.int32)
        for terrain in {rule.terrain for rule in self.terrain_rules}:
            classes[terrain] += (terrain + 1) * len(BIOMES)
        return classes

    @cached_property
    def stamp(self) -> str:
        """All of this that props depend on, apart from the classes."""
        return f"{self.sets} {[(rule.terrain, rule) for rule in self.rules]}"


class _Map(Protocol):
    """The part of ``HexMap`` that is read here. That module imports this folder."""

    @property
    def layers(self) -> Mapping[str, Layer]: ...
    @property
    def props(self) -> tuple[PropRule, ...]: ...
    @property
    def palette(self) -> Palette: ...
    @property
    def settings(self) -> Settings: ...
    @property
    def kit(self) -> Any: ...


_remembered = lru_cache(maxsize=8)(PropSets)


def prop_sets(hex_map: _Map) -> PropSets:
    layers = tuple(name for name, layer in hex_map.layers.items() if layer.kind == "density")
    uses_biomes = hex_map.settings.uses_biomes
    return _remembered(layers, hex_map.props, hex_map.palette, uses_biomes, hex_map.kit.enabled)
