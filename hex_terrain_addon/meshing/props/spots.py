r"""Where props may stand on a top, and how much room rivers, roads and walls leave there.

   o
o  .  .  o      A layer has a fixed pattern of slots, and each slot a few spots around it.
 .   o   .      The outer slots lie towards the corners, where roads do not run.
o  .  .  o      All of it is a flat drawing; see ``points``.
   o
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..stepped.pieces.channels import channel
from ..stepped.pieces.landform_tops import distances_to
from ..stepped.pieces.roads import draw_roads
from ..stepped.points import APOTHEM, Frame, heading, hex_reach, weave

SPOTS_IN_SLOT = 16
EDGES = np.array([heading(edge) for edge in range(6)])
CORNERS = np.array([heading(corner + 0.5) for corner in range(6)])
PLOTS = 12  # in a cell full of fields
PLOT_HEADINGS = np.angle(CORNERS).repeat(4)  # of the rows of each slot of ``plot_pattern``
_GOLDEN_ANGLE = 2.399963


@dataclass(frozen=True, eq=False)
class Pattern:
    """S slots, and their P = S * SPOTS_IN_SLOT spots."""

    frame: Frame
    slots: int
    spots: NDArray[np.complex128]  # (P,)
    anchors: NDArray[np.intp]  # (3, P) the anchors that each spot is a blend of
    weights: NDArray[np.float32]  # (3, P)


@lru_cache(maxsize=32)
def pattern(
    frame: Frame, count: int, footprint: float, scatter: float, is_loose: bool = False
) -> Pattern:
    """At least ``count`` slots whose footprints are on the top, and apart if there is room."""
    reach = 1 - footprint / APOTHEM
    slots, spacing = _lattice(count)
    stray = scatter * max(spacing * reach / 2 - footprint, 0)
    spread = reach
    if is_loose:  # as far from the next cell's slots as from each other, and they may touch
        spread = min(reach, 1 / (1 + spacing / 2))
        stray = scatter * spacing * spread * 0.48
    turns = np.arange(len(slots) * SPOTS_IN_SLOT)
    offsets = np.sqrt((turns % SPOTS_IN_SLOT + 1) / SPOTS_IN_SLOT) * np.exp(
        1j * _GOLDEN_ANGLE * turns
    )
    spots = (slots * spread).repeat(SPOTS_IN_SLOT) + stray * offsets
    spots = np.round([spot * reach / max(hex_reach(spot), reach) for spot in spots], 5)
    return _anchored(frame, spots)


@lru_cache(maxsize=4)
def plot_pattern(frame: Frame) -> Pattern:
    """Six rhombi, each between a corner and the next but one, and each cut into four plots."""
    halves = np.array([0.25, 0.75])
    centres = (
        CORNERS[:, None, None] * halves[:, None] + np.roll(CORNERS, -2)[:, None, None] * halves
    )
    return _anchored(frame, centres.round(5).ravel().repeat(SPOTS_IN_SLOT))


def _anchored(frame: Frame, spots: NDArray[np.complex128]) -> Pattern:
    anchors, weights = np.zeros((3, len(spots)), np.intp), np.zeros((3, len(spots)), np.float32)
    for index, spot in enumerate(spots.tolist()):
        for term, ((_, _, anchor), weight, _) in enumerate(frame.inside(spot).place):
            anchors[term, index], weights[term, index] = anchor, weight
    return Pattern(frame, len(spots) // SPOTS_IN_SLOT, spots, anchors, weights)


@lru_cache(maxsize=4096)
def room(spots: Pattern, rivers: int, short: int, roads: int) -> NDArray[np.float64]:
    """(P,): how far each spot is from the channel, the roads and the crossing of a top."""
    frame = spots.frame
    faces = list(draw_roads(frame, roads, rivers)) if roads else []
    if rivers:
        faces += [face for arm in channel(frame, rivers, short).values() for face in weave(arm)]
    return distances_to(frame, faces, spots.spots)


def _lattice(count: int) -> tuple[NDArray[np.complex128], float]:
    """The smallest even pattern that holds ``count`` and reaches the corners, and its spacing."""
    if count == 1:
        return np.zeros(1, complex), 2.0
    if count <= 3:
        return CORNERS[::2], 2 * APOTHEM
    if 7 < count <= 13:
        return np.concatenate([[0], CORNERS, EDGES / (2 * APOTHEM)]), 1 / (2 * APOTHEM)
    rings = next(n for n in range(1, count) if 3 * n * (n + 1) + 1 >= count)
    span = range(-rings, rings + 1)
    slots = [a * CORNERS[0] + b * CORNERS[1] for a in span for b in span if abs(a + b) <= rings]
    return np.array(slots) / rings, 1 / rings
