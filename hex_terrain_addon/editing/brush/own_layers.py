"""Painting the studio's own layers, on cells and on edges."""

from dataclasses import replace
from typing import Any

import numpy as np

from ...model.cells.layers import BUILT_IN_LAYERS, Layer
from ...model.errors import HexTerrainError
from ...model.grid import hexes
from ...model.hexmap import HexMap
from ...model.names import fold
from .dab import Dab

_TRUTHS = {"true": 1, "false": 0}


def own_layers(hex_map: HexMap) -> list[Layer]:
    """The layers that the studio added, other than those of props."""
    layers = hex_map.layers.values()
    return [layer for layer in layers if layer not in BUILT_IN_LAYERS and layer.kind != "density"]


def own_layer(hex_map: HexMap, name: str) -> Layer:
    by_name = {layer.name: layer for layer in own_layers(hex_map)}
    if name not in by_name:
        known = ", ".join(by_name) or "none yet"
        raise HexTerrainError(f"the map has no layer of your own named {name!r}; it has {known}")
    return by_name[name]


def brush_value(layer: Layer, text: str) -> Any:
    """The stored form of a brush's ``value``. Empty is the first choice, true, or 1."""
    if layer.kind == "choice":
        if not layer.choices:
            raise HexTerrainError(f"{layer.name} has no choices to paint; add one first")
        return (layer.choice(text) if text else layer.choices[0]).id
    try:
        number = _TRUTHS[fold(text)] if fold(text) in _TRUTHS else float(text or 1)
    except ValueError:
        raise HexTerrainError(f"{layer.name} cannot hold {text!r}") from None
    return layer.checked(number)


def remove_choice(hex_map: HexMap, name: str, key: str | int) -> None:
    """Take a choice out of a layer. Whatever had it becomes blank."""
    layer, cells = own_layer(hex_map, name), hex_map.stored_cells()
    gone, values = layer.choice(key), hex_map.get(cells, name)
    hex_map.set(cells, **{name: np.where(values == gone.id, layer.blank, values)})
    hex_map.replace_layer(
        name, replace(layer, choices=tuple(c for c in layer.choices if c != gone))
    )


def paint_area(dab: Dab) -> None:
    """On edges, the outline of all that the stroke has covered, which moves out as that grows."""
    layer = dab.after.layers[dab.brush.layer]
    value = brush_value(layer, dab.brush.value)
    if layer.on_edges:
        value = np.where(dab.reached(hexes.neighbours(dab.cells)), dab.old(layer.name), value)
    dab.set(**{layer.name: value})


def clear_area(dab: Dab) -> None:
    dab.set(**{dab.brush.layer: None})


def paint_crossed(dab: Dab) -> None:
    value = brush_value(dab.after.layers[dab.brush.layer], dab.brush.value)
    dab.after.set_edges(dab.links.starts, dab.links.directions, **{dab.brush.layer: value})


def clear_crossed(dab: Dab) -> None:
    dab.after.set_edges(dab.links.starts, dab.links.directions, **{dab.brush.layer: None})
