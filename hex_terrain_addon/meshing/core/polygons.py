"""Triangulates the small flat polygons that stencils are drawn from."""

from collections.abc import Sequence, Set
from functools import cache
from math import inf

Triangle = tuple[int, int, int]

_MARGIN = 0.04  # a point that is nearer to an outline would leave a sliver against it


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


def with_points(spots: Sequence[complex], known: int, faces: Sequence[Triangle]) -> list[Triangle]:
    """Triangles of the first ``known`` spots, remade to take in those others that lie on them.

    Their outline stays. Inside it, edges are turned until no turn gives better shapes.
    """
    apexes: dict[tuple[int, int], int] = {}  # the third corner of the triangle left of each edge

    def put(a: int, b: int, c: int) -> None:
        apexes.update({(a, b): c, (b, c): a, (c, a): b})

    @cache
    def frailty(a: int, b: int, c: int) -> float:
        return _frailty(spots[a], spots[b], spots[c])

    def improve(edges: list[tuple[int, int]]) -> None:
        while edges:
            a, b = edges.pop()
            if (a, b) in apexes and (b, a) in apexes:
                c, d = apexes[a, b], apexes[b, a]
                turned = max(frailty(a, d, c), frailty(d, b, c))
                if turned < max(frailty(a, b, c), frailty(b, a, d)) * (1 - 1e-6):
                    del apexes[a, b], apexes[b, a]
                    put(a, d, c)
                    put(d, b, c)
                    edges += [(a, d), (d, b), (b, c), (c, a)]

    for face in faces:
        put(*face)
    outline = [(spots[a], spots[b]) for a, b in apexes if (b, a) not in apexes]
    for new in range(known, len(spots)):
        if any(_distance(spots[new], *side) < _MARGIN for side in outline):
            continue
        offsets = [spot - spots[new] for spot in spots]
        left = {(a, b) for a, b in apexes if (offsets[a].conjugate() * offsets[b]).imag > -1e-10}
        holding = (e for e, c in apexes.items() if e in left and {(e[1], c), (c, e[0])} <= left)
        if edge := next(holding, None):
            (a, b), c = edge, apexes[edge]
            for side in ((a, b), (b, c), (c, a)):
                put(*side, new)
            improve([(a, b), (b, c), (c, a)])
    improve(list(apexes))
    return [(a, b, c) for (a, b), c in apexes.items() if a < b and a < c]


def _distance(spot: complex, start: complex, end: complex) -> float:
    seen = (spot - start) / (end - start)
    return abs(seen - min(max(seen.real, 0), 1)) * abs(end - start)
