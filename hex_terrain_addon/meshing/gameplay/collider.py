"""What a game collides with: the ground with ramps for terraces, and the structures on it."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ...model.grid.hexes import pack_directions
from ..core.batch import Batch
from ..kits.tiles import RIVER_DEPTH, lay_on_tiles
from ..stepped.joins import FLAT, FORWARD, OWN_CORNERS
from ..stepped.pieces.crossings import draw_deck
from ..stepped.pieces.ground import channel_cases, draw_bridge, draw_corner, draw_top
from ..stepped.pieces.roads import crossing_landings
from ..stepped.pieces.walls import plan_barriers
from ..stepped.plan import Plan, Site
from ..stepped.points import Face, Frame, weave
from ..stepped.stencils import Pieces

_PLAIN = Frame(segments=1, terraces=0)


def plain_site(batch: Batch) -> Site:
    """The ground with ramps for terraces, on which colliders and the navmesh are both laid."""
    site = Site(batch, _PLAIN)
    if batch.hex_map.kit.enabled:
        lay_on_tiles(site.anchors, batch)
    return site


def plan_colliders(site: Site) -> dict[str, Plan]:
    """``collider`` is one sheet in any style; ``deck`` is crossings and ``barrier`` is walls."""
    batch, is_tiled = site.batch, site.batch.hex_map.kit.enabled
    around, rivers = batch.surroundings, site.rivers
    joined, white = around.joined, site.everywhere(np.ones((3, 4)))
    sheet = site.stamp(
        Pieces(_top, batch.own, *channel_cases(batch), int(is_tiled)),
        Pieces(draw_bridge, joined[:, :3], FORWARD, FLAT, rivers[:, :3]),
        Pieces(draw_corner, joined[:, :2] & joined[:, 1:3], OWN_CORNERS, FLAT, FLAT, FLAT),
    )
    masks = pack_directions(around.roads), pack_directions(rivers)
    decks = site.stamp(Pieces(_deck, _has_crossing(*masks), *masks))
    settings = batch.settings
    river_depth = RIVER_DEPTH if is_tiled else settings.river_depth
    plans = {
        "collider": site.plan(sheet, white, lift_unit=river_depth * settings.step_height),
        "deck": site.plan(decks, white, lift_unit=settings.cell_size),
        "barrier": plan_barriers(site),
    }
    return {name: plan for name, plan in plans.items() if plan}


def _has_crossing(roads: NDArray, rivers: NDArray) -> NDArray:
    distinct, which = np.unique(roads.astype(int) << 6 | rivers, return_inverse=True)
    return np.array([_is_crossed(*divmod(c, 64)) for c in distinct.tolist()])[which]


@cache
def _is_crossed(roads: int, rivers: int) -> bool:
    return bool(crossing_landings(roads, rivers))


def _top(frame: Frame, rivers: int, short: int, is_tiled: int) -> list[Face]:
    if rivers:
        return draw_top(frame, rivers, short)
    rim = [frame.rim(edge, 0) for edge in range(6)]
    if is_tiled:  # a tile's top need not be flat
        return weave([[frame.centre()], [*rim, rim[0]]])
    return [[rim[k] for k in face] for face in ((0, 1, 2), (2, 3, 4), (4, 5, 0), (0, 2, 4))]


def _deck(frame: Frame, roads: int, rivers: int) -> list[Face]:
    return draw_deck(frame, crossing_landings(roads, rivers))
