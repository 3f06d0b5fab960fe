"""The height of the ground: coasts, plateaus, ranges, valleys and the beds of lakes."""

import numpy as np

from ..gameplay.paths import cheapest_paths, steps_from
from ..model.surroundings import Flags
from . import coast, drainage
from .canvas import Canvas, Field, Levels, edge_costs, ramp, spread_out
from .hollows import filled
from .landscape.ground import gentled, swell_under_ranges
from .ranking import ascending, ranks
from .settings import PRESETS

_LAKE_SHARE = 0.026  # of the land
_SILT = 0.7  # steps by which a hollow fills before its stream cuts a way out
_LANDSCAPE_UPLANDS = 0.65  # of their height in the stepped styles
_FEATHER = 4  # cells over which a new relief eases into the one round it


def paint_relief(canvas: Canvas) -> None:
    share = canvas.world.land / 100
    # Lakes are dug out of extra land, if there is room for one and water to spare.
    has_lakes = len(canvas) * share * _LAKE_SHARE >= 4
    lake_share = min(_LAKE_SHARE, 1 / share - 1) if has_lakes else 0
    land = coast.land_cells(canvas, share * (1 + lake_share))
    reach = int(min(canvas.span / 6, 10)) + 2
    offshore = ~land if not land.all() else canvas.graph.nodes == 0
    inland = canvas.blurred(steps_from(canvas.graph, offshore, reach)) / reach

    uplands, steep = _uplands(canvas, land, inland)
    if canvas.settings.is_landscape:
        heights = _LANDSCAPE_UPLANDS * uplands + swell_under_ranges(canvas, land) + steep
        heights, flow = _eroded(canvas, heights, offshore)
        levels = np.where(land, _plateaus(canvas, heights, offshore), -1)
        levels = gentled(canvas, levels, steep)
    else:
        ranges = _ranges(canvas, land, inland)
        heights, flow = _eroded(canvas, uplands + ranges, offshore)
        levels = np.where(land, _plateaus(canvas, heights, ranges > 1.5), -1)
    lake = _lakes(canvas, levels, land, flow, round(len(canvas) * share * lake_share))
    ground = np.where(
        land, _dug(canvas, levels, lake, offshore), coast.sea_bed(canvas, land, steep)
    )

    weight = ramp(steps_from(canvas.graph, _kept(canvas), _FEATHER), 1, _FEATHER)
    eased = np.rint(canvas.elevation + (ground - canvas.elevation) * weight)
    canvas.paint(elevation=eased + canvas.world.sea_level)


def _kept(canvas: Canvas) -> Flags:
    """Cells that are not chosen, and the lakes and rivers that run on from them."""
    if canvas.chosen.all():
        return ~canvas.chosen
    lake = canvas.submerged & ~canvas.sea
    runs_on = canvas.surroundings().outflows | (lake[:, None] & canvas.around(lake).T)
    costs = np.where(runs_on, 1.0, np.inf)
    return cheapest_paths(canvas.graph, costs, np.flatnonzero(~canvas.chosen)).totals < np.inf


def _uplands(canvas: Canvas, land: Flags, inland: Field) -> tuple[Field, Field]:
    """Rolling country with tablelands, and how much of a tableland each cell is."""
    height = PRESETS[canvas.world.preset].uplands
    rolling, tables = canvas.pattern("hills"), canvas.pattern("tables")
    table = ramp(ranks(tables, canvas.beside(land), 0.64, 0.72), 0.64, 0.72)
    rise = inland * (0.75 + 0.35 * rolling) * height
    return 0.45 + np.maximum(rise, 0) + table * min(height * 0.6, 2.7), table


