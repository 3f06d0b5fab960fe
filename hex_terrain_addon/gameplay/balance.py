"""How fairly a map's spawns share its land: each has the cells that it reaches first."""

from dataclasses import dataclass
from math import ceil

import numpy as np
from numpy.typing import NDArray

from ..editing.entities.queries import entity_cells
from ..model.entities.entity import describe
from ..model.errors import HexTerrainError
from ..model.hexmap import HexMap
from ..model.notices import progress
from .graph import CellGraph
from .paths import cheapest_paths
from .walkability import walkability

FAIR = 0.1  # the most by which the richest spawn's land may exceed the poorest's
MAX_SPAWNS = 256


@dataclass(frozen=True)
class Share:
    """What one spawn has."""

    entity: int
    name: str
    cell: tuple[int, int]
    land: float  # walkable cells. One that several spawns reach at the same cost is split
    nearest: float | None  # the cost of the way to the next spawn, if there is a way

    def __str__(self) -> str:
        rival = "no way to another" if self.nearest is None else f"{self.nearest:g} from the next"
        return f"{self.name} at {self.cell}: {self.land:,.0f} cells, {rival}"


@dataclass(frozen=True)
class Balance:
    shares: tuple[Share, ...]

    @property
    def imbalance(self) -> float:
        """How much more land the richest spawn has than the poorest: 0.1 is 10% more."""
        lands = [share.land for share in self.shares] or [1]
        return max(max(lands), 1) / max(min(lands), 1) - 1

    @property
    def is_fair(self) -> bool:
        return round(self.imbalance, 8) <= FAIR

    def __str__(self) -> str:
        if len(self.shares) < 2:
            return "there are fewer than two spawns to compare"
        poor, *_, rich = sorted(self.shares, key=lambda share: share.land)
        percent = ceil(round(100 * self.imbalance, 6))  # up, or 10.2% would read as fair
        return (
            f"the spawns' reachable land differs by {percent}%: "
            f"{rich.name} has {rich.land:,.0f} cells, and {poor.name} has {poor.land:,.0f}"
        )


class Walking:
    """A whole map as a graph, for measuring from one start after another."""

    def __init__(self, hex_map: HexMap) -> None:
        self.graph = CellGraph(hex_map.cells(), hex_map.layout)
        self.ground = walkability(hex_map, self.graph.cells)

    def costs_from(self, node: int) -> NDArray[np.float32]:
        """(N,), rounded so that ways of equal cost tie. Infinite where there is no way."""
        totals = cheapest_paths(self.graph, self.ground.costs, np.array([node])).totals
        return np.where(self.ground.walkable, totals, np.inf).round(4).astype(np.float32)


def spawn_balance(hex_map: HexMap) -> Balance:
    """How much walkable land each spawn reaches before any other, and how near its rival is."""
    hex_map.require_finite("measuring the balance")
    cells = entity_cells(hex_map)
    placed = zip(hex_map.entities, cells.tolist(), hex_map.contains(cells), strict=True)
    spawns = [(e, cell) for e, cell, on_map in placed if on_map and hex_map.catalog.is_spawn(e)]
    if len(spawns) > MAX_SPAWNS:
        raise HexTerrainError(
            f"{len(spawns):,} spawns is more than the limit of {MAX_SPAWNS} for a balance"
        )
    if not spawns:
        return Balance(())
    walking = Walking(hex_map)
    nodes = [int(walking.graph.among([cell]).argmax()) for _, cell in spawns]
    costs = np.stack([walking.costs_from(node) for node in progress(nodes, "Measuring")])
    is_first = (costs == costs.min(axis=0)) & (costs < np.inf)
    claims = is_first.sum(axis=0)
    shares = []
    for number, (entity, (q, r)) in enumerate(spawns):
        by_claims = np.bincount(claims[is_first[number]]).tolist()
        land = sum(count / rivals for rivals, count in enumerate(by_claims) if count)
        nearest = float(np.delete(costs[number, nodes], number).min(initial=np.inf))
        way = round(nearest, 2) if nearest < np.inf else None
        shares.append(Share(entity.id, describe(entity), (q, r), round(land, 2), way))
    return Balance(tuple(shares))
