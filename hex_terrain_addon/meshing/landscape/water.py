"""Seas, lakes and rivers: the sheet's own triangles, lifted to the water and cut at its edge.

So water meets its shore exactly, and a river runs into the sea with no seam and no overlap.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ...model.grid.indexing import gather, kept_where, scatter
from ...model.landscape.blending import Floats, mix, ramp, smooth
from ...model.landscape.patch import Indices
from ..core.attribute_names import FLOW, FOAM, SHORE, WATER_KIND
from ..core.parts import linear
from ..water.shore_distance import SHORE_REACH, shore_distances
from ..water.tints import SHARES, TINT_SIZE, tinted
from .cutting import Cloth, zero_crossing
from .ground import curtain
from .pieces import Piece, in_order, joined, rows
from .sheet import Sheet
from .shoreline import shoreline_of, tints_at

# The rows of a cloth's values, after the position.
_DEPTH, _INSET, _SHORE, _FOAM, _SPRAY, _ACROSS, _OFFSHORE = range(3, 10)
_FLOW, _TINT = slice(10, 12), slice(12, 12 + TINT_SIZE)
_DEEPS = 3.6  # the depth, in steps, that has the deep colour
_EDGE_ALPHA, _SHALLOW_ALPHA, _DEEP_ALPHA = 0.72, 0.9, 0.98
# Sand shows through the shallows and would turn them grey, so there the water has less red.
_OVER_SAND = np.array([0.3, 1.12, 1.1, 1], np.float32)
_AERATED = np.array([1.7, 1.3, 1.25, 1], np.float32)  # the water between the foam of rapids


def mesh_water(sheet: Sheet) -> tuple[Piece | None, Piece | None]:
    """Still water, and rivers."""
    samples = sheet.samples
    inset = -samples.shore  # how far inside the water's edge
    if river := samples.river:
        inset[river.points] = np.maximum(inset[river.points], -river.gaps)
    is_wet = inset > 0
    if not is_wet.any():
        return None, None
    cloth = sheet.cloth(inset[None]).where(is_wet)
    if not cloth.triangles.size:
        return None, None
    chunks = sheet.chunk_of(sheet.cells)
    cloth, _ = cloth.compacted(chunks)
    cloth = replace(cloth, values=_values(sheet, inset, cloth.sources))

    depths, count = cloth.values[_DEPTH], len(cloth.sources)
    cloth = cloth.cut(
        is_wet[cloth.sources], lambda wet, dry: zero_crossing(depths[wet], depths[dry])
    )
    cloth = cloth.where(is_wet[cloth.sources])
    cloth.values[[_INSET, _DEPTH, _OFFSHORE], count:] = 0
    foam = cloth.values[_FOAM] - cloth.values[_INSET]
    count, is_foam = len(foam), foam > 0
    # The source of a cut vertex tells its side, and at the water's edge that is not the old one's.
    cut = replace(cloth, sources=np.arange(count)).cut(
        is_foam, lambda white, blue: zero_crossing(foam[white], foam[blue])
    )
    is_foam, cloth = is_foam[cut.sources], replace(cut, sources=cloth.sources[cut.sources])

    colors, chunks = _colors(sheet, cloth.values, is_foam), chunks[cloth.sources]
    is_running = gather(gather(samples.shore, cloth.sources) > 0, cloth.triangles).any(axis=0)
    still = replace(cloth, triangles=kept_where(~is_running, cloth.triangles))
    running = replace(cloth, triangles=kept_where(is_running, cloth.triangles))
    water = joined([_piece(sheet, still, colors, chunks), _sides(sheet, cloth, colors, chunks)])
    return water, _river(sheet, running, colors, chunks) if is_running.any() else None


def _values(sheet: Sheet, inset: Floats, used: Indices) -> Floats:
    samples, textures = sheet.samples, sheet.samples.textures
    heights, (spray, across) = samples.still_water.copy(), np.zeros((2, len(inset)), np.float32)
    flow = np.zeros((2, len(inset)), np.float32)
    if river := samples.river:
        on, shore = river.points, samples.shore[river.points]
        in_sea = np.where(river.gaps < 0, np.maximum(heights[on], river.heights), heights[on])
        heights[on] = np.where(
            shore <= 0, in_sea, np.where(river.gaps < shore + 0.05, river.heights, heights[on])
        )
        spray[on] = river.white * ramp(river.gaps, 0.3, 0.05)
        across[on] = 0.5 + 0.5 * river.across / river.widths
        speed = (1 + spray[on]) * smooth(shore, -0.05, 0.3) * ramp(river.gaps, 0.3, 0.1)
        scatter(flow, on, sheet.turned(river.directions) * speed)
    inset, ground, shore, grain = (
        a[used] for a in (inset, samples.ground, samples.shore, textures.grain)
    )
    is_tinted = bool(sheet.batch.hex_map.palette.tinting)
    values = np.zeros((_TINT.stop if is_tinted else _TINT.start, len(used)), np.float32)
    values[:2] = gather(sheet.positions[:2], used)
    heights = np.where(inset > 0, heights[used], np.minimum(heights[used], ground))
    values[2] = np.rint(heights * sheet.per_cell_size) + 0
    values[_DEPTH], values[_INSET], values[_SHORE] = heights - ground, inset, shore
    surf = np.clip(0.04 + 0.03 * textures.mottle[used] + 0.018 * grain, 0.012, 0.1)
    values[_FOAM] = surf - ramp(shore, 0.1, 0.3) * 0.12
    if river:  # no surf across a river's mouth
        calm = np.zeros(len(spray), np.float32)
        calm[river.points] = ramp(river.gaps, 0.2, 0.02)
        values[_FOAM] -= calm[used] * 0.12
    if sheet.settings.has_living_water:  # its material draws the foam of rapids, and moves it
        values[_OFFSHORE] = _offshore(sheet, used, inset, shore)
    else:
        values[_FOAM] += ramp(spray[used] * (1 + 0.9 * grain), 0.35, 1.2) * 0.25
    values[_SPRAY], values[_ACROSS], values[_FLOW] = spray[used], across[used], gather(flow, used)
    if is_tinted:
        values[_TINT] = tints_at(sheet, used)
    return values


def _offshore(sheet: Sheet, used: Indices, inset: Floats, shore: Floats) -> Floats:
    """The distance to the shoreline. Close to it, the sheet's own edge is the better measure."""
    if sheet.batch.is_coarse:  # near enough until the stroke ends
        return np.minimum(inset * (1 + 2.5 * inset.clip(0)), np.float32(SHORE_REACH))
    found, on = inset.copy(), np.flatnonzero(shore < 0)
    if len(on):
        points, chunks = (
            gather(sheet.positions[:2], used[on]),
            sheet.chunk_of(sheet.cells[used[on]]),
        )
        traced = shore_distances(points, chunks, *shoreline_of(sheet), float(sheet.per_cell_size))
        found[on] = mix(inset[on], traced, ramp(shore[on], 0, -0.3))
    return found


