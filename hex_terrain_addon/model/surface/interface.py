r"""What everything that stands or is drawn on the ground asks of a surface."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..grid.hexes import Cells


@dataclass(frozen=True)
class Relief:
    """N cells in few points of map space, for lines and tints that lie on the ground.

    Still water counts as ground. Edge d starts at corner d - 1.
    """

    centres: NDArray[np.float64]  # (N, 3)
    tops: NDArray[np.float64]  # (N, 6, 2, 3): a ring inside the outline, by corner and middle
    outlines: NDArray[np.float64]  # (N, 6, 4, 3): each edge's corner, two stops and its middle


@dataclass(frozen=True)
class Wireframe:
    """N cells as a ray meets them. Still water counts as ground."""

    points: NDArray[np.float64]  # (N, P, 3) in map space
    creases: Sequence[tuple[int, int]]  # pairs of points; the ground is flat between these lines


@dataclass(frozen=True)
class Bounds:
    """Where a cell's ground can be, in map units."""

    radius: float  # from the cell's regular centre
    spread: float  # how far beyond that the cell can raise other cells' ground
    headroom: float  # above the highest elevation or water level within that spread
    rings: int  # the spread, in steps from cell to cell


class Surface(Protocol):
    """The ground of one state of a map. Heights are z in map space."""

    layers: tuple[str, ...]  # the built-in layers that its heights depend on
    reach: int  # how many steps away a cell can be and still change ``ground_heights``

    @property
    def bounds(self) -> Bounds: ...

    def ground_heights(self, points: ArrayLike) -> NDArray[np.float32]:
        """(...,): where a thing rests at (..., 2) points of map space. Under water, the bed."""

    def standing_heights(self, cells: ArrayLike) -> NDArray[np.float32]:
        """(...,): where a thing rests at the centres of (..., 2) cells."""

    def standing_places(self, cells: Cells) -> NDArray[np.float64]:
        """(N, 3): the same, with x and y where noise has moved the centres of (N, 2) cells."""

    def water_heights(self, cells: ArrayLike) -> NDArray[np.float32]:
        """(...,): the sea or lake over (..., 2) cells, or minus infinity where they are dry."""

    def distant_heights(self, values: Mapping[str, NDArray]) -> NDArray[np.float32]:
        """The ground as seen from afar, from some cells' own values. Only elevation is sure."""

    def relief(self, cells: Cells, absent: float = 0.0) -> Relief:
        """Of (N, 2) cells. Those that are not on the map lie at the height ``absent``."""

    def wireframe(self, cells: Cells) -> Wireframe:
        """Of (N, 2) cells."""
