"""Every limit on what a map may hold."""

import numpy as np
from numpy.typing import NDArray

from .errors import HexTerrainError

MAX_CELLS = 16_000_000
MAX_PAGES = 16_384  # bounds the memory of a few cells that lie far apart
MAX_EDITED_PAGES = 3_900  # of an endless map: nearly MAX_CELLS
MAX_COORDINATE = 1_000_000  # chunk origins stay exact in float32 well beyond this
ENDLESS_REACH = 200  # steps that a fill or a search goes on an endless map
MAX_ELEVATION = 10_000
MAX_BRUSH_RADIUS = 256
MAX_NAVMESH_CELLS = 250_000  # in one object
MAX_ENTITIES = 100_000
MAX_TERRAINS = 4_096
MAX_LAYERS = 128
MAX_CHOICES = 1_024  # of one layer
MAX_NAME_LENGTH = 200
MAX_FILE_BYTES = 2 * 1024**3


def check_cell_count(count: int) -> None:
    """Refuse a size before any memory is spent on it."""
    if count > MAX_CELLS:
        raise HexTerrainError(f"{count:,} cells is more than the limit of {MAX_CELLS:,}")


def check_page_count(count: int, is_endless: bool = False) -> None:
    if is_endless and count > MAX_EDITED_PAGES:
        raise HexTerrainError(f"the edits are scattered over more than {MAX_EDITED_PAGES:,} pages")
    if count > MAX_PAGES:
        raise HexTerrainError(f"the cells are scattered over more than {MAX_PAGES:,} pages")


def check_reach(cells: NDArray[np.int64]) -> None:
    """Refuse (N, 2) cells of which one is too far from the origin to be exact."""
    beyond = ((cells < -MAX_COORDINATE) | (cells > MAX_COORDINATE)).any(axis=1)
    if beyond.any():
        cell = tuple(cells[beyond][0].tolist())
        raise HexTerrainError(f"cell {cell} is beyond the limit of {MAX_COORDINATE:,}")
