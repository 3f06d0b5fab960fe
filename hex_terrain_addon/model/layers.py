"""What a cell can hold. Storage, undo, files and brushes all follow from this table."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import HexTerrainError
from .limits import MAX_ELEVATION
from .names import check_name
from .palette import MAX_TERRAIN_ID

NO_WATER = -32_768
NO_COLOR = -1


@dataclass(frozen=True)
class Kind:
    """How a layer's values are stored."""

    dtype: str
    minimum: int
    maximum: int
    blank: int = 0  # what a cell holds until it is set; outside the limits, it means "none"


KINDS = {
    "elevation": Kind("int16", -MAX_ELEVATION, MAX_ELEVATION),
    "level": Kind("int16", -MAX_ELEVATION, MAX_ELEVATION, NO_WATER),
    "terrain": Kind("uint16", 0, MAX_TERRAIN_ID),  # an id in the palette
    "color": Kind("int32", 0, 0xFFFFFF, NO_COLOR),
    "directions": Kind("uint8", 0, 63),  # bit d is direction d
    "boolean": Kind("bool", 0, 1),
    "density": Kind("uint8", 0, 100),  # per cent
}


@dataclass(frozen=True)
class Layer:
    """One value for each cell."""

    name: str
    kind: str
    description: str = ""

    def __post_init__(self) -> None:
        check_name(self.name, "a layer")
        if self.kind not in KINDS:
            raise HexTerrainError(f"layer {self.name!r} has the unknown kind {self.kind!r}")

    @property
    def dtype(self) -> np.dtype:
        return np.dtype(KINDS[self.kind].dtype)

    @property
    def blank(self) -> int:
        return KINDS[self.kind].blank

    @property
    def limits(self) -> tuple[int, int]:
        return KINDS[self.kind].minimum, KINDS[self.kind].maximum

    def checked(self, values: ArrayLike) -> NDArray:
        """``values`` in this layer's type, or an error that names the first that does not fit."""
        array = np.asarray(values)
        low, high = self.limits
        wanted = f"{self.name} must be a whole number from {low:,} to {high:,}"
        if array.dtype.kind not in "biuf":
            raise HexTerrainError(wanted)
        fits = ((array >= low) & (array <= high)) | (array == self.blank)
        if array.dtype.kind == "f":
            fits &= array == np.rint(array)
        if not fits.all():
            raise HexTerrainError(f"{wanted}, not {array[~fits].flat[0]}")
        return array.astype(self.dtype)


BUILT_IN_LAYERS = (
    Layer("elevation", "elevation", "Height of the ground, in steps"),
    Layer("terrain", "terrain", "An entry of the palette"),
    Layer("color", "color", "A painted colour, shown over the terrain's"),
    Layer("water", "level", "Water level, in steps. It covers ground that is lower"),
    Layer("river", "directions", "The directions that a river flows out by"),
    Layer("road", "directions", "The directions that roads leave by"),
    Layer("wall", "boolean", "Whether the cell lies inside a wall"),
    Layer("plants", "density", "How thickly trees and bushes stand"),
    Layer("farms", "density", "How much of the cell is fields"),
    Layer("buildings", "density", "How thickly houses stand"),
)
