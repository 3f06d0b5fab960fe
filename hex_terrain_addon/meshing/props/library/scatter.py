"""The small things that open ground and shallow water are strewn with."""

from functools import partial

import numpy as np

from .model import BuiltInModel
from .shapes import Shape, joined, lathe, polygon

_REED_COLORS = "#4c7f30", "#4c7f30", "#cfd470"


def boulder(radius: float, height: float, dark: str = "#76736f", light: str = "#b4b0a8") -> Shape:
    rings = [(radius, -0.03, dark), (0.72 * radius, 0.75 * height, light)]
    return lathe(4, [*rings, (0, height, light)], rough=0.22)


def _spike(radius: float, height: float, dark: str, light: str) -> Shape:
    return lathe(3, [(radius, -0.015, dark), (0, height, light)])


def _tuft(height: float, dark: str, light: str, blades: int = 3, spread: float = 26) -> Shape:
    return joined(
        _spike(0.022, height * (1 - 0.13 * k), dark, light)
        .moved(-0.014)
        .turned(spread, axes=(0, 2))
        .turned(360 * k / blades)
        for k in range(blades)
    )


def _reeds() -> Shape:
    """Each blade is one face that leans back, and between them they face every way."""
    blade = polygon([(-0.016, 0, -0.03), (0.016, 0, -0.03), (0, 0.055, 0.17)], *_REED_COLORS)
    return _dots(9, 0.1, blade)


def _dots(count: int, spread: float, shape: Shape) -> Shape:
    """Copies of a shape on a spiral, smaller towards the outside."""
    return joined(
        shape.scaled(1 - 0.08 * k).moved(spread * np.sqrt(k / count)).turned(137.5 * k)
        for k in range(count)
    )


def _flowers(petals: str) -> Shape:
    head = polygon([(0.032, 0, 0.03), (-0.016, 0.028, 0.022), (-0.016, -0.028, 0.036)], petals)
    return _dots(7, 0.13, head)


def _stones(dark: str, light: str) -> Shape:
    return _dots(2, 0.11, lathe(4, [(0.05, -0.01, dark), (0, 0.04, light)], rough=0.25))


def _raft(radius: float, color: str, height: float) -> Shape:
    turns = np.arange(5) * (2 * np.pi / 5)
    return polygon([(radius * np.cos(a), radius * np.sin(a), height) for a in turns], color)


def _lilies() -> Shape:
    bloom = _spike(0.03, 0.045, "#f4b9cf", "#fff4f6").moved(0.02, 0, 0.02)
    return _dots(4, 0.2, _raft(0.062, "#6fae48", 0.012)) + bloom


def _floe() -> Shape:
    rim = lathe(5, [(0.19, -0.02, "#a9d8ea"), (0.17, 0.025, "#f3f8fc")], twist=0)
    return (rim + _raft(0.17, "#f3f8fc", 0.025).turned(36)).scaled(1, 0.75)


SCATTER = (
    BuiltInModel("Boulder", 0, partial(boulder, 0.085, 0.085), hardiness=4),
    BuiltInModel("Buttercups", 0, partial(_flowers, "#f8d93c"), hardiness=0.3),
    BuiltInModel("Daisies", 0, partial(_flowers, "#fbf8ee")),
    BuiltInModel("Dry Grass", 0, partial(_tuft, 0.1, "#9c9146", "#e6d58a")),
    BuiltInModel("Ice", 0, partial(_tuft, 0.15, "#8cc6e4", "#f0fbff", 3, 16)),
    BuiltInModel("Ice Floe", 0, _floe, floats=True),
    BuiltInModel("Lily Pads", 0, _lilies, floats=True),
    BuiltInModel("Moss", 0, partial(_stones, "#7d7a45", "#b9794e")),
    BuiltInModel("Poppies", 0, partial(_flowers, "#e5503a"), hardiness=0),
    BuiltInModel("Reeds", 0, _reeds, thirst=200),
    BuiltInModel("Sandstone", 0, partial(boulder, 0.095, 0.09, "#a8683f", "#dda672")),
    BuiltInModel("Shrub", 0, partial(boulder, 0.085, 0.1, "#3a7232", "#7db449"), hardiness=0.3),
    BuiltInModel("Stones", 0, partial(_stones, "#807c76", "#c0bcb3"), hardiness=3),
    BuiltInModel("Tuft", 0, partial(_tuft, 0.11, "#3c7a2c", "#a6cf58")),
)
