"""Turns prop rules into instances: which rule holds on each cell, and each one's pose."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import pi

import numpy as np
from numpy.typing import NDArray

from ...model.noise import hash_points, jitter
from ...model.props.rules import MAX_PROPS_IN_CELL, PropRule, rule_for
from ..core.batch import Batch
from ..core.instances import Instances
from ..stepped.points import APOTHEM, Frame
from . import sowing
from .choosing import has_models, models_of
from .landmarks import CLEARINGS, Landmarks
from .library.model import MODELLED_SOLID
from .spots import EDGES, PLOT_HEADINGS, SPOTS_IN_SLOT
from .stand import SLOT_STRIDE, Stand

LANDSCAPE_SPREAD = 0.98  # the share of a cell that props cover, so that woods run into one another

_PRECEDENCE = {"buildings": -2, "farms": -1, "plants": 1}  # the artist's own layers have 0
_SOWERS = {"biome plants": sowing.sow_woods, "biome farms": sowing.sow_plots}
# Beside real mountains: the factors of their size and their number.
_LANDSCAPE_PLANTS = {"plants": (0.68, 1 / 0.68), "biome plants": (0.84, 1.1)}
_PLOT_FOOTPRINT = 0.27
_STREET = 0.62  # a house that is nearer than this to a road faces it
_ANY_FRAME = Frame(segments=1, terraces=0)

Columns = tuple[NDArray, ...]  # the arguments of ``Instances.of``


def stands_of(
    batch: Batch,
    fits: Callable[[Stand], NDArray[np.bool_]],
    landmarks: Landmarks | None,
    frame: Frame = _ANY_FRAME,
) -> list[Stand]:
    """The props of each layer that ``fits`` finds room for, and that earlier layers leave free."""
    stands: list[Stand] = []
    for stand in _sown(batch, frame):
        stand = stand.only(has_models(batch, stand))
        if landmarks:
            stand = stand.only(_clear_of_landmarks(batch, landmarks, stand))
        if not len(stand.cells):
            continue
        stand = stand.only(fits(stand))
        for earlier in () if stand.is_scatter else stands:
            stand = stand.only(_clear_of(earlier, stand, len(batch.cells)))
        if len(stand.cells):
            stands.append(stand)
    return stands


def gathered(batch: Batch, columns: Sequence[Columns]) -> Instances:
    cells, *others = map(np.concatenate, zip(*columns, strict=True))
    return Instances.of(batch.cells.take(cells, axis=0), *others)


def columns_of(
    batch: Batch, stand: Stand, positions: NDArray, streets: NDArray | None = None
) -> Columns:
    """``positions`` (N, 3) are from the origins of their chunks, and cells stay along the strip.

    ``streets`` (N,) lead from each prop to the nearest road, where they differ from straight ones.
    """
    settings, rule = batch.settings, stand.rule
    keys = batch.cells.take(stand.cells, axis=0) * SLOT_STRIDE
    keys[:, 0] += stand.spots // SPOTS_IN_SLOT
    turn, size, climate, height = (jitter(keys, settings.seed, rule.purpose("looks")).T + 1) / 2
    turns = np.radians(rule.min_turn + (rule.max_turn - rule.min_turn) * turn)
    scales = rule.min_scale + (rule.max_scale - rule.min_scale) * size
    if stand.kind:
        scales *= settings.cell_size * settings.solid / MODELLED_SOLID
    scales = scales[:, None].repeat(3, axis=1)
    if stand.is_of_plots:  # where noise makes two overlap, their faces must not coincide
        scales[:, 2] *= 1 + 0.1 * height
    return (
        stand.cells,
        positions,
        np.full(len(keys), batch.prop_sets.number(*rule.subject)),
        models_of(batch, stand, climate),
        turns + _facing(batch, stand, streets),
        scales,
    )


def faces_streets(stand: Stand) -> bool:
    return stand.kind == "biome buildings" and stand.rule.facing == "inward"


def _sown(batch: Batch, frame: Frame) -> Iterator[Stand]:
    if not batch.density_layers:
        return
    sets, columns, settings = batch.prop_sets, batch.columns, batch.settings
    dry = batch.own & (columns["water"] <= columns["elevation"])
    layers = [name for name in batch.density_layers if columns[name].any()]
    layers.sort(key=lambda name: _PRECEDENCE.get(name, 0))
    if sets.has_scatter:
        layers.append(sets.scatter_layer)
    for layer in layers:
        is_scatter = layer == sets.scatter_layer
        for rule, ruled in _rules_of(batch, layer):
            kind = "" if rule.collection else sets.kind(layer)
            rule = _adapted(rule, kind, settings.is_landscape, settings.solid)
            wanted = batch.own if is_scatter else dry & (columns[layer] > 0)
            if is_scatter and not settings.is_landscape:  # a stepped landform is dear to stand on
                wanted = wanted & (columns["landform"] == 0)
            if kind == "biome plants" and settings.is_landscape:
                is_wild = dry & (columns["farms"] == 0) & (columns["buildings"] == 0)
                wanted = wanted | is_wild & batch.surroundings.read(layer).any(axis=1)
            if len(cells := np.flatnonzero(wanted & ruled)):
                sow = sowing.sow_scatter if is_scatter else _SOWERS.get(kind, sowing.sow_evenly)
                yield sow(batch, frame, rule, kind, cells)


def _rules_of(batch: Batch, layer: str) -> Iterator[tuple[PropRule, NDArray[np.bool_] | bool]]:
    """Each rule of a layer, with the cells on which it holds."""
    sets, others = batch.prop_sets, np.ones(len(batch.cells), bool)
    for rule in sets.terrain_rules:
        if rule.layer == layer:
            ruled = batch.columns["terrain"] == rule.terrain
            others &= ~ruled
            yield rule, ruled
    if layer != sets.scatter_layer or sets.scatters_everywhere:
        yield sets.rule(layer), others


@lru_cache(maxsize=64)
def _adapted(rule: PropRule, kind: str, is_landscape: bool, solid: float) -> PropRule:
    """Plots tile the cell. In the Landscape, built-in plants are smaller and there are more."""
    if kind == "biome farms":
        size = (LANDSCAPE_SPREAD / solid if is_landscape else 1) / rule_for((), "farms").max_scale
        return rule.scaled(size).replace(footprint=_PLOT_FOOTPRINT)
    if is_landscape and kind in _LANDSCAPE_PLANTS:
        size, more = _LANDSCAPE_PLANTS[kind]
        count = min(round(rule.count * more), MAX_PROPS_IN_CELL)
        footprint = max(rule.footprint * size, 0.01)
        return rule.scaled(size).replace(count=count, footprint=footprint)
    return rule.scaled(0.85) if kind == "biome plants" else rule


def _clear_of(earlier: Stand, stand: Stand, strip_length: int) -> NDArray[np.bool_]:
    clear = np.bincount(earlier.cells, minlength=strip_length)[stand.cells] == 0
    if clear.all():
        return clear
    taken = np.full((strip_length, earlier.pattern.slots), 100, complex)  # far off the top
    taken[earlier.cells, earlier.spots // SPOTS_IN_SLOT] = earlier.places
    gaps = np.abs(taken[stand.cells[~clear]] - stand.places[~clear, None])
    clear[~clear] = (gaps >= earlier.rule.footprint + stand.rule.footprint).all(axis=1)
    return clear


def _clear_of_landmarks(batch: Batch, landmarks: Landmarks, stand: Stand) -> NDArray[np.bool_]:
    radii = np.full(len(batch.cells), -1.0)
    radii[landmarks.cells] = CLEARINGS[landmarks.kinds]
    return np.abs(stand.places) >= radii[stand.cells] + stand.rule.footprint


def _facing(batch: Batch, stand: Stand, streets: NDArray | None) -> NDArray | float:
    """Radians. A model's front is its -Y side, and a row runs along its X."""
    east = 0 if batch.settings.orientation == "pointy" else -pi / 6
    if stand.is_of_plots:
        return PLOT_HEADINGS[stand.spots // SPOTS_IN_SLOT] + east
    if stand.rule.facing == "fixed":
        return 0.0
    if stand.rule.facing == "rows":
        sixths = hash_points(batch.cells[stand.cells], batch.settings.seed, "rows") % 6
        return (sixths + 0.5) * (pi / 3) + east
    inward = np.angle(stand.pattern.spots)[stand.spots] - pi / 2
    if faces_streets(stand):
        streets = _straight_streets(batch, stand) if streets is None else streets
        inward = np.where(np.abs(streets) < _STREET, np.angle(streets) + pi / 2, inward)
    return inward + east


def _straight_streets(batch: Batch, stand: Stand) -> NDArray[np.complex128]:
    """(N,): the way from each prop to the nearest road from its cell's centre to an edge."""
    places = stand.places[:, None]
    ways = np.clip((places / EDGES).real, 0, APOTHEM) * EDGES - places
    ways = np.where(batch.surroundings.roads[stand.cells], ways, 100)
    return ways[np.arange(len(ways)), np.abs(ways).round(5).argmin(axis=1)]
