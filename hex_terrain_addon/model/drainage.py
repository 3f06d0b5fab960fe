r"""How much water rivers carry, and which way edge rivers run.

           \ onward, right     A *bank* is an edge river seen from one of its two cells. It runs
    onward, o                  counter-clockwise round that cell, from corner d - 1 to corner d,
    left  / |                  so the cell is on its left. Each edge has two banks, and the
     cell   ^ bank d           water follows one of them.
            |

An edge river runs downhill. On level ground it runs to the nearest fall or mouth. With none in
reach, it runs away from falls, and else with the cell that names it on its left.

Everything here depends only on the cells within ``FLOW_REACH``, so that an edit remeshes few
chunks and an endless map needs no whole river.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .cells.pages import PAGE_CELLS, PRESENT, split_by_page
from .grid import hexes
from .grid.hexes import OPPOSITE, Cells
from .paged_cells import PagedCells
from .surroundings import Flags, Surroundings

FLOW_REACH = 6  # cells
MAX_FLOW = 4.0

_CELL_STEPS = FLOW_REACH - 1  # how far upstream is looked; the last cell needs its neighbours
_EDGE_STEPS = 2 * _CELL_STEPS - 1  # two edges lead one cell further

# Evidence of which way a level stretch runs. Each outweighs the next.
_FALL_VOTE, _NAMED_SIDE_VOTE, _SPRING_VOTE = 4096, 64, 40
_COMPASS_VOTES = np.array([-2, -1, 1, 2, 1, -1])  # by direction: all else equal, southwards


class Flows(NamedTuple):
    """For N cells. A flow is about 0.1 at a spring, and 1 once the river is ``FLOW_REACH`` cells
    long. Rivers that join add up, to at most ``MAX_FLOW``, and ease back to 1 further down.
    """

    through: NDArray[np.float32]  # (N,) of the cell's ordinary river; 0 for none
    along: NDArray[np.float32]  # (N, 6) positive from corner d - 1 to corner d; 0 for none
    # (N, 6) in steps: that of the edge rivers at each corner, or of the lake or sea that they fall
    # into there. It never rises downstream. With no edge river it is the lowest of the three cells.
    corner_levels: NDArray[np.int16]


def river_flows(hex_map: PagedCells, cells: ArrayLike) -> Flows:
    """The flows at (N, 2) cells, which are the same whichever others are asked for with them."""
    asked = hexes.as_cells(cells).reshape(-1, 2)
    if len(asked) and (np.ptp(asked, axis=0) + 1.0).prod() <= 4 * len(asked) + PAGE_CELLS:
        return _flows_in_box(hex_map, asked)
    count = len(asked)
    flows = Flows(
        np.zeros(count, np.float32),
        np.zeros((count, 6), np.float32),
        np.zeros((count, 6), np.int16),
    )
    for _, chosen, _ in split_by_page(asked):
        part = _flows_in_box(hex_map, asked[chosen])
        flows.through[chosen], flows.along[chosen], flows.corner_levels[chosen] = part
    return flows


def _flows_in_box(hex_map: PagedCells, cells: Cells) -> Flows:
    """Works on the W cells of a box round ``cells``, row after row."""
    first = cells.min(axis=0) - FLOW_REACH
    width, height = (cells.max(axis=0) + FLOW_REACH + 1 - first).tolist()
    rows, columns = np.divmod(np.arange(width * height), width)
    layers = hex_map.read_built_in(
        hexes.pairs(columns + first[0], rows + first[1]),
        (PRESENT, "elevation", "water", "river", "edge_river"),
    )
    steps = np.append(hexes.DIRECTIONS @ (1, width), 0)[:, None]
    asked = (cells[:, 1] - first[1]) * width + cells[:, 0] - first[0]

    levels = np.maximum(layers["water"], layers["elevation"])
    levels[~layers[PRESENT]] = np.iinfo(np.int16).max
    near = levels.take(asked + steps)
    lowest = np.minimum(np.minimum(near[:6], near[[1, 2, 3, 4, 5, 0]]), near[6]).T
    through, along = np.zeros(len(cells), np.float32), np.zeros((len(cells), 6), np.float32)
    if not (layers["river"].any() or layers["edge_river"].any()):
        return Flows(through, along, lowest)

    # At the box's rim the neighbours are wrong, but that is beyond the reach.
    nodes = (np.arange(len(rows)) + steps) % len(rows)
    around = Surroundings(hex_map.settings, cache(lambda name: layers[name].take(nodes).T))
    fed = np.zeros(len(rows), np.intp)
    if layers["edge_river"].any():
        banks = _Banks(around, nodes.T, levels)
        along = banks.spread(banks.flows())[asked]
        lowest = banks.corner_levels(asked, lowest)
        fed = np.bincount(banks.cells[banks.joins_river], minlength=len(rows))
    if layers["river"].any():
        through = _ordinary_flows(around, nodes.T, fed)[asked]
    return Flows(through, along, lowest)


def _ordinary_flows(around: Surroundings, nodes: NDArray, fed: NDArray) -> NDArray[np.float32]:
    """(W,): the length of river upstream. ``fed`` counts the edge rivers that end in each cell."""
    sources, directions = np.nonzero(around.outflows & around.rivers)
    targets, count = nodes[sources, directions], len(nodes)
    shares = 1 / np.bincount(sources)[sources]
    from_lake = around.submerged[sources, 6]
    lengths = own = around.rivers.any(axis=1).astype(np.float64)
    for step in range(1, _CELL_STEPS + 1):
        # A lake or an edge river counts as a river that is longer than the reach.
        carried = np.where(from_lake, step, lengths[sources] * shares)
        lengths = own + step * fed + np.bincount(targets, carried, count)
    return np.minimum(lengths / (_CELL_STEPS + 1), MAX_FLOW).astype(np.float32)


class _Banks:
    """The B banks of the edge rivers among W cells. Index B stands for a bank that is not there."""

    def __init__(self, around: Surroundings, nodes: NDArray, levels: NDArray[np.int16]) -> None:
        self.cells, self.sides = cells, sides = np.nonzero(around.edge_rivers)
        self._nodes, self._count = nodes, len(cells)
        self._index = np.full((len(nodes), 6), self._count)
        self._index[cells, sides] = np.arange(self._count)
        across, ahead = nodes[cells, sides], nodes[cells, (sides + 1) % 6]
        self._reverse = self._index[across, OPPOSITE[sides]]
        self._left = self._index[cells, (sides + 1) % 6]
        self._right = self._index[ahead, (sides - 1) % 6]
        self._named = around.read("edge_river")[cells, 6] >> sides & 1

        wet, is_on_map = around.submerged[:, 6], around.read(PRESENT)[:, 6]
        stops = (self._left == self._count) & (self._right == self._count)
        level = np.minimum(levels[cells], levels[across])
        self._end_levels = np.where(stops & ~wet[ahead], level, np.minimum(level, levels[ahead]))
        self._drop = self._end_levels[self._reverse].astype(np.int32) - self._end_levels
        self._at_water = wet[ahead]

        # Where an ordinary river crosses the edge, whichever of the two ends there feeds the other.
        enters = around.inflows[cells, sides]
        runs_on = around.outflows[cells].any(axis=1)
        stops_dry = stops & ~wet[ahead]
        self.joins_river = enters & runs_on & (stops_dry | stops_dry[self._reverse])
        self._fed = self._on_either_bank(enters & ~runs_on)
        self._at_mouth = wet[ahead] & (levels[ahead] <= level)
        self._at_mouth |= stops_dry & self._on_either_bank(self.joins_river)
        self._at_spring = stops & ~self._at_mouth & is_on_map[ahead]

    def flows(self) -> NDArray[np.float64]:
        """(B,): negative on the bank that runs against the water."""
        runs = self._runs_with_water()
        carried = np.minimum(self._lengths_ahead() / (_EDGE_STEPS + 1), MAX_FLOW)
        return np.where(runs, carried[self._reverse], -carried)

    def spread(self, values: NDArray) -> NDArray[np.float32]:
        """(W, 6) from (B,), with 0 where there is no river."""
        return np.append(values, 0).astype(np.float32)[self._index]

    def corner_levels(self, cells: NDArray, otherwise: NDArray[np.int16]) -> NDArray[np.int16]:
        """(N, 6): the level of the banks that end at each corner of these cells."""
        neighbours, sides = self._nodes[cells], np.arange(6)
        arriving = np.minimum(
            self._index[cells],
            np.minimum(
                self._index[neighbours[:, :6], (sides + 2) % 6],
                self._index[neighbours[:, (sides + 1) % 6], (sides + 4) % 6],
            ),
        )
        levels = np.append(self._end_levels, np.int16(0))[arriving]
        return np.where(arriving < self._count, levels, otherwise)

    def _runs_with_water(self) -> Flags:
        distances, votes = self._distances_to_outlets(), self._votes()
        nearer = distances[self._reverse] - distances
        evidence = [self._drop, nearer, votes]
        return np.select([e != 0 for e in evidence], evidence, _COMPASS_VOTES[self.sides]) > 0

    def _distances_to_outlets(self) -> NDArray:
        """(B,): edges of level river from each bank to a fall or a mouth; 99 or more for none."""
        at_outlet, is_level = (self._drop > 0) | self._at_mouth, self._drop == 0
        own = np.where(at_outlet & (self._drop >= 0), 0, 99)
        distances = np.append(own, 99)
        for _ in range(_EDGE_STEPS):
            onward = np.minimum(distances[self._left], distances[self._right]) + 1
            distances[:-1] = np.where(is_level, np.minimum(own, onward), own)
        return distances[:-1]

    def _votes(self) -> NDArray:
        """(B,): the evidence for each bank's way, summed along the river as far as a junction."""
        own = _NAMED_SIDE_VOTE * self._named + _SPRING_VOTE * self._at_spring[self._reverse]
        own += _FALL_VOTE * (self._drop > 0)
        own = own - own[self._reverse] + _COMPASS_VOTES[self.sides]
        onward = np.minimum(self._left, self._right)
        onward[(np.maximum(self._left, self._right) < self._count) | (self._drop != 0)] = -1
        sums = np.append(own, 0)
        for _ in range(_EDGE_STEPS):
            sums[:-1] = own + sums[onward]
        return sums[:-1] - sums[self._reverse] - own

    def _lengths_ahead(self) -> NDArray:
        """(B,): the edges of river that lie ahead of each bank and no lower, with its own."""
        climbs = self._drop <= 0
        endless = self._fed.astype(np.int64) + self._at_water
        lengths = np.append(climbs, 0).astype(np.int64)
        for step in range(1, _EDGE_STEPS + 1):
            lengths[:-1] = climbs * (
                1 + step * endless + lengths[self._left] + lengths[self._right]
            )
        return lengths[:-1]

    def _on_either_bank(self, flags: Flags) -> Flags:
        return flags | flags[self._reverse]
