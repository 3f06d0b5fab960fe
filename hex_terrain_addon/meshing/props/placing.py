"""Props: which of a cell's spots are taken, and by what.

Every choice is a hash of the cell, the layer and the slot. An edit can therefore only make a prop
appear or vanish, never move it. The set of a prop is its layer's place among the density layers.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import pi

import numpy as np
from numpy.typing import NDArray

from ...model.grid.hexes import pack_directions
from ...model.noise import hash_points, jitter, uniform
from ...model.props.rules import MAX_PROPS_IN_CELL, PropRule, rule_for
from ..core.instances import Instances
from ..kits.tiles import footing_on_tiles
from ..stepped.pieces.channels import channel_cases
from ..stepped.plan import Plan, Site
from ..stepped.points import APOTHEM
from .models import MODELLED_SOLID, built_in_models
from .slopes import footing_on_landforms
from .spots import CORNERS, EDGES, SPOTS_IN_SLOT, Pattern, pattern, room

_PRECEDENCE = {"buildings": -2, "farms": -1, "plants": 1}  # the artist's own layers have 0
_LOWLAND, _HIGHLAND = 0.6, 1.8  # heights in cell sizes, between which conifers take over
_TOWER_RADIUS, _GATE_RADIUS = 2.5, 1.1  # in wall thicknesses
_SLOT_STRIDE = np.array([MAX_PROPS_IN_CELL, 1])


@dataclass(frozen=True)
class _Stand:
    """The N props of one layer in a chunk."""

    rule: PropRule
    pattern: Pattern
    cells: NDArray[np.intp]  # (N,) along the batch's strip
    spots: NDArray[np.intp]  # (N,) of the pattern

    def only(self, kept: NDArray[np.bool_]) -> "_Stand":
        return _Stand(self.rule, self.pattern, self.cells[kept], self.spots[kept])


def plan_props(site: Site) -> Plan | None:
    batch = site.batch
    layers = [name for name in batch.density_layers if batch.columns[name].any()]
    if not layers:
        return None
    dry = batch.own & ~batch.surroundings.submerged[:, 6]
    courses = _course_cases(site)
    stands: list[_Stand] = []
    for layer in sorted(layers, key=lambda name: _PRECEDENCE.get(name, 0)):
        rule = rule_for(batch.hex_map.props, layer)
        cells = np.flatnonzero(dry & (batch.columns[layer] > 0))
        if not len(cells) or not _odds(rule)[0, -1]:
            continue
        stand = _candidates(site, rule, cells)
        stand = stand.only(_clear_of_courses(stand, courses) & _clear_of_walls(site, stand))
        if batch.hex_map.kit.enabled:
            stand = stand.only(_footing(site, stand)[1])
        if site.landforms:
            stand = stand.only(_on_landforms(site, stand)[2])
        for earlier in stands:
            stand = stand.only(_clear_of(earlier, stand, len(dry)))
        if len(stand.cells):
            stands.append(stand)
    if not stands:
        return None

    def build() -> Instances:
        columns = zip(*(_instances(site, stand) for stand in stands), strict=True)
        return Instances.of(*map(np.concatenate, columns))

    chunks = np.concatenate([stand.cells for stand in stands]) // batch.strip.length
    return Plan(np.ones((len(chunks), 4), np.float32), chunks, build)


def _candidates(site: Site, rule: PropRule, cells: NDArray[np.intp]) -> _Stand:
    """Each cell fills its slots in an order of its own, as far as its density says."""
    spots = pattern(site.frame, rule.count, rule.footprint, rule.scatter)
    where, seed = site.batch.cells[cells], site.settings.seed
    keys = (where * _SLOT_STRIDE)[:, None] + np.arange(spots.slots)[:, None] * (1, 0)
    bits = hash_points(keys, seed, rule.purpose("slots")).astype(np.intp)
    wanted = site.batch.columns[rule.layer][cells] * (rule.count / 100)
    wanted += uniform(where, seed, rule.purpose("count")) - 1
    rows, ranks = np.nonzero(np.arange(rule.count) <= wanted[:, None])
    slots = bits.argsort(axis=1, kind="stable")[rows, ranks]
    chosen = slots * SPOTS_IN_SLOT + bits[rows, slots] % SPOTS_IN_SLOT
    return _Stand(rule, spots, cells[rows], chosen)


def _course_cases(site: Site) -> NDArray[np.intp]:
    """(W,): the arguments of ``room``, packed. 0 for a top with no river or road."""
    batch = site.batch
    rivers, short = (np.asarray(case, np.intp) for case in channel_cases(batch))
    roads = pack_directions(batch.surroundings.roads) if batch.columns["road"].any() else 0
    return np.zeros(len(batch.cells), np.intp) | rivers << 7 | short << 6 | roads


def _clear_of_courses(stand: _Stand, courses: NDArray[np.intp]) -> NDArray[np.bool_]:
    cases = courses[stand.cells]
    clear = cases == 0
    if not clear.all():
        distinct, which = np.unique(cases[~clear], return_inverse=True)
        rooms = np.array(
            [room(stand.pattern, c >> 7, c >> 6 & 1, c & 63) for c in distinct.tolist()]
        )
        clear[~clear] = rooms[which, stand.spots[~clear]] >= stand.rule.footprint
    return clear


def _clear_of_walls(site: Site, stand: _Stand) -> NDArray[np.bool_]:
    """Walls stand between the tops, but thick ones and their towers reach over the rims."""
    settings, batch = site.settings, site.batch
    thickness, beyond = settings.wall_thickness / settings.solid, 1 / settings.solid
    reaches_over = _TOWER_RADIUS * thickness > (beyond - 1) * APOTHEM
    if not reaches_over or not batch.columns["wall"].any():
        return np.ones(len(stand.cells), bool)
    spots, footprint = stand.pattern.spots[:, None], stand.rule.footprint
    by_wall = APOTHEM * beyond - (spots / EDGES).real < footprint + _GATE_RADIUS * thickness
    by_tower = np.abs(spots - CORNERS * beyond) < footprint + _TOWER_RADIUS * thickness
    walled = batch.surroundings.read("wall")
    differs = (walled[:, :6] != walled[:, 6:]) & batch.surroundings.joined
    towers = pack_directions(differs | np.roll(differs, -1, axis=1))
    walls = pack_directions(batch.surroundings.walls)
    hits = pack_directions(by_wall)[stand.spots] & walls[stand.cells]
    return (hits | pack_directions(by_tower)[stand.spots] & towers[stand.cells]) == 0


def _clear_of(earlier: _Stand, stand: _Stand, strip_length: int) -> NDArray[np.bool_]:
    taken = np.full((strip_length, earlier.pattern.slots), 100, complex)  # far off the top
    taken[earlier.cells, earlier.spots // SPOTS_IN_SLOT] = earlier.pattern.spots[earlier.spots]
    clear = np.bincount(earlier.cells, minlength=strip_length)[stand.cells] == 0
    shared = stand.only(~clear)
    gaps = np.abs(taken[shared.cells] - stand.pattern.spots[shared.spots, None])
    clear[~clear] = (gaps >= earlier.rule.footprint + stand.rule.footprint).all(axis=1)
    return clear


def _footing(site: Site, stand: _Stand) -> tuple[NDArray, NDArray[np.bool_]]:
    """On a tiled map: the height of each prop, and whether it is on dry land."""
    spots = stand.pattern.spots[stand.spots]
    return footing_on_tiles(site.batch, stand.cells, spots * site.settings.solid)


def _on_landforms(site: Site, stand: _Stand) -> tuple[NDArray, NDArray, NDArray[np.bool_]]:
    """Which props are on a landform, where those are, and which of all the props can stand."""
    raised = np.flatnonzero(site.batch.surroundings.landforms[stand.cells, 6])
    positions, fits = np.zeros((0, 4), np.float32), np.ones(len(stand.cells), bool)
    if len(raised):
        cells, spots, rule = stand.cells[raised], stand.spots[raised], stand.rule
        positions, fits[raised] = footing_on_landforms(
            site, stand.pattern, cells, spots, rule.layer, rule.footprint
        )
    return raised, positions, fits


def _instances(site: Site, stand: _Stand) -> tuple[NDArray, ...]:
    """The arguments of ``Instances.of``."""
    batch, settings, rule = site.batch, site.settings, stand.rule
    cells, ground = batch.cells.take(stand.cells, axis=0), site.anchors.ground
    anchors = stand.pattern.anchors.take(stand.spots, axis=1) * ground.shape[1] + stand.cells
    terms = ground.reshape(-1, 4).take(anchors, axis=0)
    weights = stand.pattern.weights.take(stand.spots, axis=1)[..., None]
    centres = ground[0].take(stand.cells, axis=0)
    offsets = (terms - centres) * weights  # small and exact, whatever the chunk's origin
    positions = centres + np.rint(offsets[0] + offsets[1] + offsets[2])
    if batch.hex_map.kit.enabled:
        positions[:, 2] = site.anchors.snapped(_footing(site, stand)[0])

    if site.landforms:
        raised, on_slopes, _ = _on_landforms(site, stand)
        positions[raised] = on_slopes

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
        site.anchors.to_map_units(positions),
        np.full(len(cells), batch.density_layers.index(rule.layer) + 1),
        np.where(high, high_models, low_models),
        turns + _facing(site, stand),
        scales[:, None].repeat(3, axis=1),
    )


def _facing(site: Site, stand: _Stand) -> NDArray | float:
    """Radians. A model's front is its -Y side, and a row runs along its X."""
    if stand.rule.facing == "fixed":
        return 0.0
    east = 0 if site.settings.orientation == "pointy" else -pi / 6
    if stand.rule.facing == "inward":
        return np.angle(stand.pattern.spots)[stand.spots] - pi / 2 + east
    sixths = hash_points(site.batch.cells[stand.cells], site.settings.seed, "rows") % 6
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
