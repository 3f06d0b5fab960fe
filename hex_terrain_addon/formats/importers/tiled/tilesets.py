"""What a tile id stands for: a tile's name, properties and colour."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path, PurePath

import numpy as np

from ....model.colors import from_srgb, parse_color
from ....model.errors import HexTerrainError
from ....model.names import fold
from ....model.notices import warn
from ...messages import counted, located
from .linked_files import LinkedFiles, Pixels, file_name
from .nodes import Node, as_name
from .properties import Properties, properties_of

_SAMPLES_A_SIDE = 128


class Tileset:
    def __init__(self, entry: Node, folder: Path, files: LinkedFiles) -> None:
        """``entry`` holds the tileset, or names the file that does."""
        self.first_id = entry.whole("firstgid", 1, least=1)
        self.node, self.folder = entry, folder
        if source := entry.text("source"):
            if found := files.document(folder, source, "tileset"):
                self.node, self.folder = found
            else:
                warn(
                    f"the tileset {file_name(source)!r} was not found, so its tiles' classes, "
                    "properties and colours were left out"
                )
        self.name = self.node.name or as_name(PurePath(file_name(source)).stem) or "Tile"

    @cached_property
    def properties(self) -> Properties:
        return properties_of(self.node)

    @cached_property
    def tiles(self) -> dict[int, Node]:
        """Those that the file says more about."""
        if isinstance(self.node.fields.get("tiles") or {}, list):
            return {tile.whole("id"): tile for tile in self.node.children("tiles")}
        # Before Tiled 1.2, JSON had two objects with the ids for keys.
        tiles, properties = self.node.child("tiles"), self.node.child("tileproperties")
        return {
            Node({"id": key}).whole("id"): Node(
                {**tiles.child(key).fields, "properties": properties.fields.get(key)}
            )
            for key in tiles.fields | properties.fields
        }


@dataclass(frozen=True)
class Tile:
    tileset: Tileset
    number: int  # within its tileset

    @cached_property
    def node(self) -> Node:
        return self.tileset.tiles.get(self.number, Node({}))

    @cached_property
    def properties(self) -> Properties:
        return self.tileset.properties | properties_of(self.node)

    @cached_property
    def name(self) -> str:
        picture = as_name(PurePath(file_name(self.node.text("image"))).stem)
        return self.node.class_name or picture or f"{self.tileset.name[:150]} {self.number}"

    @property
    def size(self) -> tuple[float, float]:
        width, height = (
            self.node.number(side)
            or self.node.number(f"image{side}")
            or self.tileset.node.number(f"tile{side}")
            for side in ("width", "height")
        )
        return width, height

    @property
    def image_owner(self) -> Node:
        return self.node if _has_image(self.node) else self.tileset.node


class Tilesets:
    """The tilesets of a map or a template, which share one range of ids."""

    def __init__(self, entries: list[Node], folder: Path, files: LinkedFiles) -> None:
        self._sets = sorted((Tileset(e, folder, files) for e in entries), key=lambda t: t.first_id)
        self._tiles: dict[int, Tile] = {}
        names = set()
        for tileset in self._sets:
            if fold(tileset.name) in names:  # or else their tiles would become one terrain
                tileset.name = f"{tileset.name[:130]} ({tileset.first_id})"
            names.add(fold(tileset.name))

    def tile(self, tile_id: int) -> Tile:
        if tile_id not in self._tiles:
            place = bisect_right(self._sets, tile_id, key=lambda tileset: tileset.first_id)
            if not place:
                raise HexTerrainError(f"tile {tile_id} is in none of the tilesets")
            tileset = self._sets[place - 1]
            self._tiles[tile_id] = Tile(tileset, tile_id - tileset.first_id)
        return self._tiles[tile_id]


def tile_colors(tiles: Iterable[Tile], files: LinkedFiles) -> dict[Tile, int]:
    """The mean colour of each tile whose image can be read. Says which cannot."""
    colors, failures = {}, []
    pictured = [tile for tile in tiles if _has_image(tile.image_owner)]
    pictured.sort(key=lambda tile: (tile.tileset.first_id, tile.number))
    for (folder, owner), sharing in groupby(pictured, lambda t: (t.tileset.folder, t.image_owner)):
        try:
            with located(repr(file_name(owner.text("image")) or "embedded")):
                pixels = files.image(folder, owner)
                key = owner.text("transparentcolor")
                for tile in sharing:
                    color = _mean_color(
                        _cut_out(tile, pixels), parse_color(key[-6:]) if key else -1
                    )
                    if color is not None:
                        colors[tile] = color
        except HexTerrainError as error:
            failures.append(str(error))
    if failures:
        images = counted(len(failures), "tileset image")
        warn(f"colours were not read from {images}, and were made up: {failures[0]}")
    return colors


def _has_image(node: Node) -> bool:
    return bool(node.text("image") or node.text("imagedata"))


def _cut_out(tile: Tile, pixels: Pixels) -> Pixels:
    if tile.image_owner is tile.node:
        left, top = tile.node.whole("x", least=0), tile.node.whole("y", least=0)
        width, height = tile.node.whole("width") or None, tile.node.whole("height") or None
        return pixels[top:, left:][:height, :width]
    sheet = tile.tileset.node
    width, height = sheet.whole("tilewidth", least=1), sheet.whole("tileheight", least=1)
    margin, gap = sheet.whole("margin", least=0), sheet.whole("spacing", least=0)
    row, column = divmod(tile.number, max((pixels.shape[1] - margin + gap) // (width + gap), 1))
    return pixels[margin + row * (height + gap) :, margin + column * (width + gap) :][
        :height, :width
    ]


def _mean_color(pixels: Pixels, clear_color: int) -> int | None:
    down, across = (side // _SAMPLES_A_SIDE + 1 for side in pixels.shape[:2])
    rgba = pixels[::down, ::across].reshape(-1, 4) / 255
    weights = rgba[:, 3] * (from_srgb(rgba[:, :3]) != clear_color)
    return int(from_srgb(np.average(rgba[:, :3], 0, weights))) if weights.any() else None
