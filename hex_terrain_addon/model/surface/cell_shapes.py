r"""Where the cells of a stepped surface are once noise has moved them.

corner d      Noise moves each centre and each corner, and bows each edge. Neighbours share
   /\         the resulting outline, and a cell's flat top is that outline shrunk towards its
  /  \ edge d centre. So a bridge is a row of parallelograms and a corner is a small copy of
 /    \       the triangle of its three centres: neither can fold, however narrow it is.
o------ corner d - 1
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..grid import hexes
from ..grid.hexes import DIRECTIONS, Cells
from ..grid.layout import Layout
from ..noise import closed_up, jitter, smooth_noise
from ..settings import Settings

# In sixths of a cell, centres, corners and edge middles all have whole coordinates.
_CORNERS = 2 * (DIRECTIONS + np.roll(DIRECTIONS, -1, axis=0))
_NODES = np.concatenate([[(0, 0)], _CORNERS, 3 * DIRECTIONS])
# Amplitudes for each unit of the noise settings, which together give about that RMS.
_WAVE, _CORNER_JITTER, _BOW, _WIGGLE = 1.25, 0.6, 0.35, 0.2
_HEIGHT_WAVE, _HEIGHT_JITTER = 1.9, 1.0
# The two cells at an edge run along it in opposite directions, and must bow it the same way.
_BOW_SIGNS = np.array([1, 1, 1, -1, -1, -1], np.float32)


@dataclass(frozen=True)
class Shapes:
    """N cells as noise leaves them, in map units from the regular centre of each."""

    centres: NDArray[np.float32]  # (N, 2)
    outlines: NDArray[np.float32]  # (N, 6, T, 2): edge d runs from corner d - 1 to corner d
    lifts: NDArray[np.float32]  # (N,) of the top above its elevation, unless it is under water


def shapes(settings: Settings, cells: Cells, along: Sequence[float] = (0.0,)) -> Shapes:
    """The shapes of (N, 2) cells, with a point at each of T fractions ``along`` each edge."""
    # Cells are the last axis wherever they can be: numpy is slow over short rows.
    q, r = (_NODES[:, axis, None] + 6 * cells[:, axis] for axis in (0, 1))
    nodes = _named_once(settings, hexes.pairs(q, r))
    waves = _waves(settings, nodes[:7])
    jitters = jitter(nodes, settings.seed, "outline")
    strength = settings.noise * settings.cell_size
    corners, normals = _regular_cell(settings.layout)

    waves, jitters = (values[..., :3].transpose(0, 2, 1).copy() for values in (waves, jitters))
    centres = waves[0, :2] * (_WAVE * strength)
    ends = corners + (waves[1:, :2] * _WAVE + jitters[1:7, :2] * _CORNER_JITTER) * strength
    starts = ends[[5, 0, 1, 2, 3, 4]]
    t = np.array(along, np.float32)[:, None]
    arch = 4 * t * (1 - t) * strength
    bows = (jitters[7:, :1] * _BOW_SIGNS[:, None, None]) * (_BOW * arch)
    bows += jitters[7:, 1:2] * (_WIGGLE * arch * (2 * t - 1) * 2.6)
    outlines = starts[:, None] + (ends - starts)[:, None] * t[..., None]
    outlines += bows[:, :, None] * normals[:, None]

    lifts = _lifts(settings, waves[0, 2], jitters[0, 2])
    return Shapes(centres.T, outlines.transpose(3, 0, 1, 2), lifts)


def centre_shifts(settings: Settings, cells: Cells) -> NDArray[np.float32]:
    """(N, 2): the ``centres`` of (N, 2) cells, without their outlines."""
    waves = _waves(settings, _named_once(settings, 6 * cells))
    return waves[:, :2] * (_WAVE * settings.noise * settings.cell_size)


def top_lifts(settings: Settings, cells: Cells) -> NDArray[np.float32]:
    """(...,): the ``lifts`` of (..., 2) cells, without their outlines."""
    nodes = _named_once(settings, 6 * cells.reshape(-1, 2))
    waves, jitters = _waves(settings, nodes), jitter(nodes, settings.seed, "outline")
    return _lifts(settings, waves[:, 2], jitters[:, 2]).reshape(cells.shape[:-1])


def _named_once(settings: Settings, nodes: Cells) -> Cells:
    """On a map that wraps, a node is the same from both sides of the seam."""
    if not settings.wrap_columns:
        return nodes
    return Layout(settings.orientation, wrap_columns=6 * settings.wrap_columns).wrapped(nodes)


def _waves(settings: Settings, nodes: Cells) -> NDArray[np.float32]:
    to_lattice = Layout(size=1 / (3 * settings.noise_scale)).to_world
    points, period = to_lattice(nodes), None
    if settings.wrap_columns:  # waves may grow longer to fit; shorter ones could fold the ground
        points, period = closed_up(points, 6 * to_lattice(settings.layout.period), np.trunc)
    return smooth_noise(points, settings.seed, "ground", period)


def _lifts(settings: Settings, waves: NDArray, jitters: NDArray) -> NDArray[np.float32]:
    # Capped, so that a shore always stays above its water.
    room = 0.8 * settings.step * min(settings.water_drop, 1 - settings.water_drop)
    lifts = (waves * _HEIGHT_WAVE + jitters * _HEIGHT_JITTER) * settings.height_noise
    return lifts.clip(-room, room) * settings.cell_size


@cache
def _regular_cell(layout: Layout) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """(6, 2, 1) each: the corners, and the edges' outward unit normals."""
    normals = Layout(layout.orientation, 3**-0.5).to_world(DIRECTIONS)
    return layout.corners((0, 0)).astype("f4")[..., None], normals.astype("f4")[..., None]
