"""Where the Landscape's bridges stand. Its rivers wander, so they are off their cells' centres."""

import numpy as np
from numpy.typing import NDArray

from ..grid.hexes import Cells
from ..grid.layout import Layout
from ..landscape.field import Field
from ..landscape.patch import Patch
from ..paged_cells import PagedCells
from ..surroundings import Surroundings

_INSIDE = 0.8  # in cell sizes; a bridge over an edge river has its crown further out, on the edge


def bridge_crowns(hex_map: PagedCells, cells: Cells) -> NDArray[np.float64]:
    """(N, 2): the x and y of the middle of the bridge in each of (N, 2) cells, or NaN."""
    crowns, around = np.full(cells.shape, np.nan), Surroundings.of(hex_map, cells)
    crossed = np.flatnonzero(around.rivers.any(axis=1) & around.roads.any(axis=1))
    if not len(crossed) or not hex_map.settings.is_landscape or hex_map.kit.enabled:
        return crowns
    field = Field(Patch(hex_map, list(cells[crossed, None])))
    assert field.roads
    spans = field.roads[1]
    spans = spans.only(np.hypot(*spans.crowns) < _INSIDE)
    offsets = np.full((len(field.patch.rings), 2), np.nan)
    offsets[spans.cells] = Layout().to_axial(spans.crowns.T)
    crowns[crossed] = hex_map.layout.to_world(cells[crossed] + offsets[field.patch.wanted])
    return crowns
