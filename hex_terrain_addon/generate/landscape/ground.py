"""The elevation of a landscape: mostly gentle, since its mountains are landforms."""

import numpy as np

from ...gameplay.paths import steps_from
from ...model.surroundings import Flags
from ..canvas import Canvas, Field, Levels, ramp
from .ranges import find_ranges

_SWELL, _SWELL_REACH = 2.6, 7  # steps high, and cells to either side of a range
_HIGHEST_CLIFF = 3  # steps
_MOST_FINE_HEIGHT = 0.48


def swell_under_ranges(canvas: Canvas, land: Flags) -> Field:
    """Steps by which the ground rises towards the ranges, so that rivers run away from them."""
    ranges = find_ranges(canvas, land, canvas.world.mountains)
    steps = steps_from(canvas.graph, ranges.peaks | ranges.passes, _SWELL_REACH)
    return _SWELL * ramp(canvas.blurred(steps), _SWELL_REACH, 0.5)


def gentled(canvas: Canvas, levels: Levels, tableland: Field) -> Levels:
    """Levels with no step higher than one, but for cliffs along parts of the tablelands' rims."""
    has_cliffs = (tableland > 0.4) & (canvas.waves("cliffs", 9, count=1)[0] > 0.15)
    allowed = np.where(has_cliffs, _HIGHEST_CLIFF, 1).astype(np.int32)
    while ((lowered := np.minimum(levels, canvas.lowest(levels) + allowed)) != levels).any():
        levels = lowered
    return levels


def paint_fine_heights(canvas: Canvas) -> None:
    """Heights between the steps, which turn terraces into slopes and let plains roll a little."""
    elevation, around = canvas.elevation, canvas.surroundings()
    is_slope = (around.joined & ~around.cliffs).T
    smooth = elevation
    for _ in range(3):
        smooth = sum(np.where(is_slope, canvas.around(smooth), smooth), 2 * smooth) / 8
    fine = smooth - elevation + 0.22 * canvas.waves("swales", 3.2, count=1)[0]
    fine = np.clip(fine, -_MOST_FINE_HEIGHT, _MOST_FINE_HEIGHT)

    # Water keeps to whole steps, so its banks must not sink below theirs, nor its bed rise.
    on_river = (around.rivers | around.edge_rivers).any(axis=1)
    fine = np.where(canvas.beside(canvas.submerged | on_river), np.maximum(fine, 0), fine)
    fine = np.where(canvas.submerged, np.clip(smooth - elevation, -_MOST_FINE_HEIGHT, 0), fine)
    canvas.paint(fine_height=np.rint(100 * fine * ~on_river) / 100 + 0.0)
