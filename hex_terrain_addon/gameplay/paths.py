"""Cheapest paths over a cell graph, from any number of starts at once."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..model.errors import HexTerrainError
from .graph import CellGraph, Nodes

_ROUNDING = 1 + 1e-12  # the same costs, added in another order, differ by less than this


@dataclass(frozen=True)
class Paths:
    """The cheapest way to every node from whichever start is best for it."""

    totals: NDArray[np.float64]  # (N,) infinite where there is no way
    previous: Nodes  # (N,) the node before; a start, or a node out of reach, names itself

    def to(self, node: int) -> Nodes:
        """The nodes from a start to ``node``, both included; none if it is out of reach."""
        path = [node] if self.totals[node] < np.inf else []
        while path and self.previous[path[-1]] != path[-1]:
            path.append(self.previous[path[-1]])
        return np.array(path[::-1], np.intp)


def cheapest_paths(
    graph: CellGraph,
    costs: NDArray,
    starts: Nodes,
    start_costs: NDArray | float = 0.0,
    *,
    limit: float = np.inf,
) -> Paths:
    """Search outwards from ``starts``, as far as a total of ``limit``.

    ``costs`` is (N, 6): that of leaving each node in each direction, or infinity for a closed edge.

    This is Dijkstra's search with a whole band of the frontier advanced at a time (delta
    stepping), so the work is done by arrays. The totals are exact, and ties fall the same way
    on every platform.
    """
    if not costs.min(initial=0) >= 0:
        raise HexTerrainError("the cost of an edge must be 0 or more")
    costs, neighbours = np.ascontiguousarray(costs), graph.neighbour_rows  # or take() copies them
    totals = np.full(len(graph), np.inf)
    np.minimum.at(totals, starts, start_costs)
    previous = graph.nodes.copy()
    idle = totals == np.inf  # not on the frontier
    frontier = np.flatnonzero(~idle)
    band = _band_width(costs)
    while len(frontier):
        reached = totals[frontier]
        is_due = reached <= reached[reached.argmin()] + band
        due, frontier = frontier[is_due], frontier[~is_due]
        idle[due] = True

        offers = totals[due].repeat(6) + costs.take(due, axis=0).ravel()
        targets = neighbours.take(due, axis=0).ravel()
        (better,) = (offers < totals[targets]).nonzero()
        if limit < np.inf:
            better = better[offers[better] <= limit]
        offers, targets = offers[better], targets[better]
        np.minimum.at(totals, targets, offers)

        (best,) = (offers == totals[targets]).nonzero()
        targets, origins = targets[best], due[better[best] // 6]
        previous[targets] = len(previous)
        np.minimum.at(previous, targets, origins)
        fresh = targets[(previous[targets] == origins) & idle[targets]]
        idle[fresh] = False
        frontier = np.concatenate([frontier, fresh])
    return Paths(totals, previous)


def straightened(paths: Paths, graph: CellGraph, costs: NDArray, off_line: NDArray) -> Paths:
    """Paths of the same totals. Of equally cheap ways into a node, the one nearest a line wins.

    ``off_line`` is (N,): how far each node is from that line.
    """
    totals, before = paths.totals[:, None], paths.totals[graph.neighbours]
    # A free step is left as the search took it, or two nodes could each lead to the other.
    is_cheapest = (before < totals) & (before + graph.facing(costs) <= totals * _ROUNDING)
    is_cheapest &= totals < np.inf
    ways = np.where(is_cheapest, off_line[graph.neighbours], np.inf).argmin(axis=1)
    nearest = graph.neighbours[graph.nodes, ways]
    return Paths(paths.totals, np.where(is_cheapest.any(axis=1), nearest, paths.previous))


def steps_from(graph: CellGraph, starts: NDArray[np.bool_], most: int) -> NDArray[np.int32]:
    """(N,): steps to the nearest of the (N,) flagged nodes, or ``most`` if that is fewer."""
    steps = ~starts * np.int32(most)
    ring = np.flatnonzero(starts)
    for step in range(1, most):
        reached = np.zeros(len(graph), bool)
        reached[graph.neighbour_rows.take(ring, axis=0)] = True
        (ring,) = (reached & (steps > step)).nonzero()
        steps[ring] = step
    return steps


def _band_width(costs: NDArray) -> float:
    """A few typical edges: a narrower band takes more rounds, and a wider one repeats work."""
    sample = costs[:: len(costs) // 1000 + 1]
    open_costs = np.sort(sample[sample < np.inf])
    return 2 * float(open_costs[len(open_costs) * 3 // 4]) if len(open_costs) else 0.0
