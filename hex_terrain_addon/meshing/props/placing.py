"""Props on stepped ground and on tiles: where there is room for them, and how high they stand."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from ...model.grid.hexes import pack_directions
from ...model.surface.levels import water_heights
from ..core.instances import Instances
from ..kits.tiles import footing_on_tiles
from ..stepped.pieces.channels import channel_cases
from ..stepped.plan import Plan, Site
from ..stepped.points import APOTHEM
from .landmarks import Landmarks, landmark_columns, landmarks_of
from .populating import columns_of, gathered, stands_of
from .slopes import footing_on_landforms
from .spots import CORNERS, EDGES, Pattern, room
from .stand import AFLOAT, BANK, Stand

_TOWER_RADIUS, _GATE_RADIUS = 2.5, 1.1  # in wall thicknesses
_BANK = 0.3  # how far from the water a bank reaches, as a share of a top's radius


def plan_props(site: Site) -> Plan | None:
    if not site.batch.may_have_props:
        return None
    batch, courses = site.batch, cache(lambda: _course_cases(site))

    def fits(stand: Stand) -> NDArray[np.bool_]:
        clear = (_room(stand, courses()) >= stand.rule.footprint) & _clear_of_walls(site, stand)
        if stand.is_scatter:
            clear &= (stand.zones != BANK) | _on_banks(site, stand, courses())
        if site.landforms:
            clear &= _on_landforms(site, stand)[2]
        return clear & _footing(site, stand)[1] if batch.hex_map.kit.enabled else clear

    landmarks = landmarks_of(batch)
    stands = stands_of(batch, fits, landmarks, site.frame)
    if not (stands or landmarks):
        return None

    def build() -> Instances:
        columns = [columns_of(batch, stand, _positions(site, stand)) for stand in stands]
        if landmarks:
            columns.append(landmark_columns(batch, landmarks, _centres(site, landmarks)))
        return gathered(batch, columns)

    cells = [stand.cells for stand in stands] + ([landmarks.cells] if landmarks else [])
    chunks = np.concatenate(cells) // batch.strip.length
    return Plan(np.ones((len(chunks), 4), np.float32), chunks, build)


def _course_cases(site: Site) -> NDArray[np.intp]:
    """(W,): the arguments of ``room``, packed. 0 for a top with no river or road."""
    batch = site.batch
    rivers, short = (np.asarray(case, np.intp) for case in channel_cases(site))
    roads = pack_directions(batch.surroundings.roads) if batch.columns["road"].any() else 0
    return np.zeros(len(batch.cells), np.intp) | rivers << 7 | short << 6 | roads


def _room(stand: Stand, courses: NDArray[np.intp]) -> NDArray[np.float64]:
    """(N,): the distance from each prop to the courses of its cell."""
    cases = courses[stand.cells]
    gaps, crossed = np.full(len(cases), np.inf), np.flatnonzero(cases)
    if len(crossed):
        distinct, which = np.unique(cases[crossed], return_inverse=True)
        rooms = np.array(
            [room(stand.pattern, c >> 7, c >> 6 & 1, c & 63) for c in distinct.tolist()]
        )
        gaps[crossed] = rooms[which, stand.spots[crossed]]
    return gaps


def _on_banks(site: Site, stand: Stand, courses: NDArray[np.intp]) -> NDArray[np.bool_]:
    around = site.batch.surroundings
    wet_edges = pack_directions(around.joined & around.submerged[:, :6] | site.edge_rivers)
    by_edges = pack_directions((stand.pattern.spots[:, None] / EDGES).real > APOTHEM - _BANK)
    by_river = _room(stand, courses >> 6 << 6) < 0.7 * _BANK
    return by_river | (by_edges[stand.spots] & wet_edges[stand.cells] != 0)


def _centres(site: Site, landmarks: Landmarks) -> NDArray[np.float32]:
    centres = site.anchors.ground[0].take(landmarks.cells, axis=0)
    if site.batch.hex_map.kit.enabled:
        heights, _ = footing_on_tiles(site.batch, landmarks.cells, np.zeros(len(centres), complex))
        centres[:, 2] = site.anchors.snapped(heights)
    return site.anchors.to_map_units(centres)


def _clear_of_walls(site: Site, stand: Stand) -> NDArray[np.bool_]:
    """Walls stand between the tops, but thick ones and their towers reach over the rims."""
    settings, batch = site.settings, site.batch
    thickness, beyond = settings.wall_thickness / settings.solid, 1 / settings.solid
    reaches_over = _TOWER_RADIUS * thickness > (beyond - 1) * APOTHEM
    if not reaches_over or not batch.columns["wall"].any():
        return np.ones(len(stand.cells), bool)
    by_walls, by_towers = _near_walls(stand.pattern, stand.rule.footprint, thickness, beyond)
    walls, towers = site.once(_walls_and_towers)
    hits = by_walls[stand.spots] & walls[stand.cells]
    return (hits | by_towers[stand.spots] & towers[stand.cells]) == 0


@lru_cache(maxsize=32)
def _near_walls(
    pattern: Pattern, footprint: float, thickness: float, beyond: float
) -> tuple[NDArray, NDArray]:
    """(P,) masks each: the edges whose walls, and the corners whose towers, would hit a prop."""
    spots = pattern.spots[:, None]
    by_wall = APOTHEM * beyond - (spots / EDGES).real < footprint + _GATE_RADIUS * thickness
    by_tower = np.abs(spots - CORNERS * beyond) < footprint + _TOWER_RADIUS * thickness
    return pack_directions(by_wall), pack_directions(by_tower)


def _walls_and_towers(site: Site) -> tuple[NDArray, NDArray]:
    """(W,) masks each: the edges that have a wall, and the corners that may have a tower."""
    around = site.batch.surroundings
    walled = around.read("wall")
    differs = (walled[:, :6] != walled[:, 6:]) & around.joined
    return pack_directions(around.walls), pack_directions(differs | np.roll(differs, -1, axis=1))


def _footing(site: Site, stand: Stand) -> tuple[NDArray, NDArray[np.bool_]]:
    """On a tiled map: the height of each prop, and whether it is on dry land."""
    return footing_on_tiles(site.batch, stand.cells, stand.places * site.settings.solid)


def _on_landforms(site: Site, stand: Stand) -> tuple[NDArray, NDArray, NDArray[np.bool_]]:
    """Which props are on a landform, where those are, and which of all the props can stand."""
    raised = np.flatnonzero(site.batch.surroundings.landforms[stand.cells, 6])
    positions, fits = np.zeros((0, 4), np.float32), np.ones(len(stand.cells), bool)
    if len(raised):
        cells, spots, rule = stand.cells[raised], stand.spots[raised], stand.rule
        positions, fits[raised] = footing_on_landforms(
            site, stand.pattern, cells, spots, rule.layer, rule.footprint
        )
    return raised, positions, fits


def _positions(site: Site, stand: Stand) -> NDArray[np.float32]:
    batch, ground = site.batch, site.anchors.ground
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
    if stand.is_scatter:
        afloat = np.flatnonzero(stand.zones == AFLOAT)
        levels = batch.columns["water"][stand.cells[afloat]]
        positions[afloat, 2] = site.anchors.snapped(water_heights(site.settings, levels))
    return site.anchors.to_map_units(positions)
