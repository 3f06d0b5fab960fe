"""Pins: cells that show a tile and a turn of the artist's choosing, whatever is around them."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from ..cells.layers import Layer
from ..kits.kit import PIN_LAYER_NAMES
from ..kits.tables import POSES
from ..names import fold
from ..paged_cells import PagedCells

_TILE, _TURN = PIN_LAYER_NAMES
PIN_LAYERS = (
    Layer(_TILE, "choice", "The kit's tile that a cell always shows"),
    Layer(_TURN, "integer", "A pinned tile's turn, in sixths counter-clockwise"),
)


def pin_layers(hex_map: PagedCells) -> list[str]:
    """The names of the pin layers that a map has."""
    return [layer.name for layer in PIN_LAYERS if _has(hex_map, layer)]


def pinned_options(hex_map: PagedCells, columns: Mapping[str, NDArray]) -> NDArray[np.int64]:
    """(N,): ``tile * POSES + turn``, and below 0 where no tile of this kit is pinned."""
    numbers = {fold(name): number for name, number in hex_map.kit.numbers.items()}
    choices = hex_map.layers[_TILE].choices
    tiles = np.full(max((choice.id for choice in choices), default=0) + 1, -1, np.int64)
    for choice in choices:
        tiles[choice.id] = numbers.get(fold(choice.name), -1)
    return tiles[columns[_TILE]] * POSES + columns.get(_TURN, 0) % 6


def _has(hex_map: PagedCells, layer: Layer) -> bool:
    own = hex_map.layers.get(layer.name)
    return own is not None and (own.kind, own.on) == (layer.kind, layer.on)
