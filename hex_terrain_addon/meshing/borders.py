r"""Coloured borders round the areas of a choice layer, and layers as attributes, on any surface.

  ______ outline      Each cell draws a band just inside those edges of its top that face
 /______\             another area, in its own area's colour. Where the area goes on into the
/|      |\ band       next cell, a link carries the band out to the outline, to meet that
\|      |/            cell's own link. The surface says where tops and outlines are.
"""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..model.cells.layers import Layer
from ..model.cells.pages import PRESENT
from ..model.colors import parse_color, to_linear
from ..model.grid import hexes
from ..model.grid.hexes import Cells
from ..model.hexmap import HexMap
from ..model.surface import surface_of
from ..model.surface.interface import Relief
from ..model.surface.landscape import LandscapeSurface
from .core.attribute_names import layer_attribute
from .core.parts import BORDER, ChunkMesh, Part
from .core.window import Window

_LIFT, _VEIL_LIFT = 0.04, 0.015  # above the ground, in cell sizes
_STEPS, _LANDSCAPE_STEPS = 2, 6  # quads along an edge
_LANDSCAPE_ROWS = 4  # points across a band, so that it folds over the brink of a cliff
_LANDSCAPE_TOP = 0.97  # leaves a thin line of ground between two areas' bands
_INNER_ALPHA = 0.75


def with_layers(window: Window, chunk: ChunkMesh) -> ChunkMesh:
    """The chunk, with the borders and attributes that the map asks for."""
    hex_map = window.batch.hex_map
    parts, borders = dict(chunk.parts), hex_map.borders
    layer, listed = borders.shown(hex_map.layers), borders.in_attributes(hex_map.layers)
    is_tinted = layer is not None and borders.tint > 0
    if (ground := parts.get("ground")) and (listed or is_tinted):
        under = hex_map.layout.to_cell(ground.positions[:, :2] + np.array(chunk.origin[:2]))
        values = hex_map.read(under, borders.columns(hex_map.layers))
        added = {layer_attribute(each.name): values[each.name].astype("f4") for each in listed}
        colors = ground.colors.copy()
        if layer and is_tinted:
            owned = values[layer.name] != 0
            wash = _colors(layer, values[layer.name][owned]) - colors[owned]
            colors[owned, :3] += np.float32(borders.tint) * wash[:, :3]
        parts["ground"] = replace(ground, colors=colors, attributes={**ground.attributes, **added})
    cells = window.cells[window.own]
    if layer and len(cells := cells[hex_map.get(cells, layer.name) != 0]):
        is_rough = _is_rough(hex_map, cells)
        pieces = _bands(hex_map, layer, cells[~is_rough], is_rough=False)
        pieces += _bands(hex_map, layer, cells[is_rough], is_rough=True)
        if is_tinted and hex_map.kit.enabled:
            pieces.append(_veil(hex_map, layer, cells))
        if pieces:
            parts[BORDER] = _joined(pieces, chunk.origin)
    return ChunkMesh(chunk.origin, parts)


def _is_rough(hex_map: HexMap, cells: Cells) -> NDArray[np.bool_]:
    """Which cells may have no flat top, so that their bands need more points."""
    if isinstance(surface_of(hex_map), LandscapeSurface):
        return np.ones(len(cells), bool)
    return hex_map.read_built_in(hexes.within(cells, 1), ["landform"])["landform"].any(axis=1)


