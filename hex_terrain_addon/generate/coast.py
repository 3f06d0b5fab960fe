"""Which cells are land, and the sea bed round them."""

import numpy as np
from numpy.typing import NDArray

from ..gameplay.paths import steps_from
from ..model.surroundings import Flags
from .canvas import Canvas, Field, ramp, spread_out
from .ranking import ranks
from .settings import PRESETS


def land_cells(canvas: Canvas, share: float) -> Flags:
    """The given share of the cells, in the outline that the preset asks for."""
    preset = PRESETS[canvas.world.preset]
    length = max(canvas.span / preset.masses, 4)
    bend = canvas.waves("coast bend", length * 0.7, 2, count=2).T * (0.35 * length)
    octaves = min(max(int(length / 4).bit_length(), 1), 5)
    merit = canvas.waves("coast", length, octaves, bend, count=1)[0]
    merit += canvas.pattern("coves") * min(7 / length, 0.65)

    x, y = canvas.places.T
    merit -= preset.centring * (x * x + y * y)
    width = int(canvas.span / 9) + 2
    nearness = 1 - steps_from(canvas.graph, canvas.border, width) / width
    merit -= preset.margin * (nearness * nearness + 2 * canvas.border)

    merit = canvas.evened(merit)
    if preset.plates > 1:
        bend *= not canvas.symmetry  # it would bend each player's straits another way
        merit -= 2 * _straits(canvas, min(preset.plates, 2 + len(canvas) // 250), bend)

    everywhere, cut = np.ones(len(canvas), bool), 1 - share
    land = ranks(merit, everywhere, cut, cut) > cut
    # Specks and landlocked pools go, and the cut is made again so that the share is exact.
    pools = _pools(canvas, land, 0.2 * (~land).sum())
    merit += 0.8 * canvas.blurred(land | pools) + 3 * canvas.blurred(canvas.beside(pools), 3)
    land = ranks(merit, everywhere, cut, cut) > cut
    return land | _pools(canvas, land, min(len(canvas) / 400, 12))


def _pools(canvas: Canvas, land: Flags, area: float) -> Flags:
    """Seas of less than ``area`` cells that do not reach the map's border."""
    body = canvas.bodies(~land)
    return ~land & ~np.isin(body, body[canvas.border]) & (np.bincount(body)[body] < area)


def _straits(canvas: Canvas, plates: int, bend: NDArray) -> Field:
    """1 on the borders between the districts of scattered points, and 0 well inside them."""
    width = canvas.span / float(np.sqrt(plates))
    inner = np.abs(canvas.places).max(axis=1) < 0.75
    x, y = (canvas.points + bend).T
    nearest = second = np.full(len(canvas), 10.0 * len(canvas))
    for centre in spread_out(canvas, inner * (1 + canvas.random("plates")), plates, width, 1):
        distance = canvas.lengths(x - x[centre], y - y[centre])
        second = np.minimum(second, np.maximum(nearest, distance))
        nearest = np.minimum(nearest, distance)
    return ramp(second - nearest, 2 + 0.35 * width, 0)


def sea_bed(canvas: Canvas, land: Flags, steep: Field) -> Field:
    """Elevations below the sea: wide shallows off beaches, and deep water under cliffs."""
    shelf = 1.5 + 0.9 * canvas.pattern("shelf") - 0.7 * steep
    offshore = canvas.blurred(steps_from(canvas.graph, land, 9))
    return -1 - np.floor(2 * ramp(offshore - shelf, -1.2, 2.2))
