"""Rivers that run between the cells, from corner to corner."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...gameplay.graph import CellGraph, Nodes
from ...gameplay.paths import cheapest_paths
from ...model.grid import hexes
from ..canvas import Canvas
from ..drainage import gathered
from .springs import choose_springs, course_lengths

_OWN = 6  # in place of a direction: the cell itself
# The three edges from corner 0 of a cell, and from its corner 1. For each: the neighbour whose
# corner 1 (or 0) it leads to, the cell that is then on the left, and which of its sides that is.
_EDGES = (
    ((_OWN, _OWN, 1), (5, 0, 3), (0, 1, 5)),
    ((_OWN, 1, 4), (2, 2, 0), (3, _OWN, 2)),
)
_LAKE_MOUTH_COST = 25.0  # so that a river passes a lake by if the sea is about as near


class _Corners:
    """A graph of 2N nodes, for ``cheapest_paths``: corner 0 of every cell, and then corner 1."""

    def __init__(self, graph: CellGraph) -> None:
        count = len(graph)
        near = np.vstack([graph.neighbours.T, graph.nodes])
        self.nodes = np.arange(2 * count, dtype=np.intp)
        self.cells = np.hstack([near[[_OWN, 0, 1]], near[[_OWN, 1, 2]]])  # (3, 2N) that meet there
        is_whole = np.concatenate([graph.joined[:, k : k + 2].all(axis=1) for k in (0, 1)])
        tables = [np.array(edges).T for edges in _EDGES]
        # (2N, 3) each
        self.ends = np.hstack([near[tables[0][0]] + count, near[tables[1][0]]]).T
        self.left_cells = np.hstack([near[table[1]] for table in tables]).T
        self.sides = np.repeat([table[2] for table in tables], count, axis=0)
        self.right_cells = graph.neighbours[self.left_cells, self.sides]
        self.joined = is_whole[:, None] & is_whole[self.ends]
        has_cell = np.vstack([graph.joined.T, np.ones(count, bool)])
        self.joined &= np.hstack([has_cell[table[0]] for table in tables]).T
        self.neighbour_rows = np.hstack([self.ends, self.ends])

    def __len__(self) -> int:
        return len(self.nodes)

    def upstream_search(self, costs: NDArray, mouths: Nodes, mouth_costs: NDArray) -> Nodes:
        """The corner that each drains into, by (2N, 3) costs of going upstream."""
        graph: Any = self
        padded = np.hstack([costs, np.full_like(costs, np.inf)])
        return cheapest_paths(graph, padded, mouths, mouth_costs).previous


def paint_edge_rivers(canvas: Canvas) -> None:
    """Each edge is named by the cell on the river's left, which tells its way on level ground."""
    corners, around = _Corners(canvas.graph), canvas.surroundings()
    is_free = canvas.chosen[:, None] & canvas.chosen[canvas.graph.neighbours]
    edges = corners.left_cells, corners.sides
    kept = (around.edge_rivers & ~is_free)[edges] & corners.joined
    downstream = _downstream(canvas, corners, (is_free & around.dry_edges)[edges] | kept)

    heads = kept.any(axis=1)
    heads[: len(canvas)] |= choose_springs(canvas, course_lengths(downstream)[: len(canvas)] // 2)
    flowing = gathered(downstream, heads.astype(np.float64)) > 0
    runs = flowing[:, None] & (corners.ends == downstream[:, None]) & corners.joined
    named = np.zeros_like(is_free)
    named[corners.left_cells[runs], corners.sides[runs]] = True
    old = hexes.unpack_directions(canvas.layers["edge_river"])
    canvas.paint(edge_river=hexes.pack_directions(np.where(is_free, named, old)))


def _downstream(canvas: Canvas, corners: _Corners, is_open: NDArray[np.bool_]) -> Nodes:
    """Cheapest ways down to water, which keep to soft ground and off cliffs and mountains."""
    surface = np.maximum(canvas.layers["water"], canvas.layers["elevation"]).astype(np.int32)
    levels, wet = surface[corners.cells].min(axis=0), canvas.submerged[corners.cells]
    is_mouth = (wet & (surface[corners.cells] == levels)).any(axis=0)
    is_open = is_open & corners.joined & (levels[corners.ends] >= levels[:, None])
    is_open &= ~wet.any(axis=0)[corners.ends]

    ground = 1 + canvas.firmness + 4 * canvas.steep_landforms + 2 * canvas.layers["wall"]
    ground += 3 * canvas.beside(canvas.border) + 14 * canvas.blurred(canvas.sea, 4)
    left, right = corners.left_cells, corners.right_cells
    hardness = (ground[left] + ground[right]) / 2 + np.abs(surface[left] - surface[right])
    costs = np.where(is_open, hardness * hardness, np.inf)
    mouths = np.flatnonzero(is_mouth & is_open.any(axis=1))
    mouth_costs = _LAKE_MOUTH_COST * ~canvas.sea[corners.cells[:, mouths]].any(axis=0)

    # Streams wear their beds, and so capture their neighbours.
    first = corners.upstream_search(costs, mouths, mouth_costs)
    wear = np.sqrt(gathered(first, np.ones(len(corners))) / 2)
    resistance = 0.04 + 1 / (1 + wear)
    return corners.upstream_search(costs * resistance[corners.ends], mouths, mouth_costs)
