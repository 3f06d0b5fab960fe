"""Instances: loose points that each say which model stands there, and how."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ...model.grid.hexes import Cells
from .parts import Part

SET = "instance_set"  # (N,) which set of models, from 1. Other vertices of the mesh have 0
MODEL = "instance_model"  # (N,) which of the set's models, from 0
TURN = "instance_turn"  # (N,) radians counter-clockwise about Z
SCALE = "instance_scale"  # (N, 3)


@dataclass(frozen=True)
class Instances(Part):
    """A part with no triangles, which also knows the (N, 2) cell of each point."""

    cells: Cells = field(kw_only=True)

    @classmethod
    def of(
        cls,
        cells: Cells,
        positions: NDArray,
        sets: NDArray,
        models: NDArray,
        turns: NDArray,
        scales: NDArray,
    ) -> "Instances":
        attributes = {
            SET: sets.astype(np.int32),
            MODEL: models.astype(np.int32),
            TURN: turns.astype(np.float32),
            SCALE: np.ascontiguousarray(scales, np.float32),
        }
        return cls(
            np.ascontiguousarray(positions, np.float32),
            np.empty((0, 3), np.int32),
            np.ones((len(cells), 4), np.float32),
            attributes=attributes,
            cells=cells,
        )
