"""Walls that follow the ground along the edges of walled cells, with gates, piers and towers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...model.landscape.blending import Floats, mix, total, unit
from ...model.landscape.lattice import CORNERS, HERE, NEIGHBOURS
from ...model.landscape.patch import Indices
from ..core.parts import linear
from ..core.wall_shapes import GATE_JAMB, PIER, ROOF, ROOF_COLOR, TOWER, TOWER_SHARE
from .pieces import Piece, joined
from .sheet import Sheet
from .solids import beams, turned

SETBACK = 0.36  # of a corner that an edge river passes
_FOOTING = 0.22  # how far a wall goes into the ground
_STOPS = np.linspace(0, 1, 4, dtype=np.float32)
_MERLONS = [(0.14, 0.24), (0.35, 0.45), (0.55, 0.65), (0.76, 0.86)]


@dataclass(frozen=True)
class Stretches:
    """N walls, each of the walled cell at its edge."""

    sheet: Sheet
    cells: Indices
    edges: Indices
    ends: Floats  # (2, 2, N) counter-clockwise round the cell
    ground: Floats  # (4, N) at the stops
    is_gate: NDArray[np.bool_]

    def blocks(
        self,
        chosen: NDArray[np.bool_],
        spans: Sequence[tuple[float, float]],
        heights: tuple[float | None, float],
        girth: float = 1,
    ) -> Piece | None:
        """Boxes over spans of the chosen walls. Heights are in wall heights; None is the ground."""
        if not chosen.any():
            return None
        settings = self.sheet.settings
        along = np.array(spans, np.float32).T[..., None]  # (2, K, 1)
        ends = self.ends[..., chosen]
        places = mix(ends[:, None, None, 0], ends[:, None, None, 1], along)
        stop = np.minimum((along[..., 0] * 3).astype(np.intp), 2)
        ground = self.ground[:, chosen]
        ground = mix(ground[stop], ground[stop + 1], along * 3 - stop[..., None]).reshape(2, -1)
        low, high = (-_FOOTING if h is None else h * settings.wall_height for h in heights)
        shades = [linear(settings.wall_color, brightness=b) for b in (1 if heights[0] else 0.45, 1)]
        cells, half = np.tile(self.cells[chosen], len(spans)), girth * settings.wall_thickness / 2
        return beams(
            self.sheet, cells, places.reshape(2, 2, -1), half, ground + low, ground + high, shades
        )


def stretches_of(sheet: Sheet) -> Stretches | None:
    patch = sheet.patch
    if not patch.columns["wall"].any():
        return None
    around, walled = patch.surroundings, patch.columns["wall"] != 0
    cells, edges = np.nonzero(around.walls & (walled & (patch.rings == 0))[:, None])
    if not len(cells):
        return None
    ends = np.stack([_corners(sheet, cells, (edges - 1) % 6), _corners(sheet, cells, edges)], 1)
    places = mix(ends[:, :1], ends[:, 1:], _STOPS[:, None])
    ground = sheet.under(cells, places).read(sheet.samples.ground)
    is_gate = around.gates[cells, edges]
    ground[1:3] = np.where(is_gate, mix(ground[0], ground[3], _STOPS[1:3, None]), ground[1:3])
    return Stretches(sheet, cells, edges, ends, ground, is_gate)


def mesh_walls(walls: Stretches) -> Piece | None:
    plain, gates = ~walls.is_gate, walls.is_gate
    thirds = list(zip(_STOPS[:-1].tolist(), _STOPS[1:].tolist(), strict=True))
    return joined(
        [
            walls.blocks(plain, thirds, (None, 0.85)),
            walls.blocks(plain, _MERLONS, (0.8, 1), girth=1.15),
            walls.blocks(gates, [(0, GATE_JAMB), (1 - GATE_JAMB, 1)], (None, 1.35), girth=2.2),
            walls.blocks(gates, [(GATE_JAMB, 1 - GATE_JAMB)], (0.85, 1.2), girth=1.5),
            *_joints(walls),
        ]
    )


def mesh_barriers(walls: Stretches) -> Piece | None:
    """The walls as plain boxes, to collide with. Gates are left open."""
    plain = walls.blocks(~walls.is_gate, [(0, 0.5), (0.5, 1)], (None, 1))
    jambs = walls.blocks(walls.is_gate, [(0, GATE_JAMB), (1 - GATE_JAMB, 1)], (None, 1))
    return joined([plain, jambs])


def _corners(sheet: Sheet, cells: Indices, corners: Indices) -> Floats:
    """(2, N). Beside an edge river they are set back, towards the walled cells."""
    patch, along, following = sheet.patch, sheet.field.rivers.along, (corners + 1) % 6
    before = patch.neighbour(cells, corners)
    by_river = along[corners, cells] | along[following, cells] | along[(corners + 2) % 6, before]
    ways = np.stack([np.full_like(corners, HERE), corners, following])
    walled = patch.columns["wall"][patch.neighbour(cells, ways)] != 0
    inward = unit(
        total(((NEIGHBOURS[:, ways] - CORNERS[:, None, corners]) * walled).swapaxes(0, 1))
    )
    return CORNERS[:, corners] + inward * (by_river * np.float32(SETBACK))


def _joints(walls: Stretches) -> list[Piece]:
    """A pier or a tower at the end of every stretch, and a tower where a wall begins or stops."""
    sheet, cells, edges = walls.sheet, walls.cells, walls.edges
    patch, settings, built = sheet.patch, sheet.settings, sheet.patch.surroundings.walls
    before, after = (edges - 1) % 6, (edges + 1) % 6
    begins = ~(built[cells, before] | built[patch.neighbour(cells, before), after])
    stops = ~(built[cells, after] | built[patch.neighbour(cells, after), before])
    is_tower = stops | (patch.random_by_edge("towers")[edges, cells] < 2 * TOWER_SHARE - 1)
    found = []
    for rings, end, chosen in ((TOWER, 0, begins), (TOWER, 1, is_tower), (PIER, 1, ~is_tower)):
        if chosen.any():
            radii, heights, shades = zip(*rings, strict=True)
            lifts = np.array([-2 * _FOOTING, *np.multiply(heights, settings.wall_height)], "f4")
            colors = [linear(ROOF_COLOR if s == ROOF else settings.wall_color) for s in shades]
            found.append(
                turned(
                    sheet,
                    cells[chosen],
                    walls.ends[:, end, chosen],
                    np.multiply([1.15 * radii[0], *radii], settings.wall_thickness).tolist(),
                    walls.ground[-end, chosen] + lifts[:, None],
                    [linear(settings.wall_color, brightness=0.45), *colors],
                )
            )
    return found
