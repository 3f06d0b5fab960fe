r"""The ground: one sheet of tops, bridges and corners.

 _____         _____
/     \_______/     \       A top is a cell's flat middle, with a channel if a river runs
\ top |bridge | top /       through it. A bridge joins two tops, and a corner fills the
 \___/\-------/\___/        triangle between three bridges.
       \corner/
"""

import numpy as np
from numpy.typing import NDArray

from ...core.parts import Part, linear
from ..board import draw_bevel
from ..joins import (
    BED,
    CROSSED,
    FORWARD,
    OWN_CORNERS,
    corner_sides,
    join,
    profile,
    ranked,
    sunk,
)
from ..landform_colors import with_rock_and_snow
from ..plan import Plan, Site
from ..points import Face, Frame, Point, weave
from ..shader_data import BED_TINT, paint_attributes, shape_attributes
from ..smoothing import smooth_normals
from ..stencils import Pieces, Stamped
from .edge_rivers import basins, channel_pieces
from .tops import draw_top, top_pieces


def plan_ground(site: Site) -> Plan | None:
    wider, sheet = site.once(_sheets)
    if sheet is None:
        return None
    colors, paintwork = painted(site, sheet), paint_attributes(site, sheet)

    def build() -> Part:
        positions = site.anchors.to_map_units(site.on_ground(sheet))
        normals = smooth_normals(sheet, wider, site.on_ground(wider)) if wider else None
        attributes = shape_attributes(site, sheet) | paintwork
        uvs = site.plan_uvs(positions, sheet.chunks)
        return Part(positions, sheet.faces, colors, uvs, attributes, normals)

    return Plan(colors, sheet.chunks, build, paintwork)


def _sheets(site: Site) -> tuple[Stamped | None, Stamped | None]:
    """One with the neighbours' ground too, if smooth normals need it, and the site's own."""
    # The wider sheet goes first, so that the other meets no new case and shares its slots.
    smooth = site.settings.smooth and not site.frame.board
    return _stamp(Site(site.batch.widened())) if smooth else None, _stamp(site)


def _stamp(site: Site) -> Stamped | None:
    tops = top_pieces(site, draw_top)
    if site.frame.board:
        everywhere = np.ones_like(site.batch.surroundings.joined)
        return site.stamp(*tops, Pieces(draw_bevel, everywhere, np.arange(6), site.edge_details))
    return site.stamp(*tops, *joining_pieces(site, site.grades))


def joining_pieces(site: Site, grades: NDArray) -> list[Pieces]:
    """The bridges and corners between the tops, with (W, 6) ``grades``."""
    joined = site.batch.surroundings.joined
    bridges, corners, carved = joined[:, :3], joined[:, :2] & joined[:, 1:3], []
    if site.channels:
        bridges, corners = bridges & ~site.edge_rivers[:, :3], corners & ~basins(site)
        carved = channel_pieces(site, grades)
    return [
        Pieces(draw_bridge, bridges, FORWARD, grades[:, :3], site.edge_details[:, :3]),
        Pieces(draw_corner, corners, OWN_CORNERS, *corner_sides(site.batch, grades)),
        *carved,
    ]


def painted(site: Site, stamped: Stamped) -> NDArray[np.float32]:
    """(V, 4): the colours of pieces of the ground."""
    colors = stamped.paint(ground_shades(site))
    return with_rock_and_snow(site, stamped, colors) if site.landforms else colors


def ground_shades(site: Site) -> NDArray[np.float32]:
    """(3, W, 4): soil, rock and river bed."""
    soil, settings = site.batch.ground_colors, site.settings
    rock, earth = linear(settings.cliff_color), linear(settings.skirt_color)
    return np.stack(
        [soil, soil + (rock - soil) * settings.cliff_tint, soil + (earth - soil) * BED_TINT]
    )


def draw_bridge(frame: Frame, edge: int, grade: int, river: int) -> list[Face]:
    columns = []
    for along in frame.edge(river):
        near, far = frame.rim(edge, along, river=river), frame.facing(edge, along, river)
        if river == CROSSED and along == BED:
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
