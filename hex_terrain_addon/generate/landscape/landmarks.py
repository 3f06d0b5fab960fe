"""Landmarks, each where it makes sense: a harbour near a town, a mine at the foot of a range."""

import numpy as np
from numpy.typing import NDArray

from ...model.cells import landmarks as kinds
from ...model.cells.landforms import HILLS
from ...model.landmarks.siting import standing_landmarks
from ..canvas import Canvas, spread_out

_LAND_FOR_EACH = 550  # cells of land for each lighthouse, mine, ruin and so on
_MOST_OF_A_KIND = 40
_LEAST_GAP = 6  # between two of a kind


def paint_landmarks(canvas: Canvas) -> None:
    """A world with no towns is a wilderness, and has none."""
    canvas.paint(landmark=kinds.NO_LANDMARK)
    layers, land, sea = canvas.layers, ~canvas.submerged, canvas.sea
    towns = layers["wall"] & (layers["buildings"] == 100)
    if not towns.any():
        return
    around = canvas.surroundings()
    on_road, steep = around.roads.any(axis=1), canvas.steep_landforms
    is_level = ~around.cliffs.any(axis=1) & ~around.edge_rivers.any(axis=1)
    free = land & ~layers["wall"] & ~steep & ~around.rivers.any(axis=1) & ~canvas.border
    inland = free & is_level & ~canvas.beside(~land) & ~canvas.settled
    near_towns = canvas.blurred(layers["wall"], 8)
    wild = inland & (near_towns == 0) & ~on_road
    seaward = canvas.around(sea).sum(axis=0)
    open_sea = canvas.blurred(sea, 3)
    has_shore = free & (canvas.elevation == 0) & (seaward >= 2) & (seaward <= 3) & (open_sea > 0.3)
    few = min(-(-int((land & canvas.chosen).sum()) // _LAND_FOR_EACH), _MOST_OF_A_KIND)
    some_towns = min(-(-int(towns.sum()) // 2), _MOST_OF_A_KIND)

    def place(kind: int, count: int, merit: NDArray) -> None:
        taken = canvas.beside(layers["landmark"] > 0)
        merit = merit * (1 + canvas.random(f"landmark {kind}")) * (canvas.chosen & ~taken)
        gap = float(np.sqrt(land.sum() / max(count, 1)))
        wanted = layers["landmark"].copy()
        wanted[spread_out(canvas, merit, count, gap, _LEAST_GAP)] = kind
        canvas.paint(landmark=wanted)

    town_size = canvas.blurred(layers["wall"], 2)
    place(kinds.CASTLE, some_towns, towns * town_size * town_size * town_size)
    place(kinds.TEMPLE, (some_towns + 1) // 2, towns * 1.0)
    place(kinds.HARBOUR, some_towns, has_shore * is_level * (near_towns + 1e-5))
    moorings = canvas.blurred(layers["landmark"] == kinds.HARBOUR, 4)
    place(kinds.SHIP, some_towns, (sea & ~canvas.beside(land) & ~canvas.border) * moorings)
    is_cape = free & (seaward >= 3) & (seaward <= 5)
    place(kinds.LIGHTHOUSE, few, is_cape * open_sea * open_sea * (1 + canvas.elevation))
    place(kinds.MILL, some_towns, (free & is_level & ~on_road) * (layers["farms"] > 0) * 1.0)
    place(kinds.MINE, few, (inland & ~on_road) * canvas.around(steep).sum(axis=0) * 1.0)
    lookouts = inland & ~on_road & (canvas.beside(on_road) | (layers["landform"] == HILLS))
    place(kinds.TOWER, few, lookouts * (1 + 2.0 * canvas.beside(on_road)) * (near_towns < 0.01))
    place(kinds.RUIN, few, wild * (0.3 + layers["plants"] / 100))
    place(kinds.CAMP, (few + 1) // 2, (wild & (layers["plants"] < 20)) * 1.0)
    canvas.paint(landmark=standing_landmarks(canvas.surroundings()))
