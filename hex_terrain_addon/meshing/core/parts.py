"""What the mesher hands to Blender and to the exporters."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ...model.colors import parse_color, to_linear
from ...model.hexmap import HexMap

# In the order of a chunk's material slots.
PARTS = ("ground", "skirt", "water", "river", "road", "wall")
BORDER = "border"  # a further part and slot, only on maps that show borders


@dataclass(frozen=True)
class Part:
    """An indexed triangle mesh, as contiguous arrays in the types that Blender takes fastest."""

    positions: NDArray[np.float32]  # (V, 3) from the chunk's origin
    triangles: NDArray[np.int32]  # (T, 3) counter-clockwise from outside
    colors: NDArray[np.float32]  # (V, 4) linear RGBA
    uvs: NDArray[np.float32] | None = None  # (V, 2)
    # (V,) int32 or float32, or (V, 2 or 3) float32. Parts that lack one get zeros.
    attributes: Mapping[str, NDArray] = field(default_factory=dict)
    normals: NDArray[np.float32] | None = None  # (V, 3); without them the part is flat shaded

    def subset(self, vertices: NDArray[np.intp] | slice, triangles: NDArray[np.int32]) -> Self:
        """Some of the vertices, with triangles that count among those."""
        arrays = {
            name: _rows(values, vertices)
            for name, values in vars(self).items()
            if name != "triangles" and isinstance(values, np.ndarray)
        }
        attributes = {name: _rows(values, vertices) for name, values in self.attributes.items()}
        return type(self)(**arrays, triangles=triangles, attributes=attributes)


def _rows(values: NDArray, chosen: NDArray[np.intp] | slice) -> NDArray:
    """``values[chosen]``, several times faster for short rows."""
    return values[chosen] if isinstance(chosen, slice) else values.take(chosen, axis=0)


@dataclass(frozen=True)
class Paint:
    """What painting changes of a part."""

    colors: NDArray[np.float32]
    attributes: Mapping[str, NDArray]


@dataclass(frozen=True)
class ChunkMesh:
    origin: tuple[float, float, float]  # in map space, and exact in float32
    parts: dict[str, Part]  # in the order of PARTS; a part with no triangles is left out


def parts_shown(hex_map: HexMap) -> tuple[str, ...]:
    """Those that a map's chunks need material slots for."""
    return (*PARTS, BORDER) if hex_map.borders.shown(hex_map.layers) else PARTS


@lru_cache(maxsize=64)
def linear(color: str, alpha: float = 1, brightness: float = 1) -> NDArray[np.float32]:
    """(4,): a colour setting as meshes hold it."""
    rgba = to_linear(parse_color(color)) * np.array([*[brightness] * 3, alpha], np.float32)
    rgba.flags.writeable = False
    return rgba
