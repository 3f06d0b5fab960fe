"""What a collapse costs, by Garland and Heckbert's quadrics.

Vectors are held as (D, N), since numpy is slow over short rows.
"""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..core.outlines import Faces

_EVENNESS = 1e-6  # among collapses that cost nothing, short ones go first
_BLOCK = 512  # moves whose quadrics fit a processor's cache


class Pricing:
    """What it costs to move vertices u onto vertices v, as collapses go on."""

    def __init__(self, points: NDArray, faces: Faces, outline: NDArray, tolerance: float) -> None:
        self._positions, self._terms, self._tolerance = points[:3], _terms(points), tolerance
        self._quadrics, self._areas = _quadrics(points, faces, outline)
        self._refused, self._was_refused = np.zeros(0, np.int64), np.zeros(len(self._areas), bool)

    def costs(self, u: NDArray, v: NDArray) -> NDArray[np.float64]:
        """Infinite for a move that strays too far, or was refused."""
        errors = np.empty(len(u))
        for start in range(0, len(u), _BLOCK):
            some = slice(start, start + _BLOCK)
            rows = self._quadrics.take(u[some], axis=0), self._terms.take(v[some], axis=0)
            np.einsum("ij,ij->i", *rows, out=errors[some])
        allowed = errors <= self._tolerance**2 * self._areas.take(u)
        if len(doubtful := np.flatnonzero(self._was_refused.take(u))):
            keys = _move_keys(u[doubtful], v[doubtful])
            nearest = self._refused.take(self._refused.searchsorted(keys), mode="clip")
            allowed[doubtful[nearest == keys]] = False
        steps = self._positions.take(u, axis=1) - self._positions.take(v, axis=1)
        return np.where(allowed, errors + _EVENNESS * dot(steps, steps), np.inf)

    def refuse(self, u: NDArray, v: NDArray) -> None:
        self._refused = np.sort(np.append(self._refused, _move_keys(u, v)))
        self._was_refused[u] = True

    def merge(self, u: NDArray, v: NDArray) -> None:
        width = self._quadrics.shape[1]
        places = v[:, None] * width + np.arange(width)  # add.at is only quick in one dimension
        np.add.at(self._quadrics.ravel(), places.ravel(), self._quadrics.take(u, axis=0).ravel())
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


def _terms(points: NDArray) -> NDArray[np.float64]:
    """(V, K): its dot product with a quadric is that quadric's error at the point."""
    extended = [*points, np.ones(points.shape[1])]
    pairs = combinations_with_replacement(range(len(extended)), 2)
    return np.array([extended[i] * extended[j] * (1 if i == j else 2) for i, j in pairs]).T.copy()


def _quadrics(points: NDArray, faces: Faces, outline: NDArray) -> tuple[NDArray, NDArray]:
    """(V, K) squared distances from the faces and outlines at each vertex, and their (V,) areas."""
    corners = faces.T.copy()
    a, b, c = (points.take(corner, axis=1) for corner in corners)
    ab, ac = b - a, c - a
    areas, along = length(cross(ab[:3], ac[:3])), _unit(ab)
    across = _unit(ac - along * dot(ac, along))
    start, end = (points.take(corner, axis=1) for corner in outline.T)
    lengths = dot((end - start)[:3], (end - start)[:3])
    ends = outline.T.ravel()

    def at_vertices(face: NDArray, edge: NDArray) -> NDArray:
        sums = np.zeros(points.shape[1])
        if face.any() or edge.any():  # alpha, which seldom varies, gives zeros
            for corner in corners:
                np.add.at(sums, corner, face)
            np.add.at(sums, ends, np.tile(edge, 2))
        return sums

    of_faces, of_edges = _distance_from(a, along, across), _distance_from(start, _unit(end - start))
    sums = [at_vertices(f * areas, e * lengths) for f, e in zip(of_faces, of_edges, strict=True)]
    return np.array(sums).T.copy(), at_vertices(areas, lengths)


def _distance_from(origins: NDArray, *axes: NDArray) -> Iterator[NDArray[np.float64]]:
    """K times (N,): the quadrics of lines or planes, from a point and unit axes at right angles."""
    size, last = len(origins), [*-origins, dot(origins, origins)]
    extended = [[*axis, -dot(axis, origins)] for axis in axes]
    for row, column in combinations_with_replacement(range(size + 1), 2):
        form: Any = last[row] if column == size else float(row == column)
        for axis in extended:
            form = form - axis[row] * axis[column]
        yield form


def _unit(vectors: NDArray) -> NDArray[np.float64]:
    return vectors / np.maximum(length(vectors), 1e-30)
