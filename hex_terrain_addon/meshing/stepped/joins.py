r"""How the ground gets from one top to the next, seen from the side.

                ___                 ___
             __/                   /
_________ __/                     |
                             ___./
  flat     slope               cliff
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..core.batch import Batch
from .points import HERE, NEIGHBOURS, RIVER_EDGE, Frame, Offset, Point, mix

# The grade of an edge, negative when the neighbour is lower.
FLAT, SLOPE, CLIFF = 0, 1, 2

# An edge with either of these has the stops of ``RIVER_EDGE``: a river crosses it, or it needs
# them for a ridge or an edge river.
CROSSED, DETAILED = 1, 2

# The shades of the ground.
SOIL, ROCK, RIVER_BED = 0, 1, 2

_, LEFT_BANK, BED, RIGHT_BANK, _ = RIVER_EDGE  # looking into the cell

FORWARD = np.arange(3)  # a cell owns the bridges in these directions,
OWN_CORNERS = np.arange(2)  # and these corners
CORNER_SIDES = [(0, 1), (0, 2), (1, 2)]  # between the points of ``Frame.corner``

_ABOVE_WATER = 0.56  # a terrace half way up would lie in the plane of a lake, and flicker
_CLIFF_ROWS = [(0.28, 0.05), (0.86, 0.95)]  # the foot and the lip


def grades(batch: Batch) -> NDArray[np.int16]:
    """(W, 6)"""
    around = batch.surroundings
    return np.sign(around.rise) * (around.cliffs + np.int16(1))


def corner_sides(batch: Batch, edges: NDArray) -> tuple[NDArray, NDArray, NDArray]:
    """(W, 2) each: (W, 6) edge values along the ``CORNER_SIDES`` of a cell's own corners."""
    far = edges.take(batch.strip.around[:, :2] * 6 + OWN_CORNERS + 2)
    return edges[:, :2], edges[:, 1:3], far


def ranked(sides: Sequence[int]) -> tuple[list[int], dict[tuple[int, int], int]]:
    """A corner's three tops from low to high, and its ``corner_sides`` from any top to another."""
    rises = dict(zip(CORNER_SIDES, sides, strict=True))
    rises |= {(b, a): -rise for (a, b), rise in rises.items()}
    return sorted(range(3), key=lambda a: sum(rises.get((b, a), 0) > 0 for b in range(3))), rises


def profile(frame: Frame, grade: int) -> list[tuple[float, float]]:
    """How far across, and how far up, each row between two tops is, from the lower top."""
    if frame.board:  # roads and rivers keep level, then step across the gap
        return [(frame.board.across, 0.0), (1 - frame.board.across, 1.0)]
    if abs(grade) == CLIFF:
        return _CLIFF_ROWS
    steps = 2 * frame.terraces + 1 if grade else 1
    rises = [(k + 1) // 2 / (frame.terraces + 1) for k in range(1, steps)]
    return [(k / steps, _ABOVE_WATER if rise == 0.5 else rise) for k, rise in enumerate(rises, 1)]


def sunk(point: Point) -> Point:
    """A point of the ground, taken down to the bed of a river."""
    return point.lifted(-1).shaded(RIVER_BED)


def join(frame: Frame, near: Point, far: Point, grade: int) -> list[Point]:
    """The points from one top to the next, both included."""
    if grade < 0:
        # Always drawn from below, so that both sides get the very same points.
        return join(frame, far, near, -grade)[::-1]
    rows = [mix(near, far, across, rise) for across, rise in profile(frame, grade)]
    if grade == CLIFF:
        rows = [replace(row, paint=far.shaded(ROCK).paint) for row in rows]
    return [near, *rows, far]


def section(frame: Frame, edge: int, number: int, grade: int, cell: Offset = HERE) -> list[Point]:
    """Across an edge river: a rim, a bank, the bed, a bank and the other cell's rim."""
    other = (cell[0] + NEIGHBOURS[edge][0], cell[1] + NEIGHBOURS[edge][1])
    near = frame.rim(edge, RIVER_EDGE[number], cell, river=1)
    far = frame.rim(edge + 3, RIVER_EDGE[4 - number], other, river=1)
    paints = [
        near.shaded(ROCK if grade < 0 else SOIL).paint,
        mix(near, far, 0.5).shaded(RIVER_BED).paint,
        far.shaded(ROCK if grade > 0 else SOIL).paint,
    ]
    rows = (frame.in_channel(edge, number, row, cell) for row in range(3))
    return [near, *(replace(p, paint=paint) for p, paint in zip(rows, paints, strict=True)), far]
