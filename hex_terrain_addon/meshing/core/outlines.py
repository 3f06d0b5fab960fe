"""Where a triangle mesh ends."""

import numpy as np
from numpy.typing import NDArray

from .unique_by_hash import distinct

Faces = NDArray[np.intp]  # (T, 3)
Flags = NDArray[np.bool_]


def open_edges(faces: NDArray[np.integer]) -> NDArray[np.intp]:
    """(E, 2): the edges that have a face on one side only."""
    faces = faces.astype(np.intp)
    rim = rim_of(faces, faces.max(initial=0) + 1)
    return outline_of(along_rim(faces, rim), rim)


def sides_of(faces: Faces) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """(3T,) each: every corner, and the next one of its face."""
    ends = np.empty_like(faces)
    ends[:, 0], ends[:, 1], ends[:, 2] = faces[:, 1], faces[:, 2], faces[:, 0]
    return faces.ravel(), ends.ravel()


def rim_of(faces: Faces, count: int) -> Flags:
    """(V,): the ends of edges with an odd number of faces. No collapse opens an edge elsewhere."""
    starts, ends = sides_of(faces)
    corners, edges = distinct(edge_keys(starts, ends))
    odd = corners.compress(np.bincount(edges) & 1)
    return flags_at(np.append(starts[odd], ends[odd]), count)


def along_rim(faces: Faces, rim: Flags) -> Faces:
    """Those with two corners on the rim."""
    a, b, c = rim.take(faces.T)
    return faces.compress(a & b | c & (a | b), axis=0)


def outline_of(faces: Faces, rim: Flags) -> NDArray[np.intp]:
    starts, ends = sides_of(faces)
    edges = np.stack([starts, ends], axis=1)[rim[starts] & rim[ends]]
    _, first, counts = np.unique(edge_keys(*edges.T), return_index=True, return_counts=True)
    return edges[first[counts == 1]]


def flags_at(vertices: NDArray, count: int) -> Flags:
    flags = np.zeros(count, bool)
    flags[vertices] = True
    return flags


def edge_keys(starts: NDArray, ends: NDArray) -> NDArray[np.int64]:
    return np.minimum(starts, ends, dtype=np.int64) << 32 | np.maximum(starts, ends)
