"""What a flat map is drawn with. Lengths are in cell sizes, and y runs down the page."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...model.colors import format_color, from_srgb, parse_color, to_srgb

Points = NDArray[np.float64]  # (N, 2)

PAPER, INK = "#fbf7ec", "#3a2f28"


@dataclass(frozen=True, eq=False)
class Shape:
    """Lines, or if ``closed``, outlines. One that runs the other way round is a hole."""

    lines: Sequence[Points] | NDArray
    fill: str = ""
    stroke: str = ""
    width: float = 0.04
    opacity: float = 1.0
    closed: bool = True
    dashes: tuple[float, ...] = ()


@dataclass(frozen=True, eq=False)
class Clipped:
    outlines: Sequence[Points]
    shapes: Sequence["Shape | Raster | Clipped"]


@dataclass(frozen=True, eq=False)
class Raster:
    pixels: NDArray[np.uint8]  # (rows, columns, 4), top row first
    corner: Points  # (2,) top left
    size: Points  # (2,)


@dataclass(frozen=True)
class Stamp:
    """One of ``SYMBOLS``."""

    symbol: str
    x: float
    y: float
    scale: float = 1.0


@dataclass(frozen=True)
class Text:
    text: str
    x: float  # of its middle
    y: float  # of its baseline
    size: float
    face: str = "regular"  # or bold or italic
    color: str = INK
    spacing: float = 0.0  # between letters, in sizes
    angle: float = 0.0  # degrees, counter-clockwise about (x, y)
    halo: str = ""


Mark = Shape | Clipped | Raster | Stamp | Text


def mixed(color: str, other: str, share: float) -> str:
    """``color``, with this share of ``other``."""
    own, added = to_srgb([parse_color(color), parse_color(other)])
    return format_color(int(from_srgb(own + (added - own) * share)))


def box(left: float, top: float, right: float, bottom: float) -> Points:
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], np.float64)


def path_text(shape_lines: Sequence[Points] | NDArray, move: str, line: str, end: str) -> str:
    """Lines in a file's syntax: ``move`` and ``line`` each have a %s for x and for y."""
    if not len(shape_lines):
        return ""
    pattern = "".join(move + line * (len(points) - 1) + end for points in shape_lines)
    numbers = np.concatenate(list(shape_lines)).round(2) + 0.0
    return pattern % tuple(numbers.ravel().tolist())
