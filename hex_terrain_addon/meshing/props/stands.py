"""Props: which of a cell's spots are taken, and by what. The surface says where there is room.

Every choice is a hash of the cell, the layer and the slot. An edit can therefore only make a prop
appear or vanish, never move it. The set of a prop is its layer's place among the density layers.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import pi

import numpy as np
from numpy.typing import NDArray

from ...model.noise import hash_points, jitter, uniform
from ...model.props.rules import MAX_PROPS_IN_CELL, PropRule, rule_for
from ..core.batch import Batch
from ..core.instances import Instances
from ..stepped.points import Frame
from .models import MODELLED_SOLID, built_in_models
from .spots import SPOTS_IN_SLOT, Pattern, pattern

_PRECEDENCE = {"buildings": -2, "farms": -1, "plants": 1}  # the artist's own layers have 0
_LOWLAND, _HIGHLAND = 0.6, 1.8  # heights in cell sizes, between which conifers take over
_SLOT_STRIDE = np.array([MAX_PROPS_IN_CELL, 1])
_PLANT_SIZE = 0.68
_ANY_FRAME = Frame(segments=1, terraces=0)


@dataclass(frozen=True)
class Stand:
    """The N props of one layer in a chunk."""

    rule: PropRule
    pattern: Pattern
    cells: NDArray[np.intp]  # (N,) along the batch's strip
    spots: NDArray[np.intp]  # (N,) of the pattern

    def only(self, kept: NDArray[np.bool_]) -> "Stand":
        return Stand(self.rule, self.pattern, self.cells[kept], self.spots[kept])


def stands_of(
    batch: Batch, fits: Callable[[Stand], NDArray[np.bool_]], frame: Frame = _ANY_FRAME
) -> list[Stand]:
    """The props of each layer that ``fits`` finds room for, and that earlier layers leave free."""
    layers = [name for name in batch.density_layers if batch.columns[name].any()]
    dry = batch.own & (batch.columns["water"] <= batch.columns["elevation"])
    stands: list[Stand] = []
    for layer in sorted(layers, key=lambda name: _PRECEDENCE.get(name, 0)):
        rule = rule_for(batch.hex_map.props, layer)
        if batch.settings.is_landscape:
            rule = _at_landscape_scale(rule)
        cells = np.flatnonzero(dry & (batch.columns[layer] > 0))
        if not len(cells) or not _odds(rule)[0, -1]:
            continue
        stand = _candidates(batch, frame, rule, cells)
        stand = stand.only(fits(stand))
        for earlier in stands:
            stand = stand.only(_clear_of(earlier, stand, len(dry)))
        if len(stand.cells):
            stands.append(stand)
    return stands


def instances_of(batch: Batch, stands: Sequence[Stand], positions: Sequence[NDArray]) -> Instances:
    """``positions`` are each stand's (N, 3), from the origins of their chunks."""
    columns = (_instances(batch, *pair) for pair in zip(stands, positions, strict=True))
    return Instances.of(*map(np.concatenate, zip(*columns, strict=True)))


@lru_cache(maxsize=64)
def _at_landscape_scale(rule: PropRule) -> PropRule:
    """Beside real mountains the built-in plants are smaller, and so there are more of them."""
    if rule.collection or rule.layer != "plants":
        return rule
    sizes = {
        name: getattr(rule, name) * _PLANT_SIZE for name in ("footprint", "min_scale", "max_scale")
    }
    return rule.replace(count=min(round(rule.count / _PLANT_SIZE), MAX_PROPS_IN_CELL), **sizes)


