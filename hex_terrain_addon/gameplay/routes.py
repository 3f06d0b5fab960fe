"""Where one can get to on a map: the cheapest path, a movement range and connected regions."""

from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..model import hexes
from ..model.errors import HexTerrainError
from ..model.hexes import Cells
from ..model.hexmap import HexMap
from ..model.pages import PAGE_SIDE, PRESENT, cells_of_page
from .graph import CellGraph
from .paths import Paths, cheapest_paths
from .walkability import walkability

_FIRST_MARGIN = 12
_BATCH = 1 << 18
_SLACK = 1 + 1e-9  # so that three moves of 0.1 fit a budget of 0.3


@dataclass(frozen=True, eq=False)
class Route:
    """A path, with both of its ends."""

    cells: Cells  # (N, 2)
    cost: float


@dataclass(frozen=True, eq=False)
class MovementRange:
    """The cells within a budget, cheapest first."""

    cells: Cells  # (N, 2)
    costs: NDArray[np.float64]  # (N,) of the cheapest path to each


@dataclass(frozen=True, eq=False)
class Regions:
    """The walkable cells, ordered by ``r`` and then ``q``, in groups that paths connect."""

    cells: Cells  # (N, 2)
    labels: NDArray[np.intp]  # (N,) each cell's region. The largest is 0
    sizes: NDArray[np.intp]  # (R,) cells in each region

    def label_of(self, cells: ArrayLike) -> NDArray[np.intp]:
        """The region of each of (..., 2) cells, and -1 for one that is not walkable."""
        keys, wanted = hexes.sort_keys(self.cells), hexes.sort_keys(hexes.as_cells(cells))
        if not len(keys):
            return np.full(np.shape(wanted), -1)
        found = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
        return np.where(keys[found] == wanted, self.labels[found], -1)


def find_path(hex_map: HexMap, start: ArrayLike, end: ArrayLike) -> Route | None:
    """The cheapest path between two cells, or None if there is none or either cell is blocked."""
    first, last = cell_on(hex_map, start, "start"), cell_on(hex_map, end, "end")
    if walkability(hex_map, [first, last]).walkable.all():
        for graph, paths, settled in _searches(hex_map, first, int(hexes.distance(first, last))):
            node = int(graph.among(last).argmax())
            if paths.totals[node] <= settled and paths.totals[node] < np.inf:
                return Route(graph.cells[paths.to(node)], float(paths.totals[node]))
    return None


def movement_range(hex_map: HexMap, start: ArrayLike, budget: float) -> MovementRange:
    """The cells that cost at most ``budget`` to reach, ``start`` included unless it is blocked."""
    first = cell_on(hex_map, start, "start")
    if not isinstance(budget, Real) or not budget >= 0:
        raise HexTerrainError(f"budget must be a number of 0 or more, not {budget!r:.40}")
    if not walkability(hex_map, first).walkable[0]:
        return MovementRange(hexes.as_cells(()), np.empty(0))
    for graph, paths, _ in _searches(hex_map, first, 0, limit=float(budget) * _SLACK):
        cells, totals = graph.cells, paths.totals
    order = totals.argsort(kind="stable")[: np.isfinite(totals).sum()]
    return MovementRange(cells[order], totals[order])


def connected_regions(hex_map: HexMap) -> Regions:
    """Every walkable cell, with the number of the region that it lies in."""
    graph = CellGraph(hex_map.cells())
    walkable, edges = np.empty(len(graph), bool), np.zeros((len(graph), 6), bool)
    for start in range(0, len(graph), _BATCH):
        batch = slice(start, start + _BATCH)
        found = walkability(hex_map, graph.cells[batch])
        walkable[batch], edges[batch, :3] = found.walkable, found.open_edges[:, :3]
    lowest = graph.regions(edges)[walkable]
    _, labels, sizes = np.unique(lowest, return_inverse=True, return_counts=True)
    by_size = (-sizes).argsort(kind="stable")
    return Regions(graph.cells[walkable], by_size.argsort()[labels], sizes[by_size])


def cell_on(hex_map: HexMap, cell: ArrayLike, name: str) -> Cells:
    """(2,): an argument that must be one cell of the map."""
    found = hexes.as_cells(cell)
    if found.shape != (2,):
        raise HexTerrainError(f"{name} must be one (q, r)")
    if not hex_map.contains(found):
        raise HexTerrainError(f"{name} {tuple(found.tolist())} is not on the map")
    return found


def _searches(
    hex_map: HexMap, start: Cells, radius: int, limit: float = np.inf
) -> Iterator[tuple[CellGraph, Paths, float]]:
    """Searches ever more of the map, so that a short path on a huge map is quick.

    With each comes the total up to which it is final: the least that it costs to reach its rim.
    """
    radius, settled = radius + _FIRST_MARGIN, 0.0
    while settled < np.inf:
        graph = CellGraph(_cells_within(hex_map, start, radius))
        costs = walkability(hex_map, graph.cells).costs
        paths = cheapest_paths(graph, costs, np.flatnonzero(graph.among(start)), limit=limit)
        settled = paths.totals[hexes.distance(graph.cells, start) == radius].min(initial=np.inf)
        yield graph, paths, settled
        radius *= 2


def _cells_within(hex_map: HexMap, centre: Cells, radius: int) -> Cells:
    left, top = ((centre - radius) // PAGE_SIDE).tolist()
    right, bottom = ((centre + radius) // PAGE_SIDE).tolist()
    cells = np.concatenate(
        [
            cells_of_page((q, r), page[PRESENT])
            for (q, r), page in hex_map.pages.items()
            if left <= q <= right and top <= r <= bottom
        ]
    )
    return cells[hexes.distance(cells, centre) <= radius]
