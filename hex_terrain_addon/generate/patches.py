r"""Sums and extremes over each cell's patch: itself and its six neighbours.

  a - b        Nodes are numbered along rows, so a patch is four pairs of consecutive nodes:
c - o - d      ab, co, od and ef. Combining all pairs first leaves two values a cell to be
  e - f        fetched from other rows, in place of six.
"""

import numpy as np
from numpy.typing import NDArray

from ..gameplay.graph import CellGraph


class Patches:
    """The patches of a graph's N nodes."""

    def __init__(self, graph: CellGraph) -> None:
        d, b, a, c, e, f = graph.neighbours.T
        paired = (b == a + 1) & (c == graph.nodes - 1) & (d == graph.nodes + 1) & (f == e + 1)
        self._above, self._below = a + 1, e + 1
        self._odd = np.flatnonzero(~paired)  # on the border or the seam
        self._odd_patches = np.vstack([graph.neighbours[self._odd].T, self._odd, self._odd])

    def combined(self, values: NDArray, combine: np.ufunc) -> NDArray:
        """(N,): over six neighbours and the cell twice. The order varies, so sum no floats."""
        pairs = np.zeros(len(values) + 1, values.dtype)  # pair n is nodes n - 1 and n
        combine(values[:-1], values[1:], out=pairs[1:-1])
        result = combine(pairs[:-1], pairs[1:])
        for row in (self._above, self._below):
            combine(result, pairs[row], out=result)
        result[self._odd] = combine.reduce(values[self._odd_patches])
        return result
