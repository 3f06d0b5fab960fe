"""Pins: cells that show a tile and a turn of the artist's choosing, whatever is around them."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..cells.layers import Layer
from ..errors import HexTerrainError
from ..hexmap import HexMap
from ..kits.kit import PIN_LAYER_NAMES
from ..kits.tables import POSES
from ..names import fold

_TILE, _TURN = PIN_LAYER_NAMES
_LAYERS = (
    Layer(_TILE, "choice", "The kit's tile that a cell always shows"),
    Layer(_TURN, "integer", "A pinned tile's turn, in sixths counter-clockwise"),
)


def pin_layers(hex_map: HexMap) -> list[str]:
    """The names of the pin layers that a map has."""
    return [layer.name for layer in _LAYERS if _has(hex_map, layer)]


def pin(hex_map: HexMap, cells: ArrayLike, tile: str, turn: int = 0) -> None:
    """Make cells show a tile, turned ``turn`` times 60 degrees counter-clockwise."""
    if hex_map.kit.tile(tile).role == "overlay":
        raise HexTerrainError(f"{tile} lies on other tiles, and cannot be pinned; draw a road")
    if not 0 <= turn <= 5:
        raise HexTerrainError(f"turn must be from 0 to 5, not {turn}")
    edited = hex_map.copy()
    for layer in _LAYERS:
        if not _has(edited, layer):
            edited.add_layer(layer)
    edited.replace_layer(_TILE, edited.layers[_TILE].with_choices(tile))
    edited.set(cells, **{_TILE: tile, _TURN: turn})
    vars(hex_map).update(vars(edited))  # all of it, or none


def unpin(hex_map: HexMap, cells: ArrayLike) -> None:
    """Let cells show whatever fits again."""
    if layers := pin_layers(hex_map):
        hex_map.set(cells, **dict.fromkeys(layers))


def pinned_options(hex_map: HexMap, columns: Mapping[str, NDArray]) -> NDArray[np.int64]:
    """(N,): ``tile * POSES + turn``, and below 0 where no tile of this kit is pinned."""
    numbers = {fold(name): number for name, number in hex_map.kit.numbers.items()}
    choices = hex_map.layers[_TILE].choices
    tiles = np.full(max((choice.id for choice in choices), default=0) + 1, -1, np.int64)
    for choice in choices:
        tiles[choice.id] = numbers.get(fold(choice.name), -1)
    return tiles[columns[_TILE]] * POSES + columns.get(_TURN, 0) % 6


def _has(hex_map: HexMap, layer: Layer) -> bool:
    own = hex_map.layers.get(layer.name)
    return own is not None and (own.kind, own.on) == (layer.kind, layer.on)
