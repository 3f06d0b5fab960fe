"""Cells in order of a field's values. Equal values keep the order of their nodes."""

import numpy as np
from numpy.typing import NDArray

from ..gameplay.graph import Nodes
from ..model.surroundings import Flags


def ascending(values: NDArray[np.float64], start: int, stop: int) -> Nodes:
    """``values.argsort(kind="stable")[start:stop]``, sorting only that part of finite values."""
    stop = min(stop, len(values))
    if start >= stop:
        return np.zeros(0, np.intp)
    least, most = np.partition(values, [start, stop - 1])[[start, stop - 1]]
    nodes = np.flatnonzero((values >= least) & (values <= most))
    # numpy sorts 16-bit integers in linear time, and what is nearly in order in little more.
    rough = ((values[nodes] - least) / (most - least or 1) * 65535).astype(np.uint16)
    nodes = nodes[rough.argsort(kind="stable")]
    nodes = nodes[values[nodes].argsort(kind="stable")]
    skipped = np.count_nonzero(values < least)
    return nodes[start - skipped : stop - skipped]


def ranks(
    values: NDArray[np.float64], among: Flags, low: float = 0, high: float = 1
) -> NDArray[np.float64]:
    """The share of the flagged cells that each of them exceeds; 0 for the others.

    Shares below ``low`` may be given as 0 and those above ``high`` as 1, which saves sorting.
    """
    nodes, shares = np.flatnonzero(among), np.zeros(len(values))
    if count := len(nodes):
        start = max(int(low * count) - 1, 0)
        order = nodes[ascending(values[nodes], start, int(high * count) + 2)]
        last = order[-1]  # of the values equal to its own, only those of later nodes rank higher
        shares[:last] = among[:last] & (values[:last] > values[last])
        shares[last:] = among[last:] & (values[last:] >= values[last])
        shares[order] = (start + np.arange(len(order)) + 0.5) / count
    return shares
