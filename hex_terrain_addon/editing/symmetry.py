"""Turning and mirroring cells, with the directions that rivers and roads hold."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..model.cells.pages import PRESENT, cells_of_page
from ..model.grid import hexes
from ..model.grid.hexes import Cells
from ..model.grid.layout import Layout
from ..model.hexmap import HexMap

# The axes of hexes.mirror that swap left with right (X), and top with bottom (Y).
MIRROR_AXES = {"pointy": {"x": 3, "y": 0}, "flat": {"x": 4, "y": 1}}


@dataclass(frozen=True)
class Motion:
    """A rigid motion of the grid: a mirroring, if any, then a turn, then a shift."""

    turns: int = 0
    axis: int | None = None
    shift: tuple[int, int] = (0, 0)

    def cells(self, cells: Cells) -> Cells:
        mirrored = cells if self.axis is None else hexes.mirror(cells, self.axis)
        return (hexes.rotate(mirrored, self.turns) if self.turns else mirrored) + self.shift

    def directions(self, directions: NDArray) -> NDArray:
        return ((directions if self.axis is None else self.axis - directions) + self.turns) % 6

    def masks(self, masks: NDArray) -> NDArray[np.uint8]:
        """Six-bit masks of directions, as they are after the motion."""
        return hexes.pack_directions(self.sides(hexes.unpack_directions(masks)))

    def sides(self, values: NDArray) -> NDArray:
        """(..., 6) values by direction, as they are after the motion."""
        return values[..., self.directions(np.arange(6)).argsort()]


def symmetries(centre: ArrayLike, folds: int, axes: list[int]) -> list[Motion]:
    """Every motion that a pattern with these symmetries is unchanged by, the identity first.

    ``centre`` is an axial point, which is moved to the nearest place that the grid allows.
    """
    step = 6 // folds
    if len(axes) == 2:
        step = int(np.gcd(step, 3))  # two mirrors at right angles make a half turn
    # A half turn alone also fits about the middle of an edge, as a map of even size needs.
    on_edge = step == 3 and not axes
    pivot = np.rint(np.multiply(centre, 2)) if on_edge else hexes.round_cells(centre) * 2
    doubled = pivot.astype(np.int64)
    motions = []
    for axis in (None, *axes[:1]):
        for turns in range(0, 6, step):
            q, r = ((doubled - Motion(turns, axis).cells(doubled)) // 2).tolist()
            motions.append(Motion(turns, axis, (q, r)))
    return motions


def representatives(layout: Layout, cells: Cells, motions: list[Motion]) -> Cells:
    """For each of (N, 2) cells, the one cell that stands for it and all its images."""
    if len(motions) == 1:
        return layout.wrapped(cells)
    images = layout.wrapped(np.stack([motion.cells(layout.wrapped(cells)) for motion in motions]))
    return images[hexes.sort_keys(images).argmin(axis=0), np.arange(len(cells))]


def middle_of(hex_map: HexMap) -> NDArray[np.float64]:
    """The mean of a map's cells, as an axial point. Symmetric edits leave it where it is."""
    total = np.zeros(2)
    if hex_map.is_endless:
        return total
    for key, page in hex_map.pages.items():
        total += cells_of_page(key, page[PRESENT]).sum(axis=0)
    return total / max(len(hex_map), 1)
