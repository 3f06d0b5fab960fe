"""Landmarks as instances: which stand in a batch, with which model, and facing where."""

from dataclasses import dataclass
from functools import lru_cache
from math import pi

import numpy as np
from numpy.typing import NDArray

from ...model.cells.landmarks import HARBOUR, LANDMARK_NAMES, SHIP, landmarks_among
from ...model.landmarks.siting import facings, standing_landmarks
from ...model.noise import uniform
from ...model.props.rules import PropRule
from ...model.surface.levels import water_heights
from ...model.surroundings import Surroundings
from ..core.batch import Batch
from .library.model import MODELLED_SOLID
from .models import HARBOUR_DROPS, STAND_IN, built_in_models

_RADII = {"tower": 0.5, "lighthouse": 0.6, "mill": 0.6, "ruin": 0.6, "mine": 0.7, "camp": 0.75}
# By landmark: the radius that it keeps free of props, as a share of the top's.
CLEARINGS = np.array([_RADII.get(name, 2.0) for name in LANDMARK_NAMES])

_NUMBERS = {model.name: number for number, model in enumerate(built_in_models("landmarks"))}
_MODELS = np.array([_NUMBERS.get(name.title(), _NUMBERS[STAND_IN]) for name in LANDMARK_NAMES])
_HARBOURS = np.array([_NUMBERS[name] for name in HARBOUR_DROPS])
_DROPS = np.array(list(HARBOUR_DROPS.values()))
_HARBOUR_STRETCH = (0.78, 1.4)
_LANDSCAPE_SIZE = 1.3  # there they have the whole cell, not only its top


@dataclass(frozen=True)
class Landmarks:
    """N of them."""

    cells: NDArray[np.intp]  # (N,) along the batch's strip
    kinds: NDArray[np.uint8]
    facings: NDArray[np.intp]  # (N,) directions
    water: NDArray[np.float32]  # (N,) the z of the water that a ship is on or a harbour faces


def landmarks_of(batch: Batch) -> Landmarks | None:
    stored = np.flatnonzero(batch.columns["landmark"] * batch.own)
    if not len(stored) or not batch.density_layers:
        return None
    around = Surroundings(batch.settings, lambda name: batch.surroundings.read(name)[stored])
    kinds = standing_landmarks(around)
    keys = batch.cells[stored, None] * (6, 1) + np.arange(6)[:, None] * (1, 0)
    ways = facings(around, uniform(keys, batch.settings.seed, "landmarks"))
    levels = around.read("water")[np.arange(len(stored)), np.where(kinds == SHIP, 6, ways)]
    columns: tuple[NDArray, ...] = stored, kinds, ways, water_heights(batch.settings, levels)
    return Landmarks(*(column[kinds > 0] for column in columns)) if kinds.any() else None


def landmark_columns(batch: Batch, landmarks: Landmarks, ground: NDArray) -> tuple[NDArray, ...]:
    """Like ``columns_of``. ``ground`` (N, 3) is at the centres of their cells."""
    settings, sets, kinds = batch.settings, batch.prop_sets, landmarks.kinds
    positions = ground.copy()
    positions[:, 2] = np.where(kinds == SHIP, landmarks.water, ground[:, 2])
    size = _LANDSCAPE_SIZE if settings.is_landscape else settings.solid / MODELLED_SOLID
    scales, models = np.full((len(kinds), 3), size), _MODELS[kinds]
    # A harbour must reach the water, however small the tops are, and its boats must lie on it.
    harbours = np.flatnonzero(kinds == HARBOUR)
    drops = (ground[harbours, 2] - landmarks.water[harbours]) / settings.cell_size
    nearest = np.abs(drops[:, None] - _DROPS).argmin(axis=1)
    models[harbours], scales[harbours] = _HARBOURS[nearest], 1
    scales[harbours, 2] = np.clip(drops / _DROPS[nearest], *_HARBOUR_STRETCH)

    rule = sets.rule(sets.landmark_layer)
    own = _own_models(rule)[kinds]
    east = 0 if settings.orientation == "pointy" else -pi / 6
    return (
        landmarks.cells,
        positions,
        sets.number(sets.landmark_layer) + (own >= 0),
        np.where(own >= 0, own, models),
        landmarks.facings * (pi / 3) + pi / 2 + east,
        np.where(own[:, None] >= 0, rule.max_scale, scales * settings.cell_size),
    )


@lru_cache(maxsize=8)
def _own_models(rule: PropRule) -> NDArray[np.intp]:
    """By landmark: the number of its model in the artist's collection, or -1."""
    names = [model.name if model.weight and rule.collection else "" for model in rule.models]
    found = landmarks_among(names)
    return np.array([found.get(kind, -1) for kind in range(len(LANDMARK_NAMES))])
