"""Turns tiles into terrains, and the properties of tiles and layers into the map's layers."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ....model.cells.layers import Layer
from ....model.cells.palette import Palette
from ....model.colors import format_color, from_srgb, to_srgb
from ....model.errors import HexTerrainError
from ....model.grid.hexes import Cells
from ....model.hexmap import HexMap
from ....model.limits import MAX_TERRAINS
from ....model.names import fold
from ....model.notices import inform, warn
from ...document.layer_codecs import value_from_text
from ...messages import brief
from ...new_terrains import with_terrains
from .layer_tree import Painted
from .linked_files import LinkedFiles
from .nodes import as_name
from .properties import Properties, Property
from .tilesets import Tile, Tilesets, tile_colors

MAX_DISTINCT_TILES = 16 * MAX_TERRAINS  # counted once for each layer that has them
MAX_VALUES = 1_000_000  # the properties of all those

_KINDS = {"int": "integer", "float": "float", "bool": "boolean", "color": "color"}
_ALIASES = {"colour": "color"}


@dataclass(frozen=True)
class _Use:
    """A tile as one layer has it."""

    tile: Tile
    properties: Properties

    @property
    def terrain(self) -> str:
        stated = self.properties.get("terrain")
        return (stated and as_name(stated.text)) or self.tile.name


class CellValues:
    """Gives a map the terrains and layers that the tiles need, and then its cells."""

    def __init__(
        self, hex_map: HexMap, painted: list[Painted], tilesets: Tilesets, files: LinkedFiles
    ) -> None:
        self._map = hex_map
        self._uses = _uses(painted, tilesets)
        self._faults: set[str] = set()
        uses = [use for by_id in self._uses for use in by_id.values()]
        hex_map.palette = _palette(hex_map.palette, uses, files)
        self._layers = _add_layers(hex_map, uses)

    def paint(self, index: int, cells: Cells, ids: NDArray[np.uint32]) -> None:
        """Lay the tiles of one Tiled layer over those below. What a tile does not state, stays."""
        uses = list(self._uses[index].values())
        which = np.searchsorted(list(self._uses[index]), ids)
        terrains = np.array([self._map.palette.find(use.terrain).id for use in uses], np.uint16)
        self._map.add(cells, terrain=terrains[which])
        for key in dict.fromkeys(key for use in uses for key in use.properties):
            if layer := self._layers.get(key):
                values = np.array([self._value(layer, use.properties.get(key)) for use in uses])
                stated = ~np.isnan(values)[which]
                self._map.set(cells[stated], **{layer.name: values[which[stated]]})

    def _value(self, layer: Layer, given: Property | None) -> float:
        if given is None:
            return np.nan
        try:
            if layer.kind == "choice":
                return layer.choice(name).id if (name := as_name(given.text)) else layer.blank
            return value_from_text(layer, given.text, self._map.palette)
        except HexTerrainError as error:
            if layer.name not in self._faults:
                self._faults.add(layer.name)
                warn(f"the property {given.name!r} was left out where it does not fit: {error}")
            return np.nan


def _uses(painted: list[Painted], tilesets: Tilesets) -> list[dict[int, _Use]]:
    """For each layer, by ascending tile id. A tile's properties outrank its layer's."""
    found: list[dict[int, _Use]] = []
    count: Counter[str] = Counter()
    for tiles in painted:
        found.append({})
        for tile_id in np.unique(tiles.ids[tiles.ids > 0])[: MAX_DISTINCT_TILES + 1].tolist():
            tile = tilesets.tile(tile_id)
            found[-1][tile_id] = use = _Use(tile, tiles.layer.properties | tile.properties)
            count.update(tiles=1, values=len(use.properties))
            if count["tiles"] > MAX_DISTINCT_TILES or count["values"] > MAX_VALUES:
                raise HexTerrainError(
                    f"it uses more than the limit of {MAX_DISTINCT_TILES:,} different tiles, "
                    f"or {MAX_VALUES:,} of their properties"
                )
    return found


def _palette(palette: Palette, uses: list[_Use], files: LinkedFiles) -> Palette:
    if len({fold(use.terrain) for use in uses}) > MAX_TERRAINS - len(palette):
        raise HexTerrainError(
            f"its tiles make more than the limit of {MAX_TERRAINS:,} terrains; give them classes"
        )
    palette = with_terrains(palette, (use.terrain for use in uses))
    colors = tile_colors({use.tile for use in uses}, files)
    found = defaultdict(set)
    for use in uses:
        if use.tile in colors:
            found[palette.find(use.terrain).id].add(colors[use.tile])
    means = {key: from_srgb(to_srgb(sorted(own)).mean(axis=0)) for key, own in found.items()}
    return Palette(
        tuple(
            t.replace(color=format_color(int(means[t.id]))) if t.id in means else t for t in palette
        )
    )


def _add_layers(hex_map: HexMap, uses: list[_Use]) -> dict[str, Layer]:
    """The layer that each property fills, by the property's folded name."""
    given: dict[str, dict[Property, None]] = defaultdict(dict)
    for use in uses:
        for key, value in use.properties.items():
            given[key][value] = None
    given.pop("terrain", None)
    layers, added, refused = {}, [], []
    for key, values in given.items():
        if built_in := hex_map.layers.get(_ALIASES.get(key, key)):
            layers[key] = built_in
            continue
        try:
            hex_map.add_layer(layer := _layer_for(list(values)))
            layers[key] = layer
            added.append(layer.name)
        except HexTerrainError as error:
            refused.append(f"the property {brief(key)} was left out: {error}")
    for message in refused[:10]:
        warn(message)
    if added:
        inform(f"properties became new layers: {', '.join(added)}")
    return layers


def _layer_for(values: list[Property]) -> Layer:
    types = {value.type for value in values}
    if types == {"int", "float"}:
        types = {"float"}
    if len(types) == 1 and (kind := _KINDS.get(min(types))):
        return Layer(values[0].name, kind)
    names = filter(None, (as_name(value.text) for value in values))
    return Layer(values[0].name, "choice").with_choices(*names)
