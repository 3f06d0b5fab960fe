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
from .quadrics import Pricing, at, cross, dot, length

_MOST_PASSES = 60
_LEAST_AGREEMENT = 0.3  # cosine between a triangle's normals before and after a collapse
_BLOCK = 8192  # corners whose vectors fit a processor's cache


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
        free = at(inner, starts)
        stale = (free & np.isnan(known)).nonzero()[0]
        known[stale] = pricing.costs(at(starts, stale), at(ends, stale))
        u, v, costs = starts, ends, np.where(free, known, np.inf)
        if len(slides):
            costs = np.append(costs, pricing.costs(*slides.T))
            u, v = np.append(starts, slides[:, 0]), np.append(ends, slides[:, 1])
        best = _cheapest(u, costs, count, max(excess * 3 // 4, 32))
        if not len(best):
            break
        u, v, costs = at(u, best), at(v, best), at(costs, best)
        folds = _folds(points[:3], starts, ends, u, v)
        pricing.refuse(u[folds], v[folds])
        changed = flags_at(u[folds], count)
        chosen = (~folds).nonzero()[0]
        chosen = chosen.compress(_apart(faces, u[chosen], count))
        chosen = chosen[costs[chosen].argsort(kind="stable")[: (excess + 1) // 2]]
        u, v = u[chosen], v[chosen]
        pricing.merge(u, v)
        rim[v[rim[u]]] = True
        changed[u] = changed[v] = True
        np.putmask(known, at(changed, starts) | at(flags_at(u, count), ends), np.nan)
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


def _cheapest(u: NDArray, costs: NDArray, count: int, most: int) -> NDArray[np.intp]:
    """Each vertex's cheapest move, or the ``most`` cheapest of those. Of equals the first wins."""
    least, firsts = np.full(count, np.inf), np.full(count, len(u))
    np.minimum.at(least, u, costs)
    limit = np.partition(least, most)[most] if most < count else np.inf
    least[(least > limit) | (least == np.inf)] = np.nan
    ties = (costs == at(least, u)).nonzero()[0]
    movers = at(u, ties)
    np.minimum.at(firsts, movers, ties)
    best = ties.compress(at(firsts, movers) == ties)
    if len(best) <= most:
        return best
    return np.delete(best, (at(costs, best) == limit).nonzero()[0][most - len(best) :])


def _folds(positions: NDArray, starts: NDArray, ends: NDArray, u: NDArray, v: NDArray) -> Flags:
    """Which moves, each made alone, would turn a face over, or leave it with no area."""
    goals = np.full(positions.shape[1], -1, np.intp)
    goals[u] = v
    thirds, goal = sides_of(ends.reshape(-1, 3))[1], at(goals, starts)
    corners = ((goal >= 0) & (goal != ends) & (goal != thirds)).nonzero()[0]  # of faces that stay
    is_bad = np.zeros(len(goals), bool)
    for start in range(0, len(corners), _BLOCK):
        some = corners[start : start + _BLOCK]
        mover, origin = at(starts, some), at(positions, at(ends, some))
        base, old_tip, new_tip = (at(positions, p) for p in (at(thirds, some), mover, at(goal, some)))
        for point in (base, old_tip, new_tip):
            point -= origin
        old, new = cross(base, old_tip), cross(base, new_tip)
        old_size, new_size = length(old), length(new)
        bad = dot(old, new) <= _LEAST_AGREEMENT * old_size * new_size
        bad |= new_size < 0.01 * old_size
        bad |= (old[2] > 0) & (new[2] <= np.minimum(0.02 * new_size, old[2] / 2))
        is_bad[mover[bad]] = True
    return is_bad[u]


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
        a, b, c = at(winners, corners)
        corners = corners.compress(a & b | c & (a | b), axis=1)
        around = at(ranks, corners)
        winners[corners.ravel().compress((around > around.min(axis=0)).ravel())] = False
        chosen |= winners
        ranks[winners] = ranks[corners.compress(at(winners, corners).any(axis=0), axis=1)] = last
    return chosen[u]


def _collapsed(faces: Faces, u: NDArray, v: NDArray, count: int) -> tuple[Faces, NDArray[np.intp]]:
    """The faces that are left, and which those were."""
    goals = np.arange(count, dtype=np.intp)
    goals[u] = v
    a, b, c = (faces := at(goals, faces)).T
    kept = np.flatnonzero((a != b) & (b != c) & (c != a))
    return faces.take(kept, axis=0), kept
