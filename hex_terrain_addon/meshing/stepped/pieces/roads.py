r"""Roads: cambered strips just above the ground, so that no face lies in the ground's plane.

\  ~ |            A river splits a top into sectors of land. Each sector's roads meet
 \_~_|_____       one another there, and if several sectors have roads, each leads to a
   ~ =            landing on its bank, and a crossing joins the landings.
"""

from ....model.grid.hexes import pack_directions
from ...core.parts import linear
from ..joins import FORWARD, join
from ..plan import Plan, Site
from ..points import APOTHEM, Face, Frame, Point, heading, hex_reach, weave
from ..stencils import Pieces
from .channels import river_bank
from .courses import ARM_STEPS, Mouth, arms, edges_of, sectors
from .crossings import draw_crossing, draw_span

HALF_WIDTH = 0.16  # of the length of a top's edge
_VERGE_LIFT, _CROWN_LIFT = 0.008, 0.024  # in cell sizes
_LANDING_SETBACK = 0.04
# How far a road that stays on one side shies away from the river, by the span of its sector.
_SHYNESS = {3: 0.1, 4: 0.15, 5: 0.3, 6: 0.52}
_CROWN, _VERGE, _STONE = 0, 1, 2


def plan_roads(site: Site) -> Plan | None:
    if not site.batch.columns["road"].any():
        return None
    around, settings = site.batch.surroundings, site.settings
    masks = pack_directions(around.roads)
    roads = site.stamp(
        Pieces(draw_roads, masks != 0, masks, pack_directions(around.rivers)),
        Pieces(_bridge, (around.roads & ~site.edge_rivers)[:, :3], FORWARD, site.grades[:, :3]),
        Pieces(_span, (around.roads & site.edge_rivers)[:, :3], FORWARD),
    )
    crown, verge = linear(settings.road_color), linear(settings.road_color, brightness=0.72)
    shades = site.everywhere([crown, verge, linear(settings.wall_color)])
    return site.plan(roads, shades, lift_unit=settings.cell_size)


def _cambered(point: Point, off_centre: float) -> Point:
    lift = _CROWN_LIFT + (_VERGE_LIFT - _CROWN_LIFT) * off_centre
    return point.lifted(round(lift, 6)).painted(_VERGE if off_centre > 0.999 else _CROWN)


def _section(frame: Frame) -> list[tuple[float, float]]:
    """Along an edge, and how far off centre. It bends wherever the ground under it does."""
    bends = {along for along in frame.plain_edge if abs(along - 0.5) < HALF_WIDTH}
    stops = sorted(bends | {0.5 - HALF_WIDTH, 0.5, 0.5 + HALF_WIDTH})
    return [(along, abs(along - 0.5) / HALF_WIDTH) for along in stops]


def _bridge(frame: Frame, edge: int, grade: int) -> list[Face]:
    columns = [
        [
            _cambered(point, off_centre)
            for point in join(frame, frame.rim(edge, along), frame.facing(edge, along), grade)
        ]
        for along, off_centre in _section(frame)
    ]
    return weave(list(zip(*columns, strict=True)))


def _span(frame: Frame, edge: int) -> list[Face]:
    return draw_span(frame, edge, HALF_WIDTH, _CROWN, _STONE)


def crossing_landings(roads: int, rivers: int) -> list[Mouth]:
    """Where the crossing of a cell with these masks meets the banks; none if it has no crossing."""
    landings = [_landing(*sector) for sector in _served(roads, rivers)]
    return [Mouth(at.middle, -at.inward, at.half_width) for at in landings if len(landings) > 1]


def _served(roads: int, rivers: int) -> dict[tuple[int, int], list[int]]:
    """The road edges of each sector that has any."""
    return {
        (start, span): edges
        for start, span in sectors(rivers)
        if (edges := [e % 6 for e in range(start + 1, start + span) if roads >> e % 6 & 1])
    }


def _landing(start: int, span: int) -> Mouth:
    inland = heading(start + span / 2)
    return Mouth(river_bank(start, span)[ARM_STEPS] + inland * _LANDING_SETBACK, inland, HALF_WIDTH)


def draw_roads(frame: Frame, roads: int, rivers: int) -> list[Face]:
    if not rivers:
        return _junction(frame, edges_of(roads))
    landings = crossing_landings(roads, rivers)
    faces = draw_crossing(frame, landings, _CROWN, _STONE) if landings else []
    for (start, span), edges in _served(roads, rivers).items():
        if landings or (len(edges) == 1 and span <= 4):
            faces += _junction(frame, edges, _landing(start, span), river=1)
        else:
            shy = heading(start + span / 2) * _SHYNESS[span]
            faces += _junction(frame, edges, shy=shy, river=1)
    return faces


def _junction(
    frame: Frame, edges: list[int], landing: Mouth | None = None, shy: complex = 0, river: int = 0
) -> list[Face]:
    mouths = [Mouth.at_edge(edge, HALF_WIDTH) for edge in edges] + ([landing] if landing else [])
    faces = []
    for index, arm in enumerate(arms(mouths, APOTHEM)):
        rows = [
            [
                _cambered(frame.inside(spot + shy * (1 - hex_reach(spot)), river), off_centre)
                for spot, off_centre in zip(row, (1, 0, 1), strict=True)
            ]
            for row in arm
        ]
        if index < len(edges):
            section = _section(frame)[::-1]
            rows[0] = [_cambered(frame.rim(edges[index], along), off) for along, off in section]
        faces += weave(rows)
    return faces
