r"""Seas and lakes: a level sheet over each submerged cell, carried on across its bridges.

           foam ___                  ________
~~~~~~~~~~~~~~~/---  shore: the      ~~~~~~~~~~.    spill: the water pours
______________/      sheet ends      _______    \   down to the lower ground
                     under the land         \____\____
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ....model.cells.layers import NO_WATER
from ....model.cells.pages import PRESENT
from ....model.surface.levels import water_heights
from ...core.attribute_names import SHORE, WATER_KIND
from ...core.parts import Part, linear
from ...core.polygons import triangulate
from ...water.shore_distance import SHORE_REACH
from ...water.tints import SHARES, tinted
from ..board import tile_edge
from ..joins import FORWARD, OWN_CORNERS, corner_sides
from ..plan import Plan, Site
from ..points import HERE, NEIGHBOURS, RIVER_EDGE, Face, Frame, Offset, Point, heading, mix, weave
from ..rim import curtain
from ..stencils import Pieces
from ..water_data import cell_tints, still_attributes, still_tints
from .edge_rivers import basins

SHALLOW_ALPHA = 0.82
_DEEP_ALPHA = 0.97
_SHALLOWS, _DEEPS = 0.6, 4.0  # the depths, in steps, that have those two colours

# What the water does across an edge; negative as seen from the other side.
_LEVEL, _ENDS, _DRY_DROP = 0, 1, 2
# Shades 1 to 6 are the colours at a cell's corners.
_MIDDLE, _FOAM, _SPRAY, _SHALLOW = 0, 7, 8, 9
_WHITENESS = np.array([*[0] * 7, 1, 0.7, 0], np.float32)  # of each shade
# Across, down, shade. A spill stays high for long, to clear whatever ground is under it.
_END_ROWS = [(0.14, 0.0, None), (0.32, 0.0, _FOAM), (0.8, 0.15, _SPRAY)]
_NEXT = [1, 2, 3, 4, 5, 0]


def plan_water(site: Site) -> Plan | None:
    batch, around = site.batch, site.batch.surroundings
    if not (batch.columns["water"] > batch.columns["elevation"]).any():
        return None
    wet, joined = around.submerged, around.joined
    levels = np.where(wet, around.read("water"), NO_WATER).astype(np.int32)
    touches = wet[:, :6] | wet[:, 6:]
    states = np.where(
        touches, _ENDS * np.sign(levels[:, 6:] - levels[:, :6]), _DRY_DROP * -np.sign(around.rise)
    )
    rivers = around.rivers
    mouths = rivers & (around.levels[:, :6] == around.levels[:, 6:])
    has_corner = joined[:, :2] & joined[:, 1:3] & (touches[:, :2] | touches[:, 1:3])
    estuaries = basins(site) if site.channels else False
    is_tinted = bool(batch.hex_map.palette.tinting)
    pieces = (
        Pieces(_sector, wet[:, [6] * 6], np.arange(6), states != _LEVEL, rivers),
        Pieces(
            _bridge,
            (joined & touches)[:, :3],
            FORWARD,
            *(a[:, :3] for a in (states, rivers, mouths)),
            is_tinted,
        ),
        Pieces(
            _corner, has_corner, OWN_CORNERS, *corner_sides(batch, states), estuaries, is_tinted
        ),
    )
    if site.frame.board:
        sheet = site.stamp(Pieces(_tile_sector, wet[:, [6] * 6], np.arange(6), rivers))
    else:
        sheet = site.stamp(*pieces)
    shades, tints = _shades(site), cell_tints(site)
    if tints is not None:
        tints = still_tints(site, tints)
        shades = tinted(shades, _WHITENESS[:, None], tints)
    heights = cache(lambda: _heights(site, levels))
    surface = site.plan(sheet, shades, at=lambda: site.anchors.at_heights(heights()))
    if surface and sheet and site.settings.has_living_water:
        bare = surface.build
        surface = replace(surface, build=lambda: still_attributes(site, sheet, bare(), tints))
    if surface is None or (sides := _sides(site, heights, shades, tints)) is None:
        return surface
    colors = np.concatenate([surface.colors, sides.colors])
    chunks = np.concatenate([surface.chunks, sides.chunks])

    def build() -> Part:
        top, side = surface.build(), sides.build()
        triangles = np.concatenate([top.triangles, side.triangles + len(top.positions)])
        positions = np.concatenate([top.positions, side.positions])
        attributes = {
            name: np.concatenate([values, side.attributes[name]])
            for name, values in top.attributes.items()
        }
        return Part(positions, triangles, colors, site.plan_uvs(positions, chunks), attributes)

    return Plan(colors, chunks, build)


def _heights(site: Site, levels: NDArray) -> NDArray[np.float32]:
    """(A, W). On a dry cell, water that reaches an anchor stops at the ground or under it."""
    anchors = site.anchors
    surfaces = anchors.snapped(water_heights(site.settings, levels)).T
    surfaces[levels.T == NO_WATER] = -np.inf
    if site.frame.board:  # a dry tile has no side of water, as it is all above this
        return np.maximum(surfaces[6], np.float32(-1e30))
    at_corners = np.maximum(surfaces[:6], np.roll(surfaces[:6], 1, axis=0))
    along_edges = [surfaces[:6]] * (len(anchors.ground) // 6 - 1)
    reaching = np.concatenate([surfaces[6:], at_corners, *along_edges])
    ground = anchors.ground[0, :, 2]
    if site.batch.has_rivers:  # in a channel it comes down to the river
        around = site.batch.surroundings
        river = anchors.snapped(water_heights(site.settings, around.levels[:, 6]))
        for along in RIVER_EDGE[1:-1]:
            rows = reaching[site.frame.anchor(0, along) :][:6]
            np.minimum(rows, river, out=rows, where=around.rivers.T)
    on_land = np.where(reaching > -np.inf, np.minimum(reaching, ground), ground)
    return np.where(levels[:, 6] == NO_WATER, on_land, surfaces[6])


def _shades(site: Site) -> NDArray[np.float32]:
    around, settings = site.batch.surroundings, site.settings
    depths = (around.levels - around.read("elevation")).astype(np.float32).clip(0, _DEEPS + 1).T
    present = around.read(PRESENT).T.astype(np.float32)
    sums, counts = (values[:6] + values[_NEXT] + values[6] for values in (depths, present))
    blended = np.concatenate([depths[6:], sums / np.maximum(counts, 1)])
    deepness = ((blended - _SHALLOWS) / np.float32(_DEEPS - _SHALLOWS)).clip(0, 1)
    shallow, foam = linear(settings.shallow_color, SHALLOW_ALPHA), linear(settings.foam_color)
    eased = (deepness * (2 - deepness))[..., None]
    by_depth = shallow + (linear(settings.deep_color, _DEEP_ALPHA) - shallow) * eased
    return np.concatenate([by_depth, site.everywhere([foam, 0.7 * foam + 0.3 * shallow, shallow])])


def _sides(
    site: Site, heights: Callable[[], NDArray], shades: NDArray[np.float32], tints: NDArray | None
) -> Plan | None:
    """Where the map ends under water, a wall of water stands on the ground's rim."""
    if site.rim is None:
        return None
    rim, anchors = site.rim, site.anchors
    floor = site.rim_positions
    depths = rim.place(site.sculpted_at(heights()))[:, 2] - floor[:, 2]
    edges = rim.faces[(depths[rim.faces] > 0).any(axis=1)]
    if not len(edges):
        return None
    # An edge that climbs out of the water is cut where it does.
    ends, depth = floor[edges], depths[edges]
    dry = np.maximum(-depth, 0)
    cut = dry / np.maximum(dry + depth[:, ::-1], 1)
    bottom = (ends + np.rint((ends[:, ::-1] - ends) * cut[..., None])).reshape(-1, 4)
    top = bottom.copy()
    top[:, 2] += np.maximum(depth, 0).ravel()
    triangles = curtain(np.arange(len(top), dtype=np.int32).reshape(-1, 2), len(top))
    colors = rim.paint(shades[[_MIDDLE] * 3])[edges.ravel()]
    deep = np.broadcast_to(linear(site.settings.deep_color, _DEEP_ALPHA), colors.shape)
    attributes = {SHORE: np.full(2 * len(top), SHORE_REACH, np.float32)}  # so no waves
    attributes |= site.cell_attribute(lambda: np.tile(rim.nearest_cells[edges.ravel()], 2))
    if tints is not None:
        fours = np.split(tints[[_MIDDLE] * 3], 3, axis=2)
        own = np.hstack([rim.paint(np.ascontiguousarray(four)) for four in fours])[edges.ravel()]
        deep = tinted(deep, np.zeros(len(deep)), own)
        attributes[WATER_KIND] = np.tile(own[:, SHARES], (2, 1))
    part = Part(
        anchors.to_map_units(np.concatenate([top, bottom])),
        triangles[depth.ravel() > 0],  # a triangle at each end that has a depth
        np.concatenate([colors, deep]),
        attributes=attributes,
    )
    return Plan(part.colors, np.tile(rim.chunks[edges.ravel()], 2), lambda: part)


