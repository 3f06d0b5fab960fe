"""Mountains, hills and volcanoes from the relief; dunes and mesas where the land is dry."""

import numpy as np

from ...model.cells.landforms import DUNES, HILLS, MESA, MOUNTAIN, NO_LANDFORM, VOLCANO
from ...model.names import fold
from ...model.surroundings import Flags
from ..canvas import Canvas, ramp
from .ranges import find_ranges

_ALPINE_STEPS, _ALPINE_STEEPNESS = 6, 3.4  # above the sea; between a cell's neighbours
_VOLCANO_LAND = 2200  # cells of land for each volcano, on average


def paint_heights(canvas: Canvas) -> None:
    """Mountains, volcanoes and hills. Rivers and roads that are there keep their way open."""
    amount, land = canvas.world.mountains, ~canvas.submerged
    free = _free(canvas)
    # A relief with peaks of its own, as the stepped styles have, gets its mountains on those.
    alpine = _alpine(canvas)
    if alpine.sum() > 0.04 * land.sum():
        peaks, passes = alpine & (amount > 0), np.zeros_like(land)
    else:
        ranges = find_ranges(canvas, ~canvas.sea, amount)
        peaks, passes = ranges.peaks, ranges.passes
    mountains = peaks & free
    volcanoes = _volcanoes(canvas, free, mountains)

    luck, downs = canvas.random("hills"), canvas.waves("downs", 4, count=1)[0]
    foot = canvas.beside(peaks | volcanoes)
    chance = 0.72 * foot + 0.22 * canvas.beside(foot)
    chance += 0.85 * ramp(downs + 0.06 * canvas.elevation + 0.3 * amount, 0.62, 0.9)
    shore = canvas.beside(canvas.submerged) & (canvas.elevation <= 0)
    hills = ((luck < chance) | peaks | passes) & land & ~shore & ~canvas.settled
    kinds = np.select([volcanoes, mountains, hills], [VOLCANO, MOUNTAIN, HILLS], NO_LANDFORM)
    canvas.paint(landform=kinds)


def paint_dry_landforms(canvas: Canvas) -> None:
    """Fields of dunes in deserts, and a few mesas there and on steppes."""
    landform = canvas.layers["landform"]
    open_ground = _free(canvas) & (landform <= HILLS) & ~canvas.beside(canvas.submerged)
    desert = _has_terrain(canvas, "desert") | (_has_terrain(canvas, "sand") & ~canvas.submerged)
    fields, buttes = canvas.waves("dunes", 6, count=2)

    around = canvas.around(canvas.elevation)
    is_level = around.max(axis=0) - around.min(axis=0) <= 1
    dry = desert | _has_terrain(canvas, "steppe")
    dry = ~canvas.beside(~dry | (landform > HILLS) | canvas.border) & open_ground & is_level
    first = canvas.local_peaks(dry * (2 + buttes + canvas.random("mesas")), 6)
    mesas = first | (canvas.beside(first) & dry & (canvas.random("mesa size") < 0.25))

    dunes = open_ground & desert & (fields > -0.25) & (landform == NO_LANDFORM) & ~mesas
    dunes &= canvas.around(dunes).sum(axis=0) >= 2
    canvas.paint(landform=np.where(mesas, MESA, np.where(dunes, DUNES, landform)))


def _free(canvas: Canvas) -> Flags:
    around = canvas.surroundings()
    crossed = (around.rivers | around.roads).any(axis=1)
    return ~canvas.submerged & ~canvas.settled & ~crossed


def _alpine(canvas: Canvas) -> Flags:
    levels = np.maximum(canvas.elevation, 0).astype(np.int32)
    steepness = canvas.blurred(canvas.highest(levels) - canvas.lowest(levels))
    return (levels >= _ALPINE_STEPS) & (steepness >= _ALPINE_STEEPNESS) & ~canvas.submerged


def _volcanoes(canvas: Canvas, free: Flags, mountains: Flags) -> Flags:
    """Each stands alone, a little way from a range."""
    near = canvas.beside(canvas.beside(mountains))
    sites = canvas.beside(near) & ~near & ~canvas.beside(~free | canvas.border)
    expected = 2 * canvas.world.mountains * (~canvas.submerged).sum() / _VOLCANO_LAND
    luck = canvas.random("volcanoes")
    return canvas.local_peaks((1 + luck) * (sites & (luck * sites.sum() < expected)), 8)


def _has_terrain(canvas: Canvas, word: str) -> Flags:
    ids = [terrain.id for terrain in canvas.palette if word in fold(terrain.name)]
    return np.isin(canvas.layers["terrain"], ids)
