r"""The ground: one sheet of tops, bridges and corners.

 _____         _____
/     \_______/     \       A top is a cell's flat middle, with a channel if a river runs
\ top |bridge | top /       through it. A bridge joins two tops, and a corner fills the
 \___/\-------/\___/        triangle between three bridges.
       \corner/
"""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..model.hexes import pack_directions
from .courses import Mouth, arms, bank, edges_of, sectors
from .joins import FORWARD, OWN_CORNERS, RIVER_BED, corner_sides, join, profile
from .plan import Plan, Site, linear
from .points import APOTHEM, RIVER_EDGE, Face, Frame, Point, on_edge, weave
from .polygons import Triangle, triangulate
from .stencils import Pieces
from .window import Window

RIGHT_BANK, BED, LEFT_BANK = RIVER_EDGE[3], RIVER_EDGE[2], RIVER_EDGE[1]  # looking inward
_HALF_WIDTH = RIGHT_BANK - BED
# A river starts or ends at the centre, or short of it to leave room for a road.
_SPRING_REACH = (APOTHEM, 0.5)


def plan_ground(site: Site) -> Plan | None:
    window, grades = site.window, site.grades
    joined = window.surroundings.joined
    rivers = window.surroundings.rivers if window.has_rivers else np.zeros_like(joined)
    sheet = site.stamp(
        Pieces(_top, window.own, *channel_cases(window)),
        Pieces(_bridge, joined[:, :3], FORWARD, grades[:, :3], rivers[:, :3]),
        Pieces(_corner, joined[:, :2] & joined[:, 1:3], OWN_CORNERS, *corner_sides(window, grades)),
    )
    depth = site.settings.river_depth * site.settings.step_height if window.has_rivers else 0
    return site.plan(sheet, ground_shades(site), lift_unit=depth)


def ground_shades(site: Site) -> NDArray[np.float32]:
    """(3, W, 4): soil, rock and river bed."""
    soil, settings = site.window.ground_colors, site.settings
    rock, earth = linear(settings.cliff_color), linear(settings.skirt_color)
    return np.stack(
        [soil, soil + (rock - soil) * settings.cliff_tint, soil + (earth - soil) * 0.75]
    )


def channel_cases(window: Window) -> tuple[ArrayLike, ArrayLike]:
    """(W,) each, or 0 for all: the arguments of ``channel``."""
    if not window.has_rivers:
        return 0, 0
    around = window.surroundings
    masks = pack_directions(around.rivers)
    return masks, (around.rivers.sum(axis=1) == 1) & around.roads.any(axis=1)


def river_mouth(edge: int) -> Mouth:
    return Mouth.at_edge(edge, _HALF_WIDTH)


def river_bank(edge: int, span: int, short: int = 0) -> list[complex]:
    """The bank from one river edge to the next, ``span`` edges on."""
    return bank(river_mouth(edge), river_mouth((edge + span) % 6), _SPRING_REACH[short])


@lru_cache(maxsize=8)  # the river's surface asks once for each arm
def channel(frame: Frame, rivers: int, short: int) -> dict[int, list[list[Point]]]:
    """For each river edge, its arm as rows of right bank, middle and left bank, all at the top."""
    edges = edges_of(rivers)
    return {
        edge: [
            [frame.rim(edge, along, river=1) for along in (RIGHT_BANK, BED, LEFT_BANK)],
            *([frame.inside(spot, river=1) for spot in row] for row in rows[1:]),
        ]
        for edge, rows in zip(
            edges, arms([*map(river_mouth, edges)], _SPRING_REACH[short]), strict=True
        )
    }


def _sunk(point: Point) -> Point:
    return point.lifted(-1).shaded(RIVER_BED)


def _top(frame: Frame, rivers: int, short: int) -> list[Face]:
    if not rivers:
        rim = [frame.rim(edge, along) for edge in range(6) for along in frame.plain_edge[:-1]]
        return weave([[frame.centre()], [*rim, rim[0]]])
    faces: list[Face] = []
    rows = channel(frame, rivers, short)
    for edge, span in sectors(rivers):
        faces += weave([[right, _sunk(bed), left] for right, bed, left in rows[edge]])
        after = rows[(edge + span) % 6]
        outline = [frame.rim(edge + turn, t) for turn, t in _land_rim(frame, span)]
        outline += [left for _, _, left in after] + [right for right, _, _ in rows[edge][-2::-1]]
        faces += [
            [outline[k] for k in triangle] for triangle in _land_triangles(frame, span, short)
        ]
    return faces


def _land_rim(frame: Frame, span: int) -> list[tuple[int, float]]:
    """The rim between a river at edge 0 and the next, from corner to corner."""
    return [(turn, t) for turn in range(1, span) for t in frame.plain_edge[:-1]] + [(span, 0.0)]


@cache
def _land_triangles(frame: Frame, span: int, short: int) -> tuple[Triangle, ...]:
    rim = [on_edge(turn, along) for turn, along in _land_rim(frame, span)]
    outline = rim + river_bank(0, span, short)[::-1]
    return triangulate(outline, bendy={*range(len(rim) + 1), len(outline) - 1})


def _bridge(frame: Frame, edge: int, grade: int, river: int) -> list[Face]:
    columns = []
    for along in frame.edge(river):
        near, far = frame.rim(edge, along, river=river), frame.facing(edge, along, river)
        if river and along == BED:
            near, far = _sunk(near), _sunk(far)
        columns.append(join(frame, near, far, grade))
    return weave(list(zip(*columns, strict=True)))


def _corner(frame: Frame, corner: int, *sides: int) -> list[Face]:
    """Zips the side from the lowest top to the highest with the way round by the third top."""
    tops = frame.corner(corner)
    grade = dict(zip([(0, 1), (0, 2), (1, 2)], sides, strict=True))
    grade |= {(b, a): -value for (a, b), value in grade.items()}
    low, middle, high = sorted(
        range(3), key=lambda a: -sum(np.sign(grade.get((a, b), 0)) for b in range(3))
    )
    below, above = grade[low, middle], grade[middle, high]

    def climb(a: int, b: int, start: float, height: float) -> list[tuple[tuple, Point]]:
        points = join(frame, tops[a], tops[b], grade[a, b])[1:-1]
        orders = [(start + height * rise, across) for across, rise in profile(frame, grade[a, b])]
        return list(zip(orders, points, strict=True))

    direct = climb(low, high, 0, below + above)
    detour = [
        *climb(low, middle, 0, below),
        ((below, 0), tops[middle]),
        *climb(middle, high, below, above),
    ]
    faces: list[Face] = [(tops[low], tops[middle], tops[high])]
    if direct:
        left, right = direct.pop(0)[1], detour.pop(0)[1]
        faces = [(tops[low], right, left)]
        while direct or detour:
            goes_left = bool(direct) and (not detour or direct[0][0] < detour[0][0])
            point = (direct if goes_left else detour).pop(0)[1]
            faces.append((left, right, point))
            left, right = (point, right) if goes_left else (left, point)
        faces.append((left, right, tops[high]))
    counter_clockwise = (middle - low) % 3 == 1
    return faces if counter_clockwise else [face[::-1] for face in faces]
