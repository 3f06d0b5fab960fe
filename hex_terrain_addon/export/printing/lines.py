"""The lines of a flat map: rivers, roads, walls, cliffs and the grid."""

import numpy as np
from numpy.typing import NDArray

from ...gameplay.graph import CellGraph
from ...model.drainage import river_flows
from ...model.grid import hexes
from ...model.grid.hexes import Cells
from .contours import curves, edge_nodes
from .marks import INK, PAPER, Shape
from .survey import Survey

RIVER = "#4f8fba"
_ONCE = np.arange(6) < 3  # each edge, from only one of its two cells


def river_strokes(lines: NDArray, width: float = 0.16) -> list[Shape]:
    return [Shape(lines, stroke=RIVER, width=width, closed=False)]


def road_strokes(lines: NDArray) -> list[Shape]:
    return [
        Shape(lines, stroke="#6b3f26", width=0.2, closed=False),
        Shape(lines, stroke="#f3d9a0", width=0.1, closed=False),
    ]


def wall_strokes(lines: NDArray) -> list[Shape]:
    towers = np.reshape(lines, (-1, 1, 2)) + np.array([(0, 0), (0.01, 0)])
    return [
        Shape(lines, stroke=INK, width=0.16, closed=False),
        Shape(lines, stroke="#d9d2c2", width=0.06, closed=False),
        Shape(towers, stroke=INK, width=0.29, closed=False),
        Shape(towers, stroke=PAPER, width=0.15, closed=False),
    ]


def cliff_strokes(lines: NDArray) -> list[Shape]:
    """(E, 2, 2) edges, with ticks that point downhill, which is to their right."""
    run = lines[:, 1] - lines[:, 0]
    roots = lines[:, None, 0] + run[:, None] * np.array([0.17, 0.5, 0.83])[:, None]
    downhill = (run[:, None, ::-1] * (-0.2, 0.2)) + roots
    ticks = np.stack([roots, downhill], axis=2).reshape(-1, 2, 2)
    both = np.concatenate([lines, ticks])
    return [Shape(both, stroke="#6d5844", width=0.045, opacity=0.75, closed=False)]


def rivers(survey: Survey) -> list[Shape]:
    """Both kinds, wider as they gather water."""
    around, cells = survey.around, survey.cells
    if not (around.rivers.any() or around.edge_rivers.any()):
        return []
    flows = river_flows(survey.hex_map, cells)
    crossed = _once(survey, around.rivers, around.outflows)
    along = _once(survey, around.edge_rivers)
    through, beside = _steps(cells, crossed), edge_nodes(cells, along)
    links = np.concatenate([through, beside])
    places = np.concatenate([survey.plane.at(through, 0.26), survey.plane.at(beside, 0.1)])
    weights = np.append(flows.through[crossed.nonzero()[0]], np.abs(flows.along[along]))
    bends, weights = curves(links, places, weights)
    widths = (0.07 + 0.15 * np.sqrt(weights)).round(2)
    return [s for width in np.unique(widths) for s in river_strokes(bends[widths == width], width)]


def roads(survey: Survey) -> list[Shape]:
    links = _steps(survey.cells, _once(survey, survey.around.roads))
    bends, _ = curves(links, survey.plane.at(links, 0.12), np.ones(len(links)))
    return road_strokes(bends) if len(links) else []


def walls(survey: Survey) -> list[Shape]:
    links = edge_nodes(survey.cells, survey.around.walls & survey.shown_beyond & _ONCE)
    return wall_strokes(survey.plane.at(links)) if len(links) else []


def cliffs(survey: Survey, peaks: NDArray[np.bool_]) -> list[Shape]:
    """Not among the ``peaks``, whose symbols say enough."""
    around, beside_peak = survey.around, peaks[:, None] | peaks[survey.graph.neighbours]
    brinks = around.cliffs & around.dry_edges & (around.rise < 0) & ~beside_peak[survey.is_shown]
    brinks &= survey.shown_beyond
    return cliff_strokes(survey.plane.at(edge_nodes(survey.cells, brinks))) if brinks.any() else []


def grid(survey: Survey) -> list[Shape]:
    graph = CellGraph(survey.every_cell)
    # Three edges of a cell make one stroke, and its neighbours draw the other three.
    halves = edge_nodes(graph.cells, np.broadcast_to(_ONCE, graph.joined.shape)).reshape(-1, 6, 2)
    inner = survey.plane.at(halves[:, [0, 1, 3, 5]])
    rim = survey.plane.at(edge_nodes(graph.cells, ~graph.joined))
    return [
        Shape(inner, stroke=INK, width=0.025, opacity=0.26, closed=False),
        Shape(rim, stroke=INK, width=0.08, closed=False),
    ]


def _once(survey: Survey, edges: NDArray, preferred: NDArray = _ONCE) -> NDArray[np.bool_]:
    """(N, 6) edges that both their cells have, from just one: a shown one."""
    return edges & (preferred | ~survey.shown_beyond)


def _steps(cells: Cells, flags: NDArray[np.bool_]) -> Cells:
    """(E, 2, 2): the nodes at the centres on either side of the (N, 6) flagged edges."""
    row, side = np.nonzero(flags)
    return 3 * np.stack([cells[row], cells[row] + hexes.DIRECTIONS[side]], axis=1)
