"""Reads back the parts of a Tiled map that the add-on wrote, as they are after edits in Tiled."""

import base64
import zlib
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ....model.entities.entity import Entity, moved_to, numbered
from ....model.errors import HexTerrainError
from ....model.grid.hexes import Cells
from ....model.hexmap import HexMap
from ....model.limits import MAX_COORDINATE, check_cell_count
from ....model.notices import warn
from ....model.surface import surface_of
from ...document import strict_json
from ...document.entities import entities_from_plain
from ...document.header import header_from_plain
from ...document.layer_codecs import value_from_text
from ...document.plain import from_plain
from ...document.versions import reader_of
from ...messages import brief, located
from ..tiled.grid import Grid
from ..tiled.layer_tree import Painted, TiledLayer
from ..tiled.nodes import Node
from ..tiled.properties import properties_of
from ..tiled.tilesets import Tilesets

VERSION = 1
PROPERTY = "hex_terrain"  # of the map, and of each object
LAYER, VALUE = "hex_terrain_layer", "value"  # of a tile that stands for a value

_UNMOVED = 0.02  # pixels


def ground_under(hex_map: HexMap, points: NDArray) -> NDArray[np.float64]:
    """(N,) at (N, 2) points; 0 off the map."""
    heights = np.zeros(len(points))
    if (on_map := hex_map.contains(hex_map.layout.to_cell(points.clip(-1e8, 1e8)))).any():
        heights[on_map] = surface_of(hex_map).ground_heights(points[on_map])
    return heights.round(4)


