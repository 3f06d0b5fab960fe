"""Where the ground ends: the skirt hangs from this line, and the side of a sea stands on it."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..core.batch import Batch
from .board import tile_edge
from .joins import FORWARD, join, section
from .points import Face, Frame
from .stencils import Pieces, Stamped, stamp


def stamp_rim(
    batch: Batch, frame: Frame, grades: NDArray, detailed: NDArray, carved: NDArray | None
) -> Stamped | None:
    """The ground's boundary, as faces of two vertices with the ground on their left.

    ``detailed`` are ``Site.edge_details``, and ``carved`` the edges with a channel along them.
    """
    joined = batch.surroundings.joined
    if frame.board:
        return stamp(batch, frame, Pieces(_tile_side, np.ones_like(joined), np.arange(6), detailed))
    if joined[batch.own].all():
        return None
    bridged, grades = joined[:, :3], grades[:, :3]
    channels = 0 if carved is None else carved[:, :3]
    return stamp(
        batch,
        frame,
        Pieces(_open_edge, ~joined, np.arange(6)),
        Pieces(_open_side, bridged & ~joined[:, [5, 0, 1]], FORWARD, grades, 0, channels),
        Pieces(_open_side, bridged & ~joined[:, 1:4], FORWARD, grades, 1, channels),
    )


def curtain(edges: NDArray[np.int32], drop: int) -> NDArray[np.int32]:
    """Outward triangles from (E, 2) edges down to the vertices that are ``drop`` further on."""
    corners = edges[:, [0, 0, 1, 0, 1, 1]] + np.array([0, drop, drop, 0, drop, 0], np.int32)
    return np.ascontiguousarray(corners).reshape(-1, 3)


def _tile_side(frame: Frame, edge: int, river: int) -> list[Face]:
    return list(pairwise(tile_edge(frame, edge, river)[1]))


def _open_edge(frame: Frame, edge: int) -> list[Face]:
    return list(pairwise(frame.rim(edge, along) for along in frame.plain_edge))


def _open_side(frame: Frame, edge: int, grade: int, end: int, carved: int) -> list[Face]:
    points = join(frame, frame.rim(edge, end), frame.facing(edge, end), grade)
    points = section(frame, edge, 4 * end, grade) if carved else points
    return list(pairwise(points[::-1] if end else points))
