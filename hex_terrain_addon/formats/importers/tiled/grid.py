r"""Where Tiled draws its cells. For a flat-top map, swap x and y in this drawing.

 / \     slant       Tiled's hexagons need not be regular. Stretching the sides and the
|   |    side        slants by different amounts takes each outline exactly onto a cell's,
 \ /                 so a point stays in the cell that Tiled shows it in.
width
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ....model.grid.hexes import Cells
from ....model.grid.layout import SQRT3
from .nodes import Node

_SLIVER = 1e-3  # pixels: stands in for a side or a slant of no length


class Grid:
    """Tile (0, 0) is cell (0, 0)."""

    def __init__(self, root: Node) -> None:
        is_flat = root.word("staggeraxis", "y", "x") == "x"
        self.orientation = "flat" if is_flat else "pointy"
        self._order = [1, 0] if is_flat else [0, 1]
        self._even = int(root.word("staggerindex", "odd", "even") == "even")
        self.tile_size = root.whole("tilewidth", least=1), root.whole("tileheight", least=1)
        width, height = (self.tile_size[axis] for axis in self._order)
        self._side = min(root.whole("hexsidelength", least=0), height)
        # Tiled rounds both of these down to whole pixels.
        self._width, self._slant = max(width // 2 * 2, 1), (height - self._side) // 2
        self._pitch = max(self._side + self._slant, 1)

    @property
    def pixel_size(self) -> NDArray[np.float64]:
        """(2,): the usual width and height of a pixel, in cell sizes."""
        return np.array([SQRT3 / self._width, 1.5 / self._pitch])[self._order]

    def cells_at(self, tiles: Cells) -> Cells:
        """(N, 2) cells of (N, 2) tile columns and rows."""
        along, across = self._order
        cells = tiles.copy()
        cells[:, along] -= (tiles[:, across] + self._even) >> 1
        return cells

    def axial_at(self, pixels: ArrayLike) -> NDArray[np.float64]:
        """(N, 2) fractional axial coordinates of (N, 2) positions in Tiled's view."""
        x, y = np.asarray(pixels, np.float64)[:, self._order].T
        rows, rest = np.divmod(y - self._slant - self._side / 2, self._pitch)
        half = np.clip(self._side / 2, _SLIVER, self._pitch / 2 - _SLIVER)
        rows += np.interp(rest, [0, half, self._pitch - half, self._pitch], [0, 1 / 3, 2 / 3, 1])
        along = x / self._width - (1 + self._even + rows) / 2
        return np.stack([along, rows], axis=-1)[:, self._order]

    def pixels_at(self, axial: ArrayLike) -> NDArray[np.float64]:
        """The inverse of ``axial_at``."""
        along, rows = np.asarray(axial, np.float64)[:, self._order].T
        whole, rest = np.divmod(rows, 1)
        half = np.clip(self._side / 2, _SLIVER, self._pitch / 2 - _SLIVER)
        y = np.interp(rest, [0, 1 / 3, 2 / 3, 1], [0, half, self._pitch - half, self._pitch])
        y += whole * self._pitch + self._slant + self._side / 2
        x = (along + (1 + self._even + rows) / 2) * self._width
        return np.stack([x, y], axis=-1)[:, self._order]

    def whole_steps(self, shift: NDArray[np.float64]) -> Cells | None:
        """A shift in pixels as one in cells, if it is within a pixel of that."""
        x, y = shift[self._order]
        rows = round(y / self._pitch)
        along = round(x / self._width - rows / 2)
        error = max(abs(y - rows * self._pitch), abs(x - (along + rows / 2) * self._width))
        return np.array([along, rows])[self._order] if error <= 1 else None
