"""Where rivers of both kinds run, how wide they are and how high their water lies."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..drainage import Flows, river_flows
from .blending import Floats, left_of, mix, smooth, total, unit
from .curves import STOPS, Arms, curve, leaving_directions
from .lattice import CORNERS, HERE, NEIGHBOURS
from .patch import Indices, Patch

NORMALS = unit(NEIGHBOURS[:, :HERE])[..., None]  # (2, 6, 1) out of a cell, through each edge
TANGENTS = left_of(NORMALS)  # along each edge, from corner d - 1 to corner d
MIDDLES = NEIGHBOURS[:, :HERE, None] / 2
# The two cells at an edge see it run in opposite ways, and must move it the same way.
SAME_WAY = np.array([1, 1, 1, -1, -1, -1], np.float32)[:, None]

_SPRING_WIDTH = 0.045
_ESTUARY = 1.9  # how much wider a river grows as it enters still water
# Where along the upper arm the water starts to drop: in rapids, and over a cliff.
_RAPIDS, _FALL = smooth(STOPS, 0.3, 1.0), smooth(STOPS, 0.76, 1.0)
# And where it is white.
_OVER_RAPIDS, _OVER_FALL, _BELOW = (smooth(STOPS, at, at + 0.3) for at in (0.35, 0.6, 0.7))


def water_height(patch: Patch, levels: NDArray) -> Floats:
    """Of water, still or running, at these levels."""
    settings = patch.settings
    return (levels.astype(np.float32) - np.float32(settings.water_drop)) * np.float32(settings.step)


def width_for(flows: NDArray) -> Floats:
    return np.float32(0.062) + np.float32(0.085) * np.sqrt(np.abs(flows))


class Rivers:
    def __init__(self, patch: Patch) -> None:
        self._patch, self._meander = patch, np.float32(patch.settings.meander)
        around, columns, near = patch.surroundings, patch.columns, patch.rings <= 2
        none = np.zeros((6, len(patch)), bool)
        # (6, W): the edges that an ordinary river crosses, and that an edge river runs along.
        self.across = around.rivers.T if columns["river"].any() else none
        self.along = around.edge_rivers.T if columns["edge_river"].any() else none
        self.cells: Indices = np.flatnonzero(near & self.across.any(axis=0))
        self._has_edge_rivers = bool(self.along[:, near].any())

    @cached_property
    def arms(self) -> Arms | None:
        found = [self._through_cells()] if len(self.cells) else []
        if self._has_edge_rivers:
            found += [self._from_corner(0), self._from_corner(1)]
        arms = Arms.joining(found) if found else None
        return arms if arms and len(arms.cells) else None

    @cached_property
    def flows(self) -> Flows:
        """Of all W cells."""
        patch = self._patch
        has_river = self.across.any(axis=0) | self.along.any(axis=0)
        cells = np.flatnonzero(has_river & (patch.rings.take(patch.around).min(axis=0) <= 2))

        def spread(values: NDArray) -> NDArray:
            whole = np.zeros((len(patch), *values.shape[1:]), np.float32)
            whole[cells] = values
            return whole

        through, along, levels = river_flows(patch.hex_map, patch.cells[cells])
        return Flows(spread(through), spread(along), spread(levels))

    @cached_property
    def nodes(self) -> Floats:
        """(2, W): where an ordinary river passes the middle of its cell."""
        patch, cells = self._patch, self.cells
        used, nodes = self.across[:, cells], np.zeros((2, len(patch)), np.float32)
        count = used.sum(axis=0).astype(np.float32)
        middle = total((self._mouths * used).swapaxes(0, 1)) / count
        stray = patch.random("river nodes")[:2, cells]
        stray = mix(stray, unit(stray), np.float32(0.7)) * (self._meander * np.float32(0.5))
        nodes[:, cells] = middle * np.float32(0.3) * (count > 1) + stray
        return nodes

    def edge_heights(self, cells: Indices, edges: Indices) -> Floats:
        """Of the edge rivers halfway along these edges."""
        levels = self.flows.corner_levels
        return water_height(self._patch, np.minimum(levels[cells, edges], levels[cells, edges - 1]))

    @cached_property
    def _is_pinned(self) -> NDArray[np.bool_]:
        """(6, W): the edges whose very middle a gate or a bridge needs."""
        around = self._patch.surroundings
        return (around.walls | around.roads).T | self.across & self.along

    @cached_property
    def _mouths(self) -> Floats:
        """(2, 6, C) for the cells that have an ordinary river."""
        slide = self._patch.random_by_edge("river mouths") * SAME_WAY * ~self._is_pinned
        return MIDDLES + TANGENTS * slide[:, self.cells] * (self._meander * np.float32(0.42))

    def _through_cells(self) -> Arms:
        patch, cells, around = self._patch, self.cells, self._patch.surroundings
        used, nodes = self.across[:, cells], self.nodes[:, cells]
        turn = (patch.random_by_edge("river turns") * ~self._is_pinned)[:, cells] * self._meander
        arriving = unit(NORMALS + TANGENTS * turn * np.float32(1.2))
        leaving = leaving_directions(nodes, self._mouths, used)
        edge, row = np.nonzero(used)
        own, other = cells[row], patch.neighbour(cells[row], edge)
        outward, flow = around.outflows[own, edge], self.flows.through

        def at_node(at: Indices) -> Floats:
            return width_for(flow[at])

        source, target = np.where(outward, own, other), np.where(outward, other, own)
        at_mouth = at_node(source) * np.where(patch.wet[target], np.float32(1.3), np.float32(1))
        start = np.where(patch.wet[own], at_mouth * np.float32(_ESTUARY), at_node(own))
        is_spring = patch.dry[own] & (used.sum(axis=0)[row] == 1) & outward
        start = np.where(is_spring, np.float32(_SPRING_WIDTH), start)
        levels = around.levels[:, HERE]
        ends = nodes[:, row], leaving[:, edge, row], self._mouths[:, edge, row]
        points = curve(*ends, arriving[:, edge, row])
        heights = self._profile(levels[own], levels[other])
        return Arms(own, edge, *points, mix(start, at_mouth, STOPS), *heights, outward)

    def _from_corner(self, corner: int) -> Arms:
        """The arms of edge rivers at corner 0 or 1 of each cell, which between them are all."""
        patch = self._patch
        every = np.flatnonzero(patch.rings <= 2)
        # Three edges meet there: two of the cell's, and one between its neighbours.
        owners = np.stack([every, every, patch.around[corner, every]])
        edges = np.array([corner, corner + 1, corner + 2])[:, None]
        kept = self.along[edges, owners].any(axis=0)
        cells, owners = every[kept], owners[:, kept]
        used, away = self.along[edges, owners], np.array([-1, 1, -1], np.float32)[:, None]
        flows = self.flows.along[owners, edges] * away
        ways = TANGENTS[:, edges[:, 0]] * away
        free = ~self._is_pinned[edges, owners] * self._meander
        bow = (patch.random_by_edge("edge river bows") * SAME_WAY)[edges, owners] * free
        mouths = CORNERS[:, corner, None, None] + ways / 2
        mouths = mouths + NORMALS[:, edges[:, 0]] * bow * np.float32(0.2)
        arriving = unit(ways + left_of(ways) * patch.random_by_edge("bends")[edges, owners] * free)

        # An arm more carries the river out into still water at the corner.
        three = np.stack([cells, *patch.around[corner : corner + 2, cells]])
        wet = patch.wet[three]
        centres = NEIGHBOURS[:, [HERE, corner, corner + 1], None]
        seaward = total(((centres - CORNERS[:, corner, None, None]) * wet).swapaxes(0, 1))
        mouths = np.hstack([mouths, (CORNERS[:, corner, None] + seaward * 0.6)[:, None]])
        arriving = np.hstack([arriving, seaward[:, None]])
        used = np.vstack([used, wet.any(axis=0)])

        count = used.sum(axis=0).astype(np.float32)
        middle = total((mouths * used).swapaxes(0, 1)) / count
        nodes = mix(CORNERS[:, corner, None], middle, np.float32(0.5) * (count > 1))
        leaving = leaving_directions(nodes, mouths, used)
        widest = width_for(np.abs(flows).max(axis=0))
        is_spring = (count == 1) & (flows.max(axis=0) > 0)
        start = np.where(is_spring, np.float32(_SPRING_WIDTH), widest)
        ends = np.vstack([width_for(flows), widest * np.float32(_ESTUARY)])

        levels = self.flows.corner_levels
        near = levels[owners, edges - (away > 0)] * used[:3]
        level = total(near) / used[:3].sum(axis=0).astype(np.float32)  # they all agree
        far = levels[owners, edges - (away < 0)]
        sea = (patch.columns["water"][three] * wet).sum(axis=0)
        far = np.vstack([far, np.minimum(level, sea.astype(np.float32))])
        arm, row = np.nonzero(used)
        return Arms(
            cells[row],
            arm + 6 + 4 * corner,
            *curve(nodes[:, row], leaving[:, arm, row], mouths[:, arm, row], arriving[:, arm, row]),
            mix(start[row], ends[arm, row], STOPS),
            *self._profile(level[row], far[arm, row]),
            np.vstack([flows > 0, flows.min(axis=0) < 0])[arm, row],
        )

    def _profile(self, here: NDArray, there: NDArray) -> tuple[Floats, Floats]:
        """The ``heights`` and ``white`` of arms that lead from one level to another.

        All of a drop is on the upper arm, so a river cuts down and never banks up.
        """
        patch, drop = self._patch, here.astype(np.float32) - there
        is_fall = np.abs(drop) >= patch.settings.cliff_steps
        ends = water_height(patch, here), water_height(patch, np.minimum(here, there))
        white = np.where(drop > 0, np.where(is_fall, _OVER_FALL, _OVER_RAPIDS), _BELOW)
        strength = np.where(is_fall, np.float32(1), np.float32(0.5)) * (drop != 0)
        return mix(*ends, np.where(is_fall, _FALL, _RAPIDS)), white * strength
