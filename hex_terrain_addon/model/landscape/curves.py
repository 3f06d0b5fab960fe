r"""Rivers and roads as smooth curves, and the nearest place on them to any point.

mouth            An *arm* runs from a node to a mouth, where it meets the arm of the next node.
  \   node       Both leave the mouth along one line, and a node's arms bend into each other,
   `--o--.       so a course has no kink however it turns or forks.
          \ mouth
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..grid import hexes
from ..grid.indexing import first_equal, gather, runs_from
from ..grid.layout import Layout
from .blending import Floats, fraction, length, mix, total, unit
from .patch import Indices, Patch

# Closer together at the mouth, where a river falls.
STOPS = np.array([0, 0.2, 0.4, 0.6, 0.76, 0.89, 1], np.float32)[:, None]

_TO_MOUTH = STOPS * STOPS * (3 - 2 * STOPS)
_LEAVING, _ARRIVING = STOPS * (1 - STOPS) * (1 - STOPS), STOPS * STOPS * (STOPS - 1)
_OFFSETS = hexes.within((0, 0), 2)
_OFFSET_PLACES = Layout().to_world(_OFFSETS).T.astype(np.float32)
_SLOTS = 32


@dataclass(frozen=True)
class Arms:
    """A arms, each with S stops."""

    cells: Indices  # (A,) from whose centres they are measured
    slots: Indices  # (A,) tells apart the arms of one cell, below ``_SLOTS``
    points: Floats  # (2, S, A)
    ways: Floats  # (2, S, A) of length one, towards the mouth
    widths: Floats  # (S, A) from the middle to one side
    heights: Floats  # (S, A)
    white: Floats  # (S, A) from 0 to 1: how much the water foams
    outward: NDArray[np.bool_]  # (A,) runs from its node to its mouth

    @classmethod
    def joining(cls, several: Sequence[Self]) -> Self:
        names = [field.name for field in fields(cls)]
        return cls(
            *(np.concatenate([getattr(a, name) for a in several], axis=-1) for name in names)
        )

    def only(self, kept: NDArray[np.bool_]) -> Self:
        return type(self)(*(getattr(self, field.name)[..., kept] for field in fields(self)))


def leaving_directions(nodes: Floats, mouths: Floats, used: NDArray[np.bool_]) -> Floats:
    """(2, M, N): the way in which each of M arms leaves each of N nodes: away from the others."""
    towards = unit(mouths - nodes[:, None]) * used
    others = total(towards.swapaxes(0, 1))[:, None] - towards
    return unit(towards - others / np.maximum(used.sum(axis=0) - 1, 1).astype(np.float32))


def curve(
    nodes: Floats, leaving: Floats, mouths: Floats, arriving: Floats
) -> tuple[Floats, Floats]:
    """The ``points`` and ``ways`` of arms, from (2, A) ends and directions."""
    pull = length(mouths - nodes) * np.float32(1.1)
    bend = (leaving * pull)[:, None] * _LEAVING + (arriving * pull)[:, None] * _ARRIVING
    points = mix(nodes[:, None], mouths[:, None], _TO_MOUTH) + bend
    return points, unit(
        np.hstack([leaving[:, None], points[:, 2:] - points[:, :-2], arriving[:, None]])
    )


@dataclass(frozen=True)
class Nearest:
    """For those of some points that a course reaches: the place on it whose side is nearest."""

    points: Indices  # (N,) which
    gaps: Floats  # (N,) to its side; negative within it
    widths: Floats
    heights: Floats
    white: Floats
    across: Floats  # distance from its middle, positive to the right of its way
    along: Floats  # from 0 to 1 between two nodes
    directions: Floats  # (2, N)


def nearest(
    patch: Patch, arms: Arms | None, cells: Indices, places: Floats, reach: float
) -> Nearest | None:
    """``cells`` (N,) are in order, and ``places`` (2, N) are measured from their centres."""
    if arms is None:
        return None
    point, arm, offset, seen = _pairs_in_reach(patch, arms, cells, places, reach)
    counts = np.bincount(arm, minlength=len(arms.cells))
    pieces = np.diff(arms.points, axis=1)
    scaled = pieces / np.maximum(total(pieces * pieces), np.float32(1e-9))
    away = seen[:, None] - _each(arms.points[:, :-1], counts)
    along = total(away * _each(scaled, counts)).clip(0, 1)
    away -= _each(pieces, counts) * along
    distances = length(away)
    piece = first_equal(distances, distances.min(axis=0))
    chosen = piece * len(arm) + np.arange(len(arm))
    along, distances = gather(along.ravel(), chosen), gather(distances.ravel(), chosen)
    stop = piece * len(arms.cells) + arm
    widths = _between(arms.widths, stop, along)
    gaps = distances - widths

    # Ties are settled by what does not depend on the patch.
    ranks = (gaps * 65536).astype(np.int64) * len(_OFFSETS) + offset
    ranks = ranks * _SLOTS + gather(arms.slots, arm)
    best = np.full(len(cells), np.iinfo(np.int64).max)
    np.minimum.at(best, point, ranks)
    won = np.flatnonzero((ranks == gather(best, point)) & (gaps < reach))
    if not len(won):
        return None
    arm, stop, along, piece = (gather(values, won) for values in (arm, stop, along, piece))
    sign = gather(np.where(arms.outward, np.float32(1), np.float32(-1)), arm)
    directions = unit(gather(pieces.reshape(2, -1), stop)) * sign
    aside = gather(away.reshape(2, -1), chosen[won])
    return Nearest(
        point[won],
        gaps[won],
        widths[won],
        _between(arms.heights, stop, along),
        _between(arms.white, stop, along),
        np.copysign(distances[won], aside[0] * directions[1] - aside[1] * directions[0]),
        fraction(_between(STOPS, piece, along) * sign * 0.5),
        directions,
    )


def _pairs_in_reach(
    patch: Patch, arms: Arms, cells: Indices, places: Floats, reach: float
) -> tuple[Indices, Indices, Indices, Floats]:
    """P pairs of a point and an arm that may reach it, in the order of the arms.

    Also which of ``_OFFSETS`` leads to the point's cell, and its (2, P) place from the arm's cell.
    """
    middles = arms.points[:, 3]
    radii = (length(arms.points - middles[:, None]) + arms.widths).max(axis=0) + np.float32(reach)
    arm, offset = np.nonzero(
        length(middles[..., None] - _OFFSET_PLACES[:, None]) < radii[:, None] + 1
    )
    homes = arms.cells[arm]
    reached = homes + _OFFSETS[offset, 0] * patch.strides[homes] + _OFFSETS[offset, 1]
    firsts = cells.searchsorted(reached)
    counts = cells.searchsorted(reached, side="right") - firsts
    point, shifts = runs_from(firsts, counts), gather(_OFFSET_PLACES, offset)
    from_middle = gather(places, point) + _each(shifts - gather(middles, arm), counts)
    is_close = total(from_middle * from_middle) < np.square(gather(radii, arm)).repeat(counts)
    close = is_close.nonzero()[0]
    counts = np.diff(close.searchsorted(counts.cumsum()), prepend=0)
    point = gather(point, close)
    seen = gather(places, point) + _each(shifts, counts)
    return point, arm.repeat(counts), offset.repeat(counts), seen


def _between(values: Floats, stops: Indices, along: Floats) -> Floats:
    """(S, A) values, some way ``along`` from flat indices of stops to the next ones."""
    return mix(gather(values.ravel(), stops), gather(values[1:].ravel(), stops), along)


def _each(values: NDArray, counts: Indices) -> NDArray:
    return values.repeat(counts, axis=-1)
