"""The heights of whole steps, which all surfaces share."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..grid.hexes import Cells
from ..paged_cells import PagedCells
from ..settings import Settings


def level_heights(settings: Settings, levels: NDArray) -> NDArray[np.float32]:
    """The z of elevations, before noise."""
    return levels.astype(np.float32) * np.float32(settings.step_height)


def water_heights(settings: Settings, levels: NDArray) -> NDArray[np.float32]:
    """The z of the surface of water, still or running, at these levels."""
    return level_heights(settings, levels) - np.float32(settings.water_drop * settings.step_height)


class LevelledSurface(ABC):
    """The base of every surface: it holds the map, and answers what the steps alone decide."""

    layers: tuple[str, ...] = ("elevation", "water")
    reach = 0

    def __init__(self, hex_map: PagedCells) -> None:
        self.hex_map, self.settings = hex_map, hex_map.settings

    @abstractmethod
    def standing_heights(self, cells: ArrayLike) -> NDArray[np.float32]: ...

    def standing_places(self, cells: Cells) -> NDArray[np.float64]:
        return np.column_stack([self.hex_map.layout.to_world(cells), self.standing_heights(cells)])

    def water_heights(self, cells: ArrayLike) -> NDArray[np.float32]:
        elevation, water = self.hex_map.read(cells, ["elevation", "water"]).values()
        return np.where(water > elevation, water_heights(self.settings, water), np.float32("-inf"))

    def distant_heights(self, values: Mapping[str, NDArray]) -> NDArray[np.float32]:
        return level_heights(self.settings, values["elevation"])