def _colors(sheet: Sheet, values: Floats, is_foam: Floats) -> Floats:
    settings = sheet.settings
    shallow, foam = (
        linear(settings.shallow_color, _SHALLOW_ALPHA),
        linear(settings.foam_color, 0.95),
    )
    steps = values[_DEPTH] / np.float32(settings.step)
    deepness = ramp(steps, 0.25, _DEEPS)
    deepness *= 2 - deepness
    inland = smooth(values[_SHORE], -0.35, 0.25)
    deepness = mix(deepness, 0.12 + 0.38 * ramp(values[_INSET], 0, 0.13), inland)
    colors = mix(shallow[:, None], linear(settings.deep_color, _DEEP_ALPHA)[:, None], deepness)
    thin = ramp(steps, 0.6, 0) * (1 - 0.75 * inland)
    colors[3] -= (_SHALLOW_ALPHA - _EDGE_ALPHA) * thin
    colors *= mix(1, _OVER_SAND[:, None], thin)
    aerated = np.minimum(shallow * _AERATED, 1)
    colors = mix(colors, aerated[:, None], ramp(values[_SPRAY], 0.1, 0.8))
    white = np.where(is_foam, np.float32(0.9), ramp(values[_SPRAY], 0.6, 1) * np.float32(0.3))
    colors = mix(colors, foam[:, None], white)
    return tinted(colors.T, white, values[_TINT].T).T if len(values) > _TINT.start else colors


def _attributes(sheet: Sheet, values: Floats) -> dict[str, NDArray]:
    if not sheet.settings.has_living_water:
        return {}
    found = {
        SHORE: values[_OFFSHORE].clip(0),
        FOAM: values[_SPRAY].copy(),
        FLOW: rows(values[_FLOW]),
    }
    return found | ({WATER_KIND: rows(values[_TINT][SHARES])} if len(values) > _TINT.start else {})


def _piece(sheet: Sheet, cloth: Cloth, colors: Floats, chunks: Indices) -> Piece:
    cloth, kept = cloth.compacted(chunks)
    piece = Piece(
        cloth.values[:3], cloth.triangles, gather(colors, kept), chunks[kept], _up(len(kept))
    )
    return replace(piece, attributes=_attributes(sheet, cloth.values))


def _river(sheet: Sheet, cloth: Cloth, colors: Floats, chunks: Indices) -> Piece:
    """U runs across it and V with the flow. Vertices are doubled where V starts again."""
    along = np.zeros(len(sheet.cells), np.float32)
    if river := sheet.samples.river:
        along[river.points] = river.along
    cloth, kept = cloth.compacted(chunks)
    along, triangles = along[cloth.sources], cloth.triangles
    at = gather(along, triangles)
    is_behind = at.max(axis=0) - at > 0.5
    copied, numbers = np.unique(triangles[is_behind], return_inverse=True)
    triangles[is_behind] = numbers + len(kept)
    every = np.append(np.arange(len(kept)), copied)
    values = gather(cloth.values, every)
    uvs = np.stack([values[_ACROSS], np.append(along, along[copied] + 1)])
    kept = kept[every]
    piece = Piece(values[:3], triangles, gather(colors, kept), chunks[kept], _up(len(kept)), uvs)
    return in_order(replace(piece, attributes=_attributes(sheet, values)))


def _sides(sheet: Sheet, cloth: Cloth, colors: Floats, chunks: Indices) -> Piece | None:
    """Where the map ends under water, a wall of water stands on the ground's rim."""
    if not cloth.rim.size:
        return None
    ends = np.tile(cloth.rim.ravel(), 2)
    positions = cloth.values[:3, ends]
    under = slice(len(ends) // 2, None)
    depths = np.rint(cloth.values[_DEPTH, ends[under]] * sheet.per_cell_size)
    positions[2, under] -= np.maximum(depths, 1)
    run = positions[:2, cloth.rim.shape[1] : under.start] - positions[:2, : cloth.rim.shape[1]]
    outward = np.array([run[1], -run[0], 0 * run[0]]) / np.maximum(np.hypot(*run), 1)
    triangles = curtain(cloth.rim.shape[1])
    piece = Piece(positions, triangles, colors[:, ends], chunks[ends], np.tile(outward, 4))
    return in_order(replace(piece, attributes=_attributes(sheet, cloth.values[:, ends])))


def _up(count: int) -> Floats:
    return np.array([[0], [0], [1]], np.float32).repeat(count, axis=1)
