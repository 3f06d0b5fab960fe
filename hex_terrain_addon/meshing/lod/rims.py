"""Where a mesh ends, found by looking closely only at the vertices whose fans do not close.

Round a closed fan, each neighbour follows the vertex in one face and precedes it in another. So
hashes of those that follow, less hashes of those that precede, add up to zero.
"""

import numpy as np
from numpy.typing import NDArray

from ...model.grid.indexing import gather
from ..core.outlines import Faces, Flags, along_rim, edge_keys, flags_at, sides_of
from .welding import mixed


def rim_and_outline(faces: Faces, count: int) -> tuple[Flags, NDArray[np.intp]]:
    """The same as ``rim_of`` and ``open_edges``, but quicker."""
    hashes, sums = mixed(mixed(np.arange(1, count + 1, dtype=np.uint64))), np.zeros(count, "u8")
    corners = faces.T.copy()
    a, b, c = gather(hashes, corners)
    for corner, change in zip(corners, (b - c, c - a, a - b), strict=True):
        np.add.at(sums, corner, change)
    is_open = sums != 0
    edges = np.stack(sides_of(along_rim(faces, is_open)))
    edges = edges.compress(gather(is_open, edges).all(axis=0), axis=1)
    _, first, counts = np.unique(edge_keys(*edges), return_index=True, return_counts=True)
    return flags_at(gather(edges, first[counts % 2 == 1]), count), gather(
        edges, first[counts == 1]
    ).T