def _candidates(batch: Batch, frame: Frame, rule: PropRule, cells: NDArray[np.intp]) -> Stand:
    """Each cell fills its slots in an order of its own, as far as its density says."""
    spots = pattern(frame, rule.count, rule.footprint, rule.scatter)
    where, seed = batch.cells[cells], batch.settings.seed
    keys = (where * _SLOT_STRIDE)[:, None] + np.arange(spots.slots)[:, None] * (1, 0)
    bits = hash_points(keys, seed, rule.purpose("slots")).astype(np.intp)
    wanted = batch.columns[rule.layer][cells] * (rule.count / 100)
    wanted += uniform(where, seed, rule.purpose("count")) - 1
    rows, ranks = np.nonzero(np.arange(rule.count) <= wanted[:, None])
    slots = bits.argsort(axis=1, kind="stable")[rows, ranks]
    chosen = slots * SPOTS_IN_SLOT + bits[rows, slots] % SPOTS_IN_SLOT
    return Stand(rule, spots, cells[rows], chosen)


def _clear_of(earlier: Stand, stand: Stand, strip_length: int) -> NDArray[np.bool_]:
    taken = np.full((strip_length, earlier.pattern.slots), 100, complex)  # far off the top
    taken[earlier.cells, earlier.spots // SPOTS_IN_SLOT] = earlier.pattern.spots[earlier.spots]
    clear = np.bincount(earlier.cells, minlength=strip_length)[stand.cells] == 0
    shared = stand.only(~clear)
    gaps = np.abs(taken[shared.cells] - stand.pattern.spots[shared.spots, None])
    clear[~clear] = (gaps >= earlier.rule.footprint + stand.rule.footprint).all(axis=1)
    return clear


def _instances(batch: Batch, stand: Stand, positions: NDArray) -> tuple[NDArray, ...]:
    """The arguments of ``Instances.of``."""
    settings, rule, cells = batch.settings, stand.rule, batch.cells.take(stand.cells, axis=0)
    keys = cells * _SLOT_STRIDE
    keys[:, 0] += stand.spots // SPOTS_IN_SLOT
    turn, size, climate, _ = (jitter(keys, settings.seed, rule.purpose("looks")).T + 1) / 2
    heights = batch.columns["elevation"][stand.cells] * settings.step
    high = climate < (heights - _LOWLAND) / (_HIGHLAND - _LOWLAND)
    picks, odds = uniform(keys, settings.seed, rule.purpose("model")), _odds(rule)
    low_models, high_models = (row.searchsorted(picks * row[-1], side="right") for row in odds)

    turns = np.radians(rule.min_turn + (rule.max_turn - rule.min_turn) * turn)
    scales = rule.min_scale + (rule.max_scale - rule.min_scale) * size
    if not rule.collection:
        scales *= settings.cell_size * settings.solid / MODELLED_SOLID
    return (
        cells,
        positions,
        np.full(len(cells), batch.density_layers.index(rule.layer) + 1),
        np.where(high, high_models, low_models),
        turns + _facing(batch, stand),
        scales[:, None].repeat(3, axis=1),
    )


def _facing(batch: Batch, stand: Stand) -> NDArray | float:
    """Radians. A model's front is its -Y side, and a row runs along its X."""
    if stand.rule.facing == "fixed":
        return 0.0
    east = 0 if batch.settings.orientation == "pointy" else -pi / 6
    if stand.rule.facing == "inward":
        return np.angle(stand.pattern.spots)[stand.spots] - pi / 2 + east
    sixths = hash_points(batch.cells[stand.cells], batch.settings.seed, "rows") % 6
    return (sixths + 0.5) * (pi / 3) + east


@lru_cache(maxsize=256)
def _odds(rule: PropRule) -> NDArray[np.float64]:
    """(2, M): running totals of the models' weights, on low ground and on high."""
    weights = {model.name: model.weight for model in rule.models}
    if rule.collection:  # whoever shows the props lists all of its models, in order
        return np.tile(np.cumsum(list(weights.values()) or [1.0]), (2, 1))
    models = built_in_models(rule.layer)
    low = np.array([weights.get(model.name, model.weight) for model in models], float)
    return np.cumsum([low, low * [model.hardiness for model in models]], axis=1)
