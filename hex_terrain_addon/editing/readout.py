"""A cell's values in words."""

from typing import Any

import numpy as np

from ..model.cells.landforms import LANDFORM_NAMES
from ..model.cells.landmarks import LANDMARK_NAMES
from ..model.cells.layers import OPTIONAL_LAYERS, Layer
from ..model.colors import format_color
from ..model.grid import hexes
from ..model.hexmap import HexMap

_IN_FIRST_LINE = ("elevation", "terrain")


def describe_cell(hex_map: HexMap, cell: tuple[int, int]) -> list[str]:
    """A line for the cell's place, terrain and height, and one for each other layer that is set."""
    place = str(tuple(hex_map.layout.wrapped(cell).tolist()))
    if not hex_map.contains(cell):
        return [place]
    values = {name: value.tolist() for name, value in hex_map.read(cell, hex_map.layers).items()}
    terrain = hex_map.palette.find(values["terrain"]).name
    return [f"{place}  {terrain}, elevation {values['elevation']}"] + [
        f"{_title(layer)} {_described(layer, values[name])}".rstrip()
        for name, layer in hex_map.layers.items()
        if name not in _IN_FIRST_LINE and np.any(np.not_equal(values[name], layer.blank))
    ]


def _title(layer: Layer) -> str:
    name = layer.name.replace("_", " ") if layer in OPTIONAL_LAYERS else layer.name
    return name[0].upper() + name[1:]


def _described(layer: Layer, sides: Any) -> str:
    """On edges, as in "Wood at 0 1, Stone at 4"."""
    if not layer.on_edges:
        return _in_words(layer, sides)
    ways: dict[str, list[str]] = {}
    for way, value in enumerate(sides):
        if value != layer.blank:
            ways.setdefault(_in_words(layer, value), []).append(str(way))
    return ", ".join(f"{words} at {' '.join(at)}".lstrip() for words, at in ways.items())


def _in_words(layer: Layer, value: int) -> str:
    match layer.kind:
        case "boolean":
            return ""
        case "override":
            return "(forced open)" if value else "(forced blocked)"
        case "choice":
            return layer.choice(value).name
        case "landform":
            return LANDFORM_NAMES[value]
        case "landmark":
            return LANDMARK_NAMES[value]
        case "float" | "fraction":
            return f"{value:.6g}"
        case "color":
            return format_color(value)
        case "density":
            return f"{value}%"
        case "directions":
            return " ".join(map(str, np.flatnonzero(hexes.unpack_directions(value))))
    return str(value)
