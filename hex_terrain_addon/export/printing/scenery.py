"""Which symbols stand on which cells."""

import numpy as np
from numpy.typing import NDArray

from ...model.cells.landforms import DUNES, HILLS, MESA, MOUNTAIN, VOLCANO
from ...model.cells.landmarks import BUILT_IN_LANDMARKS
from ...model.names import words_of
from ...model.noise import jitter, uniform
from .marks import Stamp
from .survey import Survey

Flags = NDArray[np.bool_]

_THREE_SPOTS = np.array([(0.0, -0.12), (-0.42, 0.36), (0.42, 0.4)])
_HIGH, _STEEP = 5, 3  # steps above the sea and between neighbours, for a peak with no landform


def peaks_of(survey: Survey) -> Flags:
    """Over the graph. A map with no landforms has its mountains in its elevation."""
    layers, dry = survey.layers, ~survey.wet
    if layers["landform"].any() or not dry.any():
        return (layers["landform"] == MOUNTAIN) & dry
    levels = np.maximum(layers["elevation"], layers["water"]).astype(np.int32)
    around = levels[survey.graph.neighbours]
    is_high = levels >= max(levels.min() + _HIGH, np.median(levels[dry]) + 3)
    return is_high & (np.ptp(around, axis=1) >= _STEEP) & dry


def scenery(survey: Survey, peaks: Flags) -> tuple[list[Stamp], list[Stamp]]:
    """What lies under the roads and walls, and what stands over them. Each is back to front."""
    shown, around = survey.is_shown, survey.around
    layers = {name: values[shown] for name, values in survey.layers.items()}
    cells, dry, peaks = survey.cells, ~survey.wet[shown], peaks[shown]
    centres, luck = survey.plane.centres(cells), uniform(cells, 0, "symbols")
    landmarks, landforms = layers["landmark"], layers["landform"] * dry
    is_crossed = (around.rivers | around.roads).any(axis=1)
    is_free = dry & (landmarks == 0)
    low: list[Stamp] = []
    high: list[Stamp] = []

    def put(into: list, symbol: str, where: Flags, scale: float, spot: int | None = None) -> None:
        noise = jitter(cells[where], 0, f"{symbol} {spot}").astype(np.float64)
        places = centres[where] + 0.13 * noise[:, :2] + (0 if spot is None else _THREE_SPOTS[spot])
        rows = np.column_stack([places, scale * (1 + 0.17 * noise[:, 2])]).round(2).tolist()
        into += (Stamp(symbol, *row) for row in rows)

    def is_of(*words: str) -> Flags:
        ids = [t.id for t in survey.hex_map.palette if words_of(t.name) & {*words}]
        return np.isin(layers["terrain"], ids)

    is_open = is_free & ~is_crossed & (layers["buildings"] == 0)
    snowy = is_of("snow", "ice", "glacier")
    put(low, "snowy peaks", peaks & is_open & snowy, 1.15)
    put(low, "mountains", peaks & is_open & ~snowy & (luck < 0.55), 1.15)
    put(low, "mountains 2", peaks & is_open & ~snowy & (luck >= 0.55), 1.1)
    for symbol, kind in (("hills", HILLS), ("dunes", DUNES), ("mesa", MESA), ("volcano", VOLCANO)):
        put(low, symbol, (landforms == kind) & is_open, 1.0)

    is_level = is_open & ~peaks & (landforms <= HILLS)
    put(low, "fields", is_free & (layers["farms"] > 0) & (layers["buildings"] == 0), 1.15)
    cold, hot = is_of("taiga", "tundra", "snow", "pine", "conifer"), is_of("jungle", "rainforest")
    wooded = is_of("forest", "taiga", "jungle", "wood") & ~layers["plants"].any()
    plants = np.where(wooded, 80, layers["plants"]) * (is_level & (layers["farms"] == 0))
    for spot, least in enumerate((62, 34, 48)):
        has_tree = (plants + 16 * luck > least + 8) & ((landforms == 0) | (spot == 1))
        for symbol, climate in (
            ("conifers", cold),
            ("jungle", hot & ~cold),
            ("woods", ~hot & ~cold),
        ):
            put(low, symbol, has_tree & climate, 0.92, spot)
        put(high, "houses", is_free & (layers["buildings"] > 30 * spot), 1.15, spot)
    put(low, "marsh", is_level & is_of("marsh", "swamp", "bog") & (plants < 55), 1.0)
    for number, symbol in enumerate(BUILT_IN_LANDMARKS, 1):
        put(high, symbol, landmarks == number, 1.15)
    put(high, "landmark", landmarks > len(BUILT_IN_LANDMARKS), 1.0)
    return sorted(low, key=lambda stamp: stamp.y), sorted(high, key=lambda stamp: stamp.y)
