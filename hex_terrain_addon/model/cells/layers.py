"""What a cell can hold. Storage, undo, files and brushes all follow from this table."""

import colorsys
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..colors import format_color, from_srgb
from ..errors import HexTerrainError
from ..fields import Checked, setting
from ..limits import MAX_CHOICES, MAX_ELEVATION
from ..names import check_name, fold
from .landforms import HILLS, VOLCANO
from .landmarks import LANDMARK_NAMES
from .palette import MAX_TERRAIN_ID

NO_WATER = -32_768
NO_COLOR = -1
NOT_FORCED = -1
MAX_CHOICE_ID = 65_535

# How tables name the six columns of a layer on edges, as in "border[3]".
SIDE_COLUMN = re.compile(r"(.+)\[([0-5])\]")


@dataclass(frozen=True)
class Kind:
    """How a layer's values are stored."""

    dtype: str
    minimum: float
    maximum: float
    blank: int = 0  # what a cell holds until it is set; outside the limits, it means "none"


KINDS = {
    "elevation": Kind("int16", -MAX_ELEVATION, MAX_ELEVATION),
    "level": Kind("int16", -MAX_ELEVATION, MAX_ELEVATION, NO_WATER),
    "terrain": Kind("uint16", 0, MAX_TERRAIN_ID),  # an id in the palette
    "color": Kind("int32", 0, 0xFFFFFF, NO_COLOR),
    "directions": Kind("uint8", 0, 63),  # bit d is direction d
    "boolean": Kind("bool", 0, 1),
    "density": Kind("uint8", 0, 100),  # per cent
    "override": Kind("int8", 0, 1, NOT_FORCED),  # true, false, or left to be derived
    "integer": Kind("int32", -(2**31), 2**31 - 1),
    "float": Kind("float32", -1e38, 1e38),
    "choice": Kind("uint16", 1, MAX_CHOICE_ID),  # the id of one of the layer's choices
    "landform": Kind("uint8", HILLS, VOLCANO),
    "fraction": Kind("float32", -0.5, 0.5),  # of a step
    "landmark": Kind("uint8", 1, len(LANDMARK_NAMES) - 1),
}
RESERVED_KINDS = ("landform", "fraction", "landmark")  # only the built-in layers have these
STUDIO_KINDS = ("choice", "integer", "float", "boolean")  # those that edges can hold too
PLACES = ("cells", "edges")


@dataclass(frozen=True)
class Choice(Checked):
    """One of the values of a choice layer. Cells hold its id, so renaming it repaints nothing."""

    id: int = setting(1, "The number that cells and games know it by", (1, MAX_CHOICE_ID))
    name: str = setting("Choice", "The name that tables and scripts know it by")
    color: str = setting("#808080", "Colour in the overlay", subtype="color")

    def __post_init__(self) -> None:
        super().__post_init__()
        check_name(self.name, "a choice")


