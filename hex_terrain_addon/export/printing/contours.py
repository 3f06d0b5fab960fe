"""Turns cells and edges into the smooth lines of a drawn map."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from ...gameplay.graph import CellGraph
from ...model.grid import hexes
from ...model.grid.hexes import Cells
from ...model.grid.layout import Layout
from ...model.noise import jitter
from .marks import Points

# In thirds of a cell, centres and corners all have whole coordinates. Those are *nodes*.
CORNER_NODES = hexes.DIRECTIONS + np.roll(hexes.DIRECTIONS, -1, axis=0)
_ALONG = np.linspace(0, 1, 5)[:, None]


class Plane:
    """Where nodes lie on the page."""

    def __init__(self, orientation: str, seed: int) -> None:
        self.layout, self._seed = Layout(orientation), seed

    def centres(self, cells: Cells) -> Points:
        return self.layout.to_world(cells) * (1, -1)

    def cells_at(self, points: Points) -> Cells:
        return self.layout.to_cell(points * (1, -1))

    def at(self, nodes: Cells, wobble: float = 0.0) -> Points:
        places = self.centres(nodes) / 3
        return places + wobble * jitter(nodes, self._seed, "print")[..., :2] if wobble else places


def edge_nodes(cells: Cells, flags: NDArray[np.bool_]) -> Cells:
    """(E, 2, 2): both ends of the (N, 6) flagged edges."""
    row, side = np.nonzero(flags)
    return 3 * cells[row, None] + CORNER_NODES[np.stack([side - 1, side], axis=1)]


def outlines(graph: CellGraph, areas: NDArray) -> dict[int, list[Cells]]:
    """The loops of nodes round each area. ``areas`` (N,) numbers them, and 0 is none."""
    is_rim = ((areas[graph.neighbours] != areas[:, None]) | ~graph.joined) & (areas != 0)[:, None]
    row, side = np.nonzero(is_rim)
    turned = (side + 1) % 6
    # The next edge is the cell's own next, or else belongs to the neighbour beyond that one.
    onward = np.where(
        is_rim[row, turned], 6 * row + turned, 6 * graph.neighbours[row, turned] + (side - 1) % 6
    )
    following = np.searchsorted(6 * row + side, onward).tolist()
    nodes, loops = 3 * graph.cells[row] + CORNER_NODES[side], defaultdict(list)
    for first in range(len(following)):
        loop, edge = [], first
        while following[edge] >= 0:
            loop.append(edge)
            following[edge], edge = -1, following[edge]
        if loop:
            loops[int(areas[row[first]])].append(nodes[loop])
    return loops


def rounded(loop: Points, easing: float = 0.0) -> Points:
    """A loop with its corners cut twice. ``easing`` first irons out the zigzag of hexagons."""
    if easing:
        sides = np.roll(loop, 1, axis=0) + np.roll(loop, -1, axis=0)
        loop = loop + (sides / 2 - loop) * easing * (0.3 if len(loop) < 12 else 1)
    for _ in range(2):
        step = (np.roll(loop, -1, axis=0) - loop) / 4
        loop = np.stack([loop + step, loop + 3 * step], axis=1).reshape(-1, 2)
    return loop


def curves(links: Cells, places: Points, weights: NDArray) -> tuple[NDArray, NDArray]:
    """A network of (E, 2, 2) links between nodes as (C, 5, 2) bends, and the weight of each.

    At each node, every link bends into the heaviest. ``places`` (E, 2, 2) is where the nodes lie.
    """
    keys, link = hexes.sort_keys(links).ravel(), np.arange(len(links)).repeat(2)
    order = np.lexsort((-weights[link], keys))
    keys, link, nodes = keys[order], link[order], places.reshape(-1, 2)[order]
    heaviest = np.searchsorted(keys, keys)
    is_end = np.bincount(heaviest)[heaviest] == 1
    drawn = is_end | (heaviest != np.arange(len(keys)))
    middles = places.mean(axis=1)[link]
    ends = np.where(is_end[:, None], nodes, middles[heaviest])
    a, b, c = (points[drawn, None] for points in (middles, nodes, ends))
    bends = a * (1 - _ALONG) ** 2 + b * 2 * _ALONG * (1 - _ALONG) + c * _ALONG**2
    return bends, weights[link][drawn]
