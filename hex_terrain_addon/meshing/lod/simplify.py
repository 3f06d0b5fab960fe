r"""Fewer triangles from the same vertices, by collapsing the edges that matter least.

  \ | /          \  |
 -- u -- v   ->  ---v     A vertex u slides onto a neighbour v. No vertex is made or moved, so
  / | \          /  |     locked ones stay exact, and colours stay those of the palette.

Colour counts as more dimensions of a vertex. Blender's Decimate sees only shape, and would smear
terrains across level ground first of all.

Small meshes are laid end to end and simplified as one, since for each the overhead of numpy's calls
would outweigh their arithmetic. The result is the same as simplifying them one at a time.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ...model.grid.indexing import gather
from ..core.outlines import Faces, Flags, along_rim, flags_at, outline_of, sides_of
from ..core.unique_by_hash import distinct
from .quadrics import Pricing, cross, dot, length
from .rims import rim_and_outline

Indices = NDArray[np.intp]

_MOST_PASSES = 60
_LEAST_AGREEMENT = 0.3  # cosine between a triangle's normals before and after a collapse
_BATCH = 12_000  # faces. With many more, the arrays outgrow a processor's cache
_BLOCK = 8192  # corners whose vectors fit a processor's cache


@dataclass(frozen=True)
class Reduction:
    """A mesh that is to have about ``target`` faces, and no more if that can be done.

    No vertex strays, in the mean, further than ``tolerance`` from the faces that it stands for.
    """

    points: NDArray[np.floating]  # (V, D): a position, then whatever else should be kept
    faces: NDArray[np.integer]
    locked: Flags | None  # if None, the outline is
    target: int
    tolerance: float = np.inf


def simplify(meshes: Iterable[Reduction]) -> Iterator[Faces]:
    """The faces that are left of each. Their points must all have the same D."""
    for batch in _in_batches(meshes):
        yield from _simplify_together(batch)


def _in_batches(meshes: Iterable[Reduction]) -> Iterator[list[Reduction]]:
    batch, size = list[Reduction](), 0
    for mesh in meshes:
        if batch and size + len(mesh.faces) > _BATCH:
            yield batch
            batch, size = [], 0
        batch.append(mesh)
        size += len(mesh.faces)
    if batch:
        yield batch


def _simplify_together(meshes: Sequence[Reduction]) -> list[Faces]:
    sizes = [len(mesh.points) for mesh in meshes]
    offsets, face_offsets = np.cumsum([0, *sizes]), np.cumsum([0, *(len(m.faces) for m in meshes)])
    spans, count = [slice(*span) for span in pairwise(offsets)], offsets[-1]
    points = np.concatenate([m.points.T for m in meshes], axis=1).astype(np.float64, order="C")
    faces = np.vstack(
        [m.faces.astype(np.intp) + s.start for m, s in zip(meshes, spans, strict=True)]
    )
    owners, targets = np.arange(len(meshes)).repeat(sizes), [mesh.target for mesh in meshes]
    # Scattered, or a slope of ranks would have one winner.
    ranks = (np.arange(count) - gather(offsets, owners)).astype(np.uint32) * np.uint32(2654435761)
    rim, outline = rim_and_outline(faces, count)
    locked = flags_at(outline, count)
    for mesh, span in zip(meshes, spans, strict=True):
        if mesh.locked is not None:
            locked[span] = mesh.locked
    pricing = Pricing(
        points, faces, outline, gather(np.array([m.tolerance for m in meshes]), owners)
    )
    known = np.full(faces.size, np.nan)  # the cost of moving each corner onto the next
    for _ in range(_MOST_PASSES):
        if (excess := np.diff(face_offsets) - targets).max() <= 0:
            break
        starts, ends = sides_of(faces)
        inner, slides = _freedom(faces, locked, rim)
        free = gather(inner, starts)
        stale = (free & np.isnan(known)).nonzero()[0]
        known[stale] = pricing.costs(gather(starts, stale), gather(ends, stale))
        u, v, costs = starts, ends, np.where(free, known, np.inf)
        if len(slides):
            costs = np.append(costs, pricing.costs(*slides.T))
            u, v = np.append(starts, slides[:, 0]), np.append(ends, slides[:, 1])
        best = _cheapest(u, costs, spans, owners, np.maximum(excess * 3 // 4, 32) * (excess > 0))
        if not len(best):
            break
        u, v, costs = gather(u, best), gather(v, best), gather(costs, best)
        folds = _folds(points[:3], starts, ends, u, v)
        pricing.refuse(u[folds], v[folds])
        changed = flags_at(u[folds], count)
        chosen = (~folds).nonzero()[0]
        chosen = chosen.compress(_apart(starts, ends, u[chosen], ranks))
        chosen = chosen[costs[chosen].argsort(kind="stable")]
        chosen = chosen.compress(_within_quotas(owners[u[chosen]], (excess + 1) // 2))
        u, v = u[chosen], v[chosen]
        pricing.merge(u, v)
        rim[v[rim[u]]] = True
        changed[u] = changed[v] = True
        known[(gather(changed, starts) | gather(flags_at(u, count), ends)).nonzero()] = np.nan
        faces, kept = _collapsed(faces, u, v, count)
        known = known.reshape(-1, 3).take(kept, axis=0).ravel()
        face_offsets = kept.searchsorted(face_offsets)
    pieces = np.split(faces, face_offsets[1:-1])
    return [_without_doubles(own - span.start) for own, span in zip(pieces, spans, strict=True)]


def _without_doubles(faces: Faces) -> Faces:
    """Of faces on the same three vertices, as where a thin wall was pressed flat, keep the first.

    Blender calls a mesh with both invalid, and which one it drops differs between systems.
    """
    a, b, c = faces.T
    lasts, kinds = distinct((a * b + b * c + c * a << 20) + a + b + c)  # equal for any doubles
    if len(lasts) == len(faces):
        return faces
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


def _cheapest(
    u: Indices, costs: NDArray, spans: Sequence[slice], owners: Indices, quotas: Indices
) -> Indices:
    """Each vertex's cheapest move, and of those the cheapest that each mesh has a quota for.

    Among equals the first wins.
    """
    least, firsts = np.full(len(owners), np.inf), np.full(len(owners), len(u))
    np.minimum.at(least, u, costs)
    limits = np.full(len(spans), np.inf)
    for mesh, (span, quota) in enumerate(zip(spans, quotas, strict=True)):
        if quota < len(own := least[span]):
            limits[mesh] = np.partition(own, quota)[quota]
    limits = gather(limits, owners)
    np.putmask(least, (least > limits) | (least == np.inf), np.nan)
    ties = (costs == gather(least, u)).nonzero()[0]
    movers = gather(u, ties)
    np.minimum.at(firsts, movers, ties)
    is_best = gather(firsts, movers) == ties
    marginal = (is_best & gather(least == limits, movers)).nonzero()[0]
    room = quotas - [np.count_nonzero(least[span] < limits[span]) for span in spans]
    is_best[marginal] = _within_quotas(owners[movers[marginal]], room)
    return ties.compress(is_best)


def _within_quotas(owners: Indices, quotas: Indices) -> Flags:
    """Which are among their owner's first, up to its quota."""
    order = owners.argsort(kind="stable")
    owners, is_within = owners[order], np.empty(len(owners), bool)
    ends = owners.searchsorted(np.arange(len(quotas))) + quotas
    is_within[order] = np.arange(len(owners)) < ends[owners]
    return is_within


