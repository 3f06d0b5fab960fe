r"""Fewer triangles from the same vertices, by Garland and Heckbert's quadrics.

  \ | /          \  |
 -- u -- v   ->  ---v     A vertex u slides onto a neighbour v. No vertex is made or moved, so
  / | \          /  |     locked ones stay exact, and colours stay those of the palette.

Colour counts as more dimensions of a vertex. Blender's Decimate sees only shape, and would smear
terrains across level ground first of all.
"""

import numpy as np
from numpy.typing import NDArray

Faces = NDArray[np.intp]  # (T, 3)

_MOST_PASSES = 60
_LEAST_AGREEMENT = 0.3  # cosine between a triangle's normals before and after a collapse
_EVENNESS = 1e-6  # among collapses that cost nothing, short ones go first


def simplify(
    points: NDArray[np.float64],
    faces: NDArray[np.integer],
    locked: NDArray[np.bool_],
    target: int,
    tolerance: float = np.inf,
) -> Faces:
    """About ``target`` faces, and no more if that can be done.

    ``points`` is (V, D): a position, then whatever else should be kept. No vertex strays, in the
    mean, further than ``tolerance`` from the faces that it stands for.
    """
    faces = faces.astype(np.intp)
    quadrics, areas = _quadrics(points, faces)
    terms = _terms(points)
    refused = np.zeros(0, np.intp)
    for _ in range(_MOST_PASSES):
        if (excess := len(faces) - target) <= 0:
            break
        u, v = _moves(faces, locked)
        untried = ~np.isin(u * len(points) + v, refused)
        u, v = u[untried], v[untried]
        costs = np.einsum("ij,ij->i", quadrics.take(u, axis=0), terms.take(v, axis=0))
        near = costs <= tolerance**2 * areas[u]
        u, v, costs = u[near], v[near], costs[near]
        if not len(u):
            break
        costs += _EVENNESS * ((points[u, :3] - points[v, :3]) ** 2).sum(axis=1)
        order = costs.argsort(kind="stable")
        best = order[np.sort(np.unique(u[order], return_index=True)[1])][: max(excess * 3 // 4, 32)]
        u, v = u[best], v[best]
        folds = _folds(points[:, :3], faces, u, v)
        refused = np.concatenate([refused, u[folds] * len(points) + v[folds]])
        u, v = u[~folds], v[~folds]
        chosen = np.flatnonzero(_apart(faces, u, len(points)))[: (excess + 1) // 2]
        u, v = u[chosen], v[chosen]
        np.add.at(quadrics, v, quadrics[u])
        np.add.at(areas, v, areas[u])
        faces = _moved(faces, u, v, len(points))
        faces = faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]
    return faces


def open_edges(faces: NDArray[np.integer]) -> NDArray[np.intp]:
    """(E, 2): the edges that have a face on one side only."""
    starts, ends = faces.ravel().astype(np.intp), np.roll(faces, -1, axis=1).ravel()
    keys = np.minimum(starts, ends) << 32 | np.maximum(starts, ends)
    _, first, counts = np.unique(keys, return_index=True, return_counts=True)
    return np.stack([starts, ends], axis=1)[first[counts == 1]]


def _moves(faces: Faces, locked: NDArray[np.bool_]) -> tuple[NDArray, NDArray]:
    """Every allowed u and v. A vertex of an outline may only slide along it."""
    outline = open_edges(faces)
    # The last face on a locked edge must stay.
    is_tip = np.bincount(faces.ravel(), minlength=len(locked)) == 1
    locked = locked.copy()
    pinned = faces[locked[faces].sum(axis=1) == 2]
    locked[pinned[is_tip[pinned].all(axis=1)]] = True
    inner = ~locked
    inner[outline] = False
    starts, ends = faces.ravel(), np.roll(faces, -1, axis=1).ravel()
    slides = np.concatenate([outline, outline[:, ::-1]])
    slides = slides[~locked[slides[:, 0]]]
    free = inner[starts]
    return np.append(starts[free], slides[:, 0]), np.append(ends[free], slides[:, 1])


def _folds(positions: NDArray, faces: Faces, u: NDArray, v: NDArray) -> NDArray[np.bool_]:
    """Which moves, each made alone, would turn a face over, or leave it with no area."""
    goals = np.full(len(positions), -1)
    goals[u] = v
    rows, corners = np.nonzero(goals[faces] >= 0)
    mover, second, third = (faces[rows, (corners + step) % 3] for step in range(3))
    goal = goals[mover]
    base = positions[third] - positions[second]
    old, new = (np.cross(base, positions[tip] - positions[second]) for tip in (mover, goal))
    old_size, new_size = np.linalg.norm(old, axis=1), np.linalg.norm(new, axis=1)
    bad = (old * new).sum(axis=1) <= _LEAST_AGREEMENT * old_size * new_size
    bad |= new_size < 0.01 * old_size
    bad |= (old[:, 2] > 0) & (new[:, 2] <= np.minimum(0.02 * new_size, old[:, 2] / 2))
    bad &= (goal != second) & (goal != third)
    return np.isin(u, mover[bad])


def _apart(faces: Faces, u: NDArray, count: int) -> NDArray[np.bool_]:
    """Many of the vertices ``u``, of which no two share a face."""
    last = np.iinfo(np.int64).max
    ranks = np.full(count, last)
    ranks[u] = u * 2654435761 % 2**32  # scattered, or a slope of ranks would have one winner
    chosen = np.zeros(count, bool)
    for _ in range(3):
        faces = faces[(ranks[faces] < last).any(axis=1)]
        around = ranks[faces]
        winners = ranks < last
        winners[faces[around > around.min(axis=1, keepdims=True)]] = False
        chosen |= winners
        ranks[faces[winners[faces].any(axis=1)]] = last
    return chosen[u]


def _moved(faces: Faces, u: NDArray, v: NDArray, count: int) -> Faces:
    goals = np.arange(count)
    goals[u] = v
    return goals[faces]


def _terms(points: NDArray) -> NDArray[np.float64]:
    """(V, K): its dot product with a quadric is that quadric's error at the point."""
    extended = np.pad(points, ((0, 0), (0, 1)), constant_values=1)
    rows, columns = np.triu_indices(extended.shape[1])
    return extended[:, rows] * extended[:, columns] * np.where(rows == columns, 1, 2)


def _quadrics(points: NDArray, faces: Faces) -> tuple[NDArray, NDArray]:
    """(V, K) squared distances from the faces and outlines at each vertex, and their (V,) areas."""
    a, b, c = points[faces.T]
    areas = np.linalg.norm(np.cross((b - a)[:, :3], (c - a)[:, :3]), axis=1)
    along = _unit(b - a)
    across = _unit(c - a - along * ((c - a) * along).sum(axis=1, keepdims=True))
    outline = open_edges(faces)
    start, end = points[outline.T]
    lengths = ((end - start)[:, :3] ** 2).sum(axis=1)
    corners = np.append(faces.T, outline.T)
    of_faces = _distance_from(a, along, across) * areas
    of_edges = _distance_from(start, _unit(end - start)) * lengths
    sums = [
        np.bincount(corners, np.concatenate([face] * 3 + [edge] * 2), len(points))
        for face, edge in zip([*of_faces, areas], [*of_edges, lengths], strict=True)
    ]
    return np.stack(sums[:-1], axis=1), sums[-1]


def _distance_from(origins: NDArray, *axes: NDArray) -> NDArray[np.float64]:
    """(K, N): the quadrics of lines or planes, given by a point and unit axes at right angles."""
    size = origins.shape[1]
    rows, columns = np.triu_indices(size + 1)
    form = np.zeros((len(rows), len(origins)))
    form[rows == columns] = 1
    form[columns == size] = [*-origins.T, (origins**2).sum(axis=1)]
    for axis in axes:
        extended = np.vstack([axis.T, -(axis * origins).sum(axis=1)])
        form -= extended[rows] * extended[columns]
    return form


def _unit(vectors: NDArray) -> NDArray[np.float64]:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-30)
