r"""Takes out every vertex that a mesh can do without, within a tolerance.

 \  |  /        \ | /     As in ``simplify``, a place u slides onto a neighbour v, so no vertex is
==u===v==  ->  ===v===    made or moved. But several vertices may share a place, one for each side
 /  |  \        / | \     of a crisp border (=). They slide together, and only along that border.

The mesh's outline stays as it is. Each pass tries a set of places of which no two share a face, so
their moves cannot disturb one another. Vectors are held as (D, N).
"""

from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from .quadrics import cross, dot, gaps_from_segments

Indices = NDArray[np.intp]
Floats = NDArray[np.floating]

# The share of the tolerance that each pass allows, so that what matters least goes first.
_PASSES = (0.4,) * 3 + (0.7,) * 3 + (1.0,) * 22
_TRIES = 2  # moves of one place that may be refused, until its surroundings change
_LEAST_GAIN = 1 / 400  # of the faces; a pass that takes out fewer is the last
_THINNEST = 1e-3  # a new triangle's height, over its length
_BORDER_SLACK = 2.5  # times the tolerance, by which a crisp border may shift sideways
_STARK, _FAINT = 4, 0.4  # a border with less contrast may shift further, by up to 1 / _FAINT
_PATCH = 0.2  # the area over which a change of shade counts in full
_SHOWING = (0.3, 2.5)  # the least and the most that it counts, over other areas
_TERMS = tuple(combinations_with_replacement(range(4), 2))
_NOBODY = np.iinfo(np.uint32).max


@dataclass(frozen=True)
class Fans:
    """The C corners at N places, in the order of the places. Each fan is closed."""

    places: Indices  # (N,)
    starts: Indices  # (N,) the first corner of each
    owners: Indices  # (C,) which of the N
    own: Indices  # (C,) the corner's vertex
    ahead: Indices  # (C,) the next vertex of its face
    behind: Indices  # (C,) the third
    twins: Indices  # (C,) the corner on the other side of the edge to ``ahead``


def thinned(
    positions: Floats,
    shades: Floats,
    places: Indices,
    faces: NDArray[np.integer],
    tolerances: Floats,
    agreements: Floats,
) -> tuple[Indices, Indices]:
    """The (T', 3) faces that are left, and which of the (T, 3) ``faces`` each was.

    Each vertex is at one of the (V,) ``places``, which have (P, 3) ``positions``. A place stays
    within its ``tolerances`` of the faces that it stands for, in the mean. The blend of the (V, K)
    ``shades`` changes by at most about 1 where a vertex is taken out. The cosine between a face's
    normals before and after a move is at least the (P,) ``agreements`` of the place that moves.
    """
    mesh = _Thinning(positions, shades, places, faces, tolerances, agreements)
    for number, share in enumerate(_PASSES):
        before = len(mesh.kept)
        mesh.make_pass(number, share)
        if share == 1 and before - len(mesh.kept) <= before * _LEAST_GAIN:
            break
    return mesh.corners.T.copy(), mesh.kept


