"""Which spots of its cells a layer would take, if the ground had room on all of them.

Every choice is a hash of the cell, the layer and the slot, or noise at the spot. An edit can
therefore only make a prop appear or vanish, never move it.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...model.cells.biomes import BIOMES
from ...model.noise import hash_points, smooth_noise, uniform
from ...model.props.rules import PropRule
from ..core.batch import Batch
from ..stepped.points import APOTHEM, Frame
from .choosing import inhabited
from .library.biomes import BIOME_PROPS
from .spots import EDGES, PLOTS, SPOTS_IN_SLOT, Pattern, pattern, plot_pattern
from .stand import AFLOAT, BANK, OPEN_GROUND, SLOT_STRIDE, Stand

Indices = NDArray[np.intp]

_THICKNESS = np.array([BIOME_PROPS[name].thickness for name in BIOMES])
_STREWN = np.array([BIOME_PROPS[name].strewn for name in BIOMES])
_GROVE = 2.6  # the length of the noise that gathers trees, and trees of a kind, in cell sizes
_CLUMPING = 2.9  # up to 3, a higher density never takes a tree away
_SCATTER_SLOTS = 19
_ON_BANKS, _ON_WATER = 0.8, 0.3  # the share of the slots that scatter takes there
_WOODED = 55  # the density of plants that hides scatter


def sow_evenly(batch: Batch, frame: Frame, rule: PropRule, kind: str, cells: Indices) -> Stand:
    """Each cell fills its slots in an order of its own, as far as its density says."""
    spots = pattern(frame, rule.count, rule.footprint, rule.scatter)
    where, seed = batch.cells[cells], batch.settings.seed
    keys = _slot_keys(where, spots)
    bits = hash_points(keys, seed, rule.purpose("slots")).astype(np.intp)
    wanted = batch.columns[rule.layer][cells] * (rule.count / 100)
    wanted += uniform(where, seed, rule.purpose("count")) - 1
    rows, ranks = np.nonzero(np.arange(rule.count) <= wanted[:, None])
    slots = bits.argsort(axis=1, kind="stable")[rows, ranks]
    chosen = slots * SPOTS_IN_SLOT + bits[rows, slots] % SPOTS_IN_SLOT
    picks = uniform(keys[rows, slots], seed, rule.purpose("model"))
    return Stand(rule, kind, spots, cells[rows], chosen, np.zeros_like(rows), picks)


def sow_plots(batch: Batch, frame: Frame, rule: PropRule, kind: str, cells: Indices) -> Stand:
    """A cell has three fields, each of four plots with one crop. They fill one after another."""
    where, seed = batch.cells[cells], batch.settings.seed
    rows, ranks = np.nonzero(
        np.arange(PLOTS) * (100 / PLOTS) < batch.columns[rule.layer][cells, None]
    )
    first_field = (hash_points(where, seed, rule.purpose("rows")) % 6).astype(np.intp)
    fields = (first_field[rows] + ranks // 4 * 2) % 6
    keys = where[rows] * SLOT_STRIDE + fields[:, None] * (1, 0)
    spots, picks = (
        (fields * 4 + ranks % 4) * SPOTS_IN_SLOT,
        uniform(keys, seed, rule.purpose("model")),
    )
    return Stand(rule, kind, plot_pattern(frame), cells[rows], spots, np.zeros_like(rows), picks)


def sow_woods(batch: Batch, frame: Frame, rule: PropRule, kind: str, cells: Indices) -> Stand:
    """Trees gather in groves. In the Landscape a wood's edge also strays across cells' borders."""
    spots = pattern(frame, rule.count, rule.footprint, rule.scatter, is_loose=True)
    chosen, luck, picks = _slots(batch, rule, spots, cells)
    around, biomes = batch.surroundings, batch.biomes[cells]
    by_water = _by_water(batch)[cells]
    shares = batch.columns[rule.layer][cells, None].astype(np.float32)
    if batch.settings.is_landscape:
        next_door = np.where(around.dry_edges[cells], around.read(rule.layer)[cells, :6], shares)
        edges, leanings = _leanings(spots)
        next_door = np.take_along_axis(next_door, edges[chosen], axis=1)
        shares = shares + (next_door - shares) * leanings[chosen]
    shares = shares * (np.where(by_water, 1, _THICKNESS[biomes])[:, None] / 100)

    places = spots.spots[chosen]
    q, r = batch.cells[cells].T[..., None]
    x, y = (2 * q + r) * APOTHEM + places.real, -1.5 * r + places.imag
    noise = smooth_noise(np.stack([x, y], axis=-1) * (2 / _GROVE), batch.settings.seed, "groves")
    shares = shares * (1 + _CLUMPING * noise[..., 0] * (1 - shares))
    kept = luck < np.minimum(shares, 1) * (rule.count / spots.slots)
    rows = np.nonzero(kept)[0]
    picks = (0.6 * picks[kept] + 0.8 * noise[..., 1][kept] + 1) % 1
    return Stand(rule, kind, spots, cells[rows], chosen[kept], by_water[rows] * BANK, picks)


def sow_scatter(batch: Batch, frame: Frame, rule: PropRule, kind: str, cells: Indices) -> Stand:
    """A few on open ground, more on banks, and some afloat on shallow water."""
    columns, count = batch.columns, max(rule.count, _SCATTER_SLOTS)
    depths = columns["water"][cells].astype(np.int32) - columns["elevation"][cells]
    is_open = (columns["farms"] == 0) & (columns["buildings"] == 0)
    is_open = is_open[cells] & (depths <= 0) & (columns["plants"][cells] < _WOODED)
    spots = pattern(frame, count, rule.footprint, rule.scatter, is_loose=True)
    shares = is_open * (rule.count / spots.slots)
    on_banks = afloat = np.zeros(len(cells))  # shares of the slots, like ``shares``
    if kind:
        biomes = batch.biomes[cells]
        lives = inhabited(rule, kind)[biomes]
        shares *= _STREWN[biomes] * lives[:, OPEN_GROUND]
        has_bank = (depths <= 0) & _by_water(batch)[cells]
        if batch.settings.is_landscape:  # there a shore strays into the water's cells
            is_coastal = (depths > 0) & ~batch.surroundings.submerged.all(axis=1)[cells]
            has_bank |= is_coastal & ~_water_is(batch, "lava")[cells]
        on_banks = _ON_BANKS * (has_bank & lives[:, BANK])
        is_liquid = ~_water_is(batch, "lava", "ice")[cells]
        afloat = _ON_WATER * ((depths == 1) & lives[:, AFLOAT] & is_liquid)
    amount = uniform(batch.cells[cells], batch.settings.seed, rule.purpose("count"))
    shares = shares * (0.3 + 1.4 * amount) + afloat
    wanted = np.flatnonzero(shares + on_banks)
    chosen, luck, picks = _slots(batch, rule, spots, cells[wanted])
    kept = luck < (shares + on_banks)[wanted, None]
    rows = wanted[np.nonzero(kept)[0]]
    zones = np.where(luck[kept] >= shares[rows], BANK, (depths[rows] > 0) * AFLOAT)
    picks = (0.45 * picks[kept] + 16 * amount[rows]) % 1  # like grows beside like
    return Stand(rule, kind, spots, cells[rows], chosen[kept], zones, picks, is_scatter=True)


def _slot_keys(where: NDArray, spots: Pattern) -> NDArray:
    """(N, S, 2), for (N, 2) cells."""
    return (where * SLOT_STRIDE)[:, None] + np.arange(spots.slots)[:, None] * (1, 0)


def _slots(batch: Batch, rule: PropRule, spots: Pattern, cells: Indices) -> tuple[NDArray, ...]:
    """(N, S) each: the spot of every slot, and two random numbers from 0 to 1."""
    keys = _slot_keys(batch.cells[cells], spots)
    bits = hash_points(keys, batch.settings.seed, rule.purpose("slots"))
    chosen = np.arange(spots.slots) * SPOTS_IN_SLOT + (bits & SPOTS_IN_SLOT - 1).astype(np.intp)
    return chosen, (bits >> 18) / 2**14, (bits >> 4 & 2**14 - 1) / 2**14


def _by_water(batch: Batch) -> NDArray[np.bool_]:
    """(W,). Lava waters nothing."""
    around, columns = batch.surroundings, batch.columns
    edges = around.joined & around.submerged[:, :6]
    is_lava = _water_is(batch, "lava")
    if is_lava.any():
        own, next_door = is_lava[:, None], is_lava.take(batch.strip.around[:, :6])
        rivers = around.rivers | around.edge_rivers & ~next_door
        return (edges & ~next_door | rivers & ~own).any(axis=1)
    if columns["river"].any():
        edges = edges | around.rivers
    if columns["edge_river"].any():
        edges = edges | around.edge_rivers
    return edges.any(axis=1)


def _water_is(batch: Batch, *kinds: str) -> NDArray[np.bool_]:
    """(W,): whether each cell's terrain makes the water over it one of these kinds."""
    found = np.zeros(len(batch.cells), bool)
    for terrain in batch.hex_map.palette.tinting:
        if terrain.water in kinds:
            found |= batch.columns["terrain"] == terrain.id
    return found


@lru_cache(maxsize=8)
def _leanings(spots: Pattern) -> tuple[Indices, NDArray[np.float32]]:
    """(P,) each: a spot's nearest edge, and how much the cell beyond it counts there."""
    outward = ((spots.spots[:, None] / EDGES).real / APOTHEM).round(4)
    return outward.argmax(axis=1), np.clip(0.7 * outward.max(axis=1) - 0.2, 0, 0.5).astype("f4")
