"""The base of a surface that has one height at every point, and no flat tops."""

from abc import abstractmethod

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..grid import hexes
from ..grid.hexes import Cells
from ..grid.layout import AXIAL_CORNERS, SQRT3
from .interface import Bounds, Relief, Wireframe
from .levels import LevelledSurface

_RINGS = 4  # of the triangular lattice that a ray sees in a cell
_TOP = 0.8  # the share of a cell that tints cover

_LATTICE = hexes.within((0, 0), _RINGS)
_LATTICE_POINTS = _LATTICE @ AXIAL_CORNERS[[0, 5]] / _RINGS
_NEIGHBOURING = np.triu(hexes.distance(_LATTICE[:, None], _LATTICE) == 1)
_CREASES = [(a, b) for a, b in np.argwhere(_NEIGHBOURING).tolist()]

_STARTS, _ENDS = np.roll(AXIAL_CORNERS, 1, axis=0)[:, None], AXIAL_CORNERS[:, None]
_OUTLINE = _STARTS + (_ENDS - _STARTS) * np.array([0, 0.25, 0.5, 0.75])[:, None]
_RELIEF_POINTS = np.vstack([(0, 0), *(_TOP * _OUTLINE[:, ::2]), *_OUTLINE])


class HeightField(LevelledSurface):
    """A subclass gives ``ground_heights`` and ``headroom``, and sets ``layers`` and ``reach``."""

    reach = 2

    @abstractmethod
    def ground_heights(self, points: ArrayLike) -> NDArray[np.float32]:
        """(...,) at (..., 2) points of map space."""

    @property
    @abstractmethod
    def headroom(self) -> float:
        """How far the ground can rise above the highest level within ``reach``, in map units."""

    @property
    def bounds(self) -> Bounds:
        size = self.settings.cell_size
        return Bounds(1.001 * size, self.reach * SQRT3 * size, self.headroom, self.reach)

    def heights_in(self, cells: Cells, offsets: NDArray) -> NDArray[np.float32]:
        """(N, P): the ground at (P, 2) axial offsets from each of (N, 2) cells."""
        return self.ground_heights(self.hex_map.layout.to_world(cells[:, None] + offsets))

    def standing_heights(self, cells: ArrayLike) -> NDArray[np.float32]:
        return self.ground_heights(self.hex_map.layout.to_world(hexes.as_cells(cells)))

    def relief(self, cells: Cells, absent: float = 0.0) -> Relief:
        points = self._visible(cells, _RELIEF_POINTS)
        points[~self.hex_map.contains(cells), :, 2] = absent
        tops, outlines = points[:, 1:13], points[:, 13:]
        return Relief(points[:, 0], tops.reshape(-1, 6, 2, 3), outlines.reshape(-1, 6, 4, 3))

    def wireframe(self, cells: Cells) -> Wireframe:
        return Wireframe(self._visible(cells, _LATTICE_POINTS), _CREASES)

    def _visible(self, cells: Cells, offsets: NDArray) -> NDArray[np.float64]:
        """(N, P, 3): on the ground, or on the water over it."""
        heights = np.maximum(self.heights_in(cells, offsets), self.water_heights(cells)[:, None])
        return np.dstack([self.hex_map.layout.to_world(cells[:, None] + offsets), heights])