def _stops(frame: Frame, detailed: int, river: int) -> tuple[float, ...]:
    return frame.edge(river) if detailed else (0.0, 1.0)


def _rim(frame: Frame, edge: int, along: float, cell: Offset = HERE, river: int = 0) -> Point:
    point = frame.rim(edge, along, cell, river)
    ends = [point.shaded(1 + corner % 6) for corner in (edge - 1, edge)]
    return replace(point, paint=mix(ends[0], ends[1], round(along, 6)).paint)


def _join(near: Point, far: Point, state: int, mouth: bool, is_tinted: int) -> list[Point]:
    """The points from one cell's water to the next's. A river's mouth has no foam.

    Where terrains tint water, foam takes the shade of the wet cell and not of the piece's owner,
    which may be a strip of land between a swamp and the sea.
    """
    if state < 0:
        return _join(far, near, -state, mouth, is_tinted)[::-1]
    if state == _LEVEL:
        return [near, far]
    if state == _DRY_DROP:  # the edge of a spill, tucked under the higher land beside it
        return [near, mix(near, far, 0.2, 1).painted(_FOAM), far]
    cell = near.paint[0][0][:2] if is_tinted else HERE
    rows = [
        replace(point, paint=near.paint)
        if shade is None
        else replace(point, paint=(((*cell, _SHALLOW if mouth else shade), 1.0),))
        for across, down, shade in _END_ROWS
        for point in [mix(near, far, across, down)]
    ]
    return [near, *rows, far]


