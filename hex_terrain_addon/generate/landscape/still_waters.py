"""Swamps and frozen seas: beds of terrains that colour the water over them."""

import numpy as np

from ...model.notices import inform
from .. import climate
from ..canvas import Canvas

_FREEZING = 0.25  # in warmth
_BEDS = {"Swamp": ("#55603f", "murky"), "Sea Ice": ("#c9dde6", "ice")}


def paint_still_waters(canvas: Canvas) -> None:
    """Only in the Landscape, so that the other styles' worlds stay as they were."""
    if not canvas.settings.is_landscape:
        return
    terrains, water = canvas.layers["terrain"], canvas.submerged
    is_marsh = ~water & (
        terrains == (canvas.palette.find("Marsh").id if "Marsh" in canvas.palette else -1)
    )
    # Water is swamp where much of the land near it is marsh, but for the open sea.
    marsh, land = (canvas.blurred(flags, 3) for flags in (is_marsh, ~water))
    is_swamp = water & (marsh > 0.3 * land) & (land > np.where(canvas.sea, 0.55, 0.05))
    is_frozen = water & (climate.warmth(canvas) - 0.08 * land < _FREEZING)
    for (name, (color, kind)), cells in zip(_BEDS.items(), (is_swamp, is_frozen), strict=True):
        cells = canvas.alike(cells)
        if not (cells & canvas.chosen).any():
            continue
        if name not in canvas.palette:
            if not canvas.chosen.all():
                inform(f"added the terrain {name} to the palette")
            canvas.palette = canvas.palette.added(name, color).edited(name, water=kind)
        terrains = np.where(cells, canvas.palette.find(name).id, terrains)
    canvas.paint(terrain=terrains)
