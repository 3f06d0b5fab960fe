r"""The vocabulary in which pieces are drawn: a vertex is a blend of a few anchors.

  o--o--o         Each cell has anchors at its centre and along the rim of its flat top.
 /       \        They carry the noise and the heights. A piece only says which anchors to
o    o    o       blend and by how much, so it is drawn once and fits every cell.
 \       /
  o--o--o         Flat drawings use a regular pointy-top hexagon whose corners are 1 from
                  the centre, as complex numbers; direction 0 is the real axis.
"""

import cmath
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise
from math import floor, pi
from typing import Any

from ...model.grid.hexes import DIRECTIONS
from ...model.surface.landform_lattice import RIM, Lattice

Offset = tuple[int, int]  # a cell, from the one that owns the piece
Source = tuple[int, int, int]  # a cell's offset, and which of its anchors or shades

HERE: Offset = (0, 0)
NEIGHBOURS: list[Offset] = [(q, r) for q, r in DIRECTIONS.tolist()]
RIVER_EDGE = (0.0, 0.2, 0.5, 0.8, 1.0)  # corner, bank, bed, bank, corner
# The anchors of edge rivers: five sections of three along each of three edges, then two hubs.
FIRST_HUB, CHANNEL_ANCHORS = 45, 47


@dataclass(frozen=True, slots=True)
class Point:
    """A vertex. Each tuple of weights sums to 1."""

    place: tuple[tuple[Source, float, float], ...]  # anchor, weight in x and y, weight in z
    paint: tuple[tuple[Source, float], ...]  # shade, weight
    lift: float = 0.0  # added to z, in a unit that each part chooses
    uv: tuple[float, float] = (0.0, 0.0)

    @property
    def cell(self) -> Offset:
        """The one that it belongs to, which is that of its first anchor."""
        return self.place[0][0][:2]

    def where(self) -> tuple:
        return self.place, self.lift

    def shaded(self, shade: int) -> "Point":
        """The same point, coloured from another of its cells' shades."""
        paint = tuple([((q, r, shade), weight) for (q, r, _), weight in self.paint])
        return Point(self.place, paint, self.lift, self.uv)

    def painted(self, shade: int) -> "Point":
        """The same point, in a shade that is the same for all cells."""
        return Point(self.place, (((*HERE, shade), 1.0),), self.lift, self.uv)

    def lifted(self, lift: float) -> "Point":
        return Point(self.place, self.paint, lift, self.uv)


Face = Sequence[Point]


def blend(points: Sequence[Point], flat: Sequence[float], up: Sequence[float]) -> Point:
    """Points weighted by ``flat`` on the ground, and by ``up`` in height and colour."""
    place: dict[Source, tuple[float, float]] = defaultdict(lambda: (0.0, 0.0))
    paint: dict[Source, float] = defaultdict(float)
    for point, xy_share, z_share in zip(points, flat, up, strict=True):
        for anchor, xy, z in point.place:
            place[anchor] = (place[anchor][0] + xy * xy_share, place[anchor][1] + z * z_share)
        for shade, weight in point.paint:
            paint[shade] += weight * z_share
    return Point(
        tuple((anchor, xy, z) for anchor, (xy, z) in sorted(place.items()) if xy or z),
        tuple((shade, weight) for shade, weight in sorted(paint.items()) if weight),
        sum(point.lift * share for point, share in zip(points, up, strict=True)),
    )


@lru_cache(maxsize=4096)  # cases have most of their points in common
def mix(a: Point, b: Point, across: float, rise: float | None = None) -> Point:
    """The point ``across`` of the way from a to b on the ground, ``rise`` in height and colour."""
    rise = across if rise is None else rise
    return blend((a, b), (1 - across, across), (1 - rise, rise))


@dataclass(frozen=True)
class Board:
    """Where a tile's outer edge is, when there are gaps between cells."""

    reach: float  # from the centre, with the top's rim at 1
    across: float  # from the top's rim, with the neighbour's at 1
    drop: float  # in river depths


