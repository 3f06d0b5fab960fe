"""Triangulates the small flat polygons that stencils are drawn from."""

from collections.abc import Sequence
from functools import cache
from math import inf

Triangle = tuple[int, int, int]


def triangulate(polygon: Sequence[complex]) -> tuple[Triangle, ...]:
    """The best-shaped triangles that fill a simple counter-clockwise polygon.

    Slivers are avoided because noise could fold them. It takes cubic time.
    """

    @cache
    def best(first: int, last: int) -> tuple[float, tuple[Triangle, ...]]:
        cost, triangles = (inf if last - first > 1 else 0.0), ()
        for apex in range(first + 1, last):
            own = _thinness(polygon[first], polygon[apex], polygon[last])
            if own < cost:
                (left_cost, left), (right_cost, right) = best(first, apex), best(apex, last)
                # The margin settles ties the same way on every platform.
                if own + left_cost + right_cost < cost * (1 - 1e-9):
                    cost = own + left_cost + right_cost
                    triangles = (*left, (first, apex, last), *right)  # type: ignore[assignment]
        return cost, triangles

    return best(0, len(polygon) - 1)[1]


def _thinness(a: complex, b: complex, c: complex) -> float:
    area = ((b - a).conjugate() * (c - a)).imag
    longest = max(abs(b - a), abs(c - b), abs(a - c))
    return (longest**2 / area) ** 2 if area > 1e-9 else inf
