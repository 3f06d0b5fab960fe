"""Cells as a graph: numbered nodes, each with a neighbour in six directions."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..model import hexes
from ..model.layout import Layout

Nodes = NDArray[np.intp]


class CellGraph:
    """N cells, numbered in order of ``r`` and then ``q``.

    ``neighbours`` is (N, 6). Where the map ends a cell is its own neighbour, so
    ``values[graph.neighbours]`` needs no special case; ``joined`` is false there.
    """

    def __init__(self, cells: ArrayLike, layout: Layout | None = None) -> None:
        """With the ``layout`` of a wrapping map, cells are joined across the seam."""
        self._wrapped = (layout or Layout()).wrapped
        self.cells = hexes.unique(self._wrapped(cells))
        self.nodes: Nodes = np.arange(len(self.cells))
        keys = hexes.sort_keys(self.cells)
        self.neighbours: Nodes = np.empty((len(keys), 6), np.intp)
        for direction, step in enumerate(hexes.DIRECTIONS):
            if layout and layout.wrap_columns:
                wanted = hexes.sort_keys(layout.wrapped(self.cells + step))
            else:
                wanted = keys + hexes.sort_keys(step)
            found = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
            self.neighbours[:, direction] = np.where(keys[found] == wanted, found, self.nodes)
        self.joined: NDArray[np.bool_] = self.neighbours != self.nodes[:, None]

    def __len__(self) -> int:
        return len(self.cells)

    def among(self, cells: ArrayLike) -> NDArray[np.bool_]:
        """(N,): which nodes are among ``cells``."""
        return np.isin(hexes.sort_keys(self.cells), hexes.sort_keys(self._wrapped(cells)))

    def facing(self, edges: NDArray) -> NDArray:
        """(N, 6) values of edges, as seen from their other ends. At the map's end, unchanged."""
        return np.where(self.joined, edges[self.neighbours, hexes.OPPOSITE], edges)

    def edges_to(self, targets: Nodes) -> NDArray[np.bool_]:
        """(N, 6): the edge from each node to its target, if that is a neighbour."""
        return (self.neighbours == targets[:, None]) & self.joined

    def regions(self, open_edges: NDArray[np.bool_]) -> Nodes:
        """(N,): the lowest node that each is connected to by (N, 6) edges, taken either way."""
        starts, directions = np.nonzero(open_edges)
        ends = self.neighbours[starts, directions]
        labels = self.nodes.copy()
        while len(starts):
            np.minimum.at(labels, np.maximum(starts, ends), np.minimum(starts, ends))
            labels = roots(labels)
            apart = labels[starts] != labels[ends]
            starts, ends = labels[starts[apart]], labels[ends[apart]]
        return labels


def roots(parents: Nodes) -> Nodes:
    """(N,): where following ``parents`` ends. A root is its own parent."""
    while not np.array_equal(further := parents[parents], parents):
        parents = further
    return parents