class _Thinning:
    def __init__(
        self,
        positions: Floats,
        shades: Floats,
        places: Indices,
        faces: NDArray,
        tolerances: Floats,
        agreements: Floats,
    ) -> None:
        count = len(positions)
        self.corners, self.kept = faces.T.astype(np.intp, order="C"), np.arange(len(faces))
        self._places, self._tolerances = places.astype(np.intp), tolerances
        self._agreements, self._at = agreements, self._places.take(self.corners)
        self._points = positions.T.astype(np.float32, order="C")
        self._shades = shades.T.astype(np.float32, order="C")
        self._terms, self._quadrics = _quadrics(positions.T.astype(np.float64, order="C"), self._at)
        self._least = np.zeros(count)  # the share of its tolerance that a place was seen to need
        self._tries = np.zeros(count, np.int8)
        self._refused = np.full(count, -1, np.intp)  # where it last could not go
        self._drift = np.zeros(count, np.float32)  # of a crisp border beside it, so far
        self._blur = np.zeros(len(places), np.float32)  # of the shades around a vertex, so far

    def make_pass(self, number: int, share: float) -> None:
        awake = (self._least <= share) & (self._tries < _TRIES)
        fans = self._fans(_apart(self._at, awake, number))
        if fans is None:
            return
        moves, needs, drifts = self._best_moves(fans)
        self._least[fans.places] = needs
        is_tried = needs <= share
        sides = moves, fans.twins.take(moves)
        goals = np.arange(len(self._places))
        goals[fans.own[sides[0][is_tried]]] = fans.ahead[sides[0][is_tried]]
        goals[fans.own[sides[1][is_tried]]] = fans.behind[sides[1][is_tried]]
        folds, blurs, showing = self._outcomes(fans, is_tried, goals)
        is_made = is_tried & ~folds & (blurs * showing <= 1)

        targets = self._places.take(fans.ahead.take(moves))
        is_refused = is_tried & ~is_made
        self._tries[fans.places[is_refused]] += 1
        self._refused[fans.places[is_refused]] = targets[is_refused]
        made = np.flatnonzero(is_made.take(fans.owners))
        ring = fans.ahead.take(made)
        self._tries[self._places.take(ring)] = np.minimum(self._tries[self._places.take(ring)], 1)
        np.maximum.at(self._blur, ring, blurs.take(fans.owners.take(made)) / 2)
        np.maximum.at(self._drift, targets[is_made], drifts[is_made] / 2)
        stays = fans.own[~is_made.take(fans.owners)]
        goals[stays] = stays
        self._move(fans.places[is_made], targets[is_made], goals)

    def _fans(self, is_chosen: NDArray[np.bool_]) -> Fans | None:
        """Places on the outline, or where sheets cross, are set aside for good."""
        flat, count = self.corners.ravel(), np.int64(len(is_chosen))
        found = np.flatnonzero(is_chosen.take(self._at.ravel()))
        if not len(found):
            return None
        row = len(self.kept)
        own, ahead, behind = (flat.take(found + k * row, mode="wrap") for k in range(3))
        middle = self._places.take(own)
        out, back = (middle * count + self._places.take(end) for end in (ahead, behind))
        by_out, by_back = _order(out), _order(back)
        out, middle = out.take(by_out), middle.take(by_out)
        is_odd = out != back.take(by_back)
        is_odd[1:] |= out[1:] == out[:-1]
        self._least[middle[is_odd]] = np.inf
        is_closed = self._least.take(middle) < np.inf
        by_out, by_back, middle = by_out[is_closed], by_back[is_closed], middle[is_closed]
        if not len(middle):
            return None
        numbers = np.empty(len(found), np.intp)
        numbers[by_out] = np.arange(len(by_out))
        is_first = np.append(True, middle[1:] != middle[:-1])
        own, ahead, behind = (vertices.take(by_out) for vertices in (own, ahead, behind))
        starts, owners = np.flatnonzero(is_first), is_first.cumsum() - 1
        return Fans(middle[starts], starts, owners, own, ahead, behind, numbers[by_back])

    def _best_moves(self, fans: Fans) -> tuple[Indices, Floats, Floats]:
        """(N,) each: the corner whose edge to go along, the share of the tolerance that this
        takes, and how far it shifts a crisp border."""
        owners, u, v = fans.owners, fans.places.take(fans.owners), self._places.take(fans.ahead)
        quadrics = self._quadrics.take(u, axis=0)
        errors = np.einsum("ij,ij->i", quadrics[:, :-1], self._terms.take(v, axis=0))
        tolerances = self._tolerances.take(u)
        needs = np.sqrt(np.abs(errors) / np.maximum(quadrics[:, -1], 1e-30)) / tolerances

        splits = fans.own != fans.own.take(fans.twins)
        on_border = splits | (fans.ahead != fans.behind.take(fans.twins))
        borders = np.add.reduceat(on_border, fans.starts, dtype=np.intp).take(owners)
        needs[(borders > 0) & ~(splits & (borders == 2))] = np.inf
        along = np.flatnonzero(on_border & (borders == 2))
        drifts = np.zeros(len(u), np.float32)
        here, before, after = (
            self._points.take(place, axis=1)
            for place in (u[along[::2]], *v[along].reshape(-1, 2).T)
        )
        drifts[along] = gaps_from_segments(here, before, after).repeat(2) + self._drift.take(
            u[along]
        )
        sides = fans.own[along], fans.own.take(fans.twins[along])
        contrasts = self._shades.take(sides[0], axis=1) - self._shades.take(sides[1], axis=1)
        shown = drifts.copy()
        shown[along] *= (np.sqrt(dot(contrasts, contrasts)) / _STARK).clip(_FAINT, 1)
        needs = np.maximum(needs, shown / (_BORDER_SLACK * tolerances))

        # Of moves that are about as good, a short one to a like shade is least often refused.
        steps = self._points.take(v, axis=1) - self._points.take(u, axis=1)
        changes = self._shades.take(fans.ahead, axis=1) - self._shades.take(fans.own, axis=1)
        ranks = needs + 0.1 * np.sqrt(dot(steps, steps)) + 0.1 * np.sqrt(dot(changes, changes))
        ranks += 1e3 * (needs > 1) + 1e2 * (self._refused.take(u) == v)
        is_best = ranks == np.minimum.reduceat(ranks, fans.starts).take(owners)
        moves = np.maximum.reduceat(np.arange(len(u)) * is_best, fans.starts)
        return moves, needs.take(moves), drifts.take(moves)

    def _outcomes(
        self, fans: Fans, is_tried: NDArray[np.bool_], goals: Indices
    ) -> tuple[NDArray[np.bool_], Floats, Floats]:
        """(N,) each: whether a move spoils a face, its change of shade, and how that shows."""
        goal = goals.take(fans.own)
        u, v, b, c = (self._places.take(each) for each in (fans.own, goal, fans.ahead, fans.behind))
        left = np.flatnonzero(is_tried.take(fans.owners) & (v != b) & (v != c))
        origin = self._points.take(b.take(left), axis=1)
        base, old_tip, new_tip = (
            self._points.take(p.take(left), axis=1) - origin for p in (c, u, v)
        )
        old, new = cross(base, old_tip), cross(base, new_tip)
        agreement, old_size, new_size = dot(old, new), dot(old, old), dot(new, new)
        spoilt = agreement <= self._agreements.take(u.take(left)) * np.sqrt(old_size * new_size)
        spoilt |= new_size <= (_THINNEST * (dot(base, base) + dot(new_tip, new_tip))) ** 2
        spoilt |= (old[2] > 0) & (new[2] <= np.minimum(0.02 * np.sqrt(new_size), old[2] / 2))
        owners = fans.owners.take(left)
        folds = np.zeros(len(fans.places), bool)
        folds[owners[spoilt]] = True

        # The shade that the place is left with, in the new face that lies over it.
        new_size = np.maximum(new_size, 1e-30)
        of_goal, of_behind = agreement / new_size, dot(cross(old_tip, new_tip), new) / new_size
        weights = np.stack([of_goal, 1 - of_goal - of_behind, of_behind])
        inside, own = weights.min(axis=0), fans.own.take(left)
        deepest = np.full(len(goals), -np.inf, np.float32)
        np.maximum.at(deepest, own, inside)
        over = np.flatnonzero(inside == deepest.take(own))
        weights = weights.take(over, axis=1).clip(0)
        weights /= weights.sum(axis=0)
        own, left = own.take(over), left.take(over)
        changes = -self._shades.take(own, axis=1)
        for weight, vertices in zip(weights, (goal, fans.ahead, fans.behind), strict=True):
            changes += weight * self._shades.take(vertices.take(left), axis=1)
        blurs = np.zeros(len(fans.places), np.float32)
        np.maximum.at(blurs, owners.take(over), np.sqrt(dot(changes, changes)) + self._blur[own])
        areas = np.bincount(owners, np.sqrt(new_size), len(blurs)) / 2
        return folds, blurs, np.sqrt(areas / _PATCH).clip(*_SHOWING)

    def _move(self, u: Indices, v: Indices, goals: Indices) -> None:
        width = self._quadrics.shape[1]
        cells = v[:, None] * width + np.arange(width)  # add.at is only quick in one dimension
        np.add.at(self._quadrics.ravel(), cells.ravel(), self._quadrics.take(u, axis=0).ravel())
        self._least[u] = np.inf
        corners = goals.take(self.corners)
        a, b, c = at = self._places.take(corners)
        left = np.flatnonzero((a != b) & (b != c) & (c != a))
        self.corners, self._at = corners.take(left, axis=1), at.take(left, axis=1)
        self.kept = self.kept.take(left)


