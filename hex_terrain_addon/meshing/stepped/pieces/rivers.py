r"""The surface of rivers: from bank to bank of the channel, with its edges under the ground.

---\~~~~~~~/---     U runs from the left bank to the right, looking downstream.
    \     /         V runs with the flow, from 0 to 1 in each cell, so a texture can scroll.
     \___/
"""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ....model.surface.levels import water_heights
from ...core.parts import linear
from ...water.tints import tinted
from ..edge_river_anchors import water_in_channels
from ..joins import BED, CLIFF, LEFT_BANK, RIGHT_BANK, join
from ..plan import Plan, Site
from ..points import Face, Frame, Point, heading, on_edge, weave
from ..stencils import Pieces
from ..water_data import cell_tints, river_attributes
from .channels import channel, channel_cases
from .courses import ARM_STEPS
from .edge_rivers import CALM, FOAM, RAPIDS, water_pieces
from .water import SHALLOW_ALPHA

_V_AT_HUB, _V_AT_EXIT = 0.4, 0.8
_WHITENESS = np.array([0, 1, 0.4], np.float32)  # of calm water, foam and rapids
_SPLASH = [(0.0, 0.05, FOAM), (0.3, 0.025, FOAM), (0.55, -0.004, RAPIDS)]  # radius, lift, shade


def plan_rivers(site: Site) -> Plan | None:
    if not (site.batch.has_rivers or site.channels):
        return None
    around, settings = site.batch.surroundings, site.settings
    rivers, wet, levels = site.rivers, around.submerged, around.levels
    # A lake's own sheet covers the bridge, unless the river falls into it.
    covered = wet[:, 6:] | (wet[:, :6] & (levels[:, :6] == levels[:, 6:]))
    grades: NDArray = site.grades
    lakes: tuple[ArrayLike, ArrayLike] = (False, False)
    if site.frame.board:  # there it ends with its tile
        covered, lakes = np.zeros_like(covered), (wet[:, 6:], wet[:, :6])
        grades = CLIFF * np.sign(levels[:, :6] - levels[:, 6:])
    channels, edges = np.array(channel_cases(site))[..., None], np.arange(6)
    if site.channels and not site.frame.board:
        covered = covered | site.edge_rivers
    surface = site.stamp(
        Pieces(_arm, rivers & ~wet[:, 6:], *channels, edges, around.outflows),
        Pieces(_bridge, rivers & around.outflows & ~covered, edges, grades, *lakes),
        Pieces(_splash, rivers & around.inflows & (levels[:, :6] - levels[:, 6:] > 1), edges),
        *(water_pieces(site) if site.channels else ()),
    )
    calm, foam = linear(settings.shallow_color, SHALLOW_ALPHA), linear(settings.foam_color)
    shades, tints = site.everywhere([calm, foam, 0.6 * calm + 0.4 * foam]), cell_tints(site)
    if tints is not None:
        tints = np.stack([tints] * len(shades))
        shades = tinted(shades, _WHITENESS[:, None], tints)
    plan = site.plan(
        surface, shades, at=lambda: _on_the_water(site), lift_unit=settings.cell_size, own_uvs=True
    )
    if not (plan and surface and settings.has_living_water):
        return plan
    return replace(
        plan, build=lambda: river_attributes(site, surface, plan.build(), _WHITENESS, tints)
    )


def _on_the_water(site: Site) -> NDArray[np.float32]:
    levels = site.batch.surroundings.levels[:, 6]
    heights = site.anchors.snapped(water_heights(site.settings, levels))
    if not site.channels:
        return site.anchors.at_heights(heights)
    anchors, first = site.sculpted_at(heights), site.frame.channel_anchor(0, 0, 0)
    water = water_in_channels(site.anchors, site.batch, site.channels)
    anchors[first : first + len(water), :, 2] = water
    return anchors


def _mapped(row: list[Point], v: float, downstream: bool) -> list[Point]:
    """A row from right to left, of a piece that is drawn with the flow or against it."""
    across = (1.0, 0.5, 0.0) if downstream else (0.0, 0.5, 1.0)
    return [replace(point, uv=(u, v)) for point, u in zip(row, across, strict=True)]


def _arm(frame: Frame, rivers: int, short: int, edge: int, flows_out: int) -> list[Face]:
    rows = [list(row) for row in channel(frame, rivers, short)[edge]]
    if flows_out and rivers == 1 << edge:  # a spring wells up
        rows[2:] = [[right, hub.painted(FOAM), left] for right, hub, left in rows[2:]]
    v = np.linspace(_V_AT_EXIT if flows_out else 0, _V_AT_HUB, ARM_STEPS + 1).round(6).tolist()
    return weave([_mapped(row, v[k], not flows_out) for k, row in enumerate(rows)])


def _bridge(frame: Frame, edge: int, grade: int, from_lake: int, to_lake: int) -> list[Face]:
    columns = []
    for along in (LEFT_BANK, BED, RIGHT_BANK):  # as seen from outside the cell
        near, far = frame.rim(edge, along, river=1), frame.facing(edge, along, 1)
        _, *falling, _ = join(frame, near, far, grade)
        streaks = (FOAM, RAPIDS) if abs(grade) == CLIFF else (RAPIDS if grade else CALM, CALM)
        shades = [streaks[(k + (along != BED)) % 2] for k in range(len(falling))]
        column = [near, *map(Point.painted, falling, shades), far]
        columns.append(column[from_lake : len(column) - to_lake])
    v = np.linspace(_V_AT_EXIT, 1, len(columns[0])).round(6).tolist()
    rows = zip(*columns, strict=True)
    return weave([_mapped(list(row), v[k], True) for k, row in enumerate(rows)])


def _splash(frame: Frame, edge: int) -> list[Face]:
    """A mound of foam at the foot of a fall, whose edge dips under the water."""

    def point(ray: int, radius: float, lift: float, shade: int) -> Point:
        offset = heading(ray * 0.6) * radius * (1, 0.75)[ray % 2]
        spot = frame.inside(on_edge(edge, BED) - offset * heading(edge), river=1)
        uv = round(0.5 - offset.imag, 6), round(offset.real / 2, 6)
        return replace(spot.lifted(lift).painted(shade), uv=uv)

    return weave([[point(ray % 10, *ring) for ray in range(11)] for ring in _SPLASH])
