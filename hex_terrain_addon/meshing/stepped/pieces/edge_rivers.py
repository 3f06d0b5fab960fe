r"""Edge rivers: a channel along a bridge, the water in it, and the corners where channels meet.

 top  |: ~ :|  top      A bridge with a river is five sections of rim, bank, bed, bank and rim.
______|: ~ :|______     At a spring the last section is that of an ordinary bridge. A corner
.......  o  .......     that a channel opens into is a fan round its hub.
        top
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ..edge_river_anchors import corner_levels, open_ends
from ..joins import FORWARD, OWN_CORNERS, RIVER_BED, corner_sides, join, section, sunk
from ..plan import Site
from ..points import NEIGHBOURS, RIVER_EDGE, Face, Frame, Point, weave
from ..stencils import Pieces
from .landform_tops import at_height_of

CALM, FOAM, RAPIDS = 0, 1, 2  # the shades of rivers
_V_AT_EXIT, _V_AT_HUB = 0.8, 0.9
_SPRING, _OPEN, _FALL = 0, 1, 2  # an end of a channel


def channel_pieces(site: Site, grades: np.ndarray) -> list[Pieces]:
    """The bridges and corners of the ground that channels take."""
    batch = site.batch
    carved, is_open = site.edge_rivers, open_ends(batch)
    ends = is_open[:, [5, 0, 1]], is_open[:, :3]
    sides = corner_sides(batch, grades), corner_sides(batch, carved)
    return [
        Pieces(_channel, carved[:, :3], FORWARD, grades[:, :3], site.rivers[:, :3], *ends),
        Pieces(_basin, basins(site), OWN_CORNERS, *sides[0], *sides[1]),
    ]


def basins(site: Site) -> np.ndarray:
    """(W, 2): the corners that a channel opens into."""
    joined = site.batch.surroundings.joined
    return open_ends(site.batch)[:, :2] & joined[:, :2] & joined[:, 1:3]


def water_pieces(site: Site) -> list[Pieces]:
    batch, around = site.batch, site.batch.surroundings
    carved, flows = site.edge_rivers, np.sign(batch.columns["flow_along"]).astype(np.int8)
    levels, at_corners = (
        np.minimum(around.levels[:, :6], around.levels[:, 6:]),
        corner_levels(batch),
    )
    is_open, before = open_ends(batch), [5, 0, 1]
    starts = is_open[:, before] * (_OPEN + (at_corners[:, before] < levels[:, :3]))
    ends = is_open[:, :3] * (_OPEN + (at_corners[:, :3] < levels[:, :3]))
    # Positive where the water runs into the corner.
    first, second, far = corner_sides(batch, flows * carved)
    falls = np.any(
        [
            c & (at > at_corners[:, :2])
            for c, at in zip(*(corner_sides(batch, v) for v in (carved, levels)), strict=True)
        ],
        axis=0,
    )
    lakes = around.submerged & (site.frame.board is None)
    lakes = np.where(lakes, around.levels, np.iinfo(np.int16).max)
    lake = np.minimum(np.minimum(lakes[:, :2], lakes[:, 1:3]), lakes[:, 6:])
    crossed = carved & site.rivers & (site.frame.board is None)
    drops = around.levels[:, 6:] > levels
    return [
        Pieces(_stream, carved[:, :3], FORWARD, flows[:, :3] >= 0, starts, ends),
        # A lake at the corner's level covers it with its own sheet.
        Pieces(
            _pool,
            basins(site) & (lake > at_corners[:, :2]),
            OWN_CORNERS,
            first,
            -second,
            far,
            falls,
        ),
        Pieces(_confluence, crossed, np.arange(6), around.outflows, drops),
    ]


def _channel(frame: Frame, edge: int, grade: int, river: int, *is_open: int) -> list[Face]:
    columns = [section(frame, edge, k, grade) for k in range(5)]
    if river:
        columns[2] = [
            sunk(columns[2][0]),
            *(p.shaded(RIVER_BED) for p in columns[2][1:4]),
            sunk(columns[2][4]),
        ]
    for end in (0, 1):
        if not is_open[end]:
            columns[4 * end] = join(frame, frame.rim(edge, end), frame.facing(edge, end), grade)
    return weave(columns[::-1])


def _corner_sections(frame: Frame, corner: int, grades: Sequence[int]) -> list[list[Point]]:
    """The sections along a corner's ``CORNER_SIDES``, from the cells that own them."""
    far = (
        section(frame, 2, 4, grades[2], NEIGHBOURS[0])
        if corner == 0
        else section(frame, 0, 0, -grades[2], NEIGHBOURS[2])[::-1]
    )
    return [section(frame, corner, 4, grades[0]), section(frame, corner + 1, 0, grades[1]), far]


