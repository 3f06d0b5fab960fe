"""Lines and patches that lie on the ground, as arrays of points in map space."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..model.cells.cell_set import CellSet
from ..model.grid.hexes import Cells
from ..model.hexmap import HexMap
from ..model.surface import surface_of

Color = tuple[float, float, float, float]
MOST_PATCHES = 2_500  # beyond this many cells, an area shows as its border alone


@dataclass(frozen=True)
class Figure:
    """(N, 2, 3) line segments or (N, 3, 3) triangles."""

    points: NDArray
    color: Color | NDArray  # one for all, or (N, 4)
    width: float = 1.0  # of lines, in pixels


def edges(hex_map: HexMap, cells: Cells, chosen: NDArray[np.bool_], absent: float = 0.0) -> NDArray:
    """Segments along the (N, 6) chosen edges of cells."""
    used = chosen.any(axis=1)
    return _segments(surface_of(hex_map).relief(cells[used], absent).outlines, chosen[used])


def _segments(outlines: NDArray, chosen: NDArray[np.bool_]) -> NDArray:
    runs = np.concatenate([outlines, np.roll(outlines, -1, axis=1)[:, :, :1]], axis=2)[chosen]
    return np.stack([runs[:, :-1], runs[:, 1:]], axis=2).reshape(-1, 2, 3)


def border(hex_map: HexMap, cells: Cells, color: Color, absent: float = 0.0) -> list[Figure]:
    """A line round some cells."""
    return _border(hex_map, CellSet(cells), color, absent)


def selection(hex_map: HexMap, cells: CellSet, color: Color, is_tinted: bool) -> list[Figure]:
    """The ``area`` or the ``border`` of those of the cells that the map has."""
    present = cells.on(hex_map)
    if is_tinted and len(present) <= MOST_PATCHES:
        return area(hex_map, present.cells, color)
    return _border(hex_map, present, color)


def _border(hex_map: HexMap, cells: CellSet, color: Color, absent: float = 0.0) -> list[Figure]:
    if not cells:
        return []
    lines = edges(hex_map, *cells.outline(), absent)
    return [Figure(lines, (0, 0, 0, 0.45), 4), Figure(lines, (*color[:3], 1), 2)]


def area(
    hex_map: HexMap, cells: Cells, color: Color, weights: NDArray | None = None, absent: float = 0.0
) -> list[Figure]:
    """A border round some cells, and a tint on the top of each, as strong as its weight."""
    figures = border(hex_map, cells, color, absent)
    if not 0 < len(cells) <= MOST_PATCHES:
        return figures
    colors = np.tile(np.array(color, float), (len(cells), 1))
    colors[:, 3] *= 1 if weights is None else weights
    return [tints(hex_map, cells, colors, absent), *figures]


def tints(hex_map: HexMap, cells: Cells, colors: NDArray, absent: float = 0.0) -> Figure:
    """A patch on the top of each of N cells, in (N, 4) colours."""
    relief = surface_of(hex_map).relief(cells, absent=absent)
    rims = relief.tops.reshape(len(cells), -1, 3)
    centres = np.broadcast_to(relief.centres[:, None], rims.shape)
    fans = np.stack([centres, rims, np.roll(rims, -1, axis=1)], axis=2)
    return Figure(fans.reshape(-1, 3, 3), colors.repeat(rims.shape[1], axis=0))


def brinks(hex_map: HexMap, cells: Cells, chosen: NDArray[np.bool_]) -> NDArray:
    """Segments along the (N, 6) chosen edges of cells' tops, which no wall or cliff hides."""
    used = chosen.any(axis=1)
    return _segments(surface_of(hex_map).relief(cells[used]).tops, chosen[used])


def spokes(hex_map: HexMap, cells: Cells, chosen: NDArray[np.bool_], arrows: bool) -> NDArray:
    """Segments from the centres of cells to the middles of their (N, 6) chosen edges."""
    used = chosen.any(axis=1)
    relief = surface_of(hex_map).relief(cells[used])
    index, direction = np.nonzero(chosen[used])
    centre, brink = relief.centres[index], relief.tops[index, direction, 1]
    segments = [(centre, brink), (brink, relief.outlines[index, direction, 2])]
    if arrows:
        back = (centre - brink) * 0.45
        aside = np.cross(back, (0, 0, 0.7))
        segments += [(brink + back + aside, brink), (brink + back - aside, brink)]
    return np.concatenate([np.stack(ends, axis=1) for ends in segments])
