"""The cells that a piece of landscape depends on, as columns with a table of neighbours."""

from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from ..cells.pages import PRESENT
from ..grid.hexes import DIRECTIONS, Cells
from ..grid.indexing import gather
from ..landmarks.siting import standing_landmarks
from ..noise import hash_points, jitter
from ..paged_cells import PagedCells
from ..surroundings import Surroundings
from .blending import Floats
from .lattice import HERE
from .reach import LAYERS, REACH

_MARGIN = REACH + 1  # so that every cell within reach has neighbours

Indices = NDArray[np.intp]


class Patch:
    """W cells: a parallelogram round each of some groups of cells, laid end to end.

    Values are right for the wanted cells and the two rings round them, and are anything beyond.
    """

    def __init__(self, hex_map: PagedCells, groups: Sequence[Cells]) -> None:
        self.hex_map, self.settings = hex_map, hex_map.settings
        lows = np.array([group.min(axis=0) for group in groups]) - _MARGIN
        shapes = np.array([group.max(axis=0) for group in groups]) + _MARGIN + 1 - lows
        sizes = shapes.prod(axis=1)
        starts = sizes.cumsum() - sizes
        self.group: Indices = np.arange(len(groups)).repeat(sizes)
        every, self.strides = np.arange(len(self.group)), shapes[self.group, 1].astype(np.intp)
        within = np.divmod(every - starts[self.group], self.strides)
        self.cells: Cells = lows[self.group] + np.stack(within, axis=1)
        steps = np.vstack([DIRECTIONS, (0, 0)])
        around = every + steps[:, :1] * self.strides + steps[:, 1:]
        self.around: Indices = np.clip(around, 0, len(every) - 1)  # (7, W), by direction
        self.wanted: Indices = np.concatenate(
            [
                start + (group[:, 0] - low[0]) * shape[1] + group[:, 1] - low[1]
                for group, low, shape, start in zip(groups, lows, shapes, starts, strict=True)
            ]
        ).astype(np.intp)
        self.columns = hex_map.read_built_in(self.cells, LAYERS)
        self.present: NDArray[np.bool_] = self.columns[PRESENT]

    def __len__(self) -> int:
        return len(self.cells)

    def neighbour(self, cells: Indices, directions: NDArray) -> Indices:
        return gather(self.around.ravel(), directions * len(self) + cells)

    @cached_property
    def rings(self) -> NDArray[np.int8]:
        """(W,): steps to the nearest wanted cell, or 3 for any more than 2."""
        rings = np.full(len(self), 3, np.int8)
        is_reached = np.zeros(len(self), bool)
        is_reached[self.wanted] = True
        for _ in range(3):
            rings -= is_reached
            is_reached[gather(self.around, is_reached.nonzero()[0])] = True
        return rings

    @cached_property
    def surroundings(self) -> Surroundings:
        columns, around = self.columns, self.around
        return Surroundings(self.settings, cache(lambda name: gather(columns[name], around).T))

    @cached_property
    def wet(self) -> NDArray[np.bool_]:
        return self.present & (self.columns["water"] > self.columns["elevation"])

    @cached_property
    def dry(self) -> NDArray[np.bool_]:
        return self.present & ~self.wet

    @cached_property
    def landforms(self) -> NDArray[np.uint8]:
        return self.columns["landform"] * self.dry

    @cached_property
    def landmarks(self) -> NDArray[np.bool_]:
        """(W,): one stands on the cell's dry ground."""
        stored = self.columns["landmark"] * self.dry > 0
        return stored & (standing_landmarks(self.surroundings) > 0) if stored.any() else stored

    def count_around(self, flags: NDArray) -> NDArray:
        """(W,): the sum over each cell's six neighbours, of flags or whole numbers."""
        return gather(flags, self.around[:HERE]).sum(axis=0)

    def bits(self, purpose: str) -> NDArray[np.uint32]:
        """(W,) random, and the same on both sides of a seam."""
        return hash_points(self._stored_cells, self.settings.seed, purpose)

    def random(self, purpose: str) -> Floats:
        """(4, W) in [-1, 1]."""
        return jitter(self._stored_cells, self.settings.seed, purpose).T

    def random_by_edge(self, purpose: str) -> Floats:
        """(6, W) in [-1, 1], the same from both cells at an edge."""
        own = self.random(purpose)[:3]
        facing = gather(own.ravel(), self.around[3:HERE] + np.arange(3)[:, None] * len(self))
        return np.concatenate([own, facing])

    @cached_property
    def _stored_cells(self) -> Cells:
        return self.hex_map.layout.wrapped(self.cells)
