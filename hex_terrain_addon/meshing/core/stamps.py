"""Hashes of all that a chunk's mesh depends on. Equal stamps mean that it need not be remade."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from ...model.cells.layers import NO_WATER
from ...model.kits.kit import Kit
from ...model.settings import Settings
from ...model.tiling.pins import pin_layers
from .batch import Batch
from .chunks import ChunkKey
from .inputs import FLOW_COLUMNS, WATER_LAYERS, Inputs

# Raise it when the same cells come to give other triangles, so that saved chunks are rebuilt.
MESHER_VERSION = 1
# Raise it when only their vertices' order changes. Saved chunks then stay until they are painted.
VERTEX_ORDER = 2

_BY_PART = "p"  # begins a shape stamp. Those in files of format 1 have only hexadecimal digits


class Stamps:
    """Those of one chunk, which is all that ``batch`` holds."""

    def __init__(self, key: ChunkKey, batch: Batch) -> None:
        self._key, self._batch = key, batch
        self._read: dict[str, bytes] = {}

    @cached_property
    def shape(self) -> str:
        """Equal stamps mean equal geometry. A part's settings count only where it can occur."""
        batch, inputs = self._batch, self._batch.inputs
        names = _shape_settings(inputs, tuple(filter(self._is_in_use, inputs.part_layers)))
        layers = enumerate(batch.density_layers)
        used = {name: number for number, name in layers if self._is_in_use(name)}
        props = f" {used} {[rule for rule in batch.hex_map.props if rule.layer in used]}"
        return _BY_PART + self._shape(
            names, props + self._props_by_terrain, used, batch.optional_layers
        )

    @cached_property
    def color(self) -> str:
        """With equal shape stamps, equal stamps mean equal colours."""
        batch = self._batch
        columns = [batch.packed_colors, *(batch.columns[n] for n in batch.inputs.color_layers)]
        return self._digest(_text(batch.settings, batch.inputs.color_settings), columns)

    @cached_property
    def _props_by_terrain(self) -> str:
        """What terrains and landmarks add to a chunk's props. Empty for the classic ones alone."""
        batch, sets = self._batch, self._batch.prop_sets
        classes = sets.classes_by_id
        if not batch.density_layers:
            return ""
        if classes is None:
            return sets.stamp if batch.columns["landmark"].take(batch.relevant).any() else ""
        return self._digest(sets.stamp, [classes.take(batch.columns["terrain"]) * batch.own])

    def has_shape(self, stored: object) -> bool:
        """Whether a mesh with this stamp, which may be from a file of format 1, is current."""
        if not isinstance(stored, str) or stored.startswith(_BY_PART):
            return stored == self.shape
        batch = self._batch
        if batch.optional_layers or batch.settings.surface != "stepped" or self._props_by_terrain:
            return False
        if batch.settings.has_living_water:
            return False
        later = (name for name, spec in Settings.specs().items() if spec.since > 1)
        names, layers = _settings_but((*batch.inputs.color_settings, *later)), batch.density_layers
        props = f" {layers} {batch.hex_map.props}" if self._has_any(layers) else ""
        return stored == self._shape(names, props, layers)

    def _shape(
        self,
        settings: tuple[str, ...],
        props: str,
        prop_layers: Iterable[str],
        optional_layers: Iterable[str] = (),
    ) -> str:
        batch, hex_map = self._batch, self._batch.hex_map
        heading = f"{MESHER_VERSION} {self._key} {_text(batch.settings, settings)}"
        heading += f" {batch.has_weights}" + "".join(f" {name}" for name in optional_layers)
        heading += props
        layers = [*batch.inputs.shape_layers, *prop_layers, *optional_layers]
        if shown := hex_map.borders.columns(hex_map.layers):
            heading += f" {hex_map.borders} {[hex_map.layers[name] for name in shown]}"
            layers += shown
            if hex_map.borders.tint:  # it is mixed into the colours, so painting remeshes
                heading += self.color
        if hex_map.kit.enabled:
            pins = [hex_map.layers[name].choices for name in pin_layers(hex_map)]
            names = [(terrain.id, terrain.name) for terrain in hex_map.palette]
            heading += f" {_kit_stamp(hex_map.kit)} {pins} {names} {len(batch.density_layers)}"
            layers += ["terrain", *pin_layers(hex_map)]
        if self._has_any(batch.inputs.flow_layers):
            layers += FLOW_COLUMNS
        colors = [batch.packed_colors] if batch.inputs.colors_are_shape else []
        if hex_map.palette.tinting and self._has_any(WATER_LAYERS):
            heading += str([(t.id, t.water, t.water_color) for t in hex_map.palette.tinting])
            terrains = batch.columns["terrain"].astype(np.int32)
            tinting = np.isin(terrains, [terrain.id for terrain in hex_map.palette.tinting])
            colors.append(np.where(tinting, terrains, -1))
        return self._digest(heading, colors, layers)

    def _has_any(self, layers: Iterable[str]) -> bool:
        return any(map(self._is_in_use, layers))

    def _is_in_use(self, layer: str) -> bool:
        if layer in self._batch.inputs.optional_layers and layer not in self._batch.optional_layers:
            return False
        blank = _blank(self._batch.columns[layer].dtype, NO_WATER if layer == "water" else 0)
        return self._layer(layer) != blank * len(self._batch.relevant)

    def _layer(self, name: str) -> bytes:
        """Its values on the cells that count. Bytes compare far quicker than small arrays."""
        if name not in self._read:
            self._read[name] = self._bytes(self._batch.columns[name])
        return self._read[name]

    def _bytes(self, column: NDArray) -> bytes:
        return column.take(self._batch.relevant, axis=0).tobytes()

    def _digest(self, heading: str, columns: list[NDArray], layers: Iterable[str] = ()) -> str:
        pieces = [heading.encode(), *map(self._layer, layers), *map(self._bytes, columns)]
        return blake2b(b"".join(pieces), digest_size=12).hexdigest()


@lru_cache(maxsize=16)
def _blank(dtype: np.dtype, value: int) -> bytes:
    return np.array(value, dtype).tobytes()


@lru_cache(maxsize=8)
def _kit_stamp(kit: Kit) -> str:
    return blake2b(repr(kit).encode(), digest_size=12).hexdigest()


@lru_cache(maxsize=64)
def _shape_settings(inputs: Inputs, layers_in_use: tuple[str, ...]) -> tuple[str, ...]:
    parts = inputs.part_settings.items()
    absent = (name for name, layers in parts if set(layers).isdisjoint(layers_in_use))
    return _settings_but((*inputs.color_settings, *inputs.unused_settings, *absent))


@lru_cache(maxsize=64)
def _settings_but(ignored: tuple[str, ...]) -> tuple[str, ...]:
    """Shading is the materials' business."""
    specs = Settings.specs().items()
    return tuple(name for name, spec in specs if spec.group != "shading" and name not in ignored)


@lru_cache(maxsize=64)
def _text(settings: Settings, names: tuple[str, ...]) -> str:
    return " ".join(str(getattr(settings, name)) for name in names)