def _ranges(canvas: Canvas, land: Flags, inland: Field) -> Field:
    """Chains of peaks, along the lines where a smooth field passes its middle value."""
    amount = canvas.world.mountains
    if amount == 0:
        return np.zeros(len(canvas))
    length = min(max(canvas.span * 0.6, 25), 32)
    spurs = canvas.waves("spurs", 5, 2)
    fold, massif = canvas.waves("ranges", length, 1, spurs[:2].T * 1.3, count=2)
    off_crest = np.abs(ranks(fold, land) - 0.5)
    merit = 0.9 * ramp(inland, 0, 0.7) - 2.3 * off_crest + 0.25 * massif + 0.16 * spurs[2]
    foot = 0.94 - 0.42 * amount
    rise = ramp(ranks(canvas.blurred(merit), land, foot), foot, 1)
    crags = 0.85 + 0.25 * spurs[3] + 0.3 * canvas.random("crags")
    bulk = rise * (0.3 + 0.7 * rise * rise)
    bulk = 0.4 * bulk + 0.6 * canvas.blurred(bulk)  # a narrow crest stays low, or it is a wall
    return bulk * crags * (7 + 22 * amount) * ramp(inland, -0.1, 0.35)


def _eroded(canvas: Canvas, heights: Field, sea: Flags) -> tuple[Field, Field]:
    """Heights with slopes slumped and valleys cut, and the flow of water that cut them."""
    erosion = canvas.world.erosion
    levels = filled(canvas, np.where(sea, -1, np.floor(heights).astype(np.int32)), sea)
    exits = drainage.downhill(canvas, levels)
    downstream = drainage.Courses(canvas, levels, exits, sea, sea).downstream()
    flow = drainage.gathered(downstream, np.where(sea, 0.0, 1.0))
    cut = canvas.blurred(ramp(np.sqrt(flow), 1.5, 5) * ~sea)
    heights = heights + (canvas.blurred(heights) - heights) * (0.6 * erosion)
    heights *= 1 - 0.9 * erosion * cut

    # A basin drains by a gorge through its rim, or it would fill up into one vast flat.
    floor = drainage.least_upstream(downstream, heights) + _SILT
    gorge = np.where(floor < heights, floor, np.inf)
    sides = np.maximum(canvas.lowest(gorge), heights - 4) + 1
    return np.minimum(heights, np.minimum(gorge, sides)), flow


def _plateaus(canvas: Canvas, heights: Field, rugged: Flags) -> Levels:
    """Whole steps, in which a cell unlike nearly all its neighbours joins them."""
    levels = np.floor(heights).astype(np.int32)
    for _ in range(2):
        around = canvas.around(levels)
        stray = np.flatnonzero(((around == levels).sum(axis=0) < 2) & ~rugged)
        levels[stray] = np.sort(around[:, stray], axis=0)[3]
    return levels


def _lakes(canvas: Canvas, levels: Levels, land: Flags, flow: Field, area: int) -> Flags:
    """Lakes of ``area`` cells in all, where streams cross gentle ground above the sea."""
    around = canvas.around(levels)
    inner = land & ~canvas.beside(canvas.beside(~land) | canvas.border)
    roughness = canvas.blurred(around.max(axis=0) - around.min(axis=0), 2)
    room = canvas.blurred(inner, 3)
    merit = inner * room * room * ramp(levels, -0.5, 2) * (2 + canvas.blurred(np.sqrt(flow)))
    count = max(int(np.sqrt(area / 7)), 1)
    sites = spread_out(canvas, merit / (1 + roughness), count, canvas.span / 4, 8)

    # Water spreads more easily along a level than across one.
    ease = 0.7 * np.ascontiguousarray(np.abs(around - levels).T)
    ease += (1.2 + canvas.pattern("lakes"))[:, None]
    costs = edge_costs(canvas.around(inner).T, ease)
    reach = cheapest_paths(canvas.graph, costs, np.array(sites, np.intp), limit=20).totals
    remoteness = canvas.blurred(np.minimum(reach, 8) + 0.1 * np.minimum(reach, 30))
    lake = np.zeros(len(canvas), bool)
    lake[ascending(remoteness, 0, area)] = True
    return lake & (reach < np.inf)


def _dug(canvas: Canvas, levels: Levels, lake: Flags, sea: Flags) -> Levels:
    """Levels on which all water runs off to the sea, but for a basin under each lake."""
    which = canvas.bodies(lake)
    total, size = np.bincount(which, levels), np.maximum(np.bincount(which), 1)
    surface = np.where(
        lake, np.maximum(np.floor(total / size + 0.3), 1).astype(np.int32)[which], -1
    )
    banked = np.where(lake, surface, np.maximum(levels, canvas.highest(surface)))
    return filled(canvas, banked, sea) - lake - ~canvas.beside(~lake)
