r"""The top of a cell with a landform: the points of its lattice, joined up to its rim.

  o--o--o        With no road or river, a top is a core and a strip along each edge. With one,
 / o-o-o \       the flat top is drawn first. Then the lattice's points are put into its
o o core o o     triangles wherever they keep clear of the course, which stays level.
 \ o-o-o /
  o--o--o
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ....model.surface.landform_lattice import RIM
from ...core.polygons import with_points
from ..points import HERE, Face, Frame, Point, hex_reach, weave

_CLEARANCE = 0.11  # between a lattice point and a course, in a flat drawing
_CENTRE = (*HERE, 0)


def draw_core(frame: Frame) -> list[Face]:
    assert frame.lattice
    return [[frame.in_lattice(k) for k in face] for face in frame.lattice.inner_triangles]


def draw_strip(frame: Frame, edge: int, detailed: int) -> list[Face]:
    assert frame.lattice
    ring, count = frame.lattice.outer_ring, len(frame.lattice.rings[-1])
    inner = [frame.in_lattice(ring[(edge * count + k) % len(ring)]) for k in range(count + 1)]
    return weave([inner, [frame.rim(edge, t, river=detailed) for t in frame.edge(detailed)]])


def with_landform(
    frame: Frame, land: Sequence[Face], roads: Sequence[Face] = (), channel: Sequence[Face] = ()
) -> list[Face]:
    """Flat ``land`` with the lattice's points in it. ``roads`` lie on it; ``channel`` is beside."""
    assert frame.lattice
    points = list(dict.fromkeys(point for face in land for point in face))
    number = {point: k for k, point in enumerate(points)}
    triangles = [(number[a], number[b], number[c]) for a, b, c in land]
    spots, points = [*map(frame.spot_of, points)], [*map(levelled, points)]

    # Level points under the road keep the slopes beside it from covering it.
    known = len(spots)
    for spot in dict.fromkeys(frame.spot_of(point) for face in roads for point in face):
        if hex_reach(spot) < 1 - _CLEARANCE and min(abs(spot - s) for s in spots) > _CLEARANCE:
            spots.append(spot)
            points.append(levelled(frame.inside(spot, river=bool(channel))))
    lattice = frame.lattice.spots
    room = distances_to(frame, [*roads, *channel], lattice)
    for k in range(RIM, len(lattice)):
        spot = complex(lattice[k])
        if room[k] > _CLEARANCE and min(abs(spot - s) for s in spots) > _CLEARANCE / 2:
            flat = frame.inside(spot, river=bool(channel))
            spots.append(spot)
            points.append(at_height_of(flat, frame.in_lattice(k).place[0][0]))
    return [[points[k] for k in face] for face in with_points(spots, known, triangles)]


def levelled(point: Point) -> Point:
    """A point inside a top, at the top's own height however its rim is lifted."""
    is_inside = any(anchor == _CENTRE for anchor, _, _ in point.place)
    return at_height_of(point, _CENTRE) if is_inside else point


def at_height_of(point: Point, anchor: tuple[int, int, int]) -> Point:
    weights = {anchor: 0.0} | {source: xy for source, xy, _ in point.place}
    place = tuple((source, xy, float(source == anchor)) for source, xy in sorted(weights.items()))
    return replace(point, place=place)


def distances_to(frame: Frame, faces: Sequence[Face], spots: np.ndarray) -> np.ndarray:
    """(P,): how far some spots are from some faces on a top, as seen from above."""
    if not faces:
        return np.ones(len(spots))
    corners = np.array([[frame.spot_of(point) for point in face] for face in faces]).T
    upright = (np.abs(corners - np.roll(corners, 1, axis=0)) < 1e-9).any(axis=0)
    starts = corners[:, ~upright, None]
    sides = np.roll(starts, -1, axis=0) - starts
    seen = (spots - starts) / sides  # each side runs from 0 to 1
    inside = (seen.imag > 0).all(axis=0) | (seen.imag < 0).all(axis=0)
    distances = (np.abs(seen - seen.real.clip(0, 1)) * np.abs(sides)).min(axis=0)
    return np.where(inside, 0, distances).min(axis=0)
