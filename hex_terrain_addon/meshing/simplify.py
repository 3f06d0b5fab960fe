r"""Fewer triangles from the same vertices, by Garland and Heckbert's quadrics.

  \ | /          \  |
 -- u -- v   ->  ---v     A vertex u slides onto a neighbour v. No vertex is made or moved, so
  / | \          /  |     locked ones stay exact, and colours stay those of the palette.

Colour counts as more dimensions of a vertex. Blender's Decimate sees only shape, and would smear
terrains across level ground first of all.

Vectors are held as (D, N), since numpy is slow over short rows.
"""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

Faces = NDArray[np.intp]  # (T, 3)
Flags = NDArray[np.bool_]

_MOST_PASSES = 60
_LEAST_AGREEMENT = 0.3  # cosine between a triangle's normals before and after a collapse
_EVENNESS = 1e-6  # among collapses that cost nothing, short ones go first
_BLOCK = 512  # moves whose quadrics fit a processor's cache
_NEXT = np.array([(0, 1, 2), (1, 2, 0), (2, 0, 1)])  # the corner that is 0, 1 or 2 on from each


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
    rim = _rim(faces, count)
    outline = _open_edges(_along(faces, rim), rim)
    locked = _flags(outline, count) if locked is None else locked
    pricing = _Pricing(points, faces, outline, tolerance)
    known = np.full(faces.size, np.nan)  # the cost of moving each corner onto the next
    for _ in range(_MOST_PASSES):
        if (excess := len(faces) - target) <= 0:
            break
        starts, ends = _sides(faces)
        inner, slides = _freedom(faces, locked, rim)
        free = inner.take(starts)
        stale = np.flatnonzero(free & np.isnan(known))
        known[stale] = pricing.costs(starts[stale], ends[stale])
        costs = np.append(np.where(free, known, np.inf), pricing.costs(*slides.T))
        u, v = np.append(starts, slides[:, 0]), np.append(ends, slides[:, 1])
        best = _cheapest(u, costs, count)[: max(excess * 3 // 4, 32)]
        if not len(best):
            break
        u, v = u[best], v[best]
        folds = _folds(points[:3], faces, u, v)
        pricing.refuse(u[folds], v[folds])
        changed = _flags(u[folds], count)
        u, v = u[~folds], v[~folds]
        chosen = np.flatnonzero(_apart(faces, u, count))[: (excess + 1) // 2]
        u, v = u[chosen], v[chosen]
        pricing.merge(u, v)
        rim[v[rim[u]]] = True
        changed[u] = changed[v] = True
        known[changed.take(starts) | _flags(u, count).take(ends)] = np.nan
        faces, kept = _collapsed(faces, u, v, count)
        known = known.reshape(-1, 3).take(kept, axis=0).ravel()
    return faces


def open_edges(faces: NDArray[np.integer]) -> NDArray[np.intp]:
    """(E, 2): the edges that have a face on one side only."""
    faces = faces.astype(np.intp)
    rim = _rim(faces, faces.max(initial=0) + 1)
    return _open_edges(_along(faces, rim), rim)


class _Pricing:
    """What it costs to move vertices u onto vertices v, as collapses go on."""

    def __init__(self, points: NDArray, faces: Faces, outline: NDArray, tolerance: float) -> None:
        self._positions, self._terms, self._tolerance = points[:3], _terms(points), tolerance
        self._quadrics, self._areas = _quadrics(points, faces, outline)
        self._refused, self._was_refused = np.zeros(0, np.intp), np.zeros(len(self._areas), bool)

    def costs(self, u: NDArray, v: NDArray) -> NDArray[np.float64]:
        """Infinite for a move that strays too far, or was refused."""
        errors = np.empty(len(u))
        for start in range(0, len(u), _BLOCK):
            some = slice(start, start + _BLOCK)
            rows = self._quadrics.take(u[some], axis=0), self._terms.take(v[some], axis=0)
            np.einsum("ij,ij->i", *rows, out=errors[some])
        allowed = errors <= self._tolerance**2 * self._areas[u]
        if len(doubtful := np.flatnonzero(self._was_refused[u])):
            keys = u[doubtful] << 32 | v[doubtful]
            nearest = self._refused.take(self._refused.searchsorted(keys), mode="clip")
            allowed[doubtful[nearest == keys]] = False
        steps = self._positions.take(u, axis=1) - self._positions.take(v, axis=1)
        return np.where(allowed, errors + _EVENNESS * _dot(steps, steps), np.inf)

    def refuse(self, u: NDArray, v: NDArray) -> None:
        self._refused = np.sort(np.append(self._refused, u << 32 | v))
        self._was_refused[u] = True

    def merge(self, u: NDArray, v: NDArray) -> None:
        width = self._quadrics.shape[1]
        places = v[:, None] * width + np.arange(width)  # add.at is only quick in one dimension
        np.add.at(self._quadrics.ravel(), places.ravel(), self._quadrics[u].ravel())
        np.add.at(self._areas, v, self._areas[u])


def _sides(faces: Faces) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """(3T,) each: every corner, and the next one of its face."""
    ends = np.empty_like(faces)
    ends[:, 0], ends[:, 1], ends[:, 2] = faces[:, 1], faces[:, 2], faces[:, 0]
    return faces.ravel(), ends.ravel()


def _edge_keys(starts: NDArray, ends: NDArray) -> NDArray[np.intp]:
    return np.minimum(starts, ends) << 32 | np.maximum(starts, ends)


def _rim(faces: Faces, count: int) -> Flags:
    """(V,): the ends of edges with an odd number of faces. No collapse opens an edge elsewhere."""
    keys, counts = np.unique(_edge_keys(*_sides(faces)), return_counts=True)
    return _flags(np.concatenate(np.divmod(keys[counts & 1 == 1], 1 << 32)), count)


def _along(faces: Faces, rim: Flags) -> Faces:
    """Those with two corners on the rim."""
    a, b, c = rim.take(faces).T
    return faces[a & b | c & (a | b)]


def _open_edges(faces: Faces, rim: Flags) -> NDArray[np.intp]:
    starts, ends = _sides(faces)
    edges = np.stack([starts, ends], axis=1)[rim[starts] & rim[ends]]
    _, first, counts = np.unique(_edge_keys(*edges.T), return_index=True, return_counts=True)
    return edges[first[counts == 1]]


def _freedom(faces: Faces, locked: Flags, rim: Flags) -> tuple[Flags, NDArray[np.intp]]:
    """The (V,) vertices that may go any way, and the (S, 2) slides along outlines of the others."""
    if locked[rim].all():
        return ~locked, np.zeros((0, 2), np.intp)
    border = _along(faces, rim)
    outline = _open_edges(border, rim)
    # The last face on a locked edge must stay.
    is_tip = np.bincount(faces.ravel(), minlength=len(locked)) == 1
    pinned = border[locked[border].sum(axis=1) == 2]
    locked = locked | _flags(pinned[is_tip[pinned].all(axis=1)], len(locked))
    slides = np.concatenate([outline, outline[:, ::-1]])
    return ~locked & ~_flags(outline, len(locked)), slides[~locked[slides[:, 0]]]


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
    goals = np.full(positions.shape[1], -1)
    goals[u] = v
    corners = np.flatnonzero(goals.take(faces) >= 0)
    firsts = corners // 3 * 3
    mover, second, third = (faces.take(firsts + _NEXT[k].take(corners - firsts)) for k in range(3))
    goal = goals[mover]
    stays = np.flatnonzero((goal != second) & (goal != third))
    mover, second, third, goal = mover[stays], second[stays], third[stays], goal[stays]
    origin = positions.take(second, axis=1)
    base = positions.take(third, axis=1) - origin
    old, new = (_cross(base, positions.take(tip, axis=1) - origin) for tip in (mover, goal))
    old_size, new_size = _length(old), _length(new)
    bad = _dot(old, new) <= _LEAST_AGREEMENT * old_size * new_size
    bad |= new_size < 0.01 * old_size
    bad |= (old[2] > 0) & (new[2] <= np.minimum(0.02 * new_size, old[2] / 2))
    return _flags(mover[bad], len(goals))[u]


def _apart(faces: Faces, u: NDArray, count: int) -> Flags:
    """Many of the vertices ``u``, of which no two share a face."""
    last = np.iinfo(np.int64).max
    ranks = np.full(count, last)
    ranks[u] = u * 2654435761 % 2**32  # scattered, or a slope of ranks would have one winner
    chosen, corners = np.zeros(count, bool), faces.T.copy()
    for _ in range(3):
        winners = ranks < last
        # A face with one contender settles nothing.
        a, b, c = winners.take(corners)
        corners = corners.compress(a & b | c & (a | b), axis=1)
        around = ranks.take(corners)
        winners[corners[around > around.min(axis=0)]] = False
        chosen |= winners
        ranks[winners] = ranks[corners.compress(winners.take(corners).any(axis=0), axis=1)] = last
    return chosen[u]


def _collapsed(faces: Faces, u: NDArray, v: NDArray, count: int) -> tuple[Faces, NDArray[np.intp]]:
    """The faces that are left, and which those were."""
    goals = np.arange(count)
    goals[u] = v
    a, b, c = (faces := goals.take(faces)).T
    kept = np.flatnonzero((a != b) & (b != c) & (c != a))
    return faces.take(kept, axis=0), kept


def _terms(points: NDArray) -> NDArray[np.float64]:
    """(V, K): its dot product with a quadric is that quadric's error at the point."""
    extended = [*points, np.ones(points.shape[1])]
    pairs = combinations_with_replacement(range(len(extended)), 2)
    return np.array([extended[i] * extended[j] * (1 if i == j else 2) for i, j in pairs]).T.copy()


def _quadrics(points: NDArray, faces: Faces, outline: NDArray) -> tuple[NDArray, NDArray]:
    """(V, K) squared distances from the faces and outlines at each vertex, and their (V,) areas."""
    a, b, c = (points.take(corner, axis=1) for corner in faces.T)
    ab, ac = b - a, c - a
    areas, along = _length(_cross(ab[:3], ac[:3])), _unit(ab)
    across = _unit(ac - along * _dot(ac, along))
    start, end = (points.take(corner, axis=1) for corner in outline.T)
    lengths = _dot((end - start)[:3], (end - start)[:3])
    corners = np.append(faces.T, outline.T)

    def at_vertices(face: NDArray, edge: NDArray) -> NDArray:
        return np.bincount(corners, np.concatenate([face] * 3 + [edge] * 2), points.shape[1])

    of_faces, of_edges = _distance_from(a, along, across), _distance_from(start, _unit(end - start))
    sums = [at_vertices(f * areas, e * lengths) for f, e in zip(of_faces, of_edges, strict=True)]
    return np.array(sums).T.copy(), at_vertices(areas, lengths)


def _distance_from(origins: NDArray, *axes: NDArray) -> Iterator[NDArray[np.float64]]:
    """K times (N,): the quadrics of lines or planes, from a point and unit axes at right angles."""
    size, last = len(origins), [*-origins, _dot(origins, origins)]
    extended = [[*axis, -_dot(axis, origins)] for axis in axes]
    for row, column in combinations_with_replacement(range(size + 1), 2):
        form: Any = last[row] if column == size else float(row == column)
        for axis in extended:
            form = form - axis[row] * axis[column]
        yield form


def _flags(vertices: NDArray, count: int) -> Flags:
    flags = np.zeros(count, bool)
    flags[vertices] = True
    return flags


def _dot(a: NDArray, b: NDArray) -> NDArray[np.float64]:
    return (a * b).sum(axis=0)


def _cross(a: NDArray, b: NDArray) -> NDArray[np.float64]:
    return np.array([a[i] * b[j] - a[j] * b[i] for i, j in ((1, 2), (2, 0), (0, 1))])


def _length(vectors: NDArray) -> NDArray[np.float64]:
    return np.sqrt(_dot(vectors, vectors))


def _unit(vectors: NDArray) -> NDArray[np.float64]:
    return vectors / np.maximum(_length(vectors), 1e-30)
