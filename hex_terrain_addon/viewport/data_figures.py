"""Figures of a level's data: where one can walk, and the values of a studio's own layers."""

import numpy as np
from numpy.typing import NDArray

from ..gameplay.walkability import walkability
from ..model.cells.layers import BUILT_IN_LAYERS, Layer
from ..model.colors import parse_color, to_srgb
from ..model.grid import hexes
from ..model.grid.hexes import Cells
from ..model.hexmap import HexMap
from . import figures
from .figures import Figure

# Blue and red, which stand out from grass and can be told apart by the colour-blind.
_WALKABLE, _BLOCKED = (0.45, 0.85, 1.0, 0.4), (0.95, 0.1, 0.1, 0.55)
_CLOSED = (1.0, 0.1, 0.1, 1.0)
_SHADOW = (0.0, 0.0, 0.0, 0.6)
_RAMP = to_srgb([0x2B1A78, 0x9C2A8F, 0xF0703C, 0xFCEB4A])  # from the least value to the greatest


def walking(hex_map: HexMap, cells: Cells) -> list[Figure]:
    """A tint on every cell, and a line inside each closed edge between two walkable cells."""
    around = hexes.unique(hexes.within(cells, 1))
    keys, found = hexes.sort_keys(around), walkability(hex_map, around)
    own = keys.searchsorted(hexes.sort_keys(cells))
    beyond = keys.searchsorted(hexes.sort_keys(hexes.neighbours(cells)))
    closed = found.walkable[own, None] & found.walkable[beyond] & ~found.open_edges[own]
    colors = np.where(found.walkable[own, None], _WALKABLE, _BLOCKED)
    lines = figures.brinks(hex_map, cells, closed)
    return [
        figures.tints(hex_map, cells, colors),
        Figure(lines, _SHADOW, 4.5),
        Figure(lines, _CLOSED, 2.5),
    ]


def own_layers(hex_map: HexMap) -> list[str]:
    return [name for name, layer in hex_map.layers.items() if layer not in BUILT_IN_LAYERS]


def span_of(hex_map: HexMap, name: str) -> tuple[float, float]:
    """The least and the greatest value of a layer, with 0 counted in."""
    names = hex_map.layers[name].columns
    columns = [page[n] for page in hex_map.pages.values() for n in names if n in page]
    return (
        min([0.0, *(float(column.min()) for column in columns)]),
        max([0.0, *(float(column.max()) for column in columns)]),
    )


def layer_values(
    hex_map: HexMap, cells: Cells, name: str, span: tuple[float, float]
) -> list[Figure]:
    """The cells or edges that have a value in a layer, coloured by it."""
    layer, values = hex_map.layers[name], hex_map.get(cells, name)
    is_set = values != layer.blank
    if not is_set.any():
        return []
    colors = _colors_of(layer, values[is_set], span)
    if not layer.on_edges:
        return [figures.tints(hex_map, cells[is_set], colors * (1, 1, 1, 0.75))]
    lines = figures.edges(hex_map, cells, is_set)
    by_line = colors.repeat(len(lines) // len(colors), axis=0)
    return [Figure(lines, _SHADOW, 7), Figure(lines, by_line, 4.5)]


def _colors_of(layer: Layer, values: NDArray, span: tuple[float, float]) -> NDArray:
    """(N, 4)"""
    colors = np.ones((len(values), 4))
    if layer.kind == "choice":
        distinct, which = np.unique(values, return_inverse=True)
        packed = [parse_color(layer.choice(choice).color) for choice in distinct.tolist()]
        colors[:, :3] = to_srgb(packed)[which]
    else:
        stops = np.linspace(*span, len(_RAMP))
        for channel in range(3):
            colors[:, channel] = np.interp(values.astype(float), stops, _RAMP[:, channel])
    return colors
