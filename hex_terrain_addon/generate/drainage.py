"""Where water goes: the hollows that it fills and the courses that it takes."""

import numpy as np

from ..gameplay.graph import Nodes
from ..gameplay.paths import cheapest_paths
from ..model.surroundings import Flags
from .canvas import Canvas, Field

_LAST_RESORT = 1e9  # a cost above that of any course


def filled(canvas: Canvas, levels: Field, outlets: Flags) -> Field:
    """The level to which water rises on each cell before it spills towards an outlet."""
    graph, lowest = canvas.graph, levels.min()
    heights, starts = levels - lowest, np.flatnonzero(outlets)
    rims = heights[graph.neighbours]
    spill = cheapest_paths(graph, rims, starts, heights[starts], combine=np.maximum).totals
    return np.where(spill < np.inf, spill + lowest, levels)


def downhill(canvas: Canvas, levels: Field) -> Flags:
    """(N, 6): the edges by which water can leave each cell."""
    return canvas.graph.joined & (levels[canvas.graph.neighbours] <= levels[:, None])


def courses(
    canvas: Canvas,
    levels: Field,
    exits: Flags,
    sea: Flags,
    water: Flags,
    resistance: Field | float = 1.0,
) -> Nodes:
    """The cell that each drains into by its (N, 6) ``exits``, or itself if there is none.

    Courses end in the sea, or in other ``water`` where they cannot reach it. They are cheapest
    paths that favour hollows and soft ground, which makes them wind and join.
    """
    graph = canvas.graph
    bulge = np.clip(levels - canvas.blurred(levels, 2), -0.6, 1.5)
    hardness = 1 + canvas.firmness + bulge
    hardness += 2.0 * canvas.knolls + 3.0 * canvas.beside(canvas.border)
    hardness = np.where(water, 0.1, hardness * hardness * resistance)
    # A river makes for a bay, and does not creep along the coast or out onto a headland.
    hardness += ~sea * 110 * canvas.blurred(sea, 4)

    # The search runs upstream, from the water.
    costs = np.where(graph.facing(exits & ~sea[:, None]), hardness[graph.neighbours], np.inf)
    starts = np.flatnonzero(water & canvas.beside(~sea))
    return cheapest_paths(graph, costs, starts, np.where(sea[starts], 0, _LAST_RESORT)).previous


def gathered(downstream: Nodes, rain: Field) -> Field:
    """The rain on each cell and on all upstream of it. Whole numbers keep the sums exact."""
    return _carried(downstream, rain, np.add)


def least_upstream(downstream: Nodes, values: Field) -> Field:
    """The least value on each cell or any upstream of it."""
    return _carried(downstream, values, np.minimum)


def _carried(downstream: Nodes, values: Field, combine: np.ufunc) -> Field:
    """Each round doubles how far downstream the values have been carried."""
    values = values.copy()
    ahead = np.where(downstream == np.arange(len(values)), -1, downstream)
    moving = np.flatnonzero(ahead >= 0)
    while len(moving):
        combine.at(values, ahead[moving], values[moving])
        ahead[moving] = ahead[ahead[moving]]
        moving = moving[ahead[moving] >= 0]
    return values
