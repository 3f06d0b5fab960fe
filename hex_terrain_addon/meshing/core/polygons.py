"""Triangulates the small flat polygons that stencils are drawn from."""

from collections.abc import Sequence, Set
from functools import cache
from math import inf

Triangle = tuple[int, int, int]


def triangulate(polygon: Sequence[complex], bendy: Set[int] = frozenset()) -> tuple[Triangle, ...]:
    """The best-shaped triangles that fill a simple counter-clockwise polygon.

    Blunt ones and slivers are avoided, because noise could fold them. None is made of the
    ``bendy`` points alone, which noise may bend into a straight line. It takes cubic time.
    """

    @cache
    def best(first: int, last: int) -> tuple[float, tuple[Triangle, ...]]:
        cost, triangles = (inf if last - first > 1 else 0.0), ()
        for apex in range(first + 1, last):
            own = _frailty(polygon[first], polygon[apex], polygon[last])
            if own < cost and not bendy >= {first, apex, last}:
                (left_cost, left), (right_cost, right) = best(first, apex), best(apex, last)
                # The margin settles ties the same way on every platform.
                if own + left_cost + right_cost < cost * (1 - 1e-9):
                    cost = own + left_cost + right_cost
                    triangles = (*left, (first, apex, last), *right)  # type: ignore[assignment]
        return cost, triangles

    return best(0, len(polygon) - 1)[1]


def _frailty(a: complex, b: complex, c: complex) -> float:
    area = ((b - a).conjugate() * (c - a)).imag
    if area < 1e-9:
        return inf
    short, middle, long = sorted((abs(b - a), abs(c - b), abs(a - c)))
    widest_cosine = (short**2 + middle**2 - long**2) / (2 * short * middle)
    return long**2 / area + 1 / (1 + widest_cosine) ** 6
