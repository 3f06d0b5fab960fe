"""Where water goes: the courses that it takes, and what it carries down them."""

import numpy as np

from ..gameplay.graph import Nodes
from ..gameplay.paths import cheapest_paths
from ..model.surroundings import Flags
from .canvas import Canvas, Field, Levels, edge_costs

_LAST_RESORT = 1e9  # a cost above that of any course
_FEW_HEADS = 64  # too few to be worth a round of their own


def downhill(canvas: Canvas, levels: Levels) -> Flags:
    """(N, 6): the edges by which water can leave each cell."""
    return canvas.graph.joined & (levels[canvas.graph.neighbours] <= levels[:, None])


class Courses:
    """Ways down to the sea by (N, 6) ``exits``, or to other ``water`` where there is none.

    They are cheapest paths that favour hollows and soft ground, which makes them wind and join.
    """

    def __init__(
        self, canvas: Canvas, levels: Levels, exits: Flags, sea: Flags, water: Flags
    ) -> None:
        self._graph = graph = canvas.graph
        bulge = np.clip(levels - canvas.blurred(levels, 2), -0.6, 1.5)
        hardness = 1 + canvas.firmness + bulge
        hardness += 2.0 * canvas.knolls + 3.0 * canvas.beside(canvas.border)
        hardness += 12.0 * canvas.steep_landforms
        self._hardness, self._water = hardness * hardness, water
        # A river makes for a bay, and does not creep along the coast or out onto a headland.
        self._coast = ~sea * 110 * canvas.blurred(sea, 4)

        # The search runs upstream, from the water.
        self._inlets = graph.facing(exits & ~sea[:, None])
        self._mouths = np.flatnonzero(water & canvas.beside(~sea))
        self._mouth_costs = np.where(sea[self._mouths], 0, _LAST_RESORT)

    def downstream(self, resistance: Field | float = 1.0) -> Nodes:
        """The cell that each drains into, or itself if there is none."""
        hardness = np.where(self._water, 0.1, self._hardness * resistance) + self._coast
        costs = edge_costs(self._inlets, hardness[self._graph.neighbour_rows])
        return cheapest_paths(self._graph, costs, self._mouths, self._mouth_costs).previous


def gathered(downstream: Nodes, rain: Field) -> Field:
    """The rain on each cell and on all upstream of it. Whole numbers keep the sums exact."""
    return _carried(downstream, rain, np.add)


def least_upstream(downstream: Nodes, values: Field) -> Field:
    """The least value on each cell or any upstream of it."""
    return _carried(downstream, values, np.minimum)


def _carried(downstream: Nodes, values: Field, combine: np.ufunc) -> Field:
    values = values.copy()
    is_moving = downstream != np.arange(len(values))

    # Most cells are near the head of a stream. Each hands its value on once it has all its own.
    awaited = np.bincount(downstream, minlength=len(values))  # an end awaits itself, so it stays
    heads, feeder = np.flatnonzero(awaited == 0), np.empty_like(downstream)
    while len(heads) > _FEW_HEADS:
        targets = downstream[heads]
        combine.at(values, targets, values[heads])
        np.subtract.at(awaited, targets, 1)
        is_moving[heads] = False
        feeder[targets] = heads  # any one of them, so that no target is listed twice
        heads = targets[(awaited[targets] == 0) & (feeder[targets] == heads)]

    # Long trunks are left. Each round doubles how far down them the values have been carried.
    ahead, moving = np.where(is_moving, downstream, -1), np.flatnonzero(is_moving)
    while len(moving):
        combine.at(values, ahead[moving], values[moving])
        ahead[moving] = ahead[ahead[moving]]
        moving = moving[ahead[moving] >= 0]
    return values
