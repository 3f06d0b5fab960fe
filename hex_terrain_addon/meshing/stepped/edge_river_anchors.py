r"""Where the channels of edge rivers are. A cell owns those along its first three edges.

rim __ bank        bank __ rim      A channel has a section at each of ``RIVER_EDGE`` along its
       \~~~~~~~~~~/                 bridge, of three anchors. At a corner the water is at the
         \  bed /                   level of the lowest of the three cells, round a hub. It falls
                                    to that level after the last section but one.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...model.cells.pages import PRESENT
from ...model.noise import jitter
from ...model.surface.levels import water_heights
from ..core.batch import Batch
from .anchors import Anchors
from .joins import corner_sides
from .points import CHANNEL_ANCHORS, FIRST_HUB, RIVER_EDGE, Frame, channel_slot

# By flow: half a channel's share of its bridge.
_FLOWS, _HALF_WIDTHS = (0.1, 1, 2.5), (0.22, 0.38, 0.47)
_NARROWEST_ON_A_BOARD, _WIDEST = 0.36, 0.47
_DEPTH = 0.9  # under the water, in steps
_BOARD_FILM = 0.004  # on a board the water lies in the bevels, this many cell sizes proud


@dataclass(frozen=True)
class Channels:
    """The E edges of a batch that have a river."""

    cells: NDArray[np.intp]  # (E,)
    edges: NDArray[np.intp]  # (E,) from 0 to 2
    across: NDArray[np.float64]  # (5, 3, E): each anchor's way from the cell's rim to the other's
    levels: NDArray[np.int16]  # (5, E) of the water
    hubs: NDArray[np.float64]  # (2, 2, W): by corner, how much the other two tops pull its hub


def open_ends(batch: Batch) -> NDArray[np.bool_]:
    """(W, 6) by corner: an edge river runs on through it, and does not spring there."""
    around, strip = batch.surroundings, batch.strip
    rivers, after = around.edge_rivers, [1, 2, 3, 4, 5, 0]
    far = rivers[strip.around[:, :6], (np.arange(6) + 2) % 6]
    outlet = (around.submerged | ~around.read(PRESENT))[:, :6]
    count = rivers.astype(np.int8) + rivers[:, after] + far
    return (count > 1) | (count > 0) & (outlet | outlet[:, after] | around.submerged[:, 6:])


def corner_levels(batch: Batch) -> NDArray[np.int16]:
    """(W, 6)"""
    around = batch.surroundings
    levels = np.where(around.read(PRESENT), around.levels, np.iinfo(np.int16).max)
    return np.minimum(np.minimum(levels[:, :6], levels[:, [1, 2, 3, 4, 5, 0]]), levels[:, 6:])


def channels_of(batch: Batch) -> Channels:
    around, settings = batch.surroundings, batch.settings
    cells, edges = np.nonzero(around.edge_rivers[:, :3])
    levels = np.tile(np.minimum(around.levels[cells, edges], around.levels[cells, 6]), (5, 1))
    is_open, at_corners = open_ends(batch), corner_levels(batch)
    for section, corners in ((0, edges - 1), (4, edges)):
        np.copyto(levels[section], at_corners[cells, corners], where=is_open[cells, corners])

    flows = np.abs(batch.columns["flow_along"][cells, edges])
    halves = np.round(np.interp(flows, _FLOWS, _HALF_WIDTHS), 4)
    halves = np.maximum(halves, _NARROWEST_ON_A_BOARD if settings.gap else 0)
    halves = np.where(around.rivers[cells, edges] | around.roads[cells, edges], 0.38, halves)
    keys = settings.layout.wrapped(batch.cells[cells]) * (3, 1) + edges[:, None] * (1, 0)
    first, second = jitter(keys, settings.seed, "meanders").T[:2].astype(np.float64)
    sway = np.array([0 * first, first, (first + second) / 2, second, 0 * first])
    middles = 0.5 + sway * (_WIDEST - halves) * (0 if settings.gap else settings.meander)
    across = middles[:, None] + np.array([-1, 0, 1])[:, None] * halves
    # In a bend the hub lies between the two beds, so that the river cuts the corner.
    a, b, far = (side.T.astype(np.intp) for side in corner_sides(batch, around.edge_rivers))
    hubs = np.where(a + b + far == 2, np.array([a + far, b + far]) / 4, 1 / 3).transpose(1, 0, 2)
    return Channels(cells, edges, across, levels, hubs)


def between_rims(values: NDArray, batch: Batch, frame: Frame, channels: Channels) -> NDArray:
    """(C, W, ...): for the channels' anchors, blends of (A, W, ...) whole values at the rims."""
    found = np.zeros((CHANNEL_ANCHORS, *values.shape[1:]), np.float32)
    cells, edges, around = channels.cells, channels.edges, batch.strip.around
    for section, along in enumerate(RIVER_EDGE):
        near = values[_rim_anchors(frame, edges, along), cells]
        far = values[_rim_anchors(frame, edges + 3, RIVER_EDGE[4 - section]), around[cells, edges]]
        for row, across in enumerate(channels.across[section]):
            found[channel_slot(edges, section, row), cells] = near + np.rint(
                (far - near) * across[:, None]
            )
    for corner in range(2):
        own = values[frame.anchor(corner + 1, 0)]
        others = (
            values[frame.anchor(corner + 3, 0)].take(around[:, corner], axis=0),
            values[frame.anchor(corner + 5, 0)].take(around[:, corner + 1], axis=0),
        )
        pulls = channels.hubs[corner, :, :, None]
        found[FIRST_HUB + corner] = own + np.rint(
            (others[0] - own) * pulls[0] + (others[1] - own) * pulls[1]
        )
    return found


