"""How high the ground is. Whatever stands or is drawn on it asks ``surface_of`` the map."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..paged_cells import PagedCells
from .interface import Surface
from .landscape import LandscapeSurface
from .sculpted import OPTIONAL_LAYERS, SculptedSurface
from .stepped import SteppedSurface
from .tiled import TiledSurface


def _stepped(hex_map: PagedCells) -> Surface:
    is_sculpted = any(map(hex_map.uses, OPTIONAL_LAYERS))
    return SculptedSurface(hex_map) if is_sculpted else SteppedSurface(hex_map)


# By the ``surface`` setting.
SURFACES: dict[str, Callable[[PagedCells], Surface]] = {
    "stepped": _stepped,
    "landscape": LandscapeSurface,
}


def surface_of(hex_map: PagedCells) -> Surface:
    """It is cheap to make, and good until the map is edited."""
    if hex_map.kit.enabled:
        return TiledSurface(hex_map)
    return SURFACES[hex_map.settings.surface](hex_map)


def top_heights(hex_map: PagedCells, cells: ArrayLike) -> NDArray[np.float32]:
    """The z of the ground at each cell's centre, in map space. On a tiled map, that of its tile."""
    return surface_of(hex_map).standing_heights(cells)
