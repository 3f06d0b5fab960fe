"""Where cells lie on the ground: the one place that knows the two orientations."""

from dataclasses import dataclass
from math import sqrt

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import HexTerrainError
from .hexes import DIRECTIONS, Cells, as_cells, distance, pairs, round_cells

ORIENTATIONS = ("pointy", "flat")
SQRT3 = sqrt(3)

# (6, 2): the corners of a cell in axial coordinates, each the mean of the three cells at it.
AXIAL_CORNERS = (DIRECTIONS + np.roll(DIRECTIONS, -1, axis=0)) / 3


@dataclass(frozen=True)
class Layout:
    """Converts between cells, map space and offset coordinates. ``size`` is centre to corner."""

    orientation: str = "pointy"
    size: float = 1.0
    wrap_columns: int = 0  # 0: the map does not wrap

    def __post_init__(self) -> None:
        if self.orientation not in ORIENTATIONS:
            raise HexTerrainError(f"orientation must be pointy or flat, not {self.orientation!r}")

    def to_world(self, cells: ArrayLike) -> NDArray[np.float64]:
        """(..., 2): x and y in map space of axial points, whole or fractional."""
        axial = np.asarray(cells, np.float64)
        q, r = axial[..., 0], axial[..., 1]
        if self.orientation == "pointy":
            x, y = SQRT3 * (q + r / 2), -1.5 * r
        else:
            x, y = 1.5 * q, -SQRT3 * (r + q / 2)
        return pairs(x, y) * self.size + 0.0  # adding zero clears -0.0

    def to_axial(self, points: ArrayLike) -> NDArray[np.float64]:
        """(..., 2): the fractional axial coordinates of points in map space."""
        scaled = np.asarray(points, np.float64) / self.size
        x, y = scaled[..., 0], scaled[..., 1]
        if self.orientation == "pointy":
            return np.stack([x / SQRT3 + y / 3, y / -1.5], axis=-1)
        return np.stack([x / 1.5, -y / SQRT3 - x / 3], axis=-1)

    def to_cell(self, points: ArrayLike) -> Cells:
        """The cells under points in map space."""
        return round_cells(self.to_axial(points))

    def corners(self, cells: ArrayLike) -> NDArray[np.float64]:
        """(..., 6, 2): the corners of regular cells, in map space."""
        return self.to_world(as_cells(cells)[..., None, :] + AXIAL_CORNERS)

    def to_offset(self, cells: ArrayLike) -> Cells:
        """(..., 2): ``(col, row)``, with odd rows (pointy) or columns (flat) shifted."""
        return self._shear(cells, 1)

    def from_offset(self, offsets: ArrayLike) -> Cells:
        """The cells at ``(col, row)``."""
        return self._shear(offsets, -1)

    @property
    def period(self) -> tuple[int, int]:
        """The axial step that leads once round a wrapping map, eastwards; else (0, 0)."""
        return self.wrap_columns, 0 if self.orientation == "pointy" else -self.wrap_columns // 2

    @property
    def lap_length(self) -> float:
        """The width of a wrapping map, in map space; else 0."""
        return float(self.to_world(self.period)[0])

    def laps(self, cells: Cells) -> NDArray[np.int64]:
        """(...,): how many times round a wrapping map each cell lies from the stored columns."""
        q, r = cells[..., 0], cells[..., 1]
        return (q + (r >> 1) if self.orientation == "pointy" else q) // self.wrap_columns

    def wrapped(self, cells: ArrayLike) -> Cells:
        """The cells as a map stores them: if it wraps, brought back into its columns."""
        given = as_cells(cells)
        return given - self.laps(given)[..., None] * self.period if self.wrap_columns else given

    def nearest(self, cells: ArrayLike, to: ArrayLike) -> Cells:
        """The cells as seen from ``to``: if the map wraps, by the shorter way round."""
        given = as_cells(cells)
        if not self.wrap_columns:
            return given
        q, r = np.moveaxis(given - as_cells(to), -1, 0)
        half_columns = 2 * q + r if self.orientation == "pointy" else 2 * q
        laps = (half_columns + self.wrap_columns) // (2 * self.wrap_columns)
        return given - np.asarray(laps)[..., None] * self.period

    def distance(self, a: ArrayLike, b: ArrayLike) -> NDArray[np.int64]:
        """Steps between cells: if the map wraps, by the shorter way round."""
        return distance(self.nearest(a, b), b)

    def unwound(self, path: Cells) -> Cells:
        """(N, 2) cells, each as seen from the one before, so that a path runs on over the seam."""
        if not self.wrap_columns:
            return path
        steps = self.nearest(path[1:], path[:-1]) - path[:-1]
        return np.concatenate([path[:1], steps]).cumsum(axis=0)

    def gathered(self, cells: Cells) -> Cells:
        """(N, 2) cells, named so that an area which the seam cuts is in one piece."""
        if not self.wrap_columns or not len(cells):
            return cells
        cells = self.wrapped(cells)
        columns = self.to_offset(cells)[:, 0]
        used = np.unique(columns)
        first = used[np.diff(used, prepend=used[-1] - self.wrap_columns).argmax()]
        return cells + (columns < first)[:, None] * self.period

    def check_within_wrap(self, cells: Cells) -> None:
        """Refuse (N, 2) cells that a wrapping map could not store where they are."""
        if self.wrap_columns and (outside := self.laps(cells) != 0).any():
            raise HexTerrainError(
                f"cell {tuple(cells[outside][0].tolist())} is outside columns 0 to "
                f"{self.wrap_columns - 1:,}, round which the map wraps"
            )

    def _shear(self, cells: ArrayLike, sign: int) -> Cells:
        sheared = as_cells(cells).copy()
        along = 0 if self.orientation == "pointy" else 1
        sheared[..., along] += sign * (sheared[..., 1 - along] >> 1)
        return sheared
