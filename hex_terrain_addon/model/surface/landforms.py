r"""The landforms of the stepped styles: relief that rises from a cell's flat top.

      /\          /\            A landform lifts the points of its top's lattice, and the rim
     /  \__ __ __/  \           too, so that its foot spreads over the bridges. Where two join,
  __/      saddle    \__        both lift their rims to one saddle. A road or a river keeps the
    | top |bridge| top |        top's own height, and the landform stands to either side.

A cell's landform depends on its six neighbours alone. There are only sums, products and square
roots here, which give the same bits everywhere.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..cells.landforms import DUNES, HILLS, MESA, MOUNTAIN, VOLCANO
from ..grid import hexes
from ..grid.hexes import Cells
from ..noise import jitter
from ..settings import Settings
from ..surroundings import Flags, Surroundings
from .landform_lattice import APOTHEM, CORNERS, FINE, NORMALS, RIM, SUMMIT, Lattice, lattice_of

Values = NDArray[np.float64]

TALLEST = 2.2  # no landform is higher, in cell sizes at a relief of 1

# By landform, in cell sizes at a relief of 1.
DISTANT_HEIGHTS = np.array([0, 0.3, 1.0, 0.15, 0.5, 0.9])
_FEET = np.array([0, 0.42, 1.0, 0.1, 0.45, 1.0])  # the rim, for each unit of bridge outside it
_SADDLES = np.array([0, 0.2, 0.74, 0.28, 0, 0])
_BESIDE_A_PASS = np.array([0, 0.22, 0.68, 0.15, 0.42, 0.6])
_ROCKINESS = np.array([0, 0, 1, 0, 0, 1])
_ROAD_ROOM, _RIVER_ROOM = 0.2, 0.33  # level ground to either side of their middles
_PREVIOUS = [5, 0, 1, 2, 3, 4]
# The rim's points nearly on a circle, as the rings of a landform are.
_CIRCLE = np.column_stack([0.95 * CORNERS, 0.89 * NORMALS]).reshape(1, RIM)


@dataclass(frozen=True)
class Landforms:
    """The M landforms among N cells, at the P points of a lattice."""

    lattice: Lattice
    which: NDArray[np.intp]  # (M,) their places among the cells
    ridges: Flags  # (N, 6) the edges over which two landforms join
    spots: NDArray[np.complex128]  # (M, P) in the flat drawing
    heights: Values  # (M, P) above the top, in map units
    rock: Values  # (M, P) how much the colour is that of bare rock, from 0 to 1
    snow: Values  # (M, P) likewise; below 0, that of lava
    light: Values  # (M, P) added brightness, from -1 to 1


class _Cells:
    """M cells with one landform, and what it is shaped from."""

    def __init__(
        self, settings: Settings, cells: Cells, rims: Values, joins: NDArray[np.intp]
    ) -> None:
        self.settings, self.lattice, self.joins = settings, lattice_of(settings), joins[:, None]
        self.rims = self.lattice.around(rims)
        count = len(self.lattice.turns)
        keys = cells[:, None] * (count, 1) + np.arange(count)[:, None] * (1, 0)
        # (4, M, P) from -1 to 1. Those of the rim and the summit serve the cell as a whole.
        self.noise = jitter(keys, settings.seed, "landforms").transpose(2, 0, 1).astype(np.float64)
        self.own = self.noise[:, :, SUMMIT, None]
        self.unevenness = 0.0 if settings.gap else 1.0  # a board's pieces are turned true
        self.roughness = 2 * settings.ruggedness * (0.4 + 0.6 * self.unevenness)

    def by_ring(self, fine: tuple[float, ...], coarse: tuple[float, ...]) -> Values:
        """(P,) from a value for the summit, each ring and the rim."""
        return np.array(fine if self.lattice is FINE else coarse)[self.lattice.ring_numbers]

    def rings(self, radii: Values, wobble: float, lean: float) -> NDArray[np.complex128]:
        """(M, P): copies of one uneven outline. The smaller they are, the further off centre."""
        lengths = 1 - wobble * self.unevenness * (self.noise[0, :, :RIM] + 1) / 2
        off_centre = (self.own[0] + 1j * self.own[1]) * (lean * self.unevenness)
        return self.lattice.around(_CIRCLE * lengths) * radii + off_centre * (1 - radii)


Shape = tuple[NDArray[np.complex128], Values, Values | float, Values | float]


def landforms_of(settings: Settings, cells: Cells, around: Surroundings) -> Landforms:
    """Of (N, 2) cells."""
    lattice, kinds = lattice_of(settings), around.landforms[:, 6]
    which = np.flatnonzero(kinds)
    kinds, courses = kinds[which], around.roads[which] | around.rivers[which]
    ridges = _ridges(around)
    named = settings.layout.wrapped(cells[which])
    rims = _rim_heights(settings, cells[which], kinds, ridges[which], courses | around.walls[which])
    spots = np.empty((len(which), len(lattice.turns)), complex)
    heights, rock, light = np.empty((3, *spots.shape))
    grain = np.empty(spots.shape)
    for kind in np.unique(kinds).tolist():
        rows = np.flatnonzero(kinds == kind)
        some = _Cells(settings, named[rows], rims[rows], ridges[which[rows]].sum(axis=1))
        spots[rows], heights[rows], rock[rows], light[rows] = _SHAPES[kind](some)
        grain[rows] = some.noise[3]
    heights[:, :RIM] = rims
    # Noise can bow the rim inwards, and the outer ring must stay inside it.
    outer = spots[:, lattice.outer_ring, None]
    reaches = (outer.real * NORMALS.real + outer.imag * NORMALS.imag).max(axis=(1, 2)) / APOTHEM
    spots *= np.minimum((0.96 - 0.95 * settings.noise) / reaches, 1)[:, None]
    if len(rows := np.flatnonzero(courses.any(axis=1))):
        rooms = around.roads[which[rows]] * _ROAD_ROOM + around.rivers[which[rows]] * _RIVER_ROOM
        heights[rows] = _beside_courses(lattice, kinds[rows], rooms, rims[rows], grain[rows])
        spots[rows], light[rows] = lattice.spots, 0.1 * grain[rows] * (heights[rows] > 0)
        rock[rows] = (kinds[rows, None] == MESA) * np.minimum(heights[rows] * 4, 1)
    rocky = _ROCKINESS[kinds, None]
    spots[:, :RIM], rock[:, :RIM] = lattice.spots[:RIM], 0
    hollows = np.tile([-0.3, 0.12], 6)  # the corners are darker than the ridges
    light[:, :RIM] *= (kinds == DUNES)[:, None] * np.minimum(9 * rims, 1)
    light[:, :RIM] += rocky * (hollows + 0.16 * grain[:, :RIM]) * np.minimum(2 * rims, 1)

    lava = np.maximum(rock - 1, 0)
    rock = np.maximum(rock.clip(0, 1), rocky * ((heights + 0.07 * grain - 0.16) / 0.16).clip(0, 1))
    # However high a mountain stands, its lower part stays bare.
    base = around.read("elevation")[which, 6:] * settings.step
    line = np.maximum((settings.snow_line - base) / settings.relief - 0.35, 0.9)
    snow = (kinds[:, None] == MOUNTAIN) * ((heights + 0.13 * grain - line) / 0.06).clip(0, 1)
    heights *= settings.relief * settings.cell_size
    return Landforms(lattice, which, ridges, spots, heights, rock, snow - lava, light)


def _ridges(around: Surroundings) -> Flags:
    kinds = around.landforms
    joins = (kinds[:, :6] == kinds[:, 6:]) & (_SADDLES > 0)[kinds[:, 6:]] & around.joined
    joins &= (kinds[:, 6:] != DUNES) | (np.arange(6) % 3 == 0)  # their crests run one way
    return joins & ~(around.roads | around.rivers | around.walls | around.edge_rivers)


def _rim_heights(
    settings: Settings, cells: Cells, kinds: NDArray, ridges: Flags, level: Flags
) -> Values:
    """(M, 12). The ``level`` edges keep the top's height, and so do their corners."""
    own = jitter(settings.layout.wrapped(cells), settings.seed, "saddles")[:, :1]
    beside = jitter(settings.layout.wrapped(hexes.neighbours(cells)), settings.seed, "saddles")
    chance = (own + beside[..., 0]).astype(np.float64)
    chance = np.abs((3 * chance) % 2 - 1) * 2 - 1  # even, and unrelated from edge to edge
    feet = _FEET[kinds, None] * (0 if settings.gap else min(1 - settings.solid, 0.4))
    saddles = np.maximum(_SADDLES[kinds, None] * (1 + 0.3 * chance), feet)
    meeting = ridges.astype(np.intp) + ridges[:, _PREVIOUS]
    corners = np.maximum(_SADDLES[kinds, None] * np.array([0, 0.4, 0.7])[meeting], feet)
    corners *= ~(level | level[:, _PREVIOUS])
    middles = np.where(ridges, saddles, (corners + np.roll(corners, -1, axis=1)) / 2)
    return np.stack([corners, middles], axis=-1).reshape(-1, RIM)


