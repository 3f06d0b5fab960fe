"""Cells as a graph: numbered nodes, each with a neighbour in six directions."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..model.grid import hexes
from ..model.grid.layout import Layout

Nodes = NDArray[np.intp]


class CellGraph:
    """N cells, numbered in order of ``r`` and then ``q``.

    ``neighbours`` is (N, 6). Where the map ends a cell is its own neighbour, so
    ``values[graph.neighbours]`` needs no special case; ``joined`` is false there.

    Both lie in memory a direction at a time, and so does what is computed from them. numpy is
    several times faster along six long runs than along N short ones.
    """

    def __init__(self, cells: ArrayLike, layout: Layout | None = None) -> None:
        """With the ``layout`` of a wrapping map, cells are joined across the seam."""
        self._wrapped = (layout or Layout()).wrapped
        self.cells = hexes.unique(self._wrapped(cells))
        self.nodes: Nodes = np.arange(len(self.cells), dtype=np.intp)
        keys = hexes.sort_keys(self.cells)
        by_direction = self.nodes[None].repeat(6, axis=0)
        for direction, step in enumerate(hexes.DIRECTIONS[:3]):
            if layout and layout.wrap_columns:
                wanted = hexes.sort_keys(layout.wrapped(self.cells + step))
            else:
                wanted = keys + hexes.sort_keys(step)
            found = keys.searchsorted(wanted)
            (near,) = (keys.take(found, mode="clip") == wanted).nonzero()
            far = found[near]
            by_direction[direction][near], by_direction[direction + 3][far] = far, near
        self.neighbours: Nodes = by_direction.T
        self.joined: NDArray[np.bool_] = self.neighbours != self.nodes[:, None]

    def __len__(self) -> int:
        return len(self.cells)

    @cached_property
    def neighbour_rows(self) -> Nodes:
        """``neighbours``, laid out a node at a time, for taking the rows of a few nodes."""
        return np.ascontiguousarray(self.neighbours)

    def among(self, cells: ArrayLike) -> NDArray[np.bool_]:
        """(N,): which nodes are among ``cells``."""
        return np.isin(hexes.sort_keys(self.cells), hexes.sort_keys(self._wrapped(cells)))

    def facing(self, edges: NDArray) -> NDArray:
        """(N, 6) values of edges, as seen from their other ends. At the map's end, unchanged."""
        faced = np.empty_like(edges, order="F")
        for direction, opposite in enumerate(hexes.OPPOSITE):
            faced[:, direction] = edges[:, opposite][self.neighbours[:, direction]]
        np.copyto(faced, edges, where=~self.joined)
        return faced

    def edges_to(self, targets: Nodes) -> NDArray[np.bool_]:
        """(N, 6): the edge from each node to its target, if that is a neighbour."""
        return (self.neighbours == targets[:, None]) & self.joined

    def regions(self, open_edges: NDArray[np.bool_]) -> Nodes:
        """(N,): the lowest node that each is connected to by (N, 6) edges, taken either way.

        Of edges that are alike both ways, the first three columns are enough.
        """
        # Nodes that are joined along a row make a run, which is numbered and merged as one.
        is_first = np.ones(len(self), bool)
        is_first[1:] = ~open_edges[:-1, 0] | (self.neighbours[:-1, 0] != self.nodes[1:])
        firsts, run = np.flatnonzero(is_first), is_first.cumsum() - 1
        starts, ends = self._links_between_runs(open_edges.T, run, is_first)
        labels = np.arange(len(firsts))
        while len(starts):
            np.minimum.at(labels, np.maximum(starts, ends), np.minimum(starts, ends))
            labels = roots(labels)
            starts, ends = labels[starts], labels[ends]
            apart = starts != ends
            starts, ends = starts[apart], ends[apart]
        return firsts[labels][run]

    def _links_between_runs(
        self, is_open: NDArray[np.bool_], run: Nodes, is_first: NDArray[np.bool_]
    ) -> tuple[Nodes, Nodes]:
        """The runs at the two ends of (D, N) open edges."""
        beyond = run[self.neighbours.T[: len(is_open)]]
        links = is_open & (beyond != run)
        # Of edges side by side between the same two runs, the first will do.
        links[:, 1:] &= is_first[1:] | ~is_open[:, :-1] | (beyond[:, 1:] != beyond[:, :-1])
        edges = np.flatnonzero(links)
        return run[edges % len(self)], beyond.take(edges)


def roots(parents: Nodes) -> Nodes:
    """(N,): where following ``parents`` ends. A root is its own parent."""
    while ((further := parents[parents]) != parents).any():
        parents = further
    return parents