def _bands(hex_map: HexMap, layer: Layer, cells: Cells, is_rough: bool) -> list[Part]:
    owners = hex_map.get(cells, layer.name)
    beyond = hex_map.read(hexes.neighbours(cells), [PRESENT, layer.name])
    is_border = (beyond[layer.name] != owners[:, None]) | ~beyond[PRESENT]
    on_rim = is_border.any(axis=1)
    if not on_rim.any():
        return []
    cells, is_border, colors = cells[on_rim], is_border[on_rim], _colors(layer, owners[on_rim])
    settings, surface = hex_map.settings, surface_of(hex_map)
    is_landscape = isinstance(surface, LandscapeSurface)
    relief = _regular_relief(hex_map, cells) if is_landscape else surface.relief(cells)
    if settings.segments == 1 and not (is_rough or hex_map.kit.enabled):
        relief = _with_straight_edges(relief)
    top = _LANDSCAPE_TOP if is_landscape else 0.9 if hex_map.kit.enabled else settings.solid
    width = min(hex_map.borders.width / top, 0.5)

    row, edge = np.nonzero(is_border)
    before, after = is_border[row, edge - 1], is_border[row, (edge + 1) % 6]
    fans = np.concatenate([relief.tops.reshape(-1, 12, 3), relief.centres[:, None]], axis=1)
    weights = _band_weights(width, _LANDSCAPE_STEPS if is_rough else _STEPS)
    band = (weights[2 * before + after, edge][..., None] * fans[row, None, None]).sum(axis=-2)
    strips = [(band, row)]
    if is_landscape or hex_map.kit.enabled or not settings.gap:  # a board's tiles do not touch
        for end, is_open, side, stop in ((0, ~before, -1, 3), (-1, ~after, 1, 1)):
            outline = relief.outlines[row[is_open], (edge[is_open] + side) % 6]
            near, far = band[is_open, end], outline[:, [stop, stop]]
            far[:, 1] += (outline[:, 2] - outline[:, stop]) * 2 * width
            strips.append((np.stack([near, far] if end else [far, near], axis=1), row[is_open]))

    inwards = np.linspace(0, 1, _LANDSCAPE_ROWS if is_landscape else 2)
    strips = [(s[:, :, :1] + np.diff(s, axis=2) * inwards[:, None], rows) for s, rows in strips]
    # All in one question, since the surface's cost for each call outweighs its cost for a point.
    points = np.concatenate([strip.reshape(-1, 3) for strip, _ in strips])
    rows = np.concatenate([rows.repeat(len(inwards) * strip.shape[1]) for strip, rows in strips])
    if isinstance(surface, LandscapeSurface):
        shore = surface.water_heights(hexes.within(cells, 1)).max(axis=1)
        points[:, 2] = np.maximum(surface.walking_heights(points[:, :2]), shore[rows])
    elif is_rough:
        on_top = points[: band.size // 3]
        is_own = (hex_map.layout.to_cell(on_top[:, :2]) == cells[rows[: len(on_top)]]).all(axis=1)
        raised = np.maximum(on_top[:, 2], surface.ground_heights(on_top[:, :2]))
        on_top[is_own, 2] = raised[is_own]
    points[:, 2] += _LIFT * settings.cell_size
    shades = colors[rows]
    shades[:, 3] = np.resize(1 - (1 - _INNER_ALPHA) * inwards, len(shades))
    starts = np.cumsum([0, *(strip.size // 3 for strip, _ in strips)])
    triangles = [
        _quads(*strip.shape[:3]) + n for (strip, _), n in zip(strips, starts, strict=False)
    ]
    return [Part(points, np.concatenate(triangles).astype(np.int32), shades)]


def _quads(count: int, length: int, across: int) -> NDArray[np.intp]:
    """(T, 3) for ``count`` strips of points, whose rows run from the outside inwards."""
    firsts = np.arange(count * length * across).reshape(count, length, across)[:, :-1, :-1]
    corners = np.array([0, across, across + 1, 0, across + 1, 1])
    return (firsts.reshape(-1, 1) + corners).reshape(-1, 3)


@lru_cache(maxsize=8)
def _band_weights(width: float, steps: int) -> NDArray[np.float64]:
    """(4, 6, steps + 1, 2, 13): a band's points as blends of a top's ring and its centre.

    The first axis is twice whether the edge before is a border too, plus whether the next is.
    """

    def on_ring(place: float) -> NDArray:
        """``place`` counts edges from the first corner."""
        weights, (index, rest) = np.zeros(13), divmod(2 * place, 1)
        weights[int(index) % 12], weights[int(index + 1) % 12] = 1 - rest, rest
        return weights

    table, centre = np.zeros((4, 6, steps + 1, 2, 13)), np.eye(13)[12]
    for edge in range(6):
        outer = np.array([on_ring(edge + step / steps) for step in range(steps + 1)])
        table[:, edge, :, 0] = outer
        table[:, edge, :, 1] = outer * (1 - width) + centre * width
        table[:2, edge, 0, 1], table[::2, edge, -1, 1] = (
            on_ring(edge - width),
            on_ring(edge + 1 + width),
        )
    return table


def _with_straight_edges(relief: Relief) -> Relief:
    """As the ground of one segment an edge has them, whichever surface the map takes."""
    corners = relief.tops[:, :, 0]
    middles = (corners + np.roll(corners, -1, axis=1)) / 2
    return Relief(relief.centres, np.stack([corners, middles], axis=2), relief.outlines)


def _regular_relief(hex_map: HexMap, cells: Cells) -> Relief:
    """Plain hexagons at height zero."""
    centres = np.pad(hex_map.layout.to_world(cells), ((0, 0), (0, 1)))
    ends = np.pad(hex_map.layout.corners(cells), ((0, 0), (0, 0), (0, 1)))[:, :, None]
    starts, inset = np.roll(ends, 1, axis=1), (1 - _LANDSCAPE_TOP) / 2
    outlines = starts + (ends - starts) * np.array([0, inset, 0.5, 1 - inset])[:, None]
    middles = centres[:, None, None]
    return Relief(centres, middles + (outlines[:, :, ::2] - middles) * _LANDSCAPE_TOP, outlines)


def _veil(hex_map: HexMap, layer: Layer, cells: Cells) -> Part:
    """See-through hexagons over a kit's tiles, which have no colours of ours to tint."""
    relief = surface_of(hex_map).relief(cells)
    points = np.concatenate([relief.outlines[:, :, 0], relief.centres[:, None]], axis=1)
    points[..., 2] += _VEIL_LIFT * hex_map.settings.cell_size
    fan = np.array([(corner, (corner + 1) % 6, 6) for corner in range(6)])
    triangles = (7 * np.arange(len(cells))[:, None, None] + fan).reshape(-1, 3)
    colors = _colors(layer, hex_map.get(cells, layer.name).repeat(7))
    colors[:, 3] = hex_map.borders.tint
    return Part(points.reshape(-1, 3), triangles.astype(np.int32), colors)


def _colors(layer: Layer, ids: NDArray) -> NDArray[np.float32]:
    used, index = np.unique(ids, return_inverse=True)
    packed = [parse_color(layer.choice(number).color) for number in used.tolist()]
    return to_linear(np.array(packed, np.int32))[index]


def _joined(pieces: list[Part], origin: tuple[float, float, float]) -> Part:
    """Pieces in map space as one part of a chunk."""
    firsts = np.cumsum([0, *(len(piece.positions) for piece in pieces)])
    triangles = [piece.triangles + first for piece, first in zip(pieces, firsts, strict=False)]
    return Part(
        (np.concatenate([piece.positions for piece in pieces]) - origin).astype(np.float32),
        np.concatenate(triangles).astype(np.int32),
        np.concatenate([piece.colors for piece in pieces]),
    )