def _mountain(cells: _Cells) -> Shape:
    """A peak with a spur towards each edge, which runs on to the saddle if there is one."""
    lattice, noise = cells.lattice, cells.noise
    radii = cells.by_ring((0, 0.17, 0.34, 0.52, 0.7, 0.86, 1), (0, 0.28, 0.55, 0.82, 1))
    flank = cells.by_ring((1, 0.84, 0.65, 0.46, 0.29, 0.13, 0), (1, 0.76, 0.45, 0.17, 0))
    inside = 4 * radii * (1 - radii)
    spurs = lattice.around(np.tile([-0.1, 0.07], 6) + 0.11 * noise[1, :, :RIM])
    crags = (spurs + 0.06 * noise[2]) * inside * cells.roughness
    crags *= 0.6 if cells.settings.smooth else 1
    peak = 1.3 + 0.06 * cells.joins + (0.12 + 0.04 * cells.joins) * cells.own[2]
    heights = cells.rims + (peak - cells.rims) * (flank + crags * (0.45 + flank)).clip(0, 0.95)
    heights[:, SUMMIT] = peak[:, 0]
    spots = cells.rings(radii, 0.06, 0.2)
    scatter = (noise[0] + 1j * noise[1]) * (0.026 * cells.unevenness)
    return spots + scatter * np.minimum(inside, 0.8), heights, 0.0, 1.6 * crags + 0.07 * noise[3]


