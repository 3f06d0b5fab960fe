"""Props on the Landscape: over the whole of each cell, wherever the ground has room for them."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...model.landscape.blending import Floats, total, unit
from ...model.landscape.curves import Nearest, nearest
from ...model.landscape.lattice import HERE, NEIGHBOURS
from ...model.landscape.patch import Indices
from ..core.instances import Instances
from ..props.landmarks import landmark_columns, landmarks_of
from ..props.populating import LANDSCAPE_SPREAD, columns_of, faces_streets, gathered, stands_of
from ..props.stand import AFLOAT, BANK, Stand
from .pieces import rows
from .sheet import Sheet
from .walls import SETBACK

_STEEPEST = {"buildings": 0.1, "farms": 0.06}  # 1 - the normal's z; others have the next
_STEEPEST_OTHER, _STEEPEST_PLOT, _STEEPEST_SCATTER = 0.3, 0.022, 0.16
_TREE_LINE, _SCATTER_LINE = 0.5, 0.25  # up a mountain
_BEACH = 0.12
_BANK = (-0.09, 0.15)  # from the water's edge
_SINK = 0.6  # of a footprint's drop on a slope, so that its lower side does not hang in the air
_PLOT_LIFT = 0.2  # times the slope, so that its upper side is not buried


def mesh_props(sheet: Sheet) -> tuple[Instances, NDArray] | None:
    """The props, and the chunk of each."""
    site, batch = _Site(sheet), sheet.batch
    landmarks = landmarks_of(batch)
    columns = [
        columns_of(batch, stand, site.positions(stand), site.streets(stand))
        for stand in stands_of(batch, site.fits, landmarks)
    ]
    if landmarks:
        columns.append(landmark_columns(batch, landmarks, site.centres(landmarks.cells)))
    if not columns:
        return None
    chunks = np.concatenate([cells for cells, *_ in columns]) // batch.strip.length
    return gathered(batch, columns), chunks


class _Site:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._in_patch = np.zeros(len(sheet.batch.cells), np.intp)
        self._in_patch[sheet.in_batch] = sheet.patch.wanted

    def fits(self, stand: Stand) -> NDArray[np.bool_]:
        sheet = self._sheet
        cells, places = self._places(stand)
        under, footprint = sheet.under(cells, places), stand.rule.footprint * sheet.settings.solid
        steepest, highest = _STEEPEST.get(stand.rule.layer, _STEEPEST_OTHER), _TREE_LINE
        fits = under.read(self._room) > footprint
        if stand.is_of_plots:
            steepest = _STEEPEST_PLOT
        elif stand.is_scatter:
            steepest, highest = _STEEPEST_SCATTER, _SCATTER_LINE
            to_water = under.read(self._to_water)
            on_bank = (to_water > _BANK[0]) & (to_water < _BANK[1])
            on_bank &= under.read(self._to_road) > 2 * footprint
            fits = np.where(stand.zones == BANK, on_bank, fits)
        fits &= under.read(self._altitude) < highest
        fits &= under.read(sheet.normals[2]) > 1 - steepest
        if stand.is_scatter:
            fits = np.where(stand.zones == AFLOAT, under.read(sheet.samples.shore) < -0.16, fits)
        return fits & self._clear_of_walls(cells, places, footprint)

    def positions(self, stand: Stand) -> Floats:
        sheet = self._sheet
        cells, places = self._places(stand)
        under = sheet.under(cells, places)
        up = np.clip(under.read(sheet.normals[2]), 0.5, 1)
        sink = -_PLOT_LIFT if stand.is_of_plots else _SINK * min(stand.rule.footprint, 0.1)
        heights = under.read(sheet.samples.ground) - np.sqrt(1 - up * up) / up * np.float32(sink)
        if stand.is_scatter:
            heights = np.where(
                stand.zones == AFLOAT, under.read(sheet.samples.still_water), heights
            )
        return rows(sheet.place(cells, places, heights) * np.float32(sheet.grid))

    def centres(self, along_strip: Indices) -> Floats:
        sheet, cells = self._sheet, self._in_patch[along_strip]
        places = np.zeros((2, len(cells)), np.float32)
        heights = sheet.under(cells, places).read(sheet.samples.ground)
        return rows(sheet.place(cells, places, heights) * np.float32(sheet.grid))

    def streets(self, stand: Stand) -> NDArray[np.complex128] | None:
        """(N,): the way from each house to the winding road that is nearest, if one is near."""
        roads = self._sheet.field.roads
        if not (roads and faces_streets(stand)):
            return None
        cells, places = self._places(stand)
        order, ways = cells.argsort(kind="stable"), np.full(len(cells), 100, complex)
        if road := nearest(self._sheet.patch, roads[0], cells[order], places[:, order], 0.55):
            x, y = road.directions * road.across
            ways[order[road.points]] = -y + 1j * x
        return ways

    @cached_property
    def _to_water(self) -> Floats:
        return self._nearer(self._sheet.samples.shore, self._sheet.samples.river)

    @cached_property
    def _to_road(self) -> Floats:
        return self._nearer(np.ones_like(self._sheet.samples.shore), self._sheet.samples.road)

    @cached_property
    def _room(self) -> Floats:
        samples, margin = self._sheet.samples, np.float32(0.02)
        to_water = self._nearer(samples.shore - np.float32(_BEACH) + margin, samples.river)
        return np.minimum(to_water, self._to_road) - margin

    @cached_property
    def _altitude(self) -> Floats:
        raised = self._sheet.samples.raised
        return raised.mountain / np.float32(self._sheet.settings.relief) + 2 * raised.volcano

    @staticmethod
    def _nearer(distances: Floats, course: Nearest | None) -> Floats:
        if course:
            distances = distances.copy()
            distances[course.points] = np.minimum(distances[course.points], course.gaps)
        return distances

    def _places(self, stand: Stand) -> tuple[Indices, Floats]:
        places = np.array([stand.places.real, stand.places.imag], np.float32)
        return self._in_patch[stand.cells], places * np.float32(LANDSCAPE_SPREAD)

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
