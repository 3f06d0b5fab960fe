"""A .tmx file: a tile layer for each of the map's layers, and an object for each entity.

What Tiled has no place for is JSON in a property, which Tiled keeps as it is.
"""

import base64
import json
import zlib
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

import numpy as np
from numpy.typing import NDArray

from ....model.cells.layers import STANDARD_LAYERS, Layer
from ....model.entities.entity import numbered
from ....model.errors import HexTerrainError
from ....model.hexmap import HexMap
from ....model.limits import MAX_CELLS
from ....model.notices import inform
from ...document.entities import entity_to_plain
from ...document.header import header_to_plain
from ...document.layer_codecs import value_to_text
from ..tiled.grid import Grid
from ..tiled.layer_tree import MAX_TILES
from ..tiled.nodes import Node
from .own_file import LAYER, PROPERTY, VALUE, VERSION, ground_under
from .pictures import COLUMNS, SIDE, Painter, Picture, sheet_as_png

_MOST_VALUES = 256  # a layer with more gets no tiles
_MOST_TILES = 8_192


def write_tiled(hex_map: HexMap, path: Path) -> None:
    """Also writes the tileset's image, beside it."""
    hex_map.require_finite("a Tiled map")
    if not hex_map:
        raise HexTerrainError("a Tiled map needs at least one cell")
    _Writer(hex_map).write(path)