def _hills(cells: _Cells) -> Shape:
    tall = 0.48 + 0.07 * cells.own[2]
    if cells.settings.terraces or cells.settings.gap:  # in two tiers, like the slopes
        radii = cells.by_ring((0, 0.18, 0.37, 0.49, 0.74, 0.87, 1), (0, 0.25, 0.5, 0.85, 1))
        tiers = cells.by_ring((1, 0.99, 0.95, 0.56, 0.48, 0.06, 0), (0.8, 0.8, 0.62, 0, 0))
        heights = cells.rims + (tall - cells.rims) * tiers
        light = cells.by_ring((0.2, 0.2, 0.16, -0.14, 0.08, -0.14, 0), (0.2, 0.2, 0.1, -0.2, 0))
        return cells.rings(radii, 0.26, 0.22), heights, 0.0, light
    radii = cells.by_ring((0, 0.18, 0.36, 0.54, 0.71, 0.87, 1), (0, 0.3, 0.58, 0.84, 1))
    spots = cells.rings(radii, 0.04, 0)
    lean = NORMALS[(cells.own[0] * 2.99 + 3).astype(np.intp)]
    mounds = np.zeros(spots.shape)
    for middle, width, share in ((0.22, 0.85, 1), (-0.42 + 0.2j, 0.6, 0.68)):
        away = spots - lean * middle
        near = np.maximum(1 - (away.real**2 + away.imag**2) / width**2, 0)
        mounds = np.maximum(mounds, share * near * near)
    return spots, cells.rims + (tall - cells.rims) * mounds, 0.0, 0.45 * mounds - 0.15


