"""Which model each prop is: by its weight, its terrain's biome, its height and water nearby."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...model.cells.biomes import BIOMES
from ...model.cells.landforms import MOUNTAIN
from ...model.props.rules import PropRule
from ..core.batch import Batch
from .models import built_in_models, built_in_weights
from .stand import AFLOAT, BANK, OPEN_GROUND, Stand

_LOWLAND, _HIGHLAND = 0.6, 1.8  # heights in cell sizes, between which classic conifers take over
_CONIFERS_BEGIN, _CONIFERS_RULE = 8, 3  # in steps below the tree line
_MOUNTAIN_STEPS = 4  # what standing on a mountain adds
_LOW, _HIGH, _ALPINE = range(3)


def models_of(batch: Batch, stand: Stand, climate: NDArray) -> NDArray[np.intp]:
    """(N,). ``climate`` (N,), from 0 to 1, blurs the heights at which the kinds change."""
    elevations = batch.columns["elevation"][stand.cells]
    if not stand.kind.startswith("biome"):
        high = climate < (elevations * batch.settings.step - _LOWLAND) / (_HIGHLAND - _LOWLAND)
        odds = _classic_odds(stand.rule, stand.kind)
        low, hardy = (row.searchsorted(stand.picks * row[-1], side="right") for row in odds)
        return np.where(high, hardy, low)
    below = batch.settings.tree_line - elevations.astype(np.int32)
    below -= _MOUNTAIN_STEPS * (batch.columns["landform"][stand.cells] == MOUNTAIN)
    is_high = climate * (_CONIFERS_BEGIN - _CONIFERS_RULE) < _CONIFERS_BEGIN - below
    belts = np.where(below < 0, _ALPINE, is_high * _HIGH)
    rows = (batch.biomes[stand.cells] * 3 + stand.zones) * 3 + belts
    totals = _running_totals(stand.rule, stand.kind)
    return totals.searchsorted(rows + stand.picks, side="right") % len(built_in_models(stand.kind))


def has_models(batch: Batch, stand: Stand) -> NDArray[np.bool_]:
    """(N,): whether any model has a weight where each prop stands."""
    if stand.kind.startswith("biome"):
        return inhabited(stand.rule, stand.kind)[batch.biomes[stand.cells], stand.zones]
    return np.full(len(stand.cells), _classic_odds(stand.rule, stand.kind)[0, -1] > 0)


@lru_cache(maxsize=64)
def inhabited(rule: PropRule, kind: str) -> NDArray[np.bool_]:
    """(biome, zone)"""
    return _weights(rule, kind)[:, :, _LOW].any(axis=-1)


@lru_cache(maxsize=256)
def _classic_odds(rule: PropRule, kind: str) -> NDArray[np.float64]:
    """(2, M): running totals of the models' weights, on low ground and on high."""
    weights = {model.name: model.weight for model in rule.models}
    if not kind:  # whoever shows the props lists all of the collection's models, in order
        return np.tile(np.cumsum(list(weights.values()) or [1.0]), (2, 1))
    models = built_in_models(kind)
    low = np.array([weights.get(model.name, model.weight) for model in models], float)
    return np.cumsum([low, low * [model.hardiness for model in models]], axis=1)


def _weights(rule: PropRule, kind: str) -> NDArray[np.float64]:
    """(biome, zone, belt, M)."""
    models = built_in_models(kind)
    base = np.array([[m.weight for m in built_in_weights(rule, kind, biome)] for biome in BIOMES])
    floats, thirst = np.array([(model.floats, model.thirst) for model in models], float).T
    zones = np.empty((3, len(models)))
    zones[OPEN_GROUND], zones[BANK], zones[AFLOAT] = 1 - floats, (1 - floats) * thirst, floats
    if kind == "biome scatter":  # it is thick on banks only where the biome has something for them
        zones[BANK] *= thirst > 1
    low = base[:, None] * zones
    high = low * [model.hardiness for model in models]
    high = np.where(high.any(axis=-1, keepdims=True), high, low)
    alpine = high * [model.is_shrub for model in models]
    return np.stack([low, high, np.where(alpine.any(axis=-1, keepdims=True), alpine, high)], axis=2)


@lru_cache(maxsize=64)
def _running_totals(rule: PropRule, kind: str) -> NDArray[np.float64]:
    """The rows of ``_weights``, end to end. Row k runs from k to k + 1, so one search does all."""
    totals = _weights(rule, kind).cumsum(axis=-1).reshape(-1, len(built_in_models(kind)))
    return (totals / np.maximum(totals[:, -1:], 1e-300) + np.arange(len(totals))[:, None]).ravel()
