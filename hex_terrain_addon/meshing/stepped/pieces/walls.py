r"""Walls: along the middle of each bridge between a walled cell and an open one.

  /\                 ______          A pier or a tower stands on every corner that a wall
 |  |_n_n_n_ [] _n_|  __  |_n_ []    reaches. It hides the joint, takes up the change in
 |  |        ||    | |  | |    ||    height, and ends the wall at a cliff or a shore.
tower  wall  pier    gate
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import cos, pi

import numpy as np

from ....model.grid.hexes import pack_directions
from ....model.grid.layout import SQRT3
from ....model.noise import jitter
from ...core.parts import linear
from ...core.wall_shapes import FOOTING, GATE_JAMB, PIER, ROOF_COLOR, STONE, TOWER, TOWER_SHARE
from ..joins import CORNER_SIDES, FORWARD, OWN_CORNERS, corner_sides, ranked
from ..plan import Plan, Site
from ..points import Face, Frame, Point, blend, mix, weave
from ..stencils import Pieces, stamp

_MERLONS = [(0.06, 0.22), (0.42, 0.58), (0.78, 0.94)]

# A point of a wall's plan, from its distance along and across, and a lift from foot or top.
Plot = Callable[[float, float, bool], Point]


@dataclass(frozen=True)
class _WallFrame(Frame):
    """Lengths in cell sizes."""

    span: float  # between two tops
    thickness: float
    height: float
    footing: float  # how far below the lower top a wall starts


def plan_walls(site: Site) -> Plan | None:
    batch, settings = site.batch, site.settings
    if not batch.columns["wall"].any():
        return None
    around = batch.surroundings
    walls, joined, rises = around.walls, around.joined, np.sign(around.rise)
    sides = pack_directions(np.stack(corner_sides(batch, walls), axis=-1))
    towers = jitter(batch.cells, settings.seed, "towers")[:, :2] < 2 * TOWER_SHARE - 1
    open_ends = ~joined[:, [5, 0, 1]], ~joined[:, 1:4]
    stamped = stamp(
        batch,
        _wall_frame(site),
        Pieces(_stretch, walls[:, :3], FORWARD, rises[:, :3], around.gates[:, :3], *open_ends),
        Pieces(
            _joint,
            joined[:, :2] & joined[:, 1:3] & (sides != 0),
            *(OWN_CORNERS, sides, towers, *corner_sides(batch, rises)),
        ),
    )
    stone = settings.wall_color
    shades = site.everywhere([linear(stone), linear(stone, brightness=0.45), linear(ROOF_COLOR)])
    return site.plan(stamped, shades, lift_unit=settings.cell_size)


def plan_barriers(site: Site) -> Plan | None:
    """The walls as plain boxes, to collide with. Gates are left open."""
    around = site.batch.surroundings
    rises, gates = np.sign(around.rise[:, :3]), around.gates[:, :3]
    boxes = Pieces(_barrier, around.walls[:, :3], FORWARD, rises, gates)
    stamped = stamp(site.batch, _wall_frame(site), boxes)
    return site.plan(stamped, site.everywhere(np.ones((3, 4))), lift_unit=site.settings.cell_size)


def _wall_frame(site: Site) -> _WallFrame:
    settings = site.settings
    span = (1 - settings.solid) * SQRT3
    proportions = span, settings.wall_thickness, settings.wall_height, settings.step
    return _WallFrame(site.frame.segments, site.frame.terraces, *proportions)


def _block(
    frame: _WallFrame,
    plot: Plot,
    along: tuple[float, float],
    heights: tuple[float | None, float],
    girth: float = 1,
) -> list[Face]:
    """A box. Heights are in wall heights; None stands it on the ground."""
    half = girth * frame.thickness / frame.span / 2
    plan = [(along[0], -half), (along[0], half), (along[1], half), (along[1], -half)]
    bottom, top = (
        [plot(t, u, False).lifted(-frame.footing).painted(FOOTING) for t, u in plan]
        if height is None
        else [plot(t, u, True).lifted(height * frame.height).painted(STONE) for t, u in plan]
        for height in heights
    )
    faces = _tube([bottom, top]) + weave([top[1::-1], top[2:]][::-1])
    return faces + weave([bottom[1::-1], bottom[2:]]) if heights[0] else faces


def _tube(rings: Sequence[list[Point]]) -> list[Face]:
    """Outward faces between counter-clockwise rings, from the bottom up."""
    return weave([[*ring, ring[0]] for ring in rings[::-1]])


def _over_bridge(frame: _WallFrame, edge: int, rise: int) -> Plot:
    corners = [side(edge, end) for side in (frame.rim, frame.facing) for end in (0, 1)]

    def plot(along: float, across: float, at_top: bool) -> Point:
        near, far = mix(corners[0], corners[1], along), mix(corners[2], corners[3], along)
        return mix(near, far, 0.5 + across, _level(rise, at_top))

    return plot


def _barrier(frame: _WallFrame, edge: int, rise: int, gate: int) -> list[Face]:
    beyond = frame.span / (SQRT3 - frame.span) / 2  # as far as the middle of each corner
    stretches = (
        [(-beyond, GATE_JAMB), (1 - GATE_JAMB, 1 + beyond)] if gate else [(-beyond, 1 + beyond)]
    )
    plot = _over_bridge(frame, edge, rise)
    return [face for along in stretches for face in _block(frame, plot, along, (None, 1))]


def _stretch(frame: _WallFrame, edge: int, rise: int, gate: int, *open_ends: int) -> list[Face]:
    plot = _over_bridge(frame, edge, rise)
    if gate:
        faces = _block(frame, plot, (GATE_JAMB, 1 - GATE_JAMB), (0.85, 1.2), girth=1.5)
        for along in ((0.0, GATE_JAMB), (1 - GATE_JAMB, 1.0)):
            faces += _block(frame, plot, along, (None, 1.35), girth=2.2)
        return faces
    faces = _block(frame, plot, (0, 1), (None, 0.85))
    for index, along in enumerate(_MERLONS):
        if index != 1 and open_ends[index // 2]:  # the map ends here, with no corner to stand on
            faces += _block(frame, plot, ((-0.01, 0.2), (0.8, 1.01))[index // 2], (None, 1.2), 1.8)
        else:
            faces += _block(frame, plot, along, (0.85, 1))
    return faces


def _level(rise: int, at_top: bool) -> float:
    """The far top's weight in the height that a wall's top or foot is measured from."""
    return 0.5 + rise * (0.25 if at_top else -0.5)


def _joint(frame: _WallFrame, corner: int, walls: int, tower: int, *rises: int) -> list[Face]:
    tops = frame.corner(corner)
    order, rise = ranked(rises)
    built = [side for k, side in enumerate(CORNER_SIDES) if walls >> k & 1]
    lowest = [float(k == order[0]) for k in range(3)]
    highest = max((k for side in built for k in side), key=order.index)

    faces = []
    for a, b in built:
        a, b = (a, b) if (b - a) % 3 == 1 else (b, a)

        def plot(along: float, across: float, at_top: bool, a: int = a, b: int = b) -> Point:
            flat, up = [along / 3] * 3, [0.0] * 3
            flat[a], flat[b] = 0.5 - along / 6 - across, 0.5 - along / 6 + across
            up[a], up[b] = 1 - _level(rise[a, b], True), _level(rise[a, b], True)
            return blend(tops, flat, up if at_top else lowest)

        faces += _block(frame, plot, (0, 1), (None, 0.85))

    def ring(radius: float, up: list[float], lift: float, shade: int) -> list[Point]:
        spread = 2 / 3 * radius * frame.thickness * SQRT3 / frame.span
        flats = [[1 / 3 + spread * cos((k - 2 * n) * pi / 3) for n in range(3)] for k in range(6)]
        return [blend(tops, flat, up).lifted(lift).painted(shade) for flat in flats]

    rings = TOWER if tower or len(built) == 1 else PIER
    crown = [float(k == highest) for k in range(3)]
    foot = ring(rings[0][0] * 1.15, lowest, -frame.footing, FOOTING)
    return faces + _tube(
        [foot, *(ring(r, crown, h * frame.height, shade) for r, h, shade in rings)]
    )
