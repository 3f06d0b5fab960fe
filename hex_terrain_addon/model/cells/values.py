"""Turns what a caller gives for a layer into the values that pages store."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..colors import parse_color
from ..errors import HexTerrainError
from .landforms import landform_number
from .landmarks import landmark_number
from .layers import Layer
from .palette import Palette


def stored_form(layer: Layer, palette: Palette, value: Any) -> NDArray:
    """Checked numbers from numbers, names or colours. ``None`` is the layer's blank."""
    if value is None:
        value = palette.terrains[0].id if layer.kind == "terrain" else layer.blank
    array = np.asarray(value)
    look_ups: dict[str, Callable[[Any], int]] = {
        "terrain": lambda key: palette.find(key).id,
        "color": parse_color,
        "landform": landform_number,
        "landmark": landmark_number,
        "choice": lambda name: layer.choice(name).id if name else layer.blank,
    }
    if (look_up := look_ups.get(layer.kind)) and (
        layer.kind == "terrain" or array.dtype.kind == "U"
    ):
        if not array.ndim:
            return layer.checked(np.array(look_up(array.item()), np.int32))
        distinct, which = np.unique(array, return_inverse=True)
        numbers = np.array([look_up(item) for item in distinct.tolist()], np.int32)
        array = numbers[which].reshape(array.shape)
    return layer.checked(array)


def for_each_cell(layer: Layer, stored: NDArray, shape: tuple[int, ...]) -> NDArray:
    """(N,), or (N, 6) on edges: one value for all cells of this ``shape``, or one for each."""
    sides = (6,) if layer.on_edges else ()
    try:
        return np.broadcast_to(stored, shape + sides).reshape(-1, *sides)
    except ValueError:
        count = int(np.prod(shape))
        raise HexTerrainError(f"{layer.name}: {stored.size} values for {count} cells") from None
