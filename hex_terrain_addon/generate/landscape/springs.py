"""Where a landscape's rivers rise: at the foot of mountains, and far from their mouths."""

import numpy as np
from numpy.typing import NDArray

from ...gameplay.graph import Nodes
from ...model.cells.landforms import HILLS
from ...model.surroundings import Flags
from ..canvas import Canvas
from ..climate import rainfall
from ..ranking import ascending

_SHORTEST = 4  # cells
_LONG_ENOUGH = 30  # beyond which a longer course is no better


def choose_springs(canvas: Canvas, lengths: NDArray) -> Flags:
    """``lengths`` is (N,): how many cells a river would run from each."""
    world, steep = canvas.world, canvas.steep_landforms
    land = ~canvas.submerged & canvas.chosen
    source = 0.3 + 0.25 * (canvas.layers["landform"] == HILLS) + 0.7 * canvas.beside(steep)
    merit = np.minimum(lengths, _LONG_ENOUGH) * source * (0.3 + rainfall(canvas))
    merit *= (1 + 0.3 * canvas.random("springs")) * (land & ~steep)
    merit *= lengths >= min(_SHORTEST, lengths.max())
    merit *= canvas.local_peaks(merit, 2)
    wanted = land.sum() * world.rivers * (0.012 + 0.02 * world.moisture)
    springs = np.zeros(len(canvas), bool)
    springs[ascending(-merit, 0, int(np.ceil(wanted)))] = True
    return springs & (merit > 0)


def course_lengths(downstream: Nodes) -> NDArray[np.int64]:
    """Steps from each node to the end of its course."""
    lengths = (downstream != np.arange(len(downstream))).astype(np.int64)
    while (further := lengths[downstream]).any():
        lengths, downstream = lengths + further, downstream[downstream]
    return lengths