def _sector(frame: Frame, edge: int, detailed: int, river: int) -> list[Face]:
    rim = [_rim(frame, edge, along, river=river) for along in _stops(frame, detailed, river)]
    return weave([[frame.centre()], rim])


def _tile_sector(frame: Frame, edge: int, river: int) -> list[Face]:
    return weave(
        [[frame.centre()], [p.shaded(_MIDDLE).lifted(0) for p in tile_edge(frame, edge, river)[1]]]
    )


def _bridge(
    frame: Frame, edge: int, state: int, river: int, mouth: int, is_tinted: int
) -> list[Face]:
    columns = [
        _join(
            _rim(frame, edge, along, river=river),
            _rim(frame, edge + 3, 1 - along, NEIGHBOURS[edge], river),
            state,
            mouth=bool(mouth) and 0 < along < 1,
            is_tinted=is_tinted,
        )
        for along in _stops(frame, state, river)
    ]
    return weave(list(zip(*columns, strict=True)))


def _corner(
    frame: Frame, corner: int, first: int, second: int, far: int, mouth: int, is_tinted: int
) -> list[Face]:
    cells = [HERE, NEIGHBOURS[corner], NEIGHBOURS[corner + 1]]
    tips = [_rim(frame, corner + 2 * k, 1, cell) for k, cell in enumerate(cells)]
    outline = [
        point
        for k, state in enumerate((first, far, -second))
        for point in _join(tips[k], tips[(k + 1) % 3], state, bool(mouth), is_tinted)[:-1]
    ]
    spots = {cell: heading(2 * k) for k, cell in enumerate(cells)}
    flat = [sum(spots[q, r] * xy for (q, r, _), xy, _ in point.place) for point in outline]
    return [[outline[k] for k in triangle] for triangle in triangulate(flat)]