def dig_channels(
    sculpted: NDArray[np.float32], anchors: Anchors, batch: Batch, frame: Frame, channels: Channels
) -> None:
    """Fill in the channels' anchors of the (A, W, 4) ``sculpted``."""
    settings, around = batch.settings, batch.strip.around
    own = sculpted[frame.channel_anchor(0, 0, 0) :][:CHANNEL_ANCHORS]
    own[:] = between_rims(anchors.ground, batch, frame, channels)
    cells, edges, tops = channels.cells, channels.edges, anchors.ground[0, :, 2]
    depth = anchors.snapped(np.float32(_DEPTH * settings.step_height))
    beds = anchors.snapped(water_heights(settings, channels.levels)) - depth
    banks = np.minimum(tops[cells], tops[around[cells, edges]])
    is_crossed = batch.surroundings.rivers[cells, edges]
    for section in range(5):
        sides = np.where(is_crossed, beds[section], banks) if section == 2 else banks
        for row, heights in enumerate((sides, beds[section], sides)):
            own[channel_slot(edges, section, row), cells, 2] = heights
    hubs = anchors.snapped(water_heights(settings, corner_levels(batch)[:, :2].T)) - depth
    np.minimum(own[FIRST_HUB:, :, 2], hubs, out=own[FIRST_HUB:, :, 2])


def water_in_channels(anchors: Anchors, batch: Batch, channels: Channels) -> NDArray[np.float32]:
    """(C, W): the height of the water at each of the channels' anchors, in grid steps."""
    settings, around = batch.settings, batch.strip.around
    cells, edges = channels.cells, channels.edges
    sections = anchors.snapped(water_heights(settings, channels.levels))
    hubs = anchors.snapped(water_heights(settings, corner_levels(batch)[:, :2].T))
    if settings.gap:
        sections, hubs = _on_a_board(anchors, batch, cells, edges)
    found = np.zeros((CHANNEL_ANCHORS, len(around)), np.float32)
    found[channel_slot(edges, 0, np.arange(15)[:, None]), cells] = sections.repeat(3, axis=0)
    found[FIRST_HUB:] = hubs
    return found


def _on_a_board(
    anchors: Anchors, batch: Batch, cells: NDArray, edges: NDArray
) -> tuple[NDArray, NDArray]:
    """There is no channel, so the water is a strip that lies in the bevels of the lower tile."""
    settings, around = batch.settings, batch.surroundings
    sunk = np.float32((settings.bevel / 4 - _BOARD_FILM) * settings.cell_size)
    heights = (anchors.ground[0, :, 2] - anchors.snapped(sunk)).take(batch.strip.around)
    lakes = anchors.snapped(water_heights(settings, around.levels))
    heights = np.where(around.read(PRESENT), np.where(around.submerged, lakes, heights), np.inf)
    sides = np.minimum(heights[:, :6], heights[:, 6:])
    corners = np.minimum(sides, sides[:, [1, 2, 3, 4, 5, 0]])
    sections, is_open = np.tile(sides[cells, edges], (5, 1)), open_ends(batch)
    for section, at in ((0, edges - 1), (4, edges)):
        np.copyto(sections[section], corners[cells, at], where=is_open[cells, at])
    return sections, np.where(np.isfinite(corners[:, :2]), corners[:, :2], 0).T


def _rim_anchors(frame: Frame, edges: NDArray[np.intp], along: float) -> NDArray[np.intp]:
    return frame.anchor(0, along % 1) + (edges + int(along)) % 6