class OwnFile:
    """``take_...`` removes what only this class understands. The rest reads as any Tiled map."""

    def __init__(self, text: str, grid: Grid) -> None:
        with located(f"the property {PROPERTY}"):
            self._node = Node({PROPERTY: strict_json.parse(text)}).child(PROPERTY)
            read_header = reader_of(self._node.whole("version"), {VERSION: header_from_plain})
            self.hex_map = read_header(self._node.fields.get("header"))
            corner = from_plain(tuple[int, int], self._node.fields.get("corner"))
            if max(map(abs, corner)) > 2 * MAX_COORDINATE or self.hex_map.is_endless:
                raise HexTerrainError("it is damaged")
        self.corner: Cells = np.array(corner, np.int64)
        self._grid, self._palette = grid, self.hex_map.palette
        self._next_id = numbered(self.hex_map.entities).next_id
        self._values: list[tuple[Cells, str, NDArray]] = []
        self._objects: list[tuple[Node, Node]] = []

    def take_objects(self, layers: list[TiledLayer]) -> list[TiledLayer]:
        """Layers of values are also shown: hiding one in Tiled must not erase it."""
        rest = []
        for layer in layers:
            others = []
            for node in layer.node.children("objects"):
                if own := properties_of(node).get(PROPERTY):
                    with located(f"object {node.text('id')}"):
                        stored = Node({PROPERTY: strict_json.parse(own.text)}).child(PROPERTY)
                    self._objects.append((node, stored))
                else:
                    others.append(node.fields)
            node = Node(layer.node.fields | {"objects": others})
            rest.append(
                replace(layer, node=node, visible=layer.visible or LAYER in layer.properties)
            )
        return rest

    def take_values(self, painted: list[Painted], tilesets: Tilesets) -> list[Painted]:
        rest = []
        for tiles in painted:
            ids, which = np.unique(tiles.ids[tiles.ids > 0], return_inverse=True)
            stated = [tilesets.tile(tile_id).properties for tile_id in ids.tolist()]
            names = [own[LAYER].text if LAYER in own and VALUE in own else "" for own in stated]
            cells = self._grid.cells_at(tiles.places()) + self.corner
            for name in set(names) - {""}:
                if (layer := self.hex_map.known_layers.get(name)) is None:
                    raise HexTerrainError(f"a tile names the unknown layer {brief(name)}")
                with located(tiles.layer):
                    values = [
                        value_from_text(layer, own[VALUE].text, self._palette) if n == name else 0
                        for n, own in zip(names, stated, strict=True)
                    ]
                chosen = (np.array(names) == name)[which]
                self._values.append((cells[chosen], name, np.array(values)[which[chosen]]))
            if "" in names:
                is_plain = np.isin(tiles.ids, ids[np.array(names) == ""])
                unmarked = {k: v for k, v in tiles.layer.properties.items() if k != LAYER}
                plain_layer = replace(tiles.layer, properties=unmarked)
                rest.append(replace(tiles, layer=plain_layer, ids=tiles.ids * is_plain))
        return rest

    def restore_cells(self) -> None:
        """Once the terrain has been read."""
        hex_map, old = self.hex_map, self._palette
        terrains = (old.find(t.id) if t.id in old else t for t in hex_map.palette)
        hex_map.palette = replace(old, terrains=tuple(terrains))
        for cells, name, values in self._values:
            hex_map.set(cells, **{name: values})
        for name in self._node.child("packed").fields:
            with located(f"the property {PROPERTY}, layer {brief(name)}"):
                self._unpack(name)

    def restore_entities(self) -> None:
        """Once the objects that were added in Tiled have been read."""
        hex_map, catalog = self.hex_map, self.hex_map.catalog
        entities = []
        for node, stored in self._objects:
            with located(f"object {node.text('id')}"):
                [entity] = entities_from_plain([stored.fields.get("entity")], catalog)
                entities.append(self._as_edited(entity, node, stored))
        points = np.reshape([entity.position[:2] for entity in entities], (-1, 2))
        heights = ground_under(hex_map, points) + [s.number("lift") for _, s in self._objects]
        placed = (
            moved_to(entity, (*entity.position[:2], height))
            for entity, height in zip(entities, heights.tolist(), strict=True)
        )
        hex_map.entities = numbered([*placed, *hex_map.entities], self._next_id)

    def _as_edited(self, entity: Entity, node: Node, stored: Node) -> Entity:
        now, then = ([each.number(axis) for axis in "xy"] for each in (node, stored))
        if np.abs(np.subtract(now, then)).max() > _UNMOVED + 1e-5 * max(map(abs, then)):
            [(x, y)] = self.hex_map.layout.to_world(self._grid.axial_at([now]) + self.corner)
            entity = moved_to(entity, (x, y, 0))
        kind = node.class_name or entity.type
        return replace(entity, id=node.whole("id"), name=node.text("name"), type=kind)

    def _unpack(self, name: str) -> None:
        if (layer := self.hex_map.known_layers.get(name)) is None:
            raise HexTerrainError("there is no such layer")
        width, height = (self._node.whole(side, least=1) for side in ("width", "height"))
        check_cell_count(width * height)
        shape = (height, width, 6) if layer.on_edges else (height, width)
        size = width * height * len(layer.columns) * layer.dtype.itemsize
        try:
            data = base64.b64decode(self._node.child("packed").text(name))
            grid = np.frombuffer(zlib.decompressobj().decompress(data, size), layer.dtype)
            grid = grid.reshape(shape)
        except (ValueError, zlib.error):
            raise HexTerrainError("it is damaged") from None
        cells = self.hex_map.cells()
        columns, rows = self.hex_map.layout.to_offset(cells - self.corner).T
        inside = (columns >= 0) & (columns < width) & (rows >= 0) & (rows < height)
        if not inside.all():
            warn(f"the map was resized in Tiled, and {name} may have shifted against it")
        cells, values = cells[inside], grid[rows[inside], columns[inside]]
        if layer.on_edges:  # a cell that is new has no say on its edges
            chosen, ways = np.nonzero(values)
            self.hex_map.set_edges(cells[chosen], ways, **{name: values[chosen, ways]})
        else:
            self.hex_map.set(cells, **{name: values})
