"""Cuts a mesh into pieces that fit ``--max-vertices``."""

from collections.abc import Sequence

import numpy as np

from .submeshes import Submesh


def cut(submeshes: Sequence[Submesh], limit: int, shares_vertices: bool) -> list[list[Submesh]]:
    """Pieces of at most ``limit`` vertices, once an exporter has split them by normal and UV."""
    count = sum(_most_vertices(s) if shares_vertices else 3 * len(s) for s in submeshes)
    if count <= limit:
        return [list(submeshes)]
    middles = [s.part.positions[s.part.triangles].mean(axis=1) for s in submeshes]
    together = np.concatenate(middles)
    ranks = together[:, np.ptp(together, axis=0).argmax()].argsort(kind="stable").argsort()
    pieces = -(-count // limit)
    in_first = ranks < max(len(ranks) * (pieces // 2) // pieces, 1)
    sides = np.split(in_first, np.cumsum([len(submesh) for submesh in submeshes])[:-1])
    halves = (
        [s.only(side == half) for s, side in zip(submeshes, sides, strict=True) if half in side]
        for half in (True, False)
    )
    return [piece for half in halves for piece in cut(half, limit, shares_vertices)]


def _most_vertices(submesh: Submesh) -> int:
    """Only level faces are sure to share a normal, however Blender rounds it."""
    part = submesh.part
    if part.normals is not None:
        return part.triangles.size
    a, b, c = part.positions[part.triangles.T]
    level = (a[:, 2] == b[:, 2]) & (a[:, 2] == c[:, 2]) & (np.cross(b - a, c - a)[:, 2] > 1e-5)
    corners = [part.triangles[level].reshape(-1, 1)]
    corners += [uvs[level].reshape(-1, 2) for uvs in submesh.uvs.values()]
    return len(np.unique(np.hstack(corners), axis=0)) + 3 * int((~level).sum())
