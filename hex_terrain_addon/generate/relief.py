"""The height of the ground: coasts, plateaus, ranges, valleys and the beds of lakes."""

import numpy as np

from ..gameplay.paths import steps_from
from ..model.surroundings import Flags
from . import coast, drainage
from .canvas import Canvas, Field, ramp, ranks, spread_out
from .settings import PRESETS

_LAKE_SHARE = 0.012  # of the land
_FEATHER = 4  # cells over which a new relief eases into the one round it


def paint_relief(canvas: Canvas) -> None:
    share = canvas.world.land / 100
    land = coast.land_cells(canvas, share * (1 + _LAKE_SHARE))
    reach = int(min(canvas.span / 5, 14)) + 2
    offshore = ~land if not land.all() else canvas.graph.nodes == 0
    inland = canvas.blurred(steps_from(canvas.graph, offshore, reach)) / reach

    uplands, steep = _uplands(canvas, land, inland)
    ranges = _ranges(canvas, land, inland)
    heights, flow = _eroded(canvas, uplands + ranges, offshore)
    levels = np.where(land, _plateaus(canvas, heights, ranges > 1.5), -1)
    levels = drainage.filled(canvas, levels, offshore)
    levels = _with_lakes(canvas, levels, land, flow, round(len(canvas) * share * _LAKE_SHARE))
    levels = np.where(land, levels, coast.sea_bed(canvas, land, steep))

    weight = ramp(steps_from(canvas.graph, ~canvas.chosen, _FEATHER), 1, _FEATHER)
    eased = np.rint(canvas.elevation + (levels - canvas.elevation) * weight)
    canvas.paint(elevation=eased + canvas.world.sea_level)


def _uplands(canvas: Canvas, land: Flags, inland: Field) -> tuple[Field, Field]:
    """Rolling country with tablelands, and how much of a tableland each cell is."""
    height = PRESETS[canvas.world.preset].uplands
    rolling, tables = canvas.waves("uplands", min(max(canvas.span / 4, 6), 18), 2)[:2]
    table = ramp(ranks(tables, canvas.beside(land)), 0.64, 0.72)
    rise = inland * (0.75 + 0.35 * rolling) * height
    return 0.45 + np.maximum(rise, 0) + table * min(height * 0.5, 2), table


def _ranges(canvas: Canvas, land: Flags, inland: Field) -> Field:
    """Chains of peaks, along the lines where a smooth field passes its middle value."""
    amount = canvas.world.mountains
    if amount == 0:
        return np.zeros(len(canvas))
    length = min(max(canvas.span * 0.6, 12), 44)
    spurs = canvas.waves("spurs", 5, 2)
    fold, massif = canvas.waves("ranges", length, 1, spurs[:2].T * 1.3)[:2]
    off_crest = np.abs(ranks(fold, land) - 0.5)
    merit = 0.9 * ramp(inland, 0, 0.7) - 2.2 * off_crest + 0.25 * massif + 0.1 * spurs[2]
    rise = ramp(ranks(canvas.blurred(merit), land), 0.94 - 0.42 * amount, 1)
    crags = 0.85 + 0.15 * spurs[3] + 0.3 * canvas.random("crags")
    return rise * (0.35 + 0.65 * rise) * crags * (4 + 11 * amount) * ramp(inland, -0.1, 0.35)


def _eroded(canvas: Canvas, heights: Field, sea: Flags) -> tuple[Field, Field]:
    """Heights with slopes slumped and valleys cut, and the flow of water that cut them."""
    erosion = canvas.world.erosion
    levels = drainage.filled(canvas, np.where(sea, -1, np.floor(heights)), sea)
    downstream = drainage.courses(canvas, levels, drainage.downhill(canvas, levels), sea, sea)
    flow = drainage.gathered(downstream, np.where(sea, 0.0, 1.0))
    cut = canvas.blurred(ramp(np.sqrt(flow), 2, 8) * ~sea)
    heights = heights + (canvas.blurred(heights) - heights) * (0.6 * erosion)
    return heights * (1 - 0.8 * erosion * cut), flow


def _plateaus(canvas: Canvas, heights: Field, rugged: Flags) -> Field:
    """Whole steps, in which a cell unlike nearly all its neighbours joins them."""
    levels = np.floor(heights)
    for _ in range(2):
        around = canvas.around(levels)
        stray = np.flatnonzero(((around == levels).sum(axis=0) < 2) & ~rugged)
        levels[stray] = np.sort(around[:, stray], axis=0)[3]
    return levels


def _with_lakes(canvas: Canvas, levels: Field, land: Flags, flow: Field, area: int) -> Field:
    """Hollows of ``area`` cells in all, dug where streams cross level ground above the sea."""
    if area < 3:
        return levels
    graph, around = canvas.graph, canvas.around(levels)
    inner = land & ~canvas.beside(canvas.beside(~land) | canvas.border)
    basin = inner & (around.min(axis=0) >= levels) & (levels > 0)
    merit = canvas.blurred(basin, 2) * (1 + canvas.blurred(np.sqrt(flow))) * basin
    merit *= ramp(levels, -2, 3)
    sites = spread_out(canvas, merit, int(np.sqrt(area / 6)), canvas.span / 4, 8)
    from_site = steps_from(graph, np.isin(graph.nodes, sites), 12)
    lobes = 1.2 + 0.5 * canvas.waves("lakes", 3)[0]
    nearness = -canvas.blurred(from_site) * lobes - 1.5 * ~basin
    possible = inner & (from_site < 12)
    lake = possible & (ranks(nearness, possible) > 1 - area / max(possible.sum(), 1))

    # Each bed lies under the lowest point of its shore, so that the water stays in it.
    which = graph.regions(lake[:, None] & lake[graph.neighbours])
    shore = np.full(len(canvas), np.inf)
    np.minimum.at(shore, which[lake], around.min(axis=0)[lake])
    return np.where(lake, shore[which] - 2 + canvas.beside(~lake), levels)
