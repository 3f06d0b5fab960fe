"""The tops of cells: flat, or with a river's channel, a landform or both."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from ....model.grid.hexes import pack_directions
from ...core.polygons import Triangle, triangulate
from ..joins import DETAILED, sunk
from ..plan import Site
from ..points import Face, Frame, on_edge, weave
from ..stencils import Draw, Pieces
from .channels import channel, channel_cases, river_bank
from .courses import sectors
from .landform_tops import draw_core, draw_strip, levelled, with_landform
from .roads import draw_roads


def top_pieces(site: Site, draw_flat: Draw, *more: ArrayLike) -> list[Pieces]:
    """``draw_flat`` takes the arguments of ``draw_top``, and then ``more``."""
    batch, case = site.batch, top_cases(site)
    if not site.landforms:
        return [Pieces(draw_flat, batch.own, *case, *more)]
    raised, roads = (
        batch.surroundings.landforms[:, 6] > 0,
        pack_directions(batch.surroundings.roads),
    )
    whole = raised & (roads == 0) & ~site.rivers.any(axis=1)
    return [
        Pieces(draw_flat, ~raised, *case, *more),
        Pieces(draw_core, whole),
        Pieces(draw_strip, whole[:, None].repeat(6, axis=1), np.arange(6), site.edge_details),
        Pieces(draw_pass, raised & ~whole, *case, roads),
    ]


def top_cases(site: Site) -> tuple[ArrayLike, ArrayLike, ArrayLike]:
    """(W,) each, or 0 for all: the arguments of ``draw_top``."""
    is_plain = not (site.landforms or site.channels)
    detailed = 0 if is_plain else pack_directions(site.edge_details == DETAILED)
    return *channel_cases(site), detailed


def draw_top(frame: Frame, rivers: int, short: int, detailed: int) -> list[Face]:
    if not rivers:
        rim = [
            frame.rim(edge, along, river=detailed >> edge & 1)
            for edge in range(6)
            for along in frame.edge(detailed >> edge & 1)[:-1]
        ]
        return weave([[frame.centre()], [*rim, rim[0]]])
    arms, land = _channel_and_land(frame, rivers, short, detailed)
    return [face for both in zip(arms, land, strict=True) for faces in both for face in faces]


@lru_cache(maxsize=256)  # props ask too
def draw_pass(frame: Frame, rivers: int, short: int, detailed: int, roads: int) -> list[Face]:
    """A landform that a road or a river passes through."""
    bed, land = list[Face](), draw_top(frame, 0, 0, detailed)
    if rivers:
        both = _channel_and_land(frame, rivers, short, detailed)
        bed, land = ([face for faces in each for face in faces] for each in both)
    paving = draw_roads(frame, roads, rivers) if roads else []
    return [[*map(levelled, face)] for face in bed] + with_landform(frame, land, paving, bed)


def _channel_and_land(
    frame: Frame, rivers: int, short: int, detailed: int
) -> tuple[list[list[Face]], list[list[Face]]]:
    """For each river edge, its arm, and the land from there to the next."""
    arms: list[list[Face]] = []
    land: list[list[Face]] = []
    rows = channel(frame, rivers, short)
    for edge, span in sectors(rivers):
        arms.append(weave([[right, sunk(bed), left] for right, bed, left in rows[edge]]))
        after = rows[(edge + span) % 6]
        turned = (detailed * 65 >> edge) & (1 << span) - 1
        stops = _land_rim(frame, span, turned)
        outline = [frame.rim(edge + turn, t, river=turned >> turn & 1) for turn, t in stops]
        outline += [left for _, _, left in after] + [right for right, _, _ in rows[edge][-2::-1]]
        triangles = _land_triangles(frame, span, short, turned)
        land.append([[outline[k] for k in triangle] for triangle in triangles])
    return arms, land


def _land_rim(frame: Frame, span: int, detailed: int) -> list[tuple[int, float]]:
    """The rim between a river at edge 0 and the next, from corner to corner."""
    stops = [(turn, t) for turn in range(1, span) for t in frame.edge(detailed >> turn & 1)[:-1]]
    return [*stops, (span, 0.0)]


@cache
def _land_triangles(frame: Frame, span: int, short: int, detailed: int) -> tuple[Triangle, ...]:
    rim = [on_edge(turn, along) for turn, along in _land_rim(frame, span, detailed)]
    outline = rim + river_bank(0, span, short)[::-1]
    return triangulate(outline, bendy={*range(len(rim) + 1), len(outline) - 1})
