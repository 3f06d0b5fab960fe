"""Where props and tiles stand: which model, on which cell, and how."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..model.hexes import Cells
from .presets import Space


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
        return np.stack([halves * 0, halves * 0, np.sin(halves), np.cos(halves)], axis=-1)

    def to_plain(self, space: Space) -> list[dict[str, Any]]:
        columns = (
            self.cells.tolist(),
            rounded(space.points(self.positions)),
            rounded(space.rotations(self.rotations)),
            rounded(space.extents(self.scales)),
        )
        keys = ("cell", "position", "rotation", "scale")
        return [
            {
                "model": self.model,
                "name": self.name,
                "layer": self.layer,
                **dict(zip(keys, row, strict=True)),
            }
            for row in zip(*columns, strict=True)
        ]


def rounded(numbers: Any, digits: int = 6) -> Any:
    """Plain numbers that are short to write."""
    return (np.round(np.asarray(numbers, np.float64), digits) + 0.0).tolist()
