"""Where one can get to on a map: the cheapest path, a movement range and connected regions."""

import sys
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..model.cells.pages import PAGE_SIDE, PRESENT, PageKey, cells_of_page
from ..model.errors import HexTerrainError
from ..model.grid import hexes
from ..model.grid.hexes import Cells
from ..model.grid.layout import Layout
from ..model.hexmap import HexMap
from ..model.limits import ENDLESS_REACH
from .graph import CellGraph
from .paths import Paths, cheapest_paths, straightened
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
    _layout: Layout = field(repr=False)

    def label_of(self, cells: ArrayLike) -> NDArray[np.intp]:
        """The region of each of (..., 2) cells, and -1 for one that is not walkable."""
        keys, wanted = hexes.sort_keys(self.cells), hexes.sort_keys(self._layout.wrapped(cells))
        if not len(keys):
            return np.full(np.shape(wanted), -1)
        found = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
        return np.where(keys[found] == wanted, self.labels[found], -1)


def find_path(hex_map: HexMap, start: ArrayLike, end: ArrayLike) -> Route | None:
    """The cheapest path between two cells, or None if there is none or either cell is blocked.

    Of equally cheap paths, it is one that keeps near the straight line.
    """
    first, last = cell_on(hex_map, start, "start"), cell_on(hex_map, end, "end")
    if not walkability(hex_map, [first, last]).walkable.all():
        return None
    steps = int(hex_map.layout.distance(first, last))
    if hex_map.is_endless and steps > ENDLESS_REACH:
        raise _out_of_reach(f"the end is {steps:,} steps away")
    for graph, costs, paths, settled in _searches(hex_map, first, steps):  # noqa: B007
        node = int(graph.among(last).argmax())
        if paths.totals[node] <= settled:
            break
    if paths.totals[node] < np.inf:
        off_line = _off_line(hex_map.layout, graph.cells, first, last)
        paths = straightened(paths, graph, costs, off_line)
        return Route(graph.cells[paths.to(node)], float(paths.totals[node]))
    if settled < np.inf and all(rim < np.inf for *_, rim in _searches(hex_map, last, 0)):
        raise _out_of_reach("there is no path within them")
    return None


def movement_range(hex_map: HexMap, start: ArrayLike, budget: float) -> MovementRange:
    """The cells that cost at most ``budget`` to reach, ``start`` included unless it is blocked."""
    first = cell_on(hex_map, start, "start")
    if not isinstance(budget, Real) or not budget >= 0:
        raise HexTerrainError(f"budget must be a number of 0 or more, not {budget!r:.40}")
    if not walkability(hex_map, first).walkable[0]:
        return MovementRange(hexes.as_cells(()), np.empty(0))
    ((graph, _, paths, settled),) = deque(_searches(hex_map, first, 0, float(budget) * _SLACK), 1)
    if settled < np.inf:
        raise _out_of_reach("this budget leads further")
    cells, totals = graph.cells, paths.totals
    order = totals.argsort(kind="stable")[: np.isfinite(totals).sum()]
    return MovementRange(cells[order], totals[order])


def connected_regions(hex_map: HexMap) -> Regions:
    """Every walkable cell, with the number of the region that it lies in."""
    hex_map.require_finite("a search for regions")
    graph = CellGraph(hex_map.cells(), hex_map.layout)
    walkable, edges = np.empty(len(graph), bool), np.zeros((len(graph), 6), bool)
    for start in range(0, len(graph), _BATCH):
        batch = slice(start, start + _BATCH)
        found = walkability(hex_map, graph.cells[batch])
        walkable[batch], edges[batch, :3] = found.walkable, found.open_edges[:, :3]
    lowest = graph.regions(edges)[walkable]
    _, labels, sizes = np.unique(lowest, return_inverse=True, return_counts=True)
    by_size = (-sizes).argsort(kind="stable")
    return Regions(graph.cells[walkable], by_size.argsort()[labels], sizes[by_size], hex_map.layout)


def cell_on(hex_map: HexMap, cell: ArrayLike, name: str) -> Cells:
    """(2,): an argument that must be one cell of the map."""
    found = hexes.as_cells(cell)
    if found.shape != (2,):
        raise HexTerrainError(f"{name} must be one (q, r)")
    if not hex_map.contains(found):
        raise HexTerrainError(f"{name} {tuple(found.tolist())} is not on the map")
    return hex_map.layout.wrapped(found)


def _off_line(layout: Layout, cells: Cells, start: Cells, end: Cells) -> NDArray[np.int64]:
    """(N,): in proportion to each cell's distance from the line through ``start`` and ``end``."""
    along = layout.nearest(end, start) - start
    q, r = (layout.nearest(cells, start + along // 2) - start).T
    return np.abs(q * along[1] - r * along[0])


def _out_of_reach(cause: str) -> HexTerrainError:
    return HexTerrainError(
        f"on an endless map a search goes {ENDLESS_REACH} steps from its start, and {cause}; "
        "freeze a region to search further"
    )


def _searches(
    hex_map: HexMap, start: Cells, radius: int, limit: float = np.inf
) -> Iterator[tuple[CellGraph, NDArray, Paths, float]]:
    """Searches ever more of the map, so that a short path on a huge map is quick.

    Each is a graph, its costs, its paths, and the total up to which those are final: the least
    that it costs to reach its rim. The last is final throughout, unless it ends at the reach that
    an endless map allows.
    """
    radius, settled = radius + _FIRST_MARGIN, 0.0
    layout, reach = hex_map.layout, ENDLESS_REACH if hex_map.is_endless else sys.maxsize
    while settled < np.inf:
        radius = min(radius, reach)
        graph = CellGraph(_cells_within(hex_map, start, radius), layout)
        costs = walkability(hex_map, graph.cells).costs
        paths = cheapest_paths(graph, costs, np.flatnonzero(graph.among(start)), limit=limit)
        settled = paths.totals[layout.distance(graph.cells, start) == radius].min(initial=np.inf)
        yield graph, costs, paths, settled
        if radius == reach:
            return
        radius *= 2


def _cells_within(hex_map: HexMap, centre: Cells, radius: int) -> Cells:
    layout, keys = hex_map.layout, set[PageKey]()
    for lap in (-1, 0, 1) if layout.wrap_columns else (0,):
        middle = centre + np.multiply(layout.period, lap)
        lows, highs = (middle - radius) // PAGE_SIDE, (middle + radius) // PAGE_SIDE + 1
        across, down = map(range, lows.tolist(), highs.tolist())
        known = product(across, down) if hex_map.is_endless else hex_map.pages
        keys.update((q, r) for q, r in known if q in across and r in down)
    pages = ((key, hex_map.page(key)) for key in keys)
    cells = np.concatenate([cells_of_page(key, page[PRESENT]) for key, page in pages if page])
    return cells[layout.distance(cells, centre) <= radius]
