r"""The ground: one sheet of tops, bridges and corners.

 _____         _____
/     \_______/     \       A top is a cell's flat middle, with a channel if a river runs
\ top |bridge | top /       through it. A bridge joins two tops, and a corner fills the
 \___/\-------/\___/        triangle between three bridges.
       \corner/
"""

from collections.abc import Mapping
from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ....model.grid.hexes import pack_directions
from ...core.batch import Batch
from ...core.parts import Part, linear
from ...core.polygons import Triangle, triangulate
from ..board import draw_bevel
from ..joins import (
    BED,
    FORWARD,
    LEFT_BANK,
    OWN_CORNERS,
    RIGHT_BANK,
    corner_sides,
    join,
    profile,
    ranked,
    sunk,
)
from ..plan import Plan, Site
from ..points import APOTHEM, Face, Frame, Point, on_edge, weave
from ..shader_data import BED_TINT, paint_attributes, shape_attributes
from ..smoothing import smooth_normals
from ..stencils import Pieces, Stamped
from .courses import Mouth, arms, bank, edges_of, sectors

_HALF_WIDTH = RIGHT_BANK - BED
# A river starts or ends at the centre, or short of it to leave room for a road.
_SPRING_REACH = (APOTHEM, 0.5)


def plan_ground(site: Site) -> Plan | None:
    wider, sheet = site.once(_sheets)
    if sheet is None:
        return None
    colors, painted = sheet.paint(ground_shades(site)), paint_attributes(site, sheet)

    def build() -> Part:
        positions = site.anchors.to_map_units(site.on_ground(sheet))
        normals = smooth_normals(sheet, wider, site.on_ground(wider)) if wider else None
        attributes = shape_attributes(site, sheet) | painted
        uvs = site.plan_uvs(positions, sheet.chunks)
        return Part(positions, sheet.faces, colors, uvs, attributes, normals)

    return Plan(colors, sheet.chunks, build, painted)


def _sheets(site: Site) -> tuple[Stamped | None, Stamped | None]:
    """One with the neighbours' ground too, if smooth normals need it, and the site's own."""
    # The wider sheet goes first, so that the other meets no new case and shares its slots.
    smooth = site.settings.smooth and not site.frame.board
    return _stamp(Site(site.batch.widened())) if smooth else None, _stamp(site)


def _stamp(site: Site) -> Stamped | None:
    batch, grades, rivers = site.batch, site.grades, site.rivers
    joined = batch.surroundings.joined
    tops = Pieces(draw_top, batch.own, *channel_cases(batch))
    if site.frame.board:
        return site.stamp(tops, Pieces(draw_bevel, np.ones_like(joined), np.arange(6), rivers))
    return site.stamp(
        tops,
        Pieces(draw_bridge, joined[:, :3], FORWARD, grades[:, :3], rivers[:, :3]),
        Pieces(
            draw_corner, joined[:, :2] & joined[:, 1:3], OWN_CORNERS, *corner_sides(batch, grades)
        ),
    )


def ground_shades(site: Site) -> NDArray[np.float32]:
    """(3, W, 4): soil, rock and river bed."""
    soil, settings = site.batch.ground_colors, site.settings
    rock, earth = linear(settings.cliff_color), linear(settings.skirt_color)
    return np.stack(
        [soil, soil + (rock - soil) * settings.cliff_tint, soil + (earth - soil) * BED_TINT]
    )


def channel_cases(batch: Batch) -> tuple[ArrayLike, ArrayLike]:
    """(W,) each, or 0 for all: the arguments of ``channel``."""
    if not batch.has_rivers:
        return 0, 0
    around = batch.surroundings
    masks = pack_directions(around.rivers)
    return masks, (around.rivers.sum(axis=1) == 1) & around.roads.any(axis=1)


def river_mouth(edge: int) -> Mouth:
    return Mouth.at_edge(edge, _HALF_WIDTH)


def river_bank(edge: int, span: int, short: int = 0) -> list[complex]:
    """The bank from one river edge to the next, ``span`` edges on."""
    return bank(river_mouth(edge), river_mouth((edge + span) % 6), _SPRING_REACH[short])


@lru_cache(maxsize=8)  # the river's surface asks once for each arm
def channel(frame: Frame, rivers: int, short: int) -> Mapping[int, tuple[tuple[Point, ...], ...]]:
    """For each river edge, its arm as rows of right bank, middle and left bank, all at the top."""
    edges = edges_of(rivers)
    return {
        edge: (
            tuple(frame.rim(edge, along, river=1) for along in (RIGHT_BANK, BED, LEFT_BANK)),
            *(tuple(frame.inside(spot, river=1) for spot in row) for row in rows[1:]),
        )
        for edge, rows in zip(
            edges, arms([*map(river_mouth, edges)], _SPRING_REACH[short]), strict=True
        )
    }


def draw_top(frame: Frame, rivers: int, short: int) -> list[Face]:
    if not rivers:
        rim = [frame.rim(edge, along) for edge in range(6) for along in frame.plain_edge[:-1]]
        return weave([[frame.centre()], [*rim, rim[0]]])
    faces: list[Face] = []
    rows = channel(frame, rivers, short)
    for edge, span in sectors(rivers):
        faces += weave([[right, sunk(bed), left] for right, bed, left in rows[edge]])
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


def draw_bridge(frame: Frame, edge: int, grade: int, river: int) -> list[Face]:
    columns = []
    for along in frame.edge(river):
        near, far = frame.rim(edge, along, river=river), frame.facing(edge, along, river)
        if river and along == BED:
            near, far = sunk(near), sunk(far)
        columns.append(join(frame, near, far, grade))
    return weave(list(zip(*columns, strict=True)))


def draw_corner(frame: Frame, corner: int, *sides: int) -> list[Face]:
    """Zips the side from the lowest top to the highest with the way round by the third top."""
    tops = frame.corner(corner)
    (low, middle, high), grade = ranked(sides)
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
