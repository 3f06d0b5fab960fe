"""How high water stands in the hollows of a relief.

Each cell drains into a basin. Each basin then fills to its lowest pass and merges with the one
beyond, round after round (Boruvka's rule), until all have joined the outlets. A round at least
halves the basins, so there are few, however far the water has to go.
"""

import numpy as np

from ..gameplay.graph import Nodes, roots
from ..model.surroundings import Flags
from .canvas import Canvas, Levels

_DRY = np.int32(-(2**31))  # below any ground


def filled(canvas: Canvas, levels: Levels, outlets: Flags) -> Levels:
    """The level to which water rises on each cell before it spills towards an outlet.

    A cell with no way to an outlet keeps its own.
    """
    basin = _basins(canvas, levels, outlets)
    beyond = basin[canvas.graph.neighbours.T[:3]]
    edges = np.flatnonzero(beyond != basin)
    near, far = edges % len(basin), canvas.graph.neighbours.T.take(edges)
    passes = np.maximum(levels[near], levels[far])
    spill = _spill_levels(basin.max() + 1, basin[near], basin[far], passes)
    return np.maximum(levels, spill[basin])


def _basins(canvas: Canvas, levels: Levels, outlets: Flags) -> Nodes:
    """(N,): a number for the pit that each cell runs down to, or 0 if it meets an outlet."""
    nodes, bits = canvas.graph.nodes, len(canvas).bit_length()
    keys = (levels.astype(np.int64) << bits) | nodes  # of equal levels, the first node is lowest
    lowest = canvas.lowest(keys) & ((1 << bits) - 1)
    is_pit = (lowest == nodes) & ~outlets
    return (is_pit.cumsum() * is_pit)[roots(np.where(outlets, nodes, lowest))]


def _spill_levels(count: int, one: Nodes, other: Nodes, passes: Levels) -> Levels:
    """For each basin, the highest pass on its best way to basin 0; ``_DRY`` if there is none."""
    order = passes.argsort(kind="stable")
    one, other, passes = one[order], other[order], passes[order]
    basins = np.arange(count)
    merged, spill = basins, np.full(count, _DRY)
    while len(passes):
        lowest = np.full(count, len(passes))
        for side in (one, other):
            np.minimum.at(lowest, side, np.arange(len(passes)))
        full = np.flatnonzero(lowest[1:] < len(passes)) + 1
        way_out = lowest[full]
        level, into = np.full(count, _DRY), basins.copy()
        level[full] = passes[way_out]
        into[full] = one[way_out] + other[way_out] - full  # the other side of the pass
        spill = np.maximum(spill, level[merged])

        # Of two basins that spill into each other, the first takes in the second.
        into = roots(np.where(into[into] == basins, np.minimum(into, basins), into))
        merged, one, other = into[merged], into[one], into[other]
        (apart,) = (one != other).nonzero()
        one, other, passes = one[apart], other[apart], passes[apart]
    return np.where(merged == 0, spill, _DRY)
