"""Works out the tints and the attributes of stepped seas, lakes and rivers."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..core.attribute_names import FLOW, FOAM, SHORE, WATER_KIND
from ..core.parts import Part
from ..water.shore_distance import shore_distances
from ..water.tints import SHARES, tints_by_id
from .plan import Site
from .stencils import Stamped

_WATERLINE = 0.4  # how far across a bridge the water meets the land
_NEXT = [1, 2, 3, 4, 5, 0]
_RIVER_WIDTH = 0.4  # in cell sizes, about


def cell_tints(site: Site) -> NDArray[np.float32] | None:
    """(W, 12), or None if all water is clear."""
    palette = site.batch.hex_map.palette
    return tints_by_id(palette)[site.batch.columns["terrain"]] if palette.tinting else None


def still_tints(site: Site, tints: NDArray) -> NDArray[np.float32]:
    """(10, W, 12) for the shades of still water: the middle, six corners, and three of the shore.

    Only cells under water count, as a dry cell can own the piece of a shore.
    """
    wet = site.batch.surroundings.submerged.T[..., None].astype(np.float32)
    around = tints[site.batch.strip.around.T] * wet
    sums, counts = (values[:6] + values[_NEXT] + values[6] for values in (around, wet))
    own = np.where(wet[6], tints, around.sum(axis=0) / np.maximum(wet.sum(axis=0), 1))
    return np.concatenate([own[None], sums / np.maximum(counts, 1), [own] * 3])


def still_attributes(site: Site, sheet: Stamped, part: Part, tints: NDArray | None) -> Part:
    """``tints`` are (S, W, 12), for each shade."""
    grid, settings = site.anchors.grid, site.settings
    points = part.positions[:, :2].T / np.float32(grid)
    shore = shore_distances(points, sheet.chunks, *_shoreline(site), settings.cell_size / grid)
    shore *= site.batch.surroundings.submerged[:, 6].take(sheet.nearest_cells)
    return replace(part, attributes={**part.attributes, SHORE: shore, **_kinds(sheet, tints)})


def river_attributes(
    site: Site, sheet: Stamped, part: Part, whiteness: NDArray, tints: NDArray | None
) -> Part:
    """``whiteness`` (S,) is that of each shade."""
    assert part.uvs is not None
    foam = sheet.paint(site.everywhere(whiteness[:, None].repeat(4, axis=1)))[:, 0]
    shore = (0.5 - np.abs(part.uvs[:, 0] - 0.5)).clip(0) * np.float32(_RIVER_WIDTH)
    flow = _downstream(part) * (1 + foam[:, None])
    added = {SHORE: shore, FOAM: foam.copy(), FLOW: flow, **_kinds(sheet, tints)}
    return replace(part, attributes={**part.attributes, **added})


def _kinds(sheet: Stamped, tints: NDArray | None) -> dict[str, NDArray]:
    if tints is None:
        return {}
    shares = sheet.paint(np.ascontiguousarray(tints[..., SHARES.start :]))[:, :3]
    return {WATER_KIND: np.ascontiguousarray(shares)}


def _shoreline(site: Site) -> tuple[NDArray[np.float32], NDArray]:
    """A segment for each edge at which a cell's water ends, and the chunk of each."""
    batch, around, anchors = site.batch, site.batch.surroundings, site.anchors.ground[..., :2]
    wet, levels = around.submerged, around.read("water")
    ends = wet[:, 6:] & around.joined & ~(wet[:, :6] & (levels[:, :6] == levels[:, 6:]))
    is_known = np.zeros(batch.strip.length, bool)
    is_known[batch.strip.within[2]] = True
    cell, edge = np.nonzero(ends & np.resize(is_known, len(ends))[:, None])
    # Only edges between two known cells, so that nothing depends on the rest of the window.
    kept = is_known[batch.strip.around[cell, edge] % len(is_known)]
    cell, edge = cell[kept], edge[kept]
    solid, centres = site.settings.solid, anchors[0, cell]
    spread = 1 if site.frame.board else 1 + 2 * _WATERLINE * (1 - solid) / solid
    rims = anchors[1 + np.stack([edge, (edge + 1) % 6]), cell]
    corners = centres + np.rint((rims - centres) * np.float32(spread))
    return corners.swapaxes(1, 2), cell // batch.strip.length


def _downstream(river: Part) -> NDArray[np.float32]:
    """(V, 2) of length one: the way in which V grows over the triangles at each vertex."""
    assert river.uvs is not None
    a, b, c = river.positions[river.triangles.T, :2].astype(np.float64)
    va, vb, vc = river.uvs[river.triangles.T, 1, None]
    x, y = ((c - b) * va + (a - c) * vb + (b - a) * vc).T
    corners, count = river.triangles.ravel(), len(river.positions)
    sums = np.column_stack([np.bincount(corners, axis.repeat(3), count) for axis in (-y, x)])
    return (sums / np.maximum(np.hypot(*sums.T), 1e-30)[:, None]).astype(np.float32)
