r"""The board-game look: no bridges or corners. Each top ends in a bevel, and has its own skirt.

  _________         _________
 /         \       /         \  bevel
|           | gap |           |
"""

from dataclasses import replace

from ...model.grid.layout import SQRT3
from ...model.settings import Settings
from .joins import BED, CROSSED, sunk
from .points import Board, Face, Frame, Point, mix, weave

_NARROWEST_BEVEL = 0.01


def board_of(settings: Settings) -> Board | None:
    if not settings.gap:
        return None
    outer = max(1 - settings.gap / SQRT3, settings.solid + _NARROWEST_BEVEL)
    return Board(
        reach=outer / settings.solid,
        across=(outer - settings.solid) / (1 - settings.solid) / 2,
        drop=settings.bevel / (settings.river_depth * settings.step),
    )


def outward(frame: Frame, rim: Point) -> Point:
    """The point of a tile's outer edge that is beyond a point of its top's rim."""
    assert frame.board
    place = mix(frame.centre(), rim, frame.board.reach, 1).place
    return replace(rim, place=place, lift=rim.lift or -frame.board.drop)


def tile_edge(frame: Frame, edge: int, river: int) -> tuple[list[Point], list[Point]]:
    """One edge of a top's rim, and the outer edge beyond it."""
    rim = [frame.rim(edge, along, river=river) for along in frame.edge(river)]
    if river == CROSSED:
        middle = frame.edge(river).index(BED)
        rim[middle] = sunk(rim[middle])
    return rim, [outward(frame, point) for point in rim]


def draw_bevel(frame: Frame, edge: int, river: int) -> list[Face]:
    return weave(tile_edge(frame, edge, river))
