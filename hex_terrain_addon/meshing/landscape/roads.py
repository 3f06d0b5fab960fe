"""Roads as ribbons that lie on the ground, and the stone bridges that carry them over rivers."""

import numpy as np

from ...model.landscape.blending import Floats, left_of, mix, unit
from ...model.landscape.curves import STOPS, Arms
from ...model.landscape.lattice import CORNERS
from ...model.landscape.roads import HALF_WIDTH, Spans
from ..core.parts import linear
from .pieces import Piece, joined
from .sheet import Sheet
from .solids import beams, grid_faces, repeated

# From a road's left side to its right: the place, the lift above the ground, and the brightness.
_ACROSS = np.array([1.15, 0.72, -0.72, -1.15], np.float32)
_LIFTS = np.array([0.007, 0.012, 0.012, 0.007], np.float32)
_BRIGHTNESS = (0.72, 1.08, 1.08, 0.72)
_SPAN_STOPS = np.array([0, 0.35, 0.7, 1], np.float32)[:, None]
_UNDERSIDE = np.array([-0.2, -0.17, -0.07, -0.04], np.float32)[:, None]  # an arch under the deck
_PARAPET, _PARAPET_WIDTH = 0.05, 0.016
_DECK_WIDTH = 1.2 * HALF_WIDTH


def mesh_roads(sheet: Sheet) -> Piece | None:
    if not sheet.field.roads:
        return None
    arms, _ = sheet.field.roads
    arms = arms.only(sheet.patch.rings[arms.cells] == 0)
    if not len(arms.cells):
        return None
    paving = linear(sheet.settings.road_color)
    return joined(
        [_ribbons(sheet, arms), _junctions(sheet, arms), decks(sheet, paving), *_stonework(sheet)]
    )


def decks(sheet: Sheet, color: Floats) -> Piece | None:
    """What is walked on."""
    spans, places, heights = _spans(sheet)
    if spans is None:
        return None
    aside = left_of(unit(spans.crowns - spans.feet))[:, None, None] * np.float32(_DECK_WIDTH)
    sides = places[:, :, None] + aside * np.array([1, -1], np.float32)[:, None]
    size, count = 2 * len(_SPAN_STOPS), len(spans.cells)
    heights = heights.repeat(2, axis=0) + np.float32(0.012)
    faces = grid_faces(len(_SPAN_STOPS), 2)
    return repeated(
        sheet, spans.cells, sides.reshape(2, size, count), heights, np.tile(color, (size, 1)), faces
    )


def _spans(sheet: Sheet) -> tuple[Spans | None, Floats, Floats]:
    """Those of the chunks, with (2, S, B) places along them and the deck's (S, B) heights."""
    spans = sheet.field.roads[1] if sheet.field.roads else None
    spans = spans and spans.only(sheet.patch.rings[spans.cells] == 0)
    if not spans or not len(spans.cells):
        return None, _SPAN_STOPS, _SPAN_STOPS
    at_feet = sheet.under(spans.cells, spans.feet).read(sheet.samples.ground)
    places = mix(spans.feet[:, None], spans.crowns[:, None], _SPAN_STOPS)
    return spans, places, spans.deck_heights(at_feet, _SPAN_STOPS)


def _stonework(sheet: Sheet) -> list[Piece]:
    spans, places, heights = _spans(sheet)
    if spans is None:
        return []
    pieces = len(_SPAN_STOPS) - 1
    cells = np.tile(spans.cells, pieces)
    aside = np.tile(left_of(unit(spans.crowns - spans.feet)), pieces)[:, None]

    def by_piece(values: Floats) -> Floats:
        """(..., 2, N): at both ends of every piece, from (..., S, B)."""
        ends = np.stack([values[..., :-1, :], values[..., 1:, :]], axis=-3)
        return ends.reshape(*ends.shape[:-2], -1)

    ends, deck, under = by_piece(places), by_piece(heights), by_piece(heights + _UNDERSIDE)
    stone = [linear(sheet.settings.wall_color, brightness=light) for light in (0.5, 1)]
    rails = [
        beams(sheet, cells, ends + aside * side, _PARAPET_WIDTH, under, deck + _PARAPET, stone)
        for side in np.array([-1, 1], np.float32) * (_DECK_WIDTH + _PARAPET_WIDTH)
    ]
    return [*rails, beams(sheet, cells, ends, _DECK_WIDTH, under, deck, stone)]


def _ribbons(sheet: Sheet, arms: Arms) -> Piece:
    aside = left_of(arms.ways) * arms.widths
    places = arms.points[:, :, None] + aside[:, :, None] * _ACROSS[:, None]
    heights = sheet.under(arms.cells, places).read(_dry_ground(sheet)) + _LIFTS[:, None]
    # Arms that overlap at a fork must not lie in one plane.
    heights += (STOPS * (1 - STOPS) * arms.slots.astype(np.float32) * np.float32(0.003))[:, None]
    shades = [linear(sheet.settings.road_color, brightness=light) for light in _BRIGHTNESS]
    size = len(STOPS) * len(_ACROSS)
    return repeated(
        sheet,
        arms.cells,
        places.reshape(2, size, -1),
        heights.reshape(size, -1),
        np.tile(shades, (len(STOPS), 1)),
        grid_faces(len(STOPS), len(_ACROSS)),
    )


def _junctions(sheet: Sheet, arms: Arms) -> Piece | None:
    """A round patch wherever a road ends or forks."""
    nodes = np.vstack([arms.cells, arms.points[:, 0]])
    _, firsts, counts = np.unique(nodes, axis=1, return_index=True, return_counts=True)
    chosen = firsts[counts != 2]
    if not len(chosen):
        return None
    offsets = np.hstack([CORNERS * 1.35, CORNERS * 0.95, np.zeros((2, 1), "f4")]) * HALF_WIDTH
    places = arms.points[:, None, 0, chosen] + offsets[..., None]
    heights = sheet.under(arms.cells[chosen], places).read(_dry_ground(sheet))
    heights += np.repeat(np.array([0.005, 0.016, 0.017], np.float32), (6, 6, 1))[:, None]
    shades = [linear(sheet.settings.road_color, brightness=light) for light in _BRIGHTNESS[:2]]
    inner = np.arange(6, 12)
    fan = np.stack([inner, np.roll(inner, -1), np.full(6, 12)])
    faces = np.hstack([grid_faces(2, 6, is_closed=True), fan])
    return repeated(
        sheet, arms.cells[chosen], places, heights, np.repeat(shades, (6, 7), axis=0), faces
    )


def _dry_ground(sheet: Sheet) -> Floats:
    """(V,). A road that a river's bend squeezes keeps above the water."""
    ground, river = sheet.samples.ground, sheet.samples.river
    if river:
        ground, wet = ground.copy(), river.gaps < 0.03
        ground[river.points[wet]] = river.heights[wet] + np.float32(0.015)
    return ground
