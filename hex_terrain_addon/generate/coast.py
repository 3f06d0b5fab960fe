"""Which cells are land, and the sea bed round them."""

import numpy as np

from ..gameplay.paths import steps_from
from ..model.surroundings import Flags
from .canvas import Canvas, Field, ramp, ranks
from .settings import PRESETS


def land_cells(canvas: Canvas, share: float) -> Flags:
    """The given share of the cells, in the outline that the preset asks for."""
    preset = PRESETS[canvas.world.preset]
    length = max(canvas.span / preset.masses, 4)
    bend = canvas.waves("coast bend", length * 0.7, 2)[:2].T * (0.35 * length)
    octaves = min(max(int(length / 2).bit_length(), 2), 6)
    merit = canvas.waves("coast", length, octaves, bend)[0]

    x, y = canvas.places.T
    merit -= preset.centring * (x * x + y * y)
    width = int(canvas.span / 9) + 2
    nearness = 1 - steps_from(canvas.graph, canvas.border, width) / width
    merit -= preset.margin * (nearness * nearness + 2 * canvas.beside(canvas.border))

    everywhere = np.ones(len(canvas), bool)
    land = ranks(merit, everywhere) > 1 - share
    # Specks of land and of sea go, and the cut is made again so that the share is exact.
    return ranks(merit + 1.5 * canvas.blurred(land), everywhere) > 1 - share


def sea_bed(canvas: Canvas, land: Flags, steep: Field) -> Field:
    """Elevations below the sea: wide shallows off beaches, and deep water under cliffs."""
    shelf = 1.5 + 0.9 * canvas.waves("shelf", 7, 2)[0] - 0.7 * steep
    offshore = canvas.blurred(steps_from(canvas.graph, land, 9))
    return -1 - np.floor(2 * ramp(offshore - shelf, -1.2, 2.2))
