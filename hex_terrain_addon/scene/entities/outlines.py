"""The ground that a mesh or a curve covers, as one polygon.

Islands and holes are joined to the first outline by slits of no width, which no test of whether
a point is inside can see. Modifiers do not count, since a file is read without running them.
"""

from itertools import pairwise
from typing import Any

import numpy as np
from mathutils import Matrix
from mathutils.geometry import delaunay_2d_cdt, interpolate_bezier
from numpy.typing import NDArray

from ...model.entities.entity import MAX_POLYGON_POINTS, convex_hull

SHAPED_TYPES = ("MESH", "CURVE")
_MAX_TRIANGLES = 5_000  # past this, an outline would be too slow to follow a drag
_WELD = 1e-5


def outline_of(item: Any, to_map: Matrix) -> NDArray[np.float64]:
    """(K, 2) in map space. It is empty if the object covers no ground."""
    flatten = np.array(to_map)[:2]
    if item.type == "CURVE":
        loops = [_flat(_points_along(spline), flatten) for spline in item.data.splines]
        points = np.concatenate([np.empty((0, 2)), *loops])
    else:
        points = _flat(_column(item.data.vertices, "co", 3, np.float32), flatten)
        loops = _mesh_loops(item.data, points) if np.isfinite(points).all() else []
    loops = [loop for loop in loops if len(loop) > 2]
    if len(loops) > 1:
        loops = [np.concatenate([loop, loop[:1], loops[0][:1]]) for loop in loops]
    if loops and sum(map(len, loops)) <= MAX_POLYGON_POINTS:
        return np.concatenate(loops)
    hull = convex_hull(_extremes(points)) if len(points) else points
    return hull if len(hull) > 2 else np.empty((0, 2))


def _flat(points: Any, flatten: NDArray) -> NDArray[np.float64]:
    return np.reshape(points, (-1, 3)).astype(np.float64) @ flatten[:, :3].T + flatten[:, 3]


def _column(items: Any, name: str, width: int, dtype: type) -> NDArray:
    values: NDArray = np.empty((len(items), width), dtype)
    items.foreach_get(name, values.ravel())
    return values


def _points_along(spline: Any) -> Any:
    if spline.type != "BEZIER":
        return _column(spline.points, "co", 4, np.float32)[:, :3]
    knots, points = list(spline.bezier_points), []
    for a, b in pairwise(knots + knots[:1] * spline.use_cyclic_u):
        points += interpolate_bezier(a.co, a.handle_right, b.handle_left, b.co, 9)[:-1]
    return points + [knot.co for knot in knots[-1:] if not spline.use_cyclic_u]


def _extremes(points: NDArray) -> NDArray:
    """Few enough points for a quick hull: those furthest out in 64 directions."""
    angles = np.linspace(0, 2 * np.pi, 64, endpoint=False)
    return points[[(points @ (np.cos(angle), np.sin(angle))).argmax() for angle in angles]]


def _mesh_loops(mesh: Any, points: NDArray) -> list[NDArray]:
    if len(points) < 3 or max(len(mesh.loop_triangles), len(points)) > _MAX_TRIANGLES:
        return []
    triangles = _column(mesh.loop_triangles, "vertices", 3, np.int32)
    (ax, ay), (bx, by) = (points[triangles[:, 1:]] - points[triangles[:, :1]]).transpose(1, 2, 0)
    areas = ax * by - ay * bx
    faces = np.where(areas[:, None] > 0, triangles, triangles[:, ::-1])[np.abs(areas) > 1e-9]
    # With no face that is seen from above, it covers what its edges enclose.
    edges = [] if len(faces) else _column(mesh.edges, "vertices", 2, np.int32).tolist()
    middle = points.mean(axis=0)
    cut: Any = delaunay_2d_cdt((points - middle).tolist(), edges, faces.tolist(), 1, _WELD)
    corners, _, pieces, _, _, sources = cut
    covered = [piece for piece, source in zip(pieces, sources, strict=True) if source or edges]
    sides = {side for piece in covered for side in pairwise([*piece, piece[0]])}
    onward: dict[int, list[int]] = {}
    for start, end in sorted(sides):
        if (end, start) not in sides:
            onward.setdefault(start, []).append(end)
    loops = []
    for start in onward:
        at, loop = start, []
        while onward[at]:
            loop.append(corners[at])
            at = onward[at].pop()
        if loop:
            loops.append(_corners_only(np.array(loop, np.float64) + middle))
    return loops


def _corners_only(loop: NDArray) -> NDArray:
    before, after = loop - np.roll(loop, 1, axis=0), np.roll(loop, -1, axis=0) - loop
    turn = before[:, 0] * after[:, 1] - before[:, 1] * after[:, 0]
    return loop[np.abs(turn) > 1e-4 * np.hypot(*before.T) * np.hypot(*after.T)]
