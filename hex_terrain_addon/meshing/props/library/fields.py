r"""Plots of crops. Each is a rhombus, and twelve of them fill a cell.

  ______
 /-----/     Its rows run along X. Its sides reach well below the ground,
/_____/      so that on a slope it makes a terrace.
"""

from functools import partial

import numpy as np

from .model import MODELLED_SOLID, BuiltInModel
from .shapes import Shape, joined, polygon

_SIDE = 0.5 * MODELLED_SOLID * 0.99
_ACROSS = np.array([-0.5, np.sqrt(0.75), 0]) * _SIDE
_ALONG = np.array([_SIDE, 0, 0])
_TOP, _FOOT = 0.012, -0.09


def _plot(furrow: str, crop: str, height: float = 0.009, rows: int = 3) -> Shape:
    def at(along: float, across: float, z: float) -> np.ndarray:
        return (along - 0.5) * _ALONG + (across - 0.5) * _ACROSS + (0, 0, z)

    faces = []
    for row in range(rows):
        near, crest, far = ((row + part) / rows for part in (0, 0.5, 1))
        ridge = [at(0.96, crest, _TOP + height), at(0.04, crest, _TOP + height)]
        colors = furrow, furrow, crop, crop
        faces.append(polygon([at(0, near, _TOP), at(1, near, _TOP), *ridge], *colors))
        faces.append(polygon([at(1, far, _TOP), at(0, far, _TOP), *ridge[::-1]], *colors))
        faces.append(polygon([at(1, near, _TOP), at(1, far, _TOP), ridge[0]], *colors[:3]))
        faces.append(polygon([at(0, far, _TOP), at(0, near, _TOP), ridge[1]], *colors[:3]))
    corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
    for a, b in zip(corners, [*corners[1:], corners[0]], strict=True):
        faces.append(polygon([at(*a, _FOOT), at(*b, _FOOT), at(*b, _TOP), at(*a, _TOP)], furrow))
    return joined(faces)


FIELDS = (
    BuiltInModel("Barley", 0, partial(_plot, "#b5a95a", "#e6dc92")),
    BuiltInModel("Greens", 0, partial(_plot, "#6d6a38", "#6fb845")),
    BuiltInModel("Lavender", 0, partial(_plot, "#7d7f8c", "#a892d6")),
    BuiltInModel("Ploughland", 0, partial(_plot, "#7a5738", "#a67d52", 0.008)),
    BuiltInModel("Pumpkins", 0, partial(_plot, "#7a6436", "#e58a30")),
    BuiltInModel("Rice", 0, partial(_plot, "#62a596", "#9ad552", 0.01)),
    BuiltInModel("Vines", 0, partial(_plot, "#9c8250", "#4a8f3a", 0.028)),
    BuiltInModel("Wheat", 0, partial(_plot, "#d3a63c", "#f5d868")),
)
