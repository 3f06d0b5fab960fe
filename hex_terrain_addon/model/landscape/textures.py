"""Noise as tables. Each cell shows its own window of them, and blends with its two nearest.

That never repeats, costs three gathers a point, and meets itself across a map's seam.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..grid.indexing import gather
from ..noise import smooth_noise
from .blending import Floats, smooth, total
from .lattice import FINE, NEAREST, NEARNESS, NEIGHBOUR_STEPS, SPOT_STEPS, to_plane
from .patch import Indices, Patch

_MARGIN, _WINDOWS = 2 * FINE, 96  # in lattice steps
_SIDE = _WINDOWS + 2 * _MARGIN + 1


class Textures(NamedTuple):
    """(N,) each, mostly within [-1, 1]."""

    warp_x: Floats
    warp_y: Floats
    swell: Floats  # the low relief of open land
    drift: Floats  # the smoothest
    mottle: Floats  # patches of colour
    grain: Floats  # as fine as a mesh can show
    crags: Floats  # sharp crests between round hollows


def textures_at(patch: Patch, near: Indices, spots: Indices) -> Textures:
    """``near`` is (3, N): the cell of each spot, and its two nearest."""
    return Textures(*_blended(_tables(), patch, near, spots))


def warps_at(patch: Patch, near: Indices, spots: Indices) -> Floats:
    """(2, N): ``warp_x`` and ``warp_y`` alone."""
    return _blended(_tables()[:2], patch, near, spots)


def _blended(tables: Floats, patch: Patch, near: Indices, spots: Indices) -> Floats:
    """(C, N) from C tables."""
    places, weights = (gather(table, spots) for table in _by_spot())
    bits = patch.bits("textures").astype(np.int64)
    places += gather((bits % _WINDOWS * _SIDE + (bits >> 12) % _WINDOWS).astype(np.intp), near)
    found = np.empty((len(tables), len(spots)), np.float32)
    for table, channel in zip(tables, found, strict=True):  # one at a time stays in the cache
        seen = gather(table, places)
        seen *= weights
        np.add(seen[0] + seen[1], seen[2], out=channel)
    return found


def noise(places: Floats, wavelength: float, purpose: str) -> Floats:
    """(4, ...) in [-1, 1] at (2, ...) places. It is turned, so that no axis shows."""
    x, y = places.astype(np.float64) / wavelength
    turned = np.stack([0.8 * x + 0.6 * y, 0.8 * y - 0.6 * x], axis=-1)
    return np.moveaxis(smooth_noise(turned, 0, f"landscape {purpose}"), -1, 0)


@cache
def _by_spot() -> tuple[Indices, Floats]:
    """(3, SPOTS) each: where each of the three cells sees a spot in the tables, and its weight."""
    steps = np.stack([SPOT_STEPS, *(SPOT_STEPS - NEIGHBOUR_STEPS[NEAREST[:2]])]) + _MARGIN
    weights = smooth(NEARNESS, 0, 1)
    # Shares whose squares add up to one keep the contrast where windows overlap.
    weights /= np.sqrt(total(weights * weights))
    return (steps[..., 0] * _SIDE + steps[..., 1]).astype(np.intp), weights


@cache
def _tables() -> NDArray[np.float32]:
    places = to_plane(np.stack(np.divmod(np.arange(_SIDE * _SIDE), _SIDE), axis=1))
    broad, middle = noise(places, 1.15, "broad"), noise(places[::-1], 0.46, "middle")
    fine = noise(places + 0.1 * middle[:2], 0.21, "fine")
    tables = Textures(
        warp_x=0.8 * broad[0] + 0.34 * middle[0],
        warp_y=0.8 * broad[1] + 0.34 * middle[1],
        swell=0.9 * broad[2] + 0.36 * middle[2],
        drift=broad[0],
        mottle=0.75 * broad[3] + 0.5 * middle[3] + 0.22 * fine[3],
        grain=fine[0] + 0.4 * middle[3],
        crags=1.05 - 1.7 * np.abs(middle[2] + 0.25 * fine[2]) - np.abs(fine[1]),
    )
    return np.array(tables, np.float32)
