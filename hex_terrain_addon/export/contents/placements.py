"""Where props and tiles stand: which model, on which cell, and how."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...model.grid.hexes import Cells
from ..presets import Space
from .json_rows import rows_of


@dataclass(frozen=True)
class Placements:
    """N copies of one model in one chunk, in map space."""

    model: str  # the name of its mesh, and of its node in a file of models
    name: str  # what the artist calls it
    layer: str
    cells: Cells  # (N, 2)
    positions: NDArray[np.float64]  # (N, 3)
    turns: NDArray[np.float32]  # (N,) radians counter-clockwise, seen from above
    scales: NDArray[np.float32]  # (N, 3)
    are_tiles: bool = False

    @property
    def rotations(self) -> NDArray[np.float64]:
        """(N, 4) quaternions, as x, y, z, w."""
        halves = self.turns.astype(np.float64) / 2
        quaternions = np.zeros((len(halves), 4))
        quaternions[:, 2], quaternions[:, 3] = np.sin(halves), np.cos(halves)
        return quaternions

    def to_json(self, space: Space) -> list[str]:
        """An object for each."""
        return rows_of(
            {
                "model": self.model,
                "name": self.name,
                "layer": self.layer,
                "cell": self.cells,
                "position": shortened(space.points(self.positions)),
                "rotation": shortened(space.rotations(self.rotations)),
                "scale": shortened(space.extents(self.scales)),
            }
        )


def shortened(numbers: Any, digits: int = 6) -> NDArray[np.float64]:
    """Numbers that are short to write."""
    return np.asarray(numbers, np.float64).round(digits) + 0.0


def rounded(numbers: Any, digits: int = 6) -> Any:
    """``shortened``, as plain numbers."""
    return shortened(numbers, digits).tolist()