def _basin(frame: Frame, corner: int, *case: int) -> list[Face]:
    grades, carved, tops = case[:3], case[3:], frame.corner(corner)
    sections = _corner_sections(frame, corner, grades)
    first, second, far = (
        sections[k] if carved[k] else join(frame, tops[a], tops[b], grades[k])
        for k, (a, b) in enumerate(((0, 1), (0, 2), (1, 2)))
    )
    hub = frame.hub(corner).shaded(RIVER_BED)
    sides = [(first, carved[0]), (far, carved[2]), (second[::-1], carved[1])]
    if sum(carved) == 1:  # a mouth
        return [(hub, a, b) for points, _ in sides for a, b in pairwise(points)]
    # The land between two channels reaches as far as the line between their banks.
    faces: list[Face] = []
    for k, (points, is_carved) in enumerate(sides):
        if is_carved:
            between, goes_on = sides[(k + 1) % 3]
            land, after = (points[4:], between) if goes_on else (between, sides[(k + 2) % 3][0])
            banks = [points[3], after[1]]
            faces += weave([[hub], [*points[1:3], *banks]]) + weave([banks, land])
    return faces


def _wet(point: Point, u: float, v: float, shade: int = CALM) -> Point:
    return replace(point.painted(shade), uv=(u, round(v, 6)))


def _stream(frame: Frame, edge: int, forward: int, *ends: int) -> list[Face]:
    columns = []
    for k, along in enumerate(RIVER_EDGE):
        falls = ends[k // 3] == _FALL and k != 2
        shades = [(RAPIDS, FOAM)[k % 4 == 0] if falls else CALM] * 3
        if falls and k % 4:
            shades = [CALM, RAPIDS, CALM]
        if ends[k // 3] == _SPRING and k == (1 if forward else 3):
            shades[1] = RAPIDS
        v = _V_AT_EXIT * (along if forward else 1 - along)
        us = (0.0, 0.5, 1.0) if forward else (1.0, 0.5, 0.0)
        points = section(frame, edge, k, 0)[1:4]
        columns.append([_wet(p, u, v, s) for p, u, s in zip(points, us, shades, strict=True)])
    return weave(columns[::-1])


def _pool(frame: Frame, corner: int, first: int, second: int, far: int, falls: int) -> list[Face]:
    hub = frame.hub(corner)
    sections = _corner_sections(frame, corner, (0, 0, 0))
    faces: list[Face] = []
    for points, inflow in ((sections[0], first), (sections[2], far), (sections[1][::-1], second)):
        tips = [at_height_of(point, hub.place[0][0]) for point in (points[0], points[4])]
        row = [tips[0], *(points[1:4] if inflow else ()), tips[1]]
        us = (0.0, 0.0, 0.5, 1.0, 1.0)[:: inflow or 1] if inflow else (1.0, 1.0)
        v = _V_AT_HUB - inflow * (_V_AT_HUB - _V_AT_EXIT)
        shade = RAPIDS if falls and inflow > 0 else CALM
        outer = [_wet(point, u, v, shade) for point, u in zip(row, us, strict=True)]
        faces += weave([[_wet(hub, 0.5, _V_AT_HUB, FOAM if falls else CALM)], outer])
    return faces


def _confluence(frame: Frame, edge: int, flows_out: int, falls: int) -> list[Face]:
    """An ordinary river's water, from its top's rim to the near bank of the edge river."""
    if edge < 3:
        banks = [section(frame, edge, k, 0)[1] for k in (1, 2, 3)]
    else:
        banks = [section(frame, edge - 3, k, 0, NEIGHBOURS[edge])[3] for k in (3, 2, 1)]
    us = (1.0, 0.5, 0.0) if flows_out else (0.0, 0.5, 1.0)
    near_v, far_v = (_V_AT_EXIT, _V_AT_HUB) if flows_out else (1.0, _V_AT_HUB)
    rim = [
        _wet(frame.rim(edge, t, river=1), u, near_v)
        for t, u in zip(RIVER_EDGE[1:4], us, strict=True)
    ]
    far = [_wet(p, u, far_v, FOAM if falls else CALM) for p, u in zip(banks, us, strict=True)]
    return weave([rim, far])
