"""What a mesh of several parts holds for each corner and edge. Any thread may work it out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from .parts import Part
from .unique_by_hash import find_edges


@dataclass(frozen=True)
class Corners:
    """Flat arrays for C corners, three a triangle, and E edges."""

    vertices: NDArray[np.int32]  # (C,) counted through all the parts
    edges: NDArray[np.int32]  # (C,) the one that starts there
    edge_ends: NDArray[np.int32]  # (2E,)
    uvs: NDArray[np.float32] | None  # (2C,) if any part has them; the others get zeros
    normals: NDArray[np.float32] | None  # (3C,) if any part has them; the others are flat


def corners_of(parts: Mapping[str, Part]) -> Corners:
    pieces = list(parts.values())
    *starts, count = accumulate((len(part.positions) for part in pieces), initial=0)
    vertices = _vertices(pieces, starts)
    edge_ends, edges = find_edges(vertices, count)  # twice as fast as Blender's ``calc_edges``
    has_uvs = any(part.uvs is not None for part in pieces)
    has_normals = any(part.normals is not None for part in pieces)
    uvs = _uvs(pieces, vertices) if has_uvs else None
    normals = joined(map(_normals, pieces)) if has_normals else None
    return Corners(vertices, edges, edge_ends, uvs, normals)


def joined(arrays: Iterable[NDArray]) -> NDArray:
    """Flat and end to end. One alone is not copied."""
    flat = [array.ravel() for array in arrays]
    return flat[0] if len(flat) == 1 else np.concatenate(flat)


def _vertices(parts: Sequence[Part], starts: Sequence[int]) -> NDArray[np.int32]:
    if not parts:
        return np.zeros(0, np.int32)
    vertices, end = joined(part.triangles for part in parts).astype(np.int32, copy=False), 0
    for part, start in zip(parts, starts, strict=True):
        end += part.triangles.size
        if start:  # then there are several parts, and this is a copy
            vertices[end - part.triangles.size : end] += start
    return vertices


def _uvs(parts: Sequence[Part], vertices: NDArray[np.int32]) -> NDArray[np.float32]:
    uvs = joined(np.zeros((len(p.positions), 2), "f4") if p.uvs is None else p.uvs for p in parts)
    return uvs.reshape(-1, 2).take(vertices, axis=0, mode="wrap").ravel()  # the quickest mode


def _normals(part: Part) -> NDArray[np.float32]:
    if part.normals is not None:
        return part.normals.take(part.triangles.ravel(), axis=0, mode="wrap")
    corners = part.positions.T.astype(np.float64, order="C").take(part.triangles.T, axis=1)
    (ux, uy, uz), (vx, vy, vz) = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    x, y, z = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
    lengths = np.maximum(np.sqrt(x * x + y * y + z * z), 1e-30)
    normals = np.empty((len(lengths), 3), np.float32)
    normals[:, 0], normals[:, 1], normals[:, 2] = x / lengths, y / lengths, z / lengths
    return normals.repeat(3, axis=0)