class _Writer:
    def __init__(self, hex_map: HexMap) -> None:
        self._map, self._cells, layout = hex_map, hex_map.cells(), hex_map.layout
        # Even, so that the same rows or columns stay shifted.
        self._corner = layout.from_offset(layout.to_offset(self._cells).min(axis=0) & ~1)
        self._columns, self._rows = layout.to_offset(self._cells - self._corner).T
        self._size = {"width": int(self._columns.max()) + 1, "height": int(self._rows.max()) + 1}
        span = self._size["width"] * self._size["height"]
        if span > min(MAX_CELLS, MAX_TILES // len(hex_map.layers)):
            raise HexTerrainError(f"its layers would each span {span:,} tiles: too many for Tiled")
        self._painter = Painter(layout.orientation)
        self._tile_size = dict(zip(("tilewidth", "tileheight"), self._painter.size, strict=True))
        self._root = _element(None, "map", version="1.8", orientation="hexagonal", **self._size)
        self._shape = {"hexsidelength": SIDE, "staggerindex": "odd", **self._tile_size}
        self._shape["staggeraxis"] = "y" if layout.orientation == "pointy" else "x"
        self._root.attrib |= {name: str(value) for name, value in self._shape.items()}
        self._pictures: list[Picture] = []

    def write(self, path: Path) -> None:
        properties = SubElement(self._root, "properties")
        name = "Hex Terrain"
        self._tileset = _element(self._root, "tileset", firstgid=1, name=name, **self._tile_size)
        image = _element(self._tileset, "image", source=f"{path.stem}_tiles.png")
        self._add_terrain()
        packed = {}
        for slot, layer in enumerate(self._map.layers.values()):
            if layer.kind != "terrain" and not self._add_values(layer, slot):
                packed[layer.name] = self._packed(
                    self._map.get(self._cells, layer.name), layer.blank
                )
        self._add_entities()
        header: dict[str, Any] = header_to_plain(self._map) | {"entities": []}
        own = {"version": VERSION, "corner": self._corner.tolist(), **self._size}
        own |= {"header": header, "packed": packed}
        _element(properties, "property", name=PROPERTY, value=json.dumps(own))

        png, width, height = sheet_as_png(self._pictures)
        image.attrib |= {"width": str(width), "height": str(height)}
        self._tileset.attrib |= {"columns": str(COLUMNS), "tilecount": str(len(self._pictures))}
        path.with_name(image.attrib["source"]).write_bytes(png)
        indent(self._root, " ")
        ElementTree(self._root).write(path, "UTF-8", xml_declaration=True)
        if packed:
            inform(f"kept, but not as tiles that Tiled can paint: {', '.join(packed)}")

    def _add_terrain(self) -> None:
        tiles = np.zeros(self._map.palette.next_id, np.uint32)
        for terrain in self._map.palette:
            self._add_tile(self._painter.terrain(terrain.color), type=terrain.name)
            tiles[terrain.id] = len(self._pictures)
        self._add_layer("terrain", tiles[self._map.get(self._cells, "terrain")])

    def _add_values(self, layer: Layer, slot: int) -> bool:
        """False for a layer that tiles cannot show."""
        if layer.on_edges:
            return False
        values = self._map.get(self._cells, layer.name)
        shown = np.union1d(values, _spare_values(layer)).astype(layer.dtype)
        shown = shown[shown != layer.blank]
        if len(shown) > min(_MOST_VALUES, _MOST_TILES - len(self._pictures)):
            return False
        tiles = (np.searchsorted(shown, values) + len(self._pictures) + 1) * (values != layer.blank)
        sizes = np.abs(shown.astype(np.float64))
        for value, share in zip(shown.tolist(), sizes / (sizes.max(initial=0) or 1), strict=True):
            tile = self._add_tile(self._painter.mark(layer, value, share, slot))
            text = value_to_text(layer, value, self._map.palette)
            _add_properties(tile, {LAYER: layer.name, VALUE: text})
        is_shown = layer in STANDARD_LAYERS or layer.kind in ("landform", "landmark", "directions")
        self._add_layer(layer.name, tiles, {LAYER: layer.name}, visible=int(is_shown))
        return True

    def _add_tile(self, picture: Picture, **attributes: Any) -> Element:
        self._pictures.append(picture)
        return _element(self._tileset, "tile", id=len(self._pictures) - 1, **attributes)

    def _add_layer(self, name: str, tiles: NDArray, own: dict | None = None, **more: Any) -> None:
        layer = _element(self._root, "layer", id=len(self._root), name=name, **self._size, **more)
        if own:
            _add_properties(layer, own)
        data = _element(layer, "data", encoding="base64", compression="zlib")
        data.text = self._packed(tiles.astype("<u4"))

    def _packed(self, values: NDArray, blank: int = 0) -> str:
        shape = self._size["height"], self._size["width"], *values.shape[1:]
        grid = np.full(shape, blank, values.dtype)
        grid[self._rows, self._columns] = values
        return base64.b64encode(zlib.compress(grid.tobytes())).decode()

    def _add_entities(self) -> None:
        entities = numbered(self._map.entities)
        group = _element(self._root, "objectgroup", id=len(self._root), name="entities")
        self._root.attrib |= {"nextlayerid": str(len(self._root))}
        self._root.attrib |= {"nextobjectid": str(entities.next_id)}
        points = entities.positions[:, :2]
        pixels = Grid(Node(self._shape)).pixels_at(self._map.layout.to_axial(points) - self._corner)
        lifts = entities.positions[:, 2] - ground_under(self._map, points)
        for entity, (x, y), lift in zip(entities, pixels.round(2).tolist(), lifts, strict=True):
            item = _element(
                group, "object", id=entity.id, name=entity.name, type=entity.type, x=x, y=y
            )
            own = {"x": x, "y": y, "lift": round(lift, 4), "entity": entity_to_plain(entity)}
            _add_properties(item, {PROPERTY: json.dumps(own)})
            SubElement(item, "point")


def _spare_values(layer: Layer) -> list[float]:
    """Values that get a tile even if no cell has them, so that they can be painted."""
    if layer.kind in ("elevation", "level"):
        return [*range(-2, 9)]
    if layer.kind == "directions":
        return [*range(64)]
    if layer.kind == "density":
        return [25, 50, 75, 100]
    if layer.kind in ("boolean", "override", "landform", "landmark"):
        return [*range(int(layer.limits[0]), int(layer.limits[1]) + 1)]
    return [choice.id for choice in layer.choices]


def _add_properties(owner: Element, values: dict[str, str]) -> None:
    properties = SubElement(owner, "properties")
    for name, value in values.items():
        _element(properties, "property", name=name, value=value)


def _element(parent: Element | None, tag: str, /, **attributes: Any) -> Element:
    texts = {name: str(value) for name, value in attributes.items()}
    return Element(tag, texts) if parent is None else SubElement(parent, tag, texts)
