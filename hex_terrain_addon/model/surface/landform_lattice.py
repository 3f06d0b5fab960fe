r"""The points that a landform is modelled with: a summit, and rings of points round it.

  o--o--o       All of it is a flat drawing of a cell's top: a pointy-top hexagon whose corners
 / o-o-o \      are 1 from its centre, as complex numbers. A point's *turn* says how far round
o o  o  o o     it is: edge d runs from turn d to turn d + 1. The first twelve points are the
 \ o-o-o /      corners and middles of the top's own rim.
  o--o--o
"""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from math import pi

import numpy as np
from numpy.typing import NDArray

from ..settings import Settings

RIM = 12  # points
SUMMIT = RIM  # its number
# Rounded, as the last bit of a sine differs between platforms.
CORNERS = np.round([cmath.rect(1, (turn - 0.5) * pi / 3) for turn in range(6)], 7)  # by turn
NORMALS = np.round([cmath.rect(1, edge * pi / 3) for edge in range(6)], 7)
APOTHEM = 3**0.5 / 2

_HALVES, _QUARTERS = (0.0, 0.5), (0.0, 0.25, 0.5, 0.75)


@dataclass(frozen=True)
class Lattice:
    """P points. Each ring, from the inside out, has these fractions along each edge."""

    rings: tuple[tuple[float, ...], ...]

    @cached_property
    def turns(self) -> NDArray[np.float64]:
        """(P,)"""
        rows = [[edge + t for edge in range(6) for t in ring] for ring in (_HALVES, *self.rings)]
        return np.concatenate([rows[0], [0.0], *rows[1:]])

    @cached_property
    def ring_numbers(self) -> NDArray[np.intp]:
        """(P,): 0 for the summit, then 1 and on. The rim has the highest."""
        numbers = [len(self.rings) + 1, 0, *range(1, len(self.rings) + 1)]
        return np.repeat(numbers, [RIM, 1, *(6 * len(ring) for ring in self.rings)])

    @cached_property
    def spots(self) -> NDArray[np.complex128]:
        """(P,): evenly spread, as they are before a landform moves them."""
        outline = self.around(np.column_stack([CORNERS, NORMALS * APOTHEM]).reshape(1, RIM))[0]
        return np.round(outline * self.ring_numbers / (len(self.rings) + 1), 6)

    @cached_property
    def outer_ring(self) -> range:
        return self._numbers[-1]

    @cached_property
    def inner_triangles(self) -> list[tuple[int, int, int]]:
        """Counter-clockwise, as far out as the outer ring."""
        first = self._numbers[0]
        found = [(SUMMIT, a, b) for a, b in pairwise([*first, first[0]])]
        for inner, outer in pairwise(self._numbers):
            found += self._between(inner, outer)
        return found

    @cached_property
    def triangles(self) -> NDArray[np.intp]:
        """(T, 3): out to the rim."""
        return np.array(self.inner_triangles + self._between(self.outer_ring, range(RIM)))

    def around(self, values: NDArray) -> NDArray:
        """(M, P) from (M, 12) values at the rim's points: what each point's turn has."""
        before, shares = (2 * self.turns).astype(np.intp), 2 * self.turns % 1
        return values[:, before] * (1 - shares) + values[:, (before + 1) % RIM] * shares

    @cached_property
    def _numbers(self) -> list[range]:
        starts = accumulate((6 * len(ring) for ring in self.rings), initial=SUMMIT + 1)
        return [range(start, end) for start, end in pairwise(starts)]

    def _between(self, inner: Sequence[int], outer: Sequence[int]) -> list[tuple[int, int, int]]:
        """Each side of either ring joins the point of the other that is nearest its middle."""
        found = []
        for ring, other, bias in ((outer, inner, 1), (inner, outer, -1)):
            for side, (a, b) in enumerate(pairwise([*ring, ring[0]])):
                middle = self.turns[a] + 3 / len(ring)
                nudge = bias * (-1) ** side * 1e-3  # settles a tie, the same way from both rings
                lag = (middle + nudge - self.turns[other[0]]) * len(other) / 6
                apex = other[round(lag) % len(other)]
                found.append((a, b, apex) if ring is outer else (b, a, apex))
        return found


FINE = Lattice(((0.5,), _HALVES, _HALVES, _QUARTERS, _QUARTERS))
COARSE = Lattice(((0.5,), _HALVES, _HALVES))


def lattice_of(settings: Settings) -> Lattice:
    return FINE if settings.segments > 1 else COARSE


def corner_weights(spots: NDArray[np.complex128]) -> NDArray[np.float64]:
    """(..., 6): how much of each corner, by turn, the spots are. The rest is the centre."""
    x, y = spots.real[..., None], spots.imag[..., None]
    after, before = np.roll(CORNERS, -1), np.roll(CORNERS, 1)
    weights = np.minimum(x * after.imag - y * after.real, y * before.real - x * before.imag)
    return np.maximum(weights, 0) / APOTHEM
