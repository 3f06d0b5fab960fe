"""A mesh on its way into a file, and how it is cut to fit a limit on vertices."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...meshing.core.chunks import ChunkKey
from .submeshes import Surface


@dataclass(eq=False)
class Body:
    """One part of a chunk at one level of detail, or one model."""

    name: str
    part: str
    surfaces: Sequence[Surface]
    chunk: ChunkKey | None = None
    origin: tuple[float, float, float] = (0, 0, 0)
    level: int = 0
    full: Sequence[Surface] = ()  # for a lower level, the surfaces of level 0
    zoom: float = 1.0  # how many times larger it is shown than it is modelled


def cut(surfaces: Sequence[Surface], limit: int, shares_vertices: bool) -> list[list[Surface]]:
    """Pieces of at most ``limit`` vertices, once an exporter has split them by normal and UV."""
    count = sum(_most_vertices(s) if shares_vertices else 3 * len(s) for s in surfaces)
    if count <= limit:
        return [list(surfaces)]
    middles = [s.part.positions[s.part.triangles].mean(axis=1) for s in surfaces]
    together = np.concatenate(middles)
    ranks = together[:, np.ptp(together, axis=0).argmax()].argsort(kind="stable").argsort()
    pieces = -(-count // limit)
    in_first = ranks < max(len(ranks) * (pieces // 2) // pieces, 1)
    sides = np.split(in_first, np.cumsum([len(surface) for surface in surfaces])[:-1])
    halves = (
        [s.only(side == half) for s, side in zip(surfaces, sides, strict=True) if half in side]
        for half in (True, False)
    )
    return [piece for half in halves for piece in cut(half, limit, shares_vertices)]


def _most_vertices(surface: Surface) -> int:
    """Only level faces are sure to share a normal, however Blender rounds it."""
    part = surface.part
    if part.normals is not None:
        return part.triangles.size
    a, b, c = part.positions[part.triangles.T]
    level = (a[:, 2] == b[:, 2]) & (a[:, 2] == c[:, 2]) & (np.cross(b - a, c - a)[:, 2] > 1e-5)
    corners = [part.triangles[level].reshape(-1, 1)]
    corners += [uvs[level].reshape(-1, 2) for uvs in surface.uvs.values()]
    return len(np.unique(np.hstack(corners), axis=0)) + 3 * int((~level).sum())
