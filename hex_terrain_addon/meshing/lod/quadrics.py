"""What a collapse costs, by Garland and Heckbert's quadrics.

Vectors are held as (D, N), since numpy is slow over short rows. The K terms of a quadric are added
up two at a time, as complex numbers: ``add.at`` and a transposed copy take no longer over those.
"""

from collections.abc import Iterator
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from ...model.grid.indexing import gather
from ..core.outlines import Faces

_EVENNESS = 1e-6  # among collapses that cost nothing, short ones go first
_BLOCK = 512  # moves whose quadrics fit a processor's cache


class Pricing:
    """What it costs to move vertices u onto vertices v, as collapses go on."""

    def __init__(
        self, points: NDArray, faces: Faces, outline: NDArray, tolerances: NDArray
    ) -> None:
        self._quadrics, self._areas = _quadrics(points, faces, outline)
        self._positions, self._terms = points[:3], _terms(points)
        self._mean_errors = tolerances**2  # the most that is allowed
        self._allows_any = np.isinf(tolerances).all() and (self._areas > 0).all()
        self._refused, self._was_refused = np.zeros(0, np.int64), np.zeros(len(self._areas), bool)

    def costs(self, u: NDArray, v: NDArray) -> NDArray[np.float64]:
        """Infinite for a move that strays too far, or was refused."""
        costs = np.empty(len(u))
        for start in range(0, len(u), _BLOCK):
            some = slice(start, start + _BLOCK)
            quadrics = self._quadrics.take(u[some], axis=0, mode="wrap")
            terms = self._terms.take(v[some], axis=0, mode="wrap")
            np.einsum("ij,ij->i", quadrics, terms, out=costs[some])
        if not self._allows_any:
            costs[~(costs <= gather(self._mean_errors, u) * gather(self._areas, u))] = np.inf
        if len(self._refused):
            doubtful = self._was_refused.take(u).nonzero()[0]
            keys = _move_keys(u[doubtful], v[doubtful])
            nearest = self._refused.take(self._refused.searchsorted(keys), mode="clip")
            costs[doubtful[nearest == keys]] = np.inf
        steps = gather(self._positions, u)
        steps -= gather(self._positions, v)
        costs += _EVENNESS * dot(steps, steps)
        return costs

    def refuse(self, u: NDArray, v: NDArray) -> None:
        self._refused = np.sort(np.append(self._refused, _move_keys(u, v)))
        self._was_refused[u] = True

    def merge(self, u: NDArray, v: NDArray) -> None:
        pairs = self._quadrics.view(complex)
        width = pairs.shape[1]
        places = v[:, None] * width + np.arange(width)  # add.at is only quick in one dimension
        np.add.at(pairs.ravel(), places.ravel(), pairs.take(u, axis=0).ravel())
        np.add.at(self._areas, v, self._areas[u])


def dot(a: NDArray, b: NDArray) -> NDArray[np.float64]:
    total = a[0] * b[0]
    for row in range(1, len(a)):  # so that the arrays stay in a processor's cache
        total += a[row] * b[row]
    return total


def cross(a: NDArray, b: NDArray) -> NDArray[np.float64]:
    product = np.empty(a.shape, np.result_type(a, b))
    for row, (i, j) in zip(product, ((1, 2), (2, 0), (0, 1)), strict=True):
        np.multiply(a[i], b[j], out=row)
        row -= a[j] * b[i]
    return product


def length(vectors: NDArray) -> NDArray[np.float64]:
    return np.sqrt(dot(vectors, vectors))


def gaps_from_segments(points: NDArray, starts: NDArray, ends: NDArray) -> NDArray:
    """(N,): how far each point is from its line segment."""
    spans, offsets = ends - starts, points - starts
    offsets -= spans * (dot(offsets, spans) / np.maximum(dot(spans, spans), 1e-30)).clip(0, 1)
    return np.sqrt(dot(offsets, offsets))


def _move_keys(u: NDArray, v: NDArray) -> NDArray[np.int64]:
    return u.astype(np.int64) << 32 | v


def _pairs_of_terms(size: int, count: int) -> tuple[NDArray[np.complex128], list[tuple[int, int]]]:
    """(K / 2, count) zeros, and the row and column of each term, for points of ``size`` numbers."""
    places = list(combinations_with_replacement(range(size + 1), 2))
    return np.zeros(((len(places) + 1) // 2, count), complex), places


def _terms(points: NDArray) -> NDArray[np.float64]:
    """(V, K): its dot product with a quadric is that quadric's error at the point."""
    pairs, places = _pairs_of_terms(*points.shape)
    extended = np.vstack([points, np.ones(points.shape[1])])
    doubled = extended * 2
    halves = (half for pair in pairs for half in (pair.real, pair.imag))
    for (i, j), half in zip(places, halves, strict=False):
        np.multiply(extended[i], extended[j] if i == j else doubled[j], out=half)
    return pairs.T.copy().view(float)


def _quadrics(points: NDArray, faces: Faces, outline: NDArray) -> tuple[NDArray, NDArray]:
    """(V, K) squared distances from the faces and outlines at each vertex, and their (V,) areas."""
    count, corners, ends = len(faces), faces.T.copy(), outline.T.copy()
    # An edge follows the faces as one more, whose third corner is its first.
    a, along, across = (gather(points, both) for both in np.hstack([corners, ends[[0, 1, 0]]]))
    along -= a
    across -= a
    weights = length(cross(along[:3], across[:3]))
    weights[count:] = dot(along[:3, count:], along[:3, count:])
    _normalize(along)
    shares = dot(across, along)
    for own, other in zip(across, along, strict=True):
        own -= other * shares
    _normalize(across)

    def add_at_vertices(sums: NDArray, values: NDArray) -> None:
        for corner in corners:
            np.add.at(sums, corner, values[:count])
        for end in ends:
            np.add.at(sums, end, values[count:])

    pairs, places = _pairs_of_terms(*points.shape)
    terms, pair = _distance_from(a, along, across, places), np.empty(len(weights), complex)
    negated = -weights
    for sums in pairs:
        for half in (pair.real, pair.imag):
            np.multiply(next(terms, 0.0), negated, out=half)
        add_at_vertices(sums, pair)
    add_at_vertices(areas := np.zeros(points.shape[1]), weights)
    return pairs.T.copy().view(float), areas


def _distance_from(
    origins: NDArray, along: NDArray, across: NDArray, places: list[tuple[int, int]]
) -> Iterator[NDArray[np.float64] | float]:
    """K times (N,): minus the quadrics of planes, from a point and unit axes at right angles."""
    size, last = len(origins), [*origins, -dot(origins, origins)]
    first, second = ([*axis, -dot(axis, origins)] for axis in (along, across))
    varies = [a.any() or b.any() for a, b in zip(first, second, strict=True)]  # alpha seldom does
    for row, column in places:
        constant = last[row] if column == size else -float(row == column)
        if not (varies[row] and varies[column]):
            yield constant
            continue
        form: NDArray = first[row] * first[column]
        if column in (row, size):
            form += constant
        form += second[row] * second[column]
        yield form


def _normalize(vectors: NDArray) -> None:
    vectors /= np.maximum(length(vectors), 1e-30)