def _dunes(cells: _Cells) -> Shape:
    """A winding crest across the cell, with a long slope up to it and a short one down."""
    radii = cells.by_ring((0, 0.16, 0.32, 0.48, 0.64, 0.8, 1), (0, 0.26, 0.52, 0.78, 1))
    spots = cells.rings(radii, 0, 0)
    x, y = spots.real, spots.imag
    ends = np.where(x > 0, cells.rims[:, 1:2], cells.rims[:, 7:8])
    crest = 0.3 + 0.03 * cells.own[2]
    crest = crest + (ends - crest) * x * x / 0.75
    feet, slope = cells.rims.min(axis=1, keepdims=True), (1 - np.abs(y) / 0.85).clip(0, 1)
    heights = feet + (crest - feet) * slope
    bend = 0.06 * cells.own[0] + 0.26 * cells.own[1] * x - 0.08
    bend = bend * (1 - radii * radii / 0.8).clip(0)
    light = np.where(y < -0.01, -0.36, 0.16) * np.minimum(2.2 * slope, 1)
    return spots + 1j * bend, heights, 0.0, light


def _mesa(cells: _Cells) -> Shape:
    radii = cells.by_ring((0, 0.36, 0.72, 0.77, 0.83, 0.91, 1), (0, 0.36, 0.74, 0.86, 1))
    profile = cells.by_ring((1, 1, 1, 0.55, 0.2, 0.07, 0), (1, 1, 1, 0.14, 0))
    rock = cells.by_ring((0, 0, 0.3, 1, 0.8, 0.3, 0), (0, 0, 0.3, 1, 0))
    light = cells.by_ring((0.1, 0.1, 0.1, -0.35, 0.1, 0, 0), (0.1, 0.1, 0.1, -0.3, 0))
    heights = cells.rims + (0.56 + 0.1 * cells.own[2] - cells.rims) * profile
    return cells.rings(radii, 0.3, 0.08), heights, rock, light + 0.06 * cells.noise[3]


def _volcano(cells: _Cells) -> Shape:
    radii = cells.by_ring((0, 0.22, 0.36, 0.5, 0.67, 0.85, 1), (0, 0.24, 0.42, 0.72, 1))
    profile = cells.by_ring((0.84, 0.84, 1, 0.76, 0.48, 0.21, 0), (0.84, 0.84, 1, 0.46, 0))
    lava = cells.by_ring((2, 2, 1, 1, 0, 0, 0), (2, 2, 1, 0, 0))
    light = cells.by_ring((0, 0, -0.7, -0.55, -0.4, -0.15, 0), (0, 0, -0.7, -0.35, 0))
    gullies = cells.lattice.around(np.tile([-0.03, 0.03], 6) + 0.035 * cells.noise[1, :, :RIM])
    gullies *= cells.roughness * (lava < 2)
    heights = cells.rims + (1.1 + 0.1 * cells.own[2] - cells.rims) * (profile + gullies).clip(0)
    return cells.rings(radii, 0.08, 0.05), heights, lava, light + 2 * gullies


_SHAPES: dict[int, Callable[[_Cells], Shape]] = {
    HILLS: _hills,
    MOUNTAIN: _mountain,
    DUNES: _dunes,
    MESA: _mesa,
    VOLCANO: _volcano,
}


def _beside_courses(
    lattice: Lattice, kinds: NDArray, rooms: Values, rims: Values, grain: Values
) -> Values:
    """(M, P) for cells with roads or rivers, which take (M, 6) ``rooms`` towards each edge."""
    distances = _distances_to_spokes(lattice) - rooms[:, None]
    free = np.where(rooms[:, None] > 0, distances, 1).min(axis=2).clip(0)
    radii = lattice.ring_numbers / lattice.ring_numbers.max()
    rising, falling = np.minimum(free / 0.42, 1), np.minimum((1 - radii) / 0.4, 1)
    rising, falling = rising * rising * (3 - 2 * rising), falling * (2 - falling)
    own = _BESIDE_A_PASS[kinds, None] * (1 + 0.14 * grain)
    heights = rising * (lattice.around(rims) * (1 - falling) + own * falling)
    heights[:, :RIM] = rims
    return heights


@cache
def _distances_to_spokes(lattice: Lattice) -> Values:
    """(P, 6): from each point to the line from the centre to the middle of each edge."""
    x, y = lattice.spots.real[:, None], lattice.spots.imag[:, None]
    along, aside = x * NORMALS.real + y * NORMALS.imag, y * NORMALS.real - x * NORMALS.imag
    beyond = along - along.clip(0, APOTHEM)
    return np.sqrt(beyond * beyond + aside * aside)
