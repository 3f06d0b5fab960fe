"""What a game collides with: the ground with ramps for terraces, and the structures on it."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ...model.grid.hexes import pack_directions
from ...model.surface.landform_lattice import Lattice, lattice_of
from ..core.batch import Batch
from ..kits.tiles import RIVER_DEPTH, lay_on_tiles
from ..stepped.joins import FLAT, FORWARD
from ..stepped.pieces.crossings import draw_deck, draw_span_deck
from ..stepped.pieces.ground import joining_pieces
from ..stepped.pieces.roads import HALF_WIDTH, crossing_landings
from ..stepped.pieces.tops import draw_top, top_pieces
from ..stepped.pieces.walls import plan_barriers
from ..stepped.plan import Plan, Site
from ..stepped.points import Face, Frame, weave
from ..stepped.stencils import Pieces


@cache
def _plain_frame(lattice: Lattice) -> Frame:
    return Frame(segments=1, terraces=0, lattice=lattice)


def plain_site(batch: Batch) -> Site:
    """The ground with ramps for terraces, on which colliders and the navmesh are both laid."""
    site = Site(batch, _plain_frame(lattice_of(batch.settings)))
    if batch.hex_map.kit.enabled:
        lay_on_tiles(site.anchors, batch)
    return site


def plan_colliders(site: Site) -> dict[str, Plan]:
    """``collider`` is one sheet in any style; ``deck`` is crossings and ``barrier`` is walls."""
    batch, is_tiled = site.batch, site.batch.hex_map.kit.enabled
    around, rivers = batch.surroundings, site.rivers
    white, ramps = site.everywhere(np.ones((3, 4))), np.full_like(around.rise, FLAT)
    sheet = site.stamp(*top_pieces(site, _top, int(is_tiled)), *joining_pieces(site, ramps))
    masks = pack_directions(around.roads), pack_directions(rivers)
    spans = Pieces(_span, (around.roads & site.edge_rivers)[:, :3], FORWARD)
    decks = site.stamp(Pieces(_deck, _has_crossing(*masks), *masks), spans)
    settings = batch.settings
    river_depth = RIVER_DEPTH if is_tiled else settings.river_depth
    plans = {
        "collider": site.plan(
            sheet, white, at=lambda: site.sculpted, lift_unit=river_depth * settings.step_height
        ),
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


def _top(frame: Frame, rivers: int, short: int, detailed: int, is_tiled: int) -> list[Face]:
    if rivers or detailed:
        return draw_top(frame, rivers, short, detailed)
    rim = [frame.rim(edge, 0) for edge in range(6)]
    if is_tiled:  # a tile's top need not be flat
        return weave([[frame.centre()], [*rim, rim[0]]])
    return [[rim[k] for k in face] for face in ((0, 1, 2), (2, 3, 4), (4, 5, 0), (0, 2, 4))]


def _span(frame: Frame, edge: int) -> list[Face]:
    return draw_span_deck(frame, edge, HALF_WIDTH)


def _deck(frame: Frame, roads: int, rivers: int) -> list[Face]:
    return draw_deck(frame, crossing_landings(roads, rivers))
