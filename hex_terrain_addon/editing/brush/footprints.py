"""The cells that each shape of stroke covers."""

from collections.abc import Callable
from itertools import islice, pairwise

import numpy as np
from numpy.typing import NDArray

from ...model.cells.pages import PAGE_BITS, PRESENT
from ...model.errors import HexTerrainError
from ...model.grid import hexes
from ...model.grid.hexes import Cells
from ...model.grid.layout import Layout
from ...model.hexmap import HexMap
from ...model.limits import MAX_CELLS, MAX_COORDINATE, check_cell_count
from ..flood import flood, rings

Weights = NDArray[np.float32]

_SHORT_PATH = 4  # as from one move of the pointer. Measuring to each cell then beats spreading

# Each maps nearness, 1 in the middle and 0 just beyond the rim, to the share of the full effect.
FALLOFFS: dict[str, Callable[[Weights], Weights]] = {
    "constant": np.ones_like,
    "smooth": lambda near: near * near * (3 - 2 * near),
    "sphere": lambda near: np.sqrt(near * (2 - near)),
    "linear": lambda near: near,
    "sharp": lambda near: near * near,
}
FILL_MATCHES = {
    "terrain": ("terrain",),
    "elevation": ("elevation",),
    "both": ("terrain", "elevation"),
}


def path_through(points: Cells) -> Cells:
    """(N, 2): an unbroken run of cells that visits each point in turn."""
    check_cell_count(int(hexes.distance(points[1:], points[:-1]).sum()))
    return np.concatenate([points[:1], *(hexes.line(a, b)[1:] for a, b in pairwise(points))])


def band(path: Cells, radius: int, falloff: str = "constant") -> tuple[Cells, Weights]:
    """The cells within ``radius`` of a path, and how strongly the brush acts on each."""
    if len(path) * (2 * radius + 1) > MAX_CELLS:
        raise HexTerrainError(f"the stroke covers more than the limit of {MAX_CELLS:,} cells")
    if len(path) <= _SHORT_PATH:
        around = hexes.within(path[0], radius + int(hexes.distance(path, path[0]).max()))
        steps = hexes.distance(around, path[:, None]).min(axis=0)
        cells, steps = around[steps <= radius], steps[steps <= radius]
    else:
        found = list(islice(rings(Layout(), path), radius + 1))
        cells = np.concatenate(found)
        steps = np.repeat(np.arange(len(found)), [len(ring) for ring in found])
    return cells, FALLOFFS[falloff]((1 - steps / (radius + 1)).astype(np.float32))


def rectangle(layout: Layout, corners: Cells) -> Cells:
    """The rows and columns that (N, 2) corners span."""
    offsets = layout.to_offset(corners)
    low, high = offsets.min(axis=0), offsets.max(axis=0) + 1
    check_cell_count(int((high - low).prod()))
    rows, columns = np.mgrid[low[1] : high[1], low[0] : high[0]]
    return layout.from_offset(np.stack([columns.ravel(), rows.ravel()], axis=-1))


def alike(hex_map: HexMap, cell: Cells, match: str) -> Cells:
    """The connected cells that match ``cell``. In a hole, that is the hole; outside, nothing."""
    if not hex_map.contains(cell):
        return _hole(hex_map, cell)
    wanted = hex_map.read(cell, (PRESENT, *FILL_MATCHES[match]))

    def matches(cells: Cells) -> NDArray[np.bool_]:
        found = hex_map.read(cells, wanted)
        return np.all([found[name] == value for name, value in wanted.items()], axis=0)

    return flood(hex_map, cell, matches)


def _hole(hex_map: HexMap, cell: Cells) -> Cells:
    pages = np.array(list(hex_map.pages) or [(0, 0)])
    low, high = pages.min(axis=0), pages.max(axis=0)
    found, count = [], 0
    for ring in rings(hex_map.layout, cell, lambda cells: ~hex_map.contains(cells)):
        count += len(ring)
        if hex_map.is_endless and (np.abs(ring) > MAX_COORDINATE).any():
            return hexes.as_cells(())
        if ((ring >> PAGE_BITS < low) | (ring >> PAGE_BITS > high)).any() or count > MAX_CELLS:
            return hexes.as_cells(())
        found.append(ring)
    return np.concatenate(found)
