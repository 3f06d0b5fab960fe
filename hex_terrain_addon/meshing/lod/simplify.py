r"""Fewer triangles from the same vertices, by collapsing the edges that matter least.

  \ | /          \  |
 -- u -- v   ->  ---v     A vertex u slides onto a neighbour v. No vertex is made or moved, so
  / | \          /  |     locked ones stay exact, and colours stay those of the palette.

Colour counts as more dimensions of a vertex. Blender's Decimate sees only shape, and would smear
terrains across level ground first of all.
"""

import numpy as np
from numpy.typing import NDArray

from ..core.outlines import Faces, Flags, along_rim, flags_at, outline_of, rim_of, sides_of
from ..core.unique_by_hash import distinct
from .quadrics import Pricing, cross, dot, length

_MOST_PASSES = 60
_LEAST_AGREEMENT = 0.3  # cosine between a triangle's normals before and after a collapse
_ONWARDS = np.array([(1, 1, -2), (2, -1, -1)])  # from each corner to the next, and to the third


def simplify(
    points: NDArray[np.float64],
    faces: NDArray[np.integer],
    locked: Flags | None,
    target: int,
    tolerance: float = np.inf,
) -> Faces:
    """About ``target`` faces, and no more if that can be done.

    ``points`` is (V, D): a position, then whatever else should be kept. No vertex strays, in the
    mean, further than ``tolerance`` from the faces that it stands for. If ``locked`` is None,
    the outline is.
    """
    faces, points, count = faces.astype(np.intp), points.T.copy(), len(points)
    rim = rim_of(faces, count)
    outline = outline_of(along_rim(faces, rim), rim)
    locked = flags_at(outline, count) if locked is None else locked
    pricing = Pricing(points, faces, outline, tolerance)
    known = np.full(faces.size, np.nan)  # the cost of moving each corner onto the next
    for _ in range(_MOST_PASSES):
        if (excess := len(faces) - target) <= 0:
            break
        starts, ends = sides_of(faces)
        inner, slides = _freedom(faces, locked, rim)
        free = inner.take(starts)
        stale = np.flatnonzero(free & np.isnan(known))
        known[stale] = pricing.costs(starts[stale], ends[stale])
        u, v, costs = starts, ends, np.where(free, known, np.inf)
        if len(slides):
            costs = np.append(costs, pricing.costs(*slides.T))
            u, v = np.append(starts, slides[:, 0]), np.append(ends, slides[:, 1])
        best = _cheapest(u, costs, count)[: max(excess * 3 // 4, 32)]
        if not len(best):
            break
        u, v = u[best], v[best]
        folds = _folds(points[:3], faces, u, v)
        pricing.refuse(u[folds], v[folds])
        changed = flags_at(u[folds], count)
        u, v = u[~folds], v[~folds]
        chosen = np.flatnonzero(_apart(faces, u, count))[: (excess + 1) // 2]
        u, v = u[chosen], v[chosen]
        pricing.merge(u, v)
        rim[v[rim[u]]] = True
        changed[u] = changed[v] = True
        known[changed.take(starts) | flags_at(u, count).take(ends)] = np.nan
        faces, kept = _collapsed(faces, u, v, count)
        known = known.reshape(-1, 3).take(kept, axis=0).ravel()
    return _without_doubles(faces)


def _without_doubles(faces: Faces) -> Faces:
    """Of faces on the same three vertices, as where a thin wall was pressed flat, keep the first.

    Blender calls a mesh with both invalid, and which one it drops differs between systems.
    """
    a, b, c = faces.T
    _, kinds = distinct((a * b + b * c + c * a << 20) + a + b + c)  # equal for doubles, if not only
    suspects = np.flatnonzero(np.bincount(kinds).take(kinds) > 1)
    corners = np.sort(faces[suspects], axis=1)
    order = np.lexsort(corners.T)
    is_repeat = (corners[order[1:]] == corners[order[:-1]]).all(axis=1)
    return np.delete(faces, suspects[order[1:][is_repeat]], axis=0)


def _freedom(faces: Faces, locked: Flags, rim: Flags) -> tuple[Flags, NDArray[np.intp]]:
    """The (V,) vertices that may go any way, and the (S, 2) slides along outlines of the others."""
    if locked[rim].all():
        return ~locked, np.zeros((0, 2), np.intp)
    border = along_rim(faces, rim)
    outline = outline_of(border, rim)
    # The last face on a locked edge must stay.
    is_tip = np.bincount(faces.ravel(), minlength=len(locked)) == 1
    pinned = border[locked[border].sum(axis=1) == 2]
    locked = locked | flags_at(pinned[is_tip[pinned].all(axis=1)], len(locked))
    slides = np.concatenate([outline, outline[:, ::-1]])
    return ~locked & ~flags_at(outline, len(locked)), slides[~locked[slides[:, 0]]]


def _cheapest(u: NDArray, costs: NDArray, count: int) -> NDArray[np.intp]:
    """Which move is each vertex's cheapest, from the cheapest up. Among equals the first wins."""
    least, firsts = np.full(count, np.inf), np.full(count, len(u))
    np.minimum.at(least, u, costs)
    ties = np.flatnonzero((costs == least.take(u)) & (costs < np.inf))
    np.minimum.at(firsts, u[ties], ties)
    best = ties[firsts[u[ties]] == ties]
    return best[costs[best].argsort(kind="stable")]


def _folds(positions: NDArray, faces: Faces, u: NDArray, v: NDArray) -> Flags:
    """Which moves, each made alone, would turn a face over, or leave it with no area."""
    goals = np.full(positions.shape[1], -1, np.intp)
    goals[u] = v
    corners = np.flatnonzero(goals.take(faces) >= 0)
    turns = corners - corners // 3 * 3
    mover = faces.take(corners)
    second, third = (faces.take(corners + steps.take(turns)) for steps in _ONWARDS)
    goal = goals.take(mover)
    stays = np.flatnonzero((goal != second) & (goal != third))
    mover, second, third, goal = (each.take(stays) for each in (mover, second, third, goal))
    origin = positions.take(second, axis=1)
    base = positions.take(third, axis=1) - origin
    old, new = (cross(base, positions.take(tip, axis=1) - origin) for tip in (mover, goal))
    old_size, new_size = length(old), length(new)
    bad = dot(old, new) <= _LEAST_AGREEMENT * old_size * new_size
    bad |= new_size < 0.01 * old_size
    bad |= (old[2] > 0) & (new[2] <= np.minimum(0.02 * new_size, old[2] / 2))
    return flags_at(mover[bad], len(goals))[u]


def _apart(faces: Faces, u: NDArray, count: int) -> Flags:
    """Many of the vertices ``u``, of which no two share a face."""
    last = np.iinfo(np.uint32).max
    ranks = np.full(count, last, np.uint32)
    # Scattered, or a slope of ranks would have one winner.
    ranks[u] = u.astype(np.int64) * 2654435761 % 2**32
    chosen, corners = np.zeros(count, bool), faces.T.copy()
    for _ in range(3):
        winners = ranks < last
        # A face with one contender settles nothing.
        a, b, c = winners.take(corners)
        corners = corners.compress(a & b | c & (a | b), axis=1)
        around = ranks.take(corners)
        winners[corners.ravel().compress((around > around.min(axis=0)).ravel())] = False
        chosen |= winners
        ranks[winners] = ranks[corners.compress(winners.take(corners).any(axis=0), axis=1)] = last
    return chosen[u]


def _collapsed(faces: Faces, u: NDArray, v: NDArray, count: int) -> tuple[Faces, NDArray[np.intp]]:
    """The faces that are left, and which those were."""
    goals = np.arange(count, dtype=np.intp)
    goals[u] = v
    a, b, c = (faces := goals.take(faces)).T
    kept = np.flatnonzero((a != b) & (b != c) & (c != a))
    return faces.take(kept, axis=0), kept