def _order(keys: NDArray[np.int64]) -> Indices:
    """``argsort`` of keys from 0 up. Sorting them with their places attached is quicker."""
    bits = len(keys).bit_length()
    if keys.max() >> 63 - bits:
        return keys.argsort()
    return np.sort(keys << bits | np.arange(len(keys))) & (1 << bits) - 1


def _quadrics(points: Floats, at: Indices) -> tuple[Floats, Floats]:
    """(P, 10) terms of each point, and (P, 11) quadrics of the faces there, then their area."""
    a, b, c = (points.take(corner, axis=1) for corner in at)
    normals = cross(b - a, c - a)
    areas = np.maximum(np.sqrt(dot(normals, normals)), 1e-30)
    planes, extended = [*normals, -dot(normals, a)], [*points, np.ones(points.shape[1])]
    of_faces = [planes[i] * planes[j] / areas for i, j in _TERMS] + [areas]
    sums = [sum(np.bincount(corner, each, points.shape[1]) for corner in at) for each in of_faces]
    terms = [extended[i] * extended[j] * (1 if i == j else 2) for i, j in _TERMS]
    return np.array(terms).T.copy(), np.array(sums).T.copy()


def _apart(at: Indices, is_awake: NDArray[np.bool_], seed: int) -> NDArray[np.bool_]:
    """Many of the places that are awake, of which no two share a face."""
    ranks = (np.arange(len(is_awake), dtype=np.uint32) + np.uint32(seed * 7919)) * np.uint32(
        2654435761
    )
    ranks = (ranks ^ ranks >> 15) * np.uint32(2246822519)  # no two are equal
    chosen, is_awake = np.zeros_like(is_awake), is_awake & (ranks != _NOBODY)
    for _ in range(2):
        a, b, c = is_awake.take(at)
        at = at.compress(a & b | c & (a | b), axis=1)  # a face with one contender settles nothing
        around = np.where(is_awake, ranks, np.uint32(_NOBODY)).take(at)
        wins = is_awake.copy()
        wins[at.ravel().compress((around > around.min(axis=0)).ravel())] = False
        chosen |= wins
        is_awake &= ~wins
        is_awake[at.compress(wins.take(at).any(axis=0), axis=1)] = False
    return chosen
