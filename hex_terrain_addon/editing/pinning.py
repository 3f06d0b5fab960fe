"""Pins a kit's tile to cells, and unpins it."""

from numpy.typing import ArrayLike

from ..model.errors import HexTerrainError
from ..model.hexmap import HexMap
from ..model.kits.kit import PIN_LAYER_NAMES
from ..model.tiling.pins import PIN_LAYERS, pin_layers

_TILE, _TURN = PIN_LAYER_NAMES


def pin(hex_map: HexMap, cells: ArrayLike, tile: str, turn: int = 0) -> None:
    """Make cells show a tile, turned ``turn`` times 60 degrees counter-clockwise."""
    if hex_map.kit.tile(tile).role == "overlay":
        raise HexTerrainError(f"{tile} lies on other tiles, and cannot be pinned; draw a road")
    if not 0 <= turn <= 5:
        raise HexTerrainError(f"turn must be from 0 to 5, not {turn}")
    edited = hex_map.copy()
    for layer in PIN_LAYERS:
        if layer.name not in pin_layers(edited):
            edited.add_layer(layer)
    edited.replace_layer(_TILE, edited.layers[_TILE].with_choices(tile))
    edited.set(cells, **{_TILE: tile, _TURN: turn})
    vars(hex_map).update(vars(edited))  # all of it, or none


def unpin(hex_map: HexMap, cells: ArrayLike) -> None:
    """Let cells show whatever fits again."""
    if layers := pin_layers(hex_map):
        hex_map.set(cells, **dict.fromkeys(layers))
