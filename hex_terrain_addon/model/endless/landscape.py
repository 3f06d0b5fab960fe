"""What version 2 of the generator adds: landforms, fine heights and edge rivers."""

import numpy as np
from numpy.typing import NDArray

from ..cells.landforms import DUNES, HILLS, MESA, MOUNTAIN, NO_LANDFORM, VOLCANO
from ..grid.hexes import OPPOSITE
from . import patch
from .land import Land
from .recipe import BIOMES
from .waters import Waters
from .waves import Field, ramp

Flags = NDArray[np.bool_]


def peaks_of(land: Land, waters: Waters) -> NDArray:
    """The mountains and volcanoes of a patch. Ranges are one to three cells wide, with passes."""
    amount, (gaps, girth) = land.recipe.mountains, land.waves("passes", 8, 1, 2)
    above = land.range_side > 0
    line = above & patch.beside(~above)
    crest = line & (land.range_bulk > 0.2) & (land.inland > 3)
    crest &= patch.around(crest).any(axis=0)
    widths = girth + 0.3 * land.luck("girth") + amount * land.range_bulk
    flanks = patch.beside(crest) & ~line & (widths > np.where(above, 0.95, 0.45))
    passes = (gaps > 0) & patch.beside(gaps <= 0)
    free = ~land.sea & ~waters.lake & (waters.outflows == 0)
    mountains = (crest | flanks) & free & ~passes
    volcanoes = (land.luck("volcanoes") < 0.0012 * amount) & (land.range_bulk > 0.2)
    volcanoes &= free & (land.inland > 2) & ~patch.beside(crest | flanks)
    return np.select([volcanoes, mountains], [VOLCANO, MOUNTAIN], NO_LANDFORM)


def landforms_of(
    land: Land, waters: Waters, peaks: NDArray, biomes: NDArray, towns: dict[str, NDArray]
) -> NDArray:
    """``peaks``, with hills round them and elsewhere, and dunes and mesas on dry terrain."""
    downs, fields = land.waves("downs", 4.5, 1, 2)
    is_open = ~land.sea & ~waters.lake & ~towns["wall"] & (towns["farms"] == 0)
    bare = is_open & (waters.outflows == 0) & (towns["road"] == 0)
    foot = patch.beside(peaks != NO_LANDFORM)
    chance = 0.8 * foot + 0.85 * ramp(downs + 0.06 * waters.ground, 0.45, 0.75)
    hills = is_open & (waters.ground > 0) & (land.luck("hills") < chance)

    desert, steppe = (biomes == BIOMES.index(name) for name in ("Desert", "Steppe"))
    mesas = bare & (desert | steppe) & ~foot & (land.luck("mesas") < 0.007)
    dunes = bare & desert & (fields > -0.25)
    kinds = {MESA: mesas, HILLS: hills, DUNES: dunes}
    return np.where(peaks, peaks, np.select([*kinds.values()], [*kinds], NO_LANDFORM))


def fine_heights(land: Land, waters: Waters) -> Field:
    """What rounding to steps took away. Banks never sink below their step."""
    wet = land.sea | waters.lake | (waters.outflows > 0)
    fine = ramp(land.heights - waters.ground, 0.02, 0.98) * 96 - 48
    return np.rint(np.where(patch.beside(wet), np.maximum(fine, 0), fine) * ~wet) / 100 + 0.0


def edge_rivers(land: Land, waters: Waters) -> NDArray[np.uint8]:
    """The patch's rivers, each moved to the edges on the right of its cells."""
    dry, sides = ~land.sea & ~waters.lake, np.arange(6)[:, None]
    leaves = waters.outflows >> sides & 1 == 1
    enters = patch.around(waters.outflows) >> OPPOSITE[:, None] & 1 == 1
    follows = np.zeros_like(leaves)
    for _ in range(4):  # from each way in, counter-clockwise round the cell as far as the way out
        follows = np.roll(enters | follows, 1, axis=0) & ~leaves
    follows &= leaves.any(axis=0) & dry & patch.around(dry)
    return (follows << sides).sum(axis=0).astype(np.uint8)