@dataclass(frozen=True)
class Layer:
    """One value for each cell, or for each edge."""

    name: str
    kind: str
    description: str = ""
    on: str = "cells"
    choices: tuple[Choice, ...] = ()

    def __post_init__(self) -> None:
        check_name(self.name, "a layer")
        object.__setattr__(self, "choices", tuple(self.choices))
        if fault := self._fault():
            raise HexTerrainError(f"layer {self.name!r} {fault}")

    def _fault(self) -> str:
        faults = {
            "cannot end in a direction in brackets": SIDE_COLUMN.fullmatch(self.name),
            "has half a character in its description": re.search(
                "[\ud800-\udfff]", self.description
            ),
            f"has the unknown kind {self.kind!r}": self.kind not in KINDS,
            f"must be on cells or edges, not {self.on!r}": self.on not in PLACES,
            f"is on edges, so its kind must be one of {', '.join(STUDIO_KINDS)}": (
                self.on_edges and self.kind not in STUDIO_KINDS
            ),
            "has choices, so its kind must be choice": self.choices and self.kind != "choice",
            f"can have at most {MAX_CHOICES:,} choices": len(self.choices) > MAX_CHOICES,
            "has two choices with the same name or id": len(self._index) < 2 * len(self.choices),
        }
        return next((fault for fault, found in faults.items() if found), "")

    @property
    def on_edges(self) -> bool:
        return self.on == "edges"

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """Its columns in a page: one, or on edges one for each direction."""
        return tuple(f"{self.name}[{d}]" for d in range(6)) if self.on_edges else (self.name,)

    @cached_property
    def blank_array(self) -> NDArray:
        """``blank`` with its type, and no dimensions. It is read-only."""
        return np.broadcast_to(np.array(self.blank, self.dtype), ())

    def choice(self, key: str | int) -> Choice:
        """The choice with this id, or this name in any letter case."""
        found = self._index.get(fold(key) if isinstance(key, str) else key)
        if found is None:
            names = ", ".join(choice.name for choice in self.choices[:20]) or "none yet"
            raise HexTerrainError(f"{self.name} has no choice {key!r}; it has {names}")
        return found

    def with_choices(self, *names: str) -> "Layer":
        """This layer with a choice, in a colour of its own, for each name that it lacks."""
        new: dict[str, str] = {}
        for name in names:
            if fold(name) not in self._index:
                new.setdefault(fold(name), name)
        first = max((choice.id for choice in self.choices), default=0) + 1
        numbered = enumerate(list(new.values())[: MAX_CHOICES + 1], first)
        added = (Choice(number, name, _distinct_color(number)) for number, name in numbered)
        return replace(self, choices=(*self.choices, *added))

    @cached_property
    def _index(self) -> dict[str | int, Choice]:
        return {key: choice for choice in self.choices for key in (choice.id, fold(choice.name))}

    @property
    def dtype(self) -> np.dtype:
        return np.dtype(KINDS[self.kind].dtype)

    @property
    def has_decimals(self) -> bool:
        return self.dtype.kind == "f"

    @property
    def blank(self) -> int:
        return KINDS[self.kind].blank

    @property
    def limits(self) -> tuple[float, float]:
        return KINDS[self.kind].minimum, KINDS[self.kind].maximum

    def checked(self, values: ArrayLike) -> NDArray:
        """``values`` in this layer's type, or an error that names the first that does not fit."""
        array = np.asarray(values)
        low, high = self.limits
        wanted = f"{self.name} must be a whole number from {low:,} to {high:,}"
        if self.kind == "float":
            wanted = f"{self.name} must be a number from {low:.0e} to {high:.0e}"
        elif self.kind == "fraction":
            wanted = f"{self.name} must be a number from {low} to {high}"
        if array.dtype.kind not in "biuf":
            raise HexTerrainError(wanted)
        exact = array.astype(np.float64) if array.dtype.kind == "f" else array
        fits = ((exact >= low) & (exact <= high)) | (array == self.blank)
        if array.dtype.kind == "f" and not self.has_decimals:
            fits &= array == np.rint(array)
        if self.kind == "choice":
            wanted = f"{self.name} must be one of its choices"
            fits &= np.isin(array, [self.blank, *(choice.id for choice in self.choices)])
        if not fits.all():
            raise HexTerrainError(f"{wanted}, not {array[~fits].flat[0]}")
        stored = array.astype(self.dtype)
        return np.asarray(stored + np.float32(0)) if self.has_decimals else stored  # no -0.0


def layer_of(column: str) -> str:
    """The name of the layer that a page's column belongs to."""
    return side[1] if column.endswith("]") and (side := SIDE_COLUMN.fullmatch(column)) else column


def _distinct_color(number: int) -> str:
    hue = (number - 1) * 0.618034 % 1  # steps of the golden ratio stay far apart
    return format_color(int(from_srgb(colorsys.hsv_to_rgb(hue, 0.72, 0.92))))


STANDARD_LAYERS = (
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
    Layer("walkable", "override", "Forces a cell open or blocked. Blank leaves it to the ground"),
)
# These came after maps were first stored, so a user's own layer may have one of their names, and
# then takes its place. A map lists one among its layers only while some cell has a value in it.
OPTIONAL_LAYERS = (
    Layer("landform", "landform", "Hills, a mountain, dunes, a mesa or a volcano"),
    Layer("fine_height", "fraction", "Height above the cell's step, as a fraction of a step"),
    Layer("edge_river", "directions", "The edges that a river runs along"),
    Layer("landmark", "landmark", "One large model, such as a castle"),
)
BUILT_IN_LAYERS = STANDARD_LAYERS + OPTIONAL_LAYERS


def with_built_in(own: Iterable[Layer]) -> dict[str, Layer]:
    """By name: the built-in layers whose names are free, and then a user's ``own``."""
    by_name = {layer.name: layer for layer in own}
    taken = set(map(fold, by_name))
    return {layer.name: layer for layer in BUILT_IN_LAYERS if layer.name not in taken} | by_name
