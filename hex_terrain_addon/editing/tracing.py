"""Runs the brush along polylines, such as those of a curve or of Grease Pencil."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..model.errors import HexTerrainError
from ..model.grid import hexes
from ..model.grid.hexes import Cells
from ..model.grid.layout import Layout
from ..model.hexmap import HexMap
from ..model.limits import MAX_COORDINATE
from .brush.footprints import path_through, rectangle
from .brush.modes import MODES
from .brush.settings import Brush
from .brush.stroke import Stroke
from .edge_rivers import nearest_corners

Line = NDArray[np.float64]  # (N, 2) in map space

PATH_MODES = tuple(n for n, mode in MODES.items() if mode.covers != "cell" and mode.shape != "line")

# All in cell sizes. A line takes a centre or a corner only this near, or one that runs along a
# border would weave through the cells on both sides.
_CENTRE_REACH, _CORNER_REACH = 0.72, 0.55
_SPACING = 0.2
_LONGEST = 200_000
_CLOSING_GAP = 1.0  # a hand does not end a loop just where it began


def trace_lines(hex_map: HexMap, lines: Sequence[Line], brush: Brush, fill: bool = False) -> None:
    """Make one stroke along each line. With ``fill``, a closed line covers its inside too.

    A wall always fills, as it goes round the cells that are painted. A river starts at the line's
    higher end. The brush's mode is one of ``PATH_MODES``.
    """
    mode, layout = MODES[brush.mode], hex_map.layout
    _check_size(layout, lines)
    stroke = Stroke(hex_map, brush.replace(shape="free"))
    is_on_map = False
    for line in lines:
        points = _resampled(line, _SPACING * layout.size)
        under = layout.to_cell(points)
        present = under[hex_map.contains(under)]
        if brush.mode == "river" and len(present):
            first, last = hex_map.get(present[[0, -1]], "elevation")
            points = points[::-1] if first < last else points
        is_on_map |= bool(len(present)) or mode.adds_cells
        is_closed = np.hypot(*(line[0] - line[-1])) <= _CLOSING_GAP * layout.size
        fills = is_closed and mode.covers == "area" and (fill or brush.mode == "wall")
        if mode.covers == "edges":
            stroke.draw_along(_corners_along(layout, points))
        elif fills and len(inside := _cells_inside(layout, line)):
            stroke.cover_area(inside)
            is_on_map |= bool(hex_map.contains(inside).any())
        elif len(cells := _cells_along(layout, points)) > 1 or mode.covers == "area":
            stroke.draw(path_through(cells))
    if not is_on_map:
        raise HexTerrainError("it does not pass over the map, as seen from above")


def _check_size(layout: Layout, lines: Sequence[Line]) -> None:
    if not all((np.abs(layout.to_axial(line)) < MAX_COORDINATE).all() for line in lines):
        raise HexTerrainError(f"it reaches beyond the limit of {MAX_COORDINATE:,} cells")
    if sum(_lengths(line)[-1] for line in lines) > _LONGEST * layout.size:
        raise HexTerrainError(f"it is longer than the limit of {_LONGEST:,} cell sizes")


def _lengths(line: Line) -> NDArray[np.float64]:
    return np.append(0, np.hypot(*np.diff(line, axis=0).T).cumsum())


def _resampled(line: Line, spacing: float) -> Line:
    lengths = _lengths(line)
    stops = np.linspace(0, lengths[-1], int(lengths[-1] / spacing) + 2)
    return np.column_stack([np.interp(stops, lengths, axis) for axis in line.T])


def _cells_along(layout: Layout, points: Line) -> Cells:
    cells = layout.to_cell(points)
    return _within_reach(cells, points - layout.to_world(cells), _CENTRE_REACH * layout.size)


def _corners_along(layout: Layout, points: Line) -> Cells:
    corners = nearest_corners(layout.to_axial(points))
    return _within_reach(
        corners, points - layout.to_world(corners / 3), _CORNER_REACH * layout.size
    )


def _within_reach(nearest: Cells, offsets: Line, reach: float) -> Cells:
    """The cells or corners that the line comes near, and both ends, with no repeats in a row."""
    is_near = np.hypot(*offsets.T) < reach
    is_near[[0, -1]] = True
    passed = nearest[is_near]
    return passed[np.append(True, np.diff(passed, axis=0).any(axis=1))]


def _cells_inside(layout: Layout, loop: Line) -> Cells:
    """Those with an odd number of the loop's sides to the west of their centre."""
    cells = rectangle(layout, hexes.within(layout.to_cell(loop), 1).reshape(-1, 2))
    x, y = layout.to_world(cells).round(9).T
    (x0, y0), (x1, y1) = loop.T, np.roll(loop, -1, axis=0).T
    inside, order = np.zeros(len(cells), bool), y.argsort()
    for row in np.split(order, np.flatnonzero(np.diff(y[order])) + 1):
        level = y[row[0]]
        cut = (y0 <= level) != (y1 <= level)
        crossings = x0[cut] + (level - y0[cut]) / (y1 - y0)[cut] * (x1 - x0)[cut]
        inside[row] = np.sort(crossings).searchsorted(x[row]) % 2 == 1
    return cells[inside]