@dataclass(frozen=True)
class Frame:
    """The settings that decide which triangles there are, and the anchors that go with them."""

    segments: int
    terraces: int
    board: Board | None = field(default=None, kw_only=True)
    lattice: Lattice | None = field(default=None, kw_only=True)  # that of landforms

    @cached_property
    def plain_edge(self) -> tuple[float, ...]:
        """The fractions along an edge at which it has a vertex."""
        return tuple(k / self.segments for k in range(self.segments + 1))

    @cached_property
    def stops(self) -> tuple[float, ...]:
        """The fractions that have anchors. Those that only rivers need come last."""
        return (*self.plain_edge[:-1], *(t for t in RIVER_EDGE if t not in self.plain_edge))

    def edge(self, river: int) -> tuple[float, ...]:
        return RIVER_EDGE if river else self.plain_edge

    def anchor(self, edge: int, stop: float) -> int:
        """The number of an anchor on the rim. The centre's is 0."""
        return 1 + 6 * self.stops.index(stop) + edge % 6

    def channel_anchor(self, edge: int, section: int, row: int) -> int:
        """Those of edge rivers follow the rim's."""
        return 1 + 6 * len(self.stops) + channel_slot(edge, section, row)

    def lattice_anchor(self, number: int) -> int:
        """Those of a landform come last, without its lattice's rim."""
        return self.channel_anchor(0, 0, 0) + CHANNEL_ANCHORS + number - RIM

    @property
    def anchor_count(self) -> int:
        return self.lattice_anchor(len(self.lattice.turns) if self.lattice else RIM)

    def in_channel(self, edge: int, section: int, row: int, cell: Offset = HERE) -> Point:
        return _at_anchor(cell, self.channel_anchor(edge, section, row))

    def hub(self, corner: int) -> Point:
        """The middle of a corner that edge rivers meet at."""
        return _at_anchor(HERE, self.channel_anchor(0, 0, 0) + FIRST_HUB + corner)

    def in_lattice(self, number: int) -> Point:
        return _at_anchor(HERE, self.lattice_anchor(number))

    def spot_of(self, point: Point) -> complex:
        """Where a point of the cell's own top is in a flat drawing."""
        return sum(self._spots[anchor] * weight for (_, _, anchor), weight, _ in point.place)

    @cached_property
    def _spots(self) -> list[complex]:
        rim = [on_edge(edge, stop) for stop in self.stops for edge in range(6)]
        lattice = self.lattice.spots[RIM:].tolist() if self.lattice else []
        return [0j, *rim, *[0j] * CHANNEL_ANCHORS, *lattice]

    def centre(self, cell: Offset = HERE) -> Point:
        return _at_anchor(cell, 0)

    def rim(self, edge: int, along: float, cell: Offset = HERE, river: int = 0) -> Point:
        """The point of a top's rim that is ``along`` an edge, counter-clockwise."""
        stops = self.edge(river)
        index = bisect_right(stops, along + 1e-9) - 1
        start, beyond = stops[index], along - stops[index]
        if beyond > 1e-9:
            end = stops[index + 1]
            ends = [self.rim(edge, stop, cell, river) for stop in (start, end)]
            return mix(ends[0], ends[1], beyond / (end - start))
        if start == 1:
            edge, start = edge + 1, 0
        return _at_anchor(cell, self.anchor(edge, start))

    def facing(self, edge: int, along: float, river: int = 0) -> Point:
        """The point of the neighbour's rim that is across the bridge from ``rim(edge, along)``."""
        return self.rim(edge + 3, 1 - along, NEIGHBOURS[edge % 6], river)

    def corner(self, corner: int) -> tuple[Point, Point, Point]:
        """The three tops' points around a corner, counter-clockwise from the cell's own."""
        return self.rim(corner, 1), self.facing(corner, 1), self.facing(corner + 1, 0)

    def inside(self, spot: complex, river: int = 0) -> Point:
        """The point of the top that is at ``spot`` in a flat drawing."""
        if abs(spot) < 1e-6:
            return self.centre()
        edge = floor(cmath.phase(spot) / (pi / 3) + 0.5 + 1e-9)
        turned = spot / heading(edge)
        reach = turned.real / APOTHEM
        along = min(max(0.5 + turned.imag / reach, 0), 1)
        return mix(self.centre(), self.rim(edge, round(along, 6), river=river), round(reach, 6))


APOTHEM = 3**0.5 / 2


def channel_slot(edge: Any, section: int, row: Any) -> Any:
    """The place among the anchors of edge rivers, for numbers or for arrays."""
    return 15 * edge + 3 * section + row


def heading(direction: float) -> complex:
    return cmath.rect(1, direction * pi / 3)


def hex_reach(spot: complex) -> float:
    """0 at the centre of a flat drawing, and 1 on its rim."""
    return max(abs((spot / heading(edge)).real) for edge in range(3)) / APOTHEM


def on_edge(edge: int, along: float) -> complex:
    """Where ``Frame.rim`` is in a flat drawing."""
    return complex(APOTHEM, along - 0.5) * heading(edge)


def weave(rows: Sequence[Sequence[Point]]) -> list[Face]:
    """Triangles between rows that run from right to left, as seen going from first to last."""
    faces: list[Face] = []
    for near, far in pairwise(rows):
        i = j = 0
        while i + 1 < len(near) or j + 1 < len(far):
            # Whichever row's next step is centred further back goes first.
            if (2 * i + 1) * (len(far) - 1) < (2 * j + 1) * (len(near) - 1):
                faces.append((near[i], far[j], near[i + 1]))
                i += 1
            else:
                faces.append((near[i], far[j], far[j + 1]))
                j += 1
    return [(a, b, c) for a, b, c in faces if a.where() != b.where() != c.where() != a.where()]


@lru_cache(maxsize=4096)
def _at_anchor(cell: Offset, anchor: int) -> Point:
    return Point((((*cell, anchor), 1.0, 1.0),), (((*cell, 0), 1.0),))
