"""Props on the Landscape: over the whole of each cell, wherever the ground has room for them."""

import numpy as np
from numpy.typing import NDArray

from ...model.landscape.blending import Floats, total, unit
from ...model.landscape.lattice import HERE, NEIGHBOURS
from ...model.landscape.patch import Indices
from ..core.instances import Instances
from ..props.stands import Stand, instances_of, stands_of
from .pieces import rows
from .sheet import Sheet
from .walls import SETBACK

_SPREAD = 0.98  # the share of a cell that props cover, so that woods run into one another
_STEEPEST = {"buildings": 0.1, "farms": 0.06}  # 1 - the normal's z; others have the next
_STEEPEST_OTHER = 0.3
_TREE_LINE = 0.5  # up a mountain
_BEACH = 0.12
_SINK = 0.6  # of a footprint's drop on a slope, so that its lower side does not hang in the air


def mesh_props(sheet: Sheet) -> tuple[Instances, NDArray] | None:
    """The props, and the chunk of each."""
    site = _Site(sheet)
    stands = stands_of(sheet.batch, site.fits)
    if not stands:
        return None
    positions = [site.positions(stand) for stand in stands]
    chunks = np.concatenate([stand.cells for stand in stands]) // sheet.batch.strip.length
    return instances_of(sheet.batch, stands, positions), chunks


class _Site:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._in_patch = np.zeros(len(sheet.batch.cells), np.intp)
        self._in_patch[sheet.in_batch] = sheet.patch.wanted

    def fits(self, stand: Stand) -> NDArray[np.bool_]:
        sheet, samples = self._sheet, self._sheet.samples
        cells, places = self._places(stand)
        under, footprint = sheet.under(cells, places), stand.rule.footprint * sheet.settings.solid
        room = samples.shore - np.float32(_BEACH)
        for course in filter(None, (samples.river, samples.road)):
            room[course.points] = np.minimum(room[course.points], course.gaps - np.float32(0.02))
        steepest = _STEEPEST.get(stand.rule.layer, _STEEPEST_OTHER)
        altitude = samples.raised.mountain / np.float32(sheet.settings.relief)
        altitude = altitude + 2 * samples.raised.volcano
        fits = (under.read(room) > footprint) & (under.read(altitude) < _TREE_LINE)
        fits &= under.read(sheet.normals[2]) > 1 - steepest
        return fits & self._clear_of_walls(cells, places, footprint)

    def positions(self, stand: Stand) -> Floats:
        sheet = self._sheet
        cells, places = self._places(stand)
        under = sheet.under(cells, places)
        up = np.clip(under.read(sheet.normals[2]), 0.5, 1)
        sunk = np.sqrt(1 - up * up) / up * np.float32(_SINK * min(stand.rule.footprint, 0.1))
        positions = sheet.place(cells, places, under.read(sheet.samples.ground) - sunk)
        return rows(positions * np.float32(sheet.grid))

    def _places(self, stand: Stand) -> tuple[Indices, Floats]:
        spots = stand.pattern.spots[stand.spots]
        places = np.array([spots.real, spots.imag], np.float32) * np.float32(_SPREAD)
        return self._in_patch[stand.cells], places

    def _clear_of_walls(
        self, cells: Indices, places: Floats, footprint: float
    ) -> NDArray[np.bool_]:
        patch, clear = self._sheet.patch, np.ones(len(cells), bool)
        if not patch.columns["wall"].any():
            return clear
        thickness = self._sheet.settings.wall_thickness
        built, rivers = patch.surroundings.walls, self._sheet.field.rivers.along
        near = np.flatnonzero(built.any(axis=1)[cells])
        own = cells[near]
        by_river = (rivers.any(axis=0) & (patch.columns["wall"] != 0))[own]
        outward = total(unit(NEIGHBOURS[:, :HERE, None]) * places[:, None, near])
        limit = NEIGHBOURS[0, 0] / 2 - footprint - 1.5 * thickness - by_river * SETBACK
        clear[near] = ~(built[own].T & (outward > limit)).any(axis=0)
        return clear
