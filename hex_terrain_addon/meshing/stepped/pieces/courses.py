r"""The one rule by which rivers and roads cross a top, for any set of edges.

      |   |         A course enters by mouths. A smooth bank joins each mouth to the next.
     /  .  \        Each mouth has an arm: rows of (right bank, middle, left bank) that run
    /   o   \       from it to the hub, where the halves of its two banks end.
   /  .   .  \
     _______        All of it is a flat drawing; see ``points``.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from ..points import heading, on_edge

ARM_STEPS = 3
_DEAD_END_SWELL = 1.3

Row = tuple[complex, complex, complex]


@dataclass(frozen=True)
class Mouth:
    middle: complex
    inward: complex  # of length 1
    half_width: float

    @classmethod
    def at_edge(cls, edge: int, half_width: float) -> "Mouth":
        return cls(on_edge(edge, 0.5), -heading(edge), half_width)

    def side(self, sign: int) -> complex:
        """The bank on the left (1) or the right (-1), looking inward."""
        return self.middle + sign * 1j * self.inward * self.half_width


def edges_of(mask: int) -> list[int]:
    return [edge for edge in range(6) if mask >> edge & 1]


def sectors(mask: int) -> list[tuple[int, int]]:
    """The land between a mask's edges: each edge, and how many edges on the next one is."""
    edges = edges_of(mask)
    return [(a, (b - a - 1) % 6 + 1) for a, b in zip(edges, edges[1:] + edges[:1], strict=True)]


def bank(start: Mouth, end: Mouth, reach: float = 0.0) -> list[complex]:
    """The bank from one mouth to the next counter-clockwise.

    From a mouth to itself, it goes round a dead end whose hub is ``reach`` from the mouth.
    """
    first, last = start.side(-1), end.side(1)
    if start == end:
        hub, radius = start.middle + start.inward * reach, _DEAD_END_SWELL * start.half_width
        return [first, *(hub - start.inward * heading(k) * radius for k in range(1, 6)), last]
    # The handle length at which a Bezier curve follows a circular arc.
    cos_half_turn = sqrt(max(1 - (start.inward * end.inward.conjugate()).real, 0) / 2)
    handle = abs(last - first) * 2 / (3 * (1 + cos_half_turn))
    second, third = first + start.inward * handle, last + end.inward * handle
    return [
        (1 - t) ** 3 * first + 3 * t * (1 - t) * ((1 - t) * second + t * third) + t**3 * last
        for t in (k / (2 * ARM_STEPS) for k in range(2 * ARM_STEPS + 1))
    ]


def arms(mouths: Sequence[Mouth], reach: float = 0.0) -> list[list[Row]]:
    """The rows of each of some mouths, which are in counter-clockwise order."""
    banks = [bank(a, b, reach) for a, b in zip(mouths, [*mouths[1:], mouths[0]], strict=True)]
    if len(mouths) == 1:
        around, hub = banks[0], mouths[0].middle + mouths[0].inward * reach
        middles = [mouths[0].middle, (around[1] + around[-2]) / 2, hub, hub]
        return [list(zip(around, middles, around[::-1], strict=False))]
    hub = sum(points[ARM_STEPS] for points in banks) / len(banks)
    drawn = []
    for index, right in enumerate(banks):
        left = banks[index - 1][::-1]
        pull = hub - (right[ARM_STEPS] + left[ARM_STEPS]) / 2
        middles = [(right[k] + left[k]) / 2 + pull * (k / ARM_STEPS) ** 2 for k in range(ARM_STEPS)]
        drawn.append(list(zip(right, [*middles, hub], left, strict=False)))
    return drawn
