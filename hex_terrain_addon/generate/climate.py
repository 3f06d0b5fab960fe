"""Warmth and rain. Both run from about 0 to 1, and 0.5 is temperate."""

from functools import reduce
from operator import iadd

import numpy as np

from ..model.grid import hexes
from .canvas import Canvas, Field, ramp
from .settings import WINDS

_ALPINE_STEPS = 15  # the height of a full mountain, unless the map has far higher ones
_LANDFORM_STEPS = 4  # what a mountain landform adds, for the weather
_WIND_REACH = 14  # cells


def altitude(canvas: Canvas, with_landforms: bool = True) -> Field:
    """0 at the sea and about 1 on a high peak."""
    above = np.maximum(canvas.elevation, 0)
    if with_landforms:
        above += _LANDFORM_STEPS * canvas.steep_landforms
    return above / max(_ALPINE_STEPS, 0.75 * above.max())


def warmth(canvas: Canvas) -> Field:
    """It falls towards the north and with height."""
    world, height = canvas.world, altitude(canvas)
    local = 0.04 * canvas.pattern("warmth")
    north = 0.45 * world.latitude * canvas.evened(canvas.places[:, 1])
    return world.temperature + 0.08 - north - height * (0.2 + 0.45 * height) + local


def rainfall(canvas: Canvas) -> Field:
    if "rainfall" not in canvas.derived:
        canvas.derived["rainfall"] = canvas.evened(_rainfall(canvas))
    return canvas.derived["rainfall"]


def _rainfall(canvas: Canvas) -> Field:
    """Wind brings rain off the water, drops it on rising ground and leaves a shadow behind."""
    east, north = WINDS[canvas.world.wind]
    x, y = canvas.layout.to_world(hexes.DIRECTIONS).T
    weights = np.rint(np.maximum(-(x * east + y * north), 0) * 2)
    sources = [(canvas.graph.neighbours[:, d], weights[d] / 4) for d in np.flatnonzero(weights)]

    def upwind(field: Field) -> Field:
        return reduce(iadd, (field[nodes] * weight for nodes, weight in sources))

    height, water = altitude(canvas), canvas.submerged
    barrier, sea_air = height, water.astype(np.float64)
    for _ in range(_WIND_REACH):
        barrier = np.maximum(height, upwind(barrier) - 0.03)
        sea_air = np.maximum(water, upwind(sea_air) * 0.88)
    shadow = ramp(barrier - height, 0.02, 0.4)
    lift = ramp(height - upwind(upwind(height)), 0, 0.25)
    local = canvas.pattern("rain")
    weather = canvas.blurred(0.1 * sea_air + 0.16 * lift - 0.26 * shadow) + 0.12 * local
    return np.clip(canvas.world.moisture + weather, 0, 1)
