"""Drawing rivers along the edges between cells.

Such a river is held as ``Links``, each from the cell on its left to the cell on its right. That is
how the map stores it, so on level ground it runs the way that it was drawn.

A corner is an axial point times three, which makes it whole.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..model.grid import hexes
from ..model.grid.hexes import DIRECTIONS, OPPOSITE, Cells
from ..model.grid.layout import Layout
from ..model.hexmap import HexMap
from .flood import among
from .links import Links
from .symmetry import Motion

Corners = NDArray[np.int64]

_CORNERS = DIRECTIONS + np.roll(DIRECTIONS, -1, axis=0)  # of the cell (0, 0)
_EDGE_STARTS = np.roll(_CORNERS, 1, axis=0)
_EDGE_STEPS = _CORNERS - _EDGE_STARTS


def nearest_corners(axial: ArrayLike) -> Corners:
    """The corner nearest to each of (..., 2) fractional axial points."""
    points = np.asarray(axial, np.float64)
    cells = hexes.round_cells(points)
    return 3 * cells + _CORNERS[_squared(3 * (points - cells)[..., None, :] - _CORNERS).argmin(-1)]


def nearest_edge(axial: ArrayLike) -> Corners:
    """(2, 2): the ends of the edge that is nearest to a fractional axial point."""
    cell = hexes.round_cells(axial)
    side = _squared(np.subtract(axial, cell) - DIRECTIONS).argmin()
    return 3 * cell + np.stack([_EDGE_STARTS[side], _CORNERS[side]])


def ends_of(edges: Links) -> tuple[Corners, Corners]:
    """(N, 2) each: where the edges start, and where they end."""
    centres = 3 * edges.starts
    return centres + _EDGE_STARTS[edges.directions], centres + _CORNERS[edges.directions]


def edges_between(starts: Corners, ends: Corners) -> Links:
    """The edges that lead most directly from each of (N, 2) corners to its end, in order."""
    here, numbers = starts, np.arange(len(starts))
    steps = [(starts[:0], numbers[:0], numbers[:0])]
    while (going := (here != ends[numbers]).any(axis=1)).any():
        here, numbers = here[going], numbers[going]
        left_cells, misfits = np.divmod(here[:, None] - _EDGE_STARTS, 3)
        line, to_go = (ends - starts)[numbers, None], (ends[numbers] - here)[:, None]
        rest = to_go - _EDGE_STEPS
        off_line = np.abs(rest[..., 0] * line[..., 1] - rest[..., 1] * line[..., 0])
        is_nearer = ~misfits.any(axis=2) & (_squared(rest) < _squared(to_go))
        sides = np.where(is_nearer, off_line, np.inf).argmin(axis=1)
        steps.append((left_cells[np.arange(len(here)), sides], sides, numbers))
        here = here + _EDGE_STEPS[sides]
    cells, sides, numbers = map(np.concatenate, zip(*steps, strict=True))
    return Links(cells, sides)[numbers.argsort(kind="stable")]


def edges_beside(path: Cells) -> Links:
    """The edges along the right of an unbroken path of two or more cells, in order."""
    ways = Links.along(path).directions
    entries, exits = OPPOSITE[np.append(ways[:1], ways)], np.append(ways, ways[-1:])
    index, turn = np.nonzero(np.arange(5) < ((exits - entries - 1) % 6)[:, None])
    return Links(path[index], (entries[index] + 1 + turn) % 6)


def edges_round(layout: Layout, area: Cells) -> Links:
    """The outline of an area."""
    edges = Links.out_of(area)
    return edges[~among(layout.wrapped(edges.ends), layout.wrapped(area))]


def downhill(hex_map: HexMap, edges: Links) -> Links:
    """A run of edges, turned round if it starts lower than it ends, or only starts at water."""
    built = edges[_is_dry(hex_map, edges.starts) & _is_dry(hex_map, edges.ends)]
    if not len(built):
        return edges
    tips = built[np.array([0, -1])]
    beyond = tips.starts + DIRECTIONS[np.add(tips.directions, (-1, 1)) % 6]
    elevation, water = hex_map.read(beyond, ["elevation", "water"]).values()
    levels = np.minimum(*(hex_map.get(bank, "elevation") for bank in (tips.starts, tips.ends)))
    first, last = np.where((water > elevation) & (water <= levels), water - 0.5, levels)
    return edges.reversed() if first < last else edges


def edge_images(edges: Links, motions: list[Motion]) -> Links:
    """A mirror swaps left and right, so there the other cell names the edge."""
    images = [
        edges.images([m]) if m.axis is None else edges.images([m]).reversed() for m in motions
    ]
    return Links(
        np.concatenate([image.starts for image in images]),
        np.concatenate([image.directions for image in images]),
    )


def _is_dry(hex_map: HexMap, cells: Cells) -> NDArray[np.bool_]:
    elevation, water = hex_map.read(cells, ["elevation", "water"]).values()
    return hex_map.contains(cells) & (water <= elevation)


def _squared(steps: NDArray) -> NDArray:
    """The squared lengths of (..., 2) axial steps."""
    q, r = steps[..., 0], steps[..., 1]
    return q * q + q * r + r * r
