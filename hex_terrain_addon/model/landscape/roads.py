"""Where roads run, and where they cross rivers. In a river's cell each bank has its own node."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..grid.hexes import pack_directions
from .blending import Floats, length, mix, total, unit
from .curves import STOPS, Arms, curve, leaving_directions
from .patch import Indices, Patch
from .rivers import MIDDLES, NORMALS, SAME_WAY, TANGENTS, Rivers, water_height, width_for

HALF_WIDTH = 0.075
_CLEARANCE = 0.19  # of a deck over the water
_LANDING = 0.2  # from a river's side to the foot of a bridge


def _banks() -> NDArray[np.intp]:
    """(64, 6): for each set of a river's mouths, the last mouth clockwise of each edge."""
    back = (np.arange(6)[:, None] - np.arange(6)) % 6
    is_mouth = np.arange(64)[:, None, None] >> back & 1
    return back[np.arange(6), is_mouth.argmax(axis=2)] * is_mouth.any(axis=2)


_BANKS = _banks()


@dataclass(frozen=True)
class Spans:
    """B straight halves of bridges, each within one cell."""

    cells: Indices
    feet: Floats  # (2, B) on the bank
    crowns: Floats  # (2, B) over the river
    water: Floats  # (B,) its height

    def only(self, kept: NDArray) -> "Spans":
        return Spans(self.cells[kept], self.feet[:, kept], self.crowns[:, kept], self.water[kept])

    def deck_heights(self, at_feet: Floats, along: Floats) -> Floats:
        """(..., B): a hump from the ground at the feet, at fractions ``along`` the spans."""
        return mix(at_feet, self.water + np.float32(_CLEARANCE), along * (2 - along))


def roads_of(patch: Patch, rivers: Rivers) -> tuple[Arms, Spans] | None:
    if not patch.columns["road"].any():
        return None
    around = patch.surroundings
    cells = np.flatnonzero((patch.rings <= 2) & around.roads.any(axis=1))
    if not len(cells):
        return None
    used, bridged = around.roads.T[:, cells], rivers.along[:, cells]
    meander = np.float32(patch.settings.meander)
    by_landmark = patch.landmarks.take(patch.around[:, cells])  # a road runs straight to its gate
    free = ~(bridged | around.walls.T[:, cells] | by_landmark[:6] | by_landmark[6]) * meander
    slide = (patch.random_by_edge("road mouths") * SAME_WAY)[:, cells] * free
    arriving = unit(NORMALS + TANGENTS * patch.random_by_edge("road turns")[:, cells] * free * 0.7)
    mouths = MIDDLES + TANGENTS * slide * np.float32(0.36)
    spans: list[tuple[NDArray, ...]] = []
    edge, row = np.nonzero(used & bridged)
    if len(edge):
        reach = width_for(rivers.flows.along[cells[row], edge]) + np.float32(_LANDING)
        crowns = mouths[:, edge, row]
        mouths[:, edge, row] = feet = crowns - NORMALS[:, edge, 0] * reach
        spans.append((cells[row], feet, crowns, rivers.edge_heights(cells[row], edge)))

    # From here on, a column for each bank that has a road.
    banks = _BANKS[pack_directions(rivers.across.T[cells])].T
    on_bank = banks == np.arange(6)[:, None, None]  # (6 banks, 6 edges, C)
    bank, row = np.nonzero((on_bank & used).any(axis=1))
    homes, used, mouths = cells[row], on_bank[bank, :, row].T & used[:, row], mouths[..., row]
    count = used.sum(axis=0).astype(np.float32)
    nodes = total((mouths * used).swapaxes(0, 1)) / count * np.float32(0.3) * (count > 1)
    nodes += patch.random("road nodes")[:2, homes] * (meander * np.float32(0.5))
    nodes *= ~patch.landmarks[homes]
    ends, has_end = np.zeros_like(nodes), np.zeros(len(row), bool)

    if (by_river := rivers.across[:, homes].any(axis=0)).any():
        dry_edges = on_bank[bank, :, row].T & ~rivers.across[:, homes]
        inland = unit(total((NORMALS * dry_edges).swapaxes(0, 1)))
        river = rivers.nodes[:, homes]
        landings = river + inland * (width_for(rivers.flows.through[homes]) + np.float32(_LANDING))
        landings /= np.maximum(length(landings) * np.float32(1 / 0.72), 1)
        nodes = np.where(by_river, landings, nodes)
        of_cell = np.zeros((6, 2, len(cells)), np.float32)
        of_cell[bank, :, row] = nodes.T
        landing_count = np.bincount(row)[row].astype(np.float32)
        ends, has_end = total(of_cell)[:, row] / landing_count, landing_count > 1
        water = water_height(patch, around.levels[homes, 6])
        spans.append(tuple(part[..., has_end] for part in (homes, nodes, ends, water)))

    leaving = leaving_directions(
        nodes, np.hstack([mouths, ends[:, None]]), np.vstack([used, has_end])
    )
    edge, node = np.nonzero(used)
    points = curve(
        nodes[:, node], leaving[:, edge, node], mouths[:, edge, node], arriving[:, edge, row[node]]
    )
    level = np.zeros((len(STOPS), len(edge)), np.float32)
    arms = Arms(homes[node], edge, *points, level + np.float32(HALF_WIDTH), level, level, edge < 3)
    none = (cells[:0], nodes[:, :0], nodes[:, :0], count[:0])
    return arms, Spans(*(np.concatenate(part, axis=-1) for part in zip(none, *spans, strict=True)))
