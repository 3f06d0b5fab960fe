r"""The navmesh: the walkable ground in about twelve triangles a cell.

 ___       ___      A top for each walkable cell, a bridge for each open edge, and a corner
/   \_____/   \     where three open edges meet. Every vertex lies on one cell's top, so two
\___/__ __\___/     cells can touch only through an open edge. It has a frame of its own,
      gate          and so is whole in any style of ground.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np

from ...gameplay.walkability import footing, walkability
from ...model.grid.hexes import DIRECTIONS, pack_directions
from ...model.hexmap import HexMap
from ...model.settings import Settings
from ...model.surface.levels import water_heights
from ..core.parts import ChunkMesh, Part, linear
from ..core.polygons import triangulate
from ..stepped.joins import FORWARD, OWN_CORNERS, corner_sides
from ..stepped.pieces.channels import river_bank
from ..stepped.pieces.courses import ARM_STEPS, Mouth, arms, sectors
from ..stepped.pieces.landform_tops import draw_core, draw_strip, levelled, with_landform
from ..stepped.pieces.roads import HALF_WIDTH, draw_roads
from ..stepped.plan import Plan, Site
from ..stepped.points import Face, Frame, Point, heading, on_edge, weave
from ..stepped.stencils import Pieces

NAVMESH = "navmesh"
CLEARANCE = 0.03  # above the ground, in cell sizes, which clears a road's crown

_COLOR = "#b48cf0"  # unlike both water and ground
_GATEWAY = (0.25, 0.75)  # along an edge, between a gate's jambs
_LANDING_SETBACK = 0.04
_GAP_SPARE = 1.2  # noise brings some cells nearer to each other
_SMALLEST_TOP = 0.3  # as a share of its cell
_DECK = {0: 0.0, 1: 0.06, ARM_STEPS: 0.105}  # a crossing's height at some of its rows


def plan_navmesh(site: Site, hex_map: HexMap, least_gap: float = 0.0) -> dict[str, Plan]:
    """On a ``plain_site``. It is empty where nothing can be walked on.

    The two sides of a closed edge stay ``least_gap`` apart, for engines that join what is nearer.
    """
    batch, settings, anchors = site.batch, site.settings, site.anchors
    walking = walkability(hex_map, batch.cells)
    edges, is_forced = walking.open_edges, hex_map.get(batch.cells, "walkable") == 1
    around, is_tiled = batch.surroundings, batch.hex_map.kit.enabled
    gates = edges & around.walls
    # A river cell that is forced open is a ford, and has a whole top.
    rivers = pack_directions(around.rivers) * ~is_forced
    banks = footing(around) * (rivers != 0)
    first, second, third = corner_sides(batch, edges & ~gates)
    case, roads = (pack_directions(gates), rivers, banks), pack_directions(around.roads)
    raised = around.landforms[:, 6] > 0 if site.landforms else np.False_
    stamped = site.stamp(
        Pieces(_top, walking.walkable & ~raised, *case, int(is_tiled)),
        Pieces(
            _over_landform, walking.walkable & raised, *case, roads, pack_directions(around.rivers)
        ),
        Pieces(_bridge, edges[:, :3], FORWARD, gates[:, :3]),
        Pieces(_corner, first & second & third, OWN_CORNERS),
    )
    if stamped is None:
        return {}
    water = anchors.snapped(water_heights(settings, batch.columns["water"]))
    heights = np.where(around.submerged[:, 6], water, site.sculpted[..., 2])
    heights += round(CLEARANCE * settings.cell_size / anchors.grid)
    points = site.sculpted.copy()
    points[..., 2] = heights
    if (share := _top_share(settings, least_gap)) < settings.solid:
        beside = (batch.cells[:, None] + DIRECTIONS).reshape(-1, 2)
        closed = ~edges & walkability(hex_map, beside).walkable.reshape(-1, 6)
        factor = max(share, _SMALLEST_TOP) / settings.solid
        _pull_back(points[: len(anchors.ground)], closed, factor)
        inside, centres = points[len(anchors.ground) :, :, :2], points[0, :, :2]  # of landforms
        pulled = centres + np.rint((inside - centres) * np.float32(factor))
        np.copyto(inside, pulled, where=closed.any(axis=1, keepdims=True))
    placed = stamped.place(points, settings.cell_size / anchors.grid)
    part = navmesh_part(anchors.to_map_units(placed), stamped.faces)
    return {NAVMESH: Plan(part.colors, stamped.chunks, lambda: part)}


def has_room_for_gap(settings: Settings, least_gap: float) -> bool:
    return _top_share(settings, least_gap) >= _SMALLEST_TOP


def _top_share(settings: Settings, gap: float) -> float:
    """The share of a cell that its top may take, if tops are to be ``gap`` apart."""
    return 1 - gap * _GAP_SPARE / (3**0.5 * settings.cell_size)


def _pull_back(anchors: np.ndarray, edges: np.ndarray, factor: float) -> None:
    """Move the (A, W, 4) anchors along some of the (W, 6) edges towards their cells' centres."""
    moved = np.tile(edges.T, (len(anchors) // 6, 1))
    moved[:6] |= np.roll(edges.T, 1, axis=0)  # an edge ends at the first anchor of the next
    centres, rims = anchors[0, :, :2], anchors[1:, :, :2]
    rims[moved] = (centres + np.rint((rims - centres) * np.float32(factor)))[moved]


def welded(chunks: Iterable[ChunkMesh]) -> ChunkMesh:
    """The navmeshes of some chunks as one mesh, at the origin of the first."""
    found = [(chunk.origin, chunk.parts[NAVMESH]) for chunk in chunks if chunk.parts]
    if not found:
        return ChunkMesh((0.0, 0.0, 0.0), {})
    origin = found[0][0]
    places = np.concatenate([part.positions + np.subtract(at, origin) for at, part in found])
    starts = np.cumsum([0, *(len(part.positions) for _, part in found[:-1])])
    triangles = np.concatenate([p.triangles + n for (_, p), n in zip(found, starts, strict=True)])
    order = np.lexsort(places.T)
    is_new = np.append(True, np.diff(places[order], axis=0).any(axis=1))
    numbers = np.empty(len(order), np.int32)
    numbers[order] = is_new.cumsum() - 1
    return ChunkMesh(origin, {NAVMESH: navmesh_part(places[order[is_new]], numbers[triangles])})


def navmesh_part(positions: np.ndarray, triangles: np.ndarray) -> Part:
    # One normal for all, so that exporters leave the vertices shared.
    up = np.tile(np.array([0, 0, 1], np.float32), (len(positions), 1))
    colors = np.tile(linear(_COLOR), (len(positions), 1))
    return Part(positions.astype(np.float32, copy=False), triangles, colors, normals=up)


def _rim(edges: Iterable[int], gates: int) -> list[tuple[int, float]]:
    """Each edge's first corner, and its gateway if it has one."""
    return [(e % 6, along) for e in edges for along in (0.0, *_GATEWAY * (gates >> e % 6 & 1))]


def _top(frame: Frame, gates: int, rivers: int, banks: int, is_tiled: int) -> list[Face]:
    if rivers:
        land, deck = _banks_and_deck(frame, gates, rivers, banks)
        return land + deck
    rim = [frame.rim(edge, along) for edge, along in _rim(range(6), gates)]
    if gates or is_tiled:  # a tile's top need not be flat
        return weave([[frame.centre()], [*rim, rim[0]]])
    return [[rim[k] for k in corners] for corners in ((0, 2, 4), (0, 1, 2), (2, 3, 4), (4, 5, 0))]


def _over_landform(
    frame: Frame, gates: int, rivers: int, banks: int, roads: int, crossed: int
) -> list[Face]:
    """``crossed`` are the edges of the cell's river, even if that is forded."""
    if not gates | roads | crossed:
        return [*draw_core(frame), *(face for e in range(6) for face in draw_strip(frame, e, 0))]
    land, deck = (
        (_top(frame, gates, 0, 0, 0), [])
        if not rivers
        else _banks_and_deck(frame, gates, rivers, banks)
    )
    paving = draw_roads(frame, roads, crossed) if roads else []
    return with_landform(frame, land, paving) + [[*map(levelled, face)] for face in deck]


def _banks_and_deck(
    frame: Frame, gates: int, rivers: int, banks: int
) -> tuple[list[Face], list[Face]]:
    served = [(start, span) for start, span in sectors(rivers) if banks >> (start + 1) % 6 & 1]
    faces: list[Face] = []
    landings = []
    for start, span in served:
        bank = river_bank(start, span, short=int(span == 6))
        shore = bank[1:-1] if span > 4 else [bank[ARM_STEPS]]
        if len(served) > 1:
            inland = heading(start + span / 2)
            landings.append(Mouth(shore[0] + inland * _LANDING_SETBACK, -inland, HALF_WIDTH))
            shore = [landings[-1].side(1), landings[-1].side(-1)]
        rim = [*_rim(range(start + 1, start + span), gates), ((start + span) % 6, 0.0)]
        points = [frame.rim(*stop) for stop in rim] + [frame.inside(s, 1) for s in shore[::-1]]
        outline = (*(on_edge(*stop) for stop in rim), *shore[::-1])
        faces += [[points[k] for k in triangle] for triangle in _triangulated(outline)]
    return faces, _deck(frame, landings) if landings else []


_triangulated = cache(triangulate)


def _deck(frame: Frame, landings: list[Mouth]) -> list[Face]:
    faces: list[Face] = []
    middle: list[Point] = []
    for arm in arms(landings):
        rows = [
            [frame.inside(spot, 1).lifted(lift) for spot in arm[row][::2]]
            for row, lift in _DECK.items()
        ]
        faces += weave(rows)
        middle.append(rows[-1][0])
    return faces + [middle] * (len(middle) == 3)


def _bridge(frame: Frame, edge: int, gate: int) -> list[Face]:
    stops = _GATEWAY if gate else (0, 1)
    return weave([[side(edge, along) for along in stops] for side in (frame.rim, frame.facing)])


def _corner(frame: Frame, corner: int) -> list[Face]:
    return [frame.corner(corner)]
