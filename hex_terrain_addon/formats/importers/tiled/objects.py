"""Turns Tiled's objects into entities that stand where the middle of each is drawn."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ....model.entities.entity import MAX_POLYGON_POINTS, Entity, check_entity_count
from ....model.hexmap import HexMap
from ....model.notices import inform, warn
from ...messages import counted, located
from ...new_entities import on_the_ground
from .entity_types import EntityTypes
from .grid import Grid
from .layer_tree import TiledLayer
from .linked_files import LinkedFiles, file_name
from .nodes import Node
from .properties import Properties, properties_of
from .tile_data import ID_BITS
from .tilesets import Tile, Tilesets

Points = NDArray[np.float64]

# The point of a tile object that its x and y give, as shares of its width and height.
_ANCHORS = {
    "unspecified": (0, 1),
    **{
        f"{row}{column}" or "center": (across / 2, down / 2)
        for down, row in enumerate(("top", "", "bottom"))
        for across, column in enumerate(("left", "", "right"))
    },
}


@dataclass(frozen=True)
class _Object:
    """An object with all that it takes from its template, its tile and its layer."""

    node: Node
    tile: Tile | None
    properties: Properties

    @property
    def class_name(self) -> str:
        return self.node.class_name or (self.tile.node.class_name if self.tile else "")

    def outline(self) -> Points:
        """(K, 2) pixels from its x and y, before it is turned."""
        if points := self.node.children("polygon") or self.node.children("polyline"):
            return np.array([(point.number("x"), point.number("y")) for point in points])
        size = np.array([self.node.number("width"), self.node.number("height")])
        if self.tile is None:
            return np.array([(0, 0), size])
        sheet, own_size = self.tile.tileset.node, np.array(self.tile.size)
        size = np.where(size != 0, size, own_size)
        nudge = np.array([sheet.child("tileoffset").number(axis) for axis in "xy"])
        nudge *= size / np.maximum(own_size, 1)
        corner = nudge - size * _ANCHORS[sheet.word("objectalignment", *_ANCHORS)]
        return np.array([corner, corner + size])


class ObjectReader:
    def __init__(self, grid: Grid, tilesets: Tilesets, folder: Path, files: LinkedFiles) -> None:
        self._grid, self._tilesets, self._folder, self._files = grid, tilesets, folder, files
        self._templates: dict[str, tuple[Node, Tilesets]] = {}

    def add_entities(self, hex_map: HexMap, layers: list[TiledLayer], origin: Points) -> None:
        """``origin`` is how far the tiles themselves are shifted, in pixels."""
        objects = [(layer, node) for layer in layers for node in layer.node.children("objects")]
        check_entity_count(len(objects))
        types, entities, lines = EntityTypes(hex_map.catalog), [], 0
        for layer, node in objects:
            with located(f"{layer}, object {node.text('id')}".strip()):
                source = self._resolved(node, layer)
                entity = types.entity(source.class_name or "object", source.properties)
                entity = self._placed(entity, source, layer.offset - origin, hex_map)
                own_id = node.whole("id")
            entities.append(replace(entity, id=own_id) if 0 < own_id < 2**30 else entity)
            lines += "polyline" in source.node or "text" in source.node
        if len({entity.id for entity in entities}) < len(entities):  # as a merge can leave them
            entities = [replace(entity, id=0) for entity in entities]
        hex_map.catalog = types.catalog()
        hex_map.entities = on_the_ground(hex_map, entities)
        if lines:
            inform(f"{counted(lines, 'object')} of lines or text kept only their boxes")

    def _resolved(self, node: Node, layer: TiledLayer) -> _Object:
        template, tilesets = self._template(node.text("template"))
        merged = Node(template.fields | node.fields)
        tile_id = merged.whole("gid") & ID_BITS
        tile = (self._tilesets if "gid" in node else tilesets).tile(tile_id) if tile_id else None
        inherited = layer.properties | (tile.properties if tile else {})
        return _Object(merged, tile, properties_of(node, properties_of(template, inherited)))

    def _template(self, source: str) -> tuple[Node, Tilesets]:
        """A template's object, and the tileset that its tile id counts in."""
        if source not in self._templates:
            self._templates[source] = Node({}), self._tilesets
            if source and (found := self._files.document(self._folder, source, "template")):
                root, folder = found
                entries = [root.child("tileset")] if "tileset" in root else []
                tilesets = Tilesets(entries, folder, self._files)
                self._templates[source] = root.child("object"), tilesets
            elif source:
                warn(f"the template {file_name(source)!r} was not found, and was left out")
        return self._templates[source]

    def _placed(self, entity: Entity, source: _Object, offset: Points, hex_map: HexMap) -> Entity:
        node, outline = source.node, source.outline()
        low, high = outline.min(axis=0), outline.max(axis=0)
        degrees = node.number("rotation")  # clockwise, about its x and y
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        pixels = np.vstack([(low + high) / 2, outline]) @ np.array([(cos, sin), (-sin, cos)])
        pixels += offset + np.array([node.number("x"), node.number("y")])
        middle, *corners = hex_map.layout.to_world(self._grid.axial_at(pixels)).tolist()
        size = entity.size
        if (high > low).any():
            width, depth = ((high - low) * self._grid.pixel_size).clip(0.01).tolist()
            size = width, depth, size[2]
        is_polygon = "polygon" in node and len(corners) >= 3
        if is_polygon and len(corners) > MAX_POLYGON_POINTS:
            warn(f"polygons of more than {MAX_POLYGON_POINTS:,} points kept only their boxes")
            is_polygon = False
        return replace(
            entity,
            name=node.name,
            position=(middle[0], middle[1], 0.0),
            rotation=(0.0, 0.0, -degrees),
            size=size,
            polygon=tuple(corners) if is_polygon else (),
        )
