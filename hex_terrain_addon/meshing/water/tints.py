"""The colours that terrains give the water over them.

A *tint* is 12 numbers that can be blended: the colour of the water's body and that of its foam,
each multiplied by how much they count; the shares of murk, ice and lava; and how much they count.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...model.cells.palette import Palette, Terrain
from ..core.parts import linear

TINT_SIZE = 12
SHARES = slice(8, 11)
_BODY, _FOAM, _AMOUNT = slice(0, 4), slice(4, 8), 11
_KINDS = {  # body, its alpha, and foam. In the order of the shares
    "murky": ("#46603f", 0.96, "#7f9548"),
    "ice": ("#b5dcec", 1.0, "#f4fafd"),
    "lava": ("#ff5a0f", 1.0, "#33201d"),
}
CALM_MURK = 0.55  # enough murk to still the waves, and too little for mats of weed


@lru_cache(maxsize=8)
def tints_by_id(palette: Palette) -> NDArray[np.float32]:
    """(ids, 12), with zeros for clear water."""
    table = np.zeros((len(palette.colors_by_id), TINT_SIZE), np.float32)
    for terrain in palette.tinting:
        table[terrain.id] = _tint(terrain)
    return table


def tinted(colors: NDArray, whiteness: NDArray, tints: NDArray) -> NDArray[np.float32]:
    """(..., 4) clear ``colors``, which are foam where ``whiteness`` (...,) is 1, under tints."""
    own = tints[..., _BODY] + (tints[..., _FOAM] - tints[..., _BODY]) * whiteness[..., None]
    return (colors * (1 - tints[..., _AMOUNT, None]) + own).astype(np.float32)


def _tint(terrain: Terrain) -> NDArray:
    body, alpha, foam = _KINDS.get(terrain.water, (terrain.water_color, 0.92, "#f2f8f6"))
    shares = [float(kind == terrain.water) for kind in _KINDS]
    if terrain.water == "calm":
        foam, shares = body, [CALM_MURK, 0.0, 0.0]
    return np.concatenate([linear(body, alpha), linear(foam), shares, [1]])
