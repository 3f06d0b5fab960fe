r"""Where one can walk, and what it costs. docs/gameplay.md states the rules for users.

 \ ~ /      A river fills its cells, so it is a barrier in a plain graph of cells. A road
--=~=--     opens a river cell, but only towards the banks that have a road. Where there
 / ~ \      are two such banks, the mesher builds a crossing between them.
"""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..model.cells.landforms import LANDFORM_NAMES, NO_LANDFORM, STEEP_LANDFORMS
from ..model.cells.pages import PRESENT, split_by_page
from ..model.cells.palette import MAX_TERRAIN_ID
from ..model.grid import hexes
from ..model.grid.hexes import Cells
from ..model.hexmap import HexMap
from ..model.movement import Movement, TerrainCost
from ..model.surroundings import Flags, Surroundings
from .obstacles import obstacle_tops

_LAYERS = (PRESENT, "elevation", "terrain", "water", "river", "road", "wall", "walkable")
_OPTIONAL_LAYERS = ("landform", "edge_river")
_HALO = 2  # an edge depends on the neighbour's banks, and those on the neighbour's neighbours
_BITS = (1 << np.arange(6)).astype(np.uint8)


@dataclass(frozen=True, eq=False)
class Walkability:
    """N cells as a game's graph. An edge is open from both of its ends or from neither."""

    walkable: NDArray[np.bool_]  # (N,)
    open_edges: NDArray[np.bool_]  # (N, 6) by direction
    costs: NDArray[np.float64]  # (N, 6) of leaving in each direction; infinite if closed


def walkability(hex_map: HexMap, cells: ArrayLike) -> Walkability:
    """Which of (N, 2) cells can be stood on, which edges lead out of them, and at what cost.

    Only the cells and those within two steps are read. A cell off the map is blocked.
    """
    flat = hexes.as_cells(cells).reshape(-1, 2)
    walkable, costs = np.empty(len(flat), bool), np.empty((len(flat), 6))
    for _, chosen, _ in split_by_page(flat):
        walkable[chosen], costs[chosen] = _of_nearby_cells(hex_map, flat[chosen])
    return Walkability(walkable, costs < np.inf, costs)


def why_blocked(hex_map: HexMap, cell: ArrayLike) -> str:
    """Words to follow "it is", or none for a cell that is walkable."""
    if walkability(hex_map, cell).walkable[0]:
        return ""
    landform = hex_map.read_built_in(cell, ["landform"])["landform"].item()
    has_road = Surroundings.of(hex_map, cell).roads.any()
    causes = {
        "off the map": not hex_map.contains(cell),
        "painted as blocked": hex_map.get(cell, "walkable") == 0,
        "under water": hex_map.get(cell, "water") > hex_map.get(cell, "elevation"),
        "under an obstacle": obstacle_tops(hex_map, hexes.as_cells(cell)[None])[0] > -np.inf,
        f"a {LANDFORM_NAMES[landform]} with no road": landform in STEEP_LANDFORMS and not has_road,
    }
    return next((cause for cause, holds in causes.items() if holds), "a river with no road")


def footing(around: Surroundings) -> NDArray[np.uint8]:
    """(N,): masks of the sides from which rivers let each cell be entered."""
    return _sides_with_footing()[_masks(around.rivers), _masks(around.roads)]


def _of_nearby_cells(hex_map: HexMap, cells: Cells) -> tuple[Flags, NDArray[np.float64]]:
    """Works on the whole box of W cells round them, row by row: a neighbour is then a shift."""
    q, r = cells.T
    left, top = q.min() - _HALO, r.min() - _HALO
    width, height = q.max() + _HALO + 1 - left, r.max() + _HALO + 1 - top
    box = np.mgrid[top : top + height, left : left + width].reshape(2, -1)[::-1].T
    shifts = [*(hexes.DIRECTIONS @ (1, width)).tolist(), 0]

    def spread(column: NDArray) -> NDArray:
        """(W, 7), stored by direction: numpy is slow over short rows."""
        padded = np.concatenate([column[:width], column, column[:width]])
        return np.stack([padded[width + shift :][: len(column)] for shift in shifts]).T

    columns = hex_map.read(box, [*_LAYERS, *filter(hex_map.uses, _OPTIONAL_LAYERS)])
    if "landform" in columns:
        columns |= hex_map.read_built_in(box, ["landmark"])  # which levels hills
    around = Surroundings(hex_map.settings, cache(lambda name: spread(columns[name])))
    forced = columns["walkable"]

    sides = footing(around)
    sides *= ~around.submerged[:, 6] & (obstacle_tops(hex_map, box) == -np.inf)
    if "landform" in columns:
        is_steep = np.isin(around.landforms[:, 6], STEEP_LANDFORMS)
        sides = np.where(is_steep, sides & _masks(around.roads), sides)
    sides = np.where(forced == 1, np.uint8(63), sides) * (columns[PRESENT] & (forced != 0))

    # On water that is forced open one walks at its level, as on ice or a jetty.
    climbs = np.abs(around.levels[:, :6] - around.levels[:, 6:])
    both = spread(sides)
    is_open = (both[:, 6:] & _BITS != 0) & (both[:, :6] & _BITS[hexes.OPPOSITE] != 0)
    is_open &= (climbs < hex_map.settings.cliff_steps) & (~around.walls | around.gates)

    movement = hex_map.movement
    costs = spread(_costs_by_terrain(movement).take(columns["terrain"]))[:, :6]
    if "landform" in columns:
        costs += (around.landforms[:, :6] != NO_LANDFORM) * movement.hills_cost
    if "edge_river" in columns:
        costs += around.edge_rivers * movement.river_cost
    costs[around.roads] = movement.road_cost
    costs += climbs * movement.slope_cost
    places = (r - top) * width + (q - left)
    return sides[places] != 0, np.where(is_open, costs, np.inf).T.take(places, axis=1).T


def _masks(edges: Flags) -> NDArray[np.uint8]:
    """``hexes.pack_directions``, for flags that are stored by direction."""
    return np.bitwise_or.reduce(edges * _BITS, axis=1)


@cache
def _sides_with_footing() -> NDArray[np.uint8]:
    """(64, 64): by its masks of rivers and of roads, the sides from which a cell is entered."""
    rivers, sides = np.indices((64, 64))
    for _ in range(5):  # each road spreads along its bank, until it meets the river
        sides = (sides | sides << 1 | sides >> 1 | sides << 5 | sides >> 5) & 63 & ~rivers
    return np.where(rivers == 0, 63, sides).astype(np.uint8)


@lru_cache(maxsize=4)
def _costs_by_terrain(movement: Movement) -> NDArray[np.float64]:
    costs = np.full(MAX_TERRAIN_ID + 1, TerrainCost.cost)
    for entry in movement.terrain_costs:
        costs[entry.terrain] = entry.cost
    return costs
