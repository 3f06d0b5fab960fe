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
    pairs = zip(parts, starts, strict=True)
    vertices = joined(part.triangles + np.int32(n) if n else part.triangles for part, n in pairs)
    return vertices.astype(np.int32, copy=False)


def _uvs(parts: Sequence[Part], vertices: NDArray[np.int32]) -> NDArray[np.float32]:
    uvs = joined(np.zeros((len(p.positions), 2), "f4") if p.uvs is None else p.uvs for p in parts)
    return uvs.reshape(-1, 2).take(vertices, axis=0, mode="wrap").ravel()  # the quickest mode


def _normals(part: Part) -> NDArray[np.float32]:
    if part.normals is not None:
        return part.normals.take(part.triangles.ravel(), axis=0)
    a, b, c = part.positions.take(part.triangles.T, axis=0).astype(np.float64)
    normals = np.cross(b - a, c - a)
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-30)
    return normals.astype(np.float32).repeat(3, axis=0)
