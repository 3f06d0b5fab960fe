"""Flattens a map's groups into its tile layers and object layers, from the bottom up."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ....model.errors import HexTerrainError
from ....model.grid.hexes import Cells
from ....model.limits import MAX_CELLS, check_cell_count
from ...messages import located
from .nodes import Node
from .properties import Properties, properties_of
from .tile_data import ID_BITS, read_tile_ids

MAX_TILED_LAYERS = 1024
MAX_TILES = 4 * MAX_CELLS  # in all visible layers, empty places included


@dataclass(frozen=True)
class TiledLayer:
    """A layer with all that its groups pass down to it."""

    node: Node
    visible: bool
    offset: NDArray[np.float64]  # (2,) pixels
    properties: Properties

    @property
    def type(self) -> str:
        return self.node.text("type")

    def __str__(self) -> str:
        return f"layer {self.node.name!r}"


@dataclass(frozen=True)
class Painted:
    """The tiles of one layer."""

    layer: TiledLayer
    corners: Cells  # (B, 2): the first column and row of each block: a chunk, or the whole layer
    sizes: Cells  # (B, 2)
    ids: NDArray[np.uint32]  # of every block in turn, row by row; 0 where there is no tile
    has_flips: bool

    def places(self) -> Cells:
        """(N, 2): the column and row of each id that is not 0."""
        filled, counts = np.flatnonzero(self.ids), self.sizes.prod(axis=1)
        block = np.searchsorted(counts.cumsum(), filled, side="right")
        row, column = np.divmod(filled - (counts.cumsum() - counts)[block], self.sizes[block, 0])
        return np.stack([column, row], axis=-1) + self.corners[block]


def flatten(root: Node) -> list[TiledLayer]:
    layers = []
    for layer in _descend(TiledLayer(root, True, np.zeros(2), {})):
        layers.append(layer)
        if len(layers) > MAX_TILED_LAYERS:
            raise HexTerrainError(f"it has more than the limit of {MAX_TILED_LAYERS:,} layers")
    return layers


def read_tiles(layers: list[TiledLayer]) -> list[Painted]:
    """Those of the visible tile layers that have any. Sizes are checked before unpacking."""
    shown = [layer for layer in layers if layer.type == "tilelayer" and layer.visible]
    blocks = [_blocks(layer) for layer in shown]
    total = sum(width * height for own in blocks for _, (width, height) in own)
    if total > MAX_TILES:
        raise HexTerrainError(f"its layers span {total:,} tiles; the limit is {MAX_TILES:,}")
    painted = [_painted(layer, own) for layer, own in zip(shown, blocks, strict=True) if own]
    return [tiles for tiles in painted if tiles.ids.any()]


def _descend(group: TiledLayer) -> Iterator[TiledLayer]:
    for node in group.node.children("layers"):
        with located(f"layer {node.name!r}"):
            layer = TiledLayer(
                node,
                group.visible and node.flag("visible", True),
                group.offset + np.array([node.number("offsetx"), node.number("offsety")]),
                properties_of(node, group.properties),
            )
        yield layer
        if layer.type == "group":
            yield from _descend(layer)


def _blocks(layer: TiledLayer) -> list[tuple[Node, tuple[int, int]]]:
    with located(layer):
        # An empty layer of an infinite map has a size, but neither chunks nor data.
        data = layer.node.fields.get("data")
        has_data = data.strip() if isinstance(data, str) else data
        nodes = layer.node.children("chunks") or ([layer.node] if has_data else [])
        sizes = [(n.whole("width", least=1), n.whole("height", least=1)) for n in nodes]
        check_cell_count(max((width * height for width, height in sizes), default=0))
        return list(zip(nodes, sizes, strict=True))


def _painted(layer: TiledLayer, blocks: list[tuple[Node, tuple[int, int]]]) -> Painted:
    with located(layer):
        corners = np.array([(node.whole("x"), node.whole("y")) for node, _ in blocks], np.int64)
        ids = np.concatenate([read_tile_ids(layer.node, node, w * h) for node, (w, h) in blocks])
    has_flips = bool(ids.max() > ID_BITS)
    ids &= np.uint32(ID_BITS)
    return Painted(layer, corners, np.array([size for _, size in blocks], np.int64), ids, has_flips)
