"""The channel by which an ordinary river crosses a top."""

from collections.abc import Mapping
from functools import lru_cache

from numpy.typing import ArrayLike

from ....model.grid.hexes import pack_directions
from ..joins import BED, LEFT_BANK, RIGHT_BANK
from ..plan import Site
from ..points import APOTHEM, Frame, Point
from .courses import Mouth, arms, bank, edges_of

_HALF_WIDTH = RIGHT_BANK - BED
# A river starts or ends at the centre, or short of it to leave room for a road.
_SPRING_REACH = (APOTHEM, 0.5)


def channel_cases(site: Site) -> tuple[ArrayLike, ArrayLike]:
    """(W,) each, or 0 for all: the arguments of ``channel``."""
    return site.once(_channel_cases) if site.batch.has_rivers else (0, 0)


def _channel_cases(site: Site) -> tuple[ArrayLike, ArrayLike]:
    around = site.batch.surroundings
    masks = pack_directions(around.rivers)
    return masks, (around.rivers.sum(axis=1) == 1) & around.roads.any(axis=1)


def river_mouth(edge: int) -> Mouth:
    return Mouth.at_edge(edge, _HALF_WIDTH)


def river_bank(edge: int, span: int, short: int = 0) -> list[complex]:
    """The bank from one river edge to the next, ``span`` edges on."""
    return bank(river_mouth(edge), river_mouth((edge + span) % 6), _SPRING_REACH[short])


@lru_cache(maxsize=8)  # the river's surface asks once for each arm
def channel(frame: Frame, rivers: int, short: int) -> Mapping[int, tuple[tuple[Point, ...], ...]]:
    """For each river edge, its arm as rows of right bank, middle and left bank, all at the top."""
    edges = edges_of(rivers)
    return {
        edge: (
            tuple(frame.rim(edge, along, river=1) for along in (RIGHT_BANK, BED, LEFT_BANK)),
            *(tuple(frame.inside(spot, river=1) for spot in row) for row in rows[1:]),
        )
        for edge, rows in zip(
            edges, arms([*map(river_mouth, edges)], _SPRING_REACH[short]), strict=True
        )
    }
