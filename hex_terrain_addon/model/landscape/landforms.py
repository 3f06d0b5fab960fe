"""How far mountains, volcanoes, hills, dunes and mesas raise the ground."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..cells.landforms import DUNES, HILLS, MESA, MOUNTAIN, VOLCANO
from ..grid.indexing import gather
from . import stamps
from .blending import Floats, length, mix, ramp, smooth, total
from .lattice import HERE, NEAREST, NEIGHBOUR_STEPS, NEIGHBOURS, SPOT_PLACES, SPOT_STEPS
from .patch import Indices, Patch
from .shares import Shares
from .textures import Textures

TALLEST = 3.2  # at a relief of 1

_HILLS, _DUNES, _MESA, _VOLCANO = 0.45, 0.27, 0.62, 1.2
DISTANT_HEIGHTS = np.zeros(6, np.float32)  # what one point a cell shows of each
DISTANT_HEIGHTS[[HILLS, DUNES, MESA, MOUNTAIN, VOLCANO]] = 0.2, 0.08, _MESA, 1.1, 1.1
_MASSIF = 0.2  # how far a range lifts the valleys within it
_SHIFTS = np.array([stamps.SIDE, 1])
# (4, SPOTS): each spot's place in a stamp of its own cell, and in those of the three nearest.
_SEEN = (
    (SPOT_STEPS - NEIGHBOUR_STEPS[np.vstack([np.full_like(NEAREST[:1], HERE), NEAREST])])
    + stamps.RADIUS
) @ _SHIFTS


@dataclass
class Raised:
    """(N,) each."""

    heights: Floats
    mountain: Floats  # the part of the heights that mountains and volcanoes give
    mesa: Floats  # from 0 on the plain to 1 on top
    volcano: Floats  # from 0 at its foot to about 1 at its rim
    crater: Floats  # positive on a crater's floor
    dunes: Floats  # from 0 outside a field of them to 1 within
    lee: Floats  # positive on the steep side of a dune


class Landforms:
    def __init__(self, patch: Patch, is_crossed: NDArray[np.bool_]) -> None:
        """``is_crossed`` (W,): a river or a road runs through the cell."""
        self._patch, self._is_crossed = patch, is_crossed
        self._kinds = set(np.unique(patch.landforms[patch.rings <= 2]).tolist())

    def at(self, near: Indices, spots: Indices, shares: Shares, textures: Textures) -> Raised:
        """``near`` is (4, N): the cell of each spot, and its three nearest."""
        raised = Raised(*np.zeros((7, len(spots)), np.float32))
        raised.crater -= 1
        makers = {
            MOUNTAIN: self._mountains,
            VOLCANO: self._volcanoes,
            HILLS: self._hills,
            DUNES: self._dunes,
            MESA: self._mesas,
        }
        for kind, maker in makers.items():
            if kind in self._kinds:
                has_kind = self._patch.landforms == kind
                cells = shares.cells if kind in (DUNES, MESA) else near
                on = np.flatnonzero(gather(has_kind, cells).any(axis=0))
                here = _Points(
                    on, has_kind, gather(near, on), gather(spots, on), shares.at(on), textures
                )
                raised.heights[on] = _smooth_maximum(raised.heights[on], maker(here, raised))
        relief = np.float32(self._patch.settings.relief)
        raised.heights *= relief
        raised.mountain *= relief
        return raised

    @cached_property
    def _starts(self) -> Indices:
        """(W,): where each cell's stamp is put, as an offset into its table."""
        shifts = np.rint(self._patch.random("stamp shifts")[:2] * stamps.MAX_SHIFT).astype(np.intp)
        shifts[1] *= np.abs(shifts.sum(axis=0)) <= stamps.MAX_SHIFT
        return _SHIFTS @ shifts

    def _stamped(self, here: "_Points", table: Floats, chosen: NDArray, sizes: Floats) -> Floats:
        """(4, N): each of the near cells' stamps, at a size of (W,) ``sizes``."""
        starts = chosen.astype(np.intp) * stamps.SIZE + self._starts
        return table.take(gather(starts, here.near) + here.seen, mode="clip") * gather(
            sizes, here.near
        )

    def _any_of(self, table: Floats) -> NDArray:
        return self._patch.bits("stamps") % len(table)

    def _mountains(self, here: "_Points", raised: Raised) -> Floats:
        patch, is_mountain = self._patch, here.has_kind
        luck = (patch.random("peaks")[0] + 1) / 2
        company = patch.count_around(is_mountain).astype(np.float32)
        tall = 0.92 + company * 0.04 + luck * luck * (0.5 + company * 0.11)
        tall *= is_mountain * np.where(self._is_crossed, np.float32(0.9), np.float32(1))
        heights = self._stamped(here, stamps.peaks(), self._any_of(stamps.peaks()), tall).max(
            axis=0
        )

        linked = _ridges(patch, is_mountain, luck)
        rank, variants = linked.cumsum(axis=0), patch.bits("ridges") % (len(stamps.ridges()) // 6)
        for number in range(1, int(rank[-1, patch.rings <= 2].max()) + 1):
            way = (rank == number).argmax(axis=0)
            lower = np.minimum(tall, gather(tall, patch.neighbour(np.arange(len(patch)), way)))
            lower *= rank[-1] >= number
            ridge = self._stamped(here, stamps.ridges(), variants * 6 + way, lower)
            np.maximum(heights, ridge.max(axis=0), out=heights)

        rugged = np.float32(patch.settings.ruggedness)
        heights += here.texture("crags") * smooth(heights, 0.05, 0.6) * (0.12 * rugged)
        # It fades out sooner than the stamps reach, whichever way noise has moved the point.
        heights += smooth(here.shares.of(is_mountain), 0.12, 1) * _MASSIF
        raised.mountain[here.on] = heights
        return heights

    def _volcanoes(self, here: "_Points", raised: Raised) -> Floats:
        table = stamps.volcanoes()
        sizes = (1 + 0.12 * self._patch.random("peaks")[0]) * here.has_kind
        chosen = self._any_of(table).astype(np.intp) * stamps.SIZE
        cones = (
            gather(table.ravel(), gather(chosen, here.near) + here.seen) * gather(sizes, here.near)
        ).max(axis=0)
        raised.volcano[here.on] = cones
        from_centre = length(gather(SPOT_PLACES, here.spots))
        raised.crater[here.on] = np.where(
            here.has_kind[here.near[0]], 0.62 * stamps.CRATER - from_centre, np.float32(-1)
        )
        return cones * _VOLCANO

    def _hills(self, here: "_Points", _: Raised) -> Floats:
        sizes = (1 + 0.25 * self._patch.random("peaks")[0]) * here.has_kind * np.float32(_HILLS)
        knolls = self._stamped(here, stamps.hills(), self._any_of(stamps.hills()), sizes)
        return knolls.max(axis=0) + here.texture("crags") * total(knolls) * np.float32(0.07)

    def _dunes(self, here: "_Points", raised: Raised) -> Floats:
        """A lopsided wave. Each step between cells is a whole number of waves."""
        y = gather(SPOT_PLACES[1], here.spots) / -NEIGHBOURS[1, 1]
        x = gather(SPOT_PLACES[0], here.spots) / NEIGHBOURS[0, 0] - y / 2
        phase = x + y + 0.42 * here.texture("drift")
        phase -= np.floor(phase)
        wave = np.minimum(phase * (1 / 0.66), (1 - phase) * (1 / 0.34))
        raised.lee[here.on] = 0.17 - np.minimum(np.abs(phase - 0.83), phase + 0.17)
        raised.dunes[here.on] = within = smooth(here.shares.of(here.has_kind), 0.15, 0.8)
        size = np.clip(0.9 + 0.3 * here.texture("swell"), 0.4, 1.2) * _DUNES
        return wave * mix(wave, 1, 0.6) * size * within

    def _mesas(self, here: "_Points", raised: Raised) -> Floats:
        """A skirt of scree, a cliff with a ledge, and a level top. Neighbours join up."""
        rugged = np.float32(self._patch.settings.ruggedness)
        share = here.shares.of(here.has_kind)
        inward = share + here.texture("crags") * (0.13 * rugged) * smooth(share, 0, 0.3)
        scree = ramp(inward, 0.05, 0.6)
        profile = 0.34 * scree * scree + 0.66 * smooth(inward, 0.54, 0.72)
        raised.mesa[here.on] = profile
        return profile * _MESA


@dataclass(frozen=True)
class _Points:
    """Those that one kind of landform reaches."""

    on: Indices
    has_kind: NDArray[np.bool_]  # (W,)
    near: Indices
    spots: Indices
    shares: Shares
    _textures: Textures

    @cached_property
    def seen(self) -> Indices:
        return gather(_SEEN, self.spots)

    def texture(self, name: str) -> Floats:
        return gather(getattr(self._textures, name), self.on)


def _ridges(patch: Patch, is_mountain: NDArray[np.bool_], luck: Floats) -> NDArray[np.bool_]:
    """(6, W): of three mountains that meet, the lower two get no ridge, so their valley drains."""
    ranks = np.where(is_mountain, luck, np.float32(-1))
    around = ranks.take(patch.around[:HERE])
    third = np.maximum(np.roll(around, 1, axis=0), np.roll(around, -1, axis=0))
    return is_mountain & (around >= 0) & (third <= np.maximum(around, ranks))


def _smooth_maximum(first: Floats, second: Floats) -> Floats:
    """Of two heights that are 0 or more. Either alone is unchanged."""
    return np.sqrt(first * first + second * second)