def _folds(positions: NDArray, starts: NDArray, ends: NDArray, u: NDArray, v: NDArray) -> Flags:
    """Which moves, each made alone, would turn a face over, or leave it with no area."""
    goals = np.full(positions.shape[1], -1, np.intp)
    goals[u] = v
    thirds, goal = sides_of(ends.reshape(-1, 3))[1], gather(goals, starts)
    corners = ((goal >= 0) & (goal != ends) & (goal != thirds)).nonzero()[0]  # of faces that stay
    is_bad = np.zeros(len(goals), bool)
    for start in range(0, len(corners), _BLOCK):
        some = corners[start : start + _BLOCK]
        mover, origin = gather(starts, some), gather(positions, gather(ends, some))
        base, old_tip, new_tip = (
            gather(positions, p) for p in (gather(thirds, some), mover, gather(goal, some))
        )
        for point in (base, old_tip, new_tip):
            point -= origin
        old, new = cross(base, old_tip), cross(base, new_tip)
        old_size, new_size = length(old), length(new)
        bad = dot(old, new) <= _LEAST_AGREEMENT * old_size * new_size
        bad |= new_size < 0.01 * old_size
        bad |= (old[2] > 0) & (new[2] <= np.minimum(0.02 * new_size, old[2] / 2))
        is_bad[mover[bad]] = True
    return is_bad[u]


def _apart(starts: Indices, ends: Indices, u: Indices, ranks: NDArray[np.uint32]) -> Flags:
    """Many of the vertices ``u``, of which no two share an edge. The lower rank wins."""
    contends, chosen = flags_at(u, len(ranks)), np.zeros(len(ranks), bool)
    sides = (gather(contends, starts) & gather(contends, ends) & (starts != ends)).nonzero()[0]
    starts, ends = gather(starts, sides), gather(ends, sides)
    lower = starts + (ends - starts) * (gather(ranks, ends) < gather(ranks, starts))
    higher = starts + ends - lower
    for _ in range(3):
        winners = contends.copy()
        winners[higher] = False
        chosen |= winners
        contends ^= winners
        contends[higher.compress(gather(winners, lower))] = False
        sides = (gather(contends, lower) & gather(contends, higher)).nonzero()[0]
        lower, higher = gather(lower, sides), gather(higher, sides)
    return chosen[u]


def _collapsed(faces: Faces, u: NDArray, v: NDArray, count: int) -> tuple[Faces, NDArray[np.intp]]:
    """The faces that are left, and which those were."""
    goals = np.arange(count, dtype=np.intp)
    goals[u] = v
    a, b, c = (faces := gather(goals, faces)).T
    kept = np.flatnonzero((a != b) & (b != c) & (c != a))
    return faces.take(kept, axis=0), kept
