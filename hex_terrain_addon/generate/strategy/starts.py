"""Start positions that are far apart, joined by land, and share that land evenly.

The cost of walking from each of a pool of sites is measured once. Starts then swap places within
the pool for as long as that helps, and the pool grows round them, more finely each round.
"""

import re

import numpy as np
from numpy.typing import NDArray

from ...editing.entities.queries import add_entity, remove_entity
from ...gameplay.balance import FAIR, Walking, spawn_balance
from ...gameplay.graph import Nodes
from ...model.entities.catalog import SPAWN
from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ...model.notices import inform, progress, warn
from ...model.surroundings import Flags
from ..canvas import Canvas, spread_out

_NAME = re.compile(r"Player \d+")
_LEAST_LAND = 25  # cells for each player, or the starts spread over further islands
_AIM = 0.05  # an imbalance below this is not worth bringing starts closer together for
_FAIR_ENOUGH = FAIR - 0.01  # the search only estimates
_FIRST_SITES, _MORE_SITES, _ROUNDS = 6, 3, 14  # sites are for each player
_KICKS = 4  # in a round, tries that begin by moving two starts anywhere
_PARTS = 60  # of a cell, which starts that reach it together split
_MOST_COUNTED = 12_000  # cells; of more land, an even sample stands for the rest


def place_starts(hex_map: HexMap, canvas: Canvas, homes: NDArray | None = None) -> None:
    """Replace the generator's earlier spawns. ``homes`` is (N,): each cell's realm, or 0."""
    wanted = canvas.world.players
    kind = next((k.name for k in hex_map.catalog.types if SPAWN in dict(k.components)), None)
    if kind is None:
        raise HexTerrainError("the catalog has no type with the spawn component, for the starts")
    for old in hex_map.entities:
        if hex_map.catalog.is_spawn(old) and _NAME.fullmatch(old.name):
            remove_entity(hex_map, old)
    walking = Walking(hex_map)
    regions = walking.graph.regions(walking.ground.open_edges[:, :3])
    if canvas.symmetry:
        starts = _symmetric_starts(canvas, walking, regions)
    else:
        starts = _balanced_starts(canvas, walking, regions, homes)
    if len(starts) < wanted:
        raise HexTerrainError(
            f"there is too little walkable land for {wanted} players: use a larger map or more land"
        )
    has_teams = any(field.name == "team" for field in hex_map.catalog.component(SPAWN).fields)
    for number, node in enumerate(starts, 1):
        team = {SPAWN: {"team": number}} if has_teams else {}
        add_entity(
            hex_map, kind, canvas.graph.cells[node], name=f"Player {number}", components=team
        )

    if (apart := len(set(regions[starts].tolist()))) > 1:
        inform(f"the starts are on {apart} lands that no path joins, as none has room for all")
    if not (balance := spawn_balance(hex_map)).is_fair:
        warn(f"{balance}. That is more than {FAIR:.0%}; try another seed, or a symmetric world")


def _sites(canvas: Canvas, walking: Walking, land: Flags, least: int) -> Flags:
    """The cells of ``land`` with the most ways out, and outside walls, if there are enough."""
    exits = walking.ground.open_edges.sum(axis=1) * ~canvas.layers["wall"]
    inland = ~canvas.beside(canvas.border)
    choices = (land & inland & (exits == 6), land & (exits >= 4), land & (exits >= 2))
    return next((sites for sites in choices if sites.sum() >= least), land)


def _symmetric_starts(canvas: Canvas, walking: Walking, regions: Nodes) -> list[int]:
    """The images of one site: on large shared land, with room round it and far from its images."""
    assert canvas.symmetry
    images, walkable = canvas.symmetry.images, walking.ground.walkable
    land = walkable & (images[1:] != images[0]).all(axis=0)
    sizes = np.bincount(regions)[regions] * land
    shared = land & (regions[images] == regions).all(axis=0) & (sizes >= _LEAST_LAND * len(images))
    sizes = sizes * shared if shared.any() else sizes
    if not sizes.any():
        return []
    sites = _sites(canvas, walking, sizes == sizes.max(), len(images))
    gaps = canvas.graph.cells[images[1:]] - canvas.graph.cells
    apart = (np.abs(gaps).sum(axis=-1) + np.abs(gaps.sum(axis=-1))).min(axis=0)
    room = canvas.blurred(walkable, 6)
    return images[:, (sites * apart * room).argmax()].tolist()


def _balanced_starts(
    canvas: Canvas, walking: Walking, regions: Nodes, homes: NDArray | None
) -> list[int]:
    players, walkable = canvas.world.players, walking.ground.walkable
    sizes = np.bincount(regions[walkable], minlength=len(regions))
    largest = np.argsort(-sizes, kind="stable")[:players]
    enough = np.searchsorted(sizes[largest].cumsum(), _LEAST_LAND * players) + 1
    land = walkable & np.isin(regions, largest[:enough])
    sites = _sites(canvas, walking, land, 4 * players)
    if sites.sum() < players:
        return []
    merit: NDArray = sites * (0.5 + canvas.blurred(land, 3)) * (1 + 0.2 * canvas.random("starts"))
    if players == 1:
        return [int(merit.argmax())]
    search = _Search(canvas, walking, land, np.zeros(len(land), int) if homes is None else homes)
    search.add(spread_out(canvas, merit, _FIRST_SITES * players, canvas.span, 0.5))
    search.add(np.flatnonzero(sites)[: players * (len(search.nodes) < players)].tolist())
    picks = search.improved(list(range(players)))
    reach = float(np.sqrt(land.sum() / players)) / 2
    for number in progress(range(_ROUNDS), "Placing starts"):
        if number > 3 and search.imbalance(picks) <= _FAIR_ENOUGH:
            break
        luck = canvas.random(f"starts {number}") * sites
        for pick in picks:
            east, north = (canvas.points - canvas.points[search.nodes[pick]]).T
            near = np.flatnonzero((canvas.lengths(east, north) <= max(reach, 3)) & sites)
            search.add(near[np.argsort(-luck[near], kind="stable")[:_MORE_SITES]].tolist())
        # Where no single swap helps, a start from other sites often ends better.
        search.add(np.argsort(-luck, kind="stable")[: min(2 * players, sites.sum())].tolist())
        fresh = np.argsort(luck[search.nodes], kind="stable")[:players]
        picks = min(search.improved(picks), search.improved(fresh.tolist()), key=search.loss)
        for kick in range(_KICKS * (search.imbalance(picks) > _FAIR_ENOUGH)):
            dice = canvas.random(f"kick {number} {kick}")[search.nodes]
            dice[picks] = 1
            kicked = np.array(picks)
            kicked[(kick + np.arange(2) * (1 + number % (players - 1))) % players] = dice.argsort(
                kind="stable"
            )[:2]
            if len(set(kicked)) == players:
                picks = min(picks, search.improved(kicked.tolist()), key=search.loss)
        reach *= 0.85
    return sorted(search.nodes[pick] for pick in picks)


class _Search:
    """A pool of K sites, and the cost from each to C cells of land. Picks count into the pool."""

    def __init__(self, canvas: Canvas, walking: Walking, land: Flags, homes: NDArray) -> None:
        self._canvas, self._walking, self._homes = canvas, walking, homes
        cells = np.flatnonzero(land)
        self._counted = cells[:: 1 + len(cells) // _MOST_COUNTED]
        self._usual_gap = 1.1 * float(np.sqrt(len(cells) / canvas.world.players))
        self.nodes: list[int] = []
        self._costs = np.empty((0, len(self._counted)), np.float32)

    def add(self, nodes: list[int]) -> None:
        new = [node for node in nodes if node not in self.nodes]
        self.nodes += new
        rows = (self._walking.costs_from(node)[self._counted] for node in new)
        self._costs = np.vstack([self._costs, *rows])

    def improved(self, picks: list[int]) -> list[int]:
        """Fairness comes first. Once the starts are fair, they spread as far as it lets them."""
        for spacing in (1.0, 0.15, 1.0):
            picks = self._descended(picks, spacing)
            if spacing == 1 and self.imbalance(picks) <= _FAIR_ENOUGH:
                break
        return picks

    def _descended(self, picks: list[int], spacing: float) -> list[int]:
        picks, best, idle = list(picks), np.inf, 0
        for turn in range(8 * len(picks)):
            player = turn % len(picks)
            losses, _ = self._swaps(picks, player, spacing)
            idle = 0 if losses.min() < best else idle + 1
            picks[player], best = int(losses.argmin()), losses.min()
            if idle >= len(picks):
                break
        return picks

    def loss(self, picks: list[int]) -> float:
        return float(self._swaps(picks, 0)[0][picks[0]])

    def imbalance(self, picks: list[int]) -> float:
        return float(self._swaps(picks, 0)[1][picks[0]])

    def _swaps(
        self, picks: list[int], player: int, spacing: float = 1.0
    ) -> tuple[NDArray, NDArray]:
        """(K,) each: the loss and the imbalance, if one player started at each site instead."""
        others = picks[:player] + picks[player + 1 :]
        theirs = self._costs[others]
        best = theirs.min(axis=0)
        claims = (theirs == best) & (best < np.inf)
        rivals = claims.sum(axis=0)
        # Cells are counted in whole parts, whose sums are exact in any order.
        held = (claims * (_PARTS // np.maximum(rivals, 1))).T.astype(np.float32)
        split = (np.vstack([best < np.inf, claims]) * (_PARTS // (rivals + 1))).T.astype(np.float32)
        lands = (self._costs == best).astype(np.float32) @ split
        lands[:, 1:] += (self._costs > best).astype(np.float32) @ held
        lands[:, 0] += _PARTS * (self._costs < best).sum(axis=1)
        counts = np.maximum(lands.T.astype(np.int64), _PARTS)
        imbalance = counts.max(axis=0) / counts.min(axis=0) - 1
        total = counts.sum(axis=0)
        unevenness = np.abs(counts * len(picks) - total).sum(axis=0) / (total * len(picks))

        points = self._canvas.points[self.nodes]
        gaps = self._canvas.lengths(*(points[:, None] - points[others]).T).T  # (K, others)
        among_others = np.where(gaps[others] > 0, gaps[others], np.inf).min()
        nearest = np.minimum(gaps.min(axis=1), among_others)
        homes = self._homes[self.nodes]
        lodgers = len(others) - len(set(homes[others].tolist())) + np.isin(homes, homes[others])

        excess = np.maximum(imbalance - _AIM, 0)
        loss = 3 * excess / (1 + excess) + 5 * unevenness + 2 * (imbalance > _FAIR_ENOUGH)
        room = nearest / self._usual_gap
        loss += spacing * (0.08 * lodgers + 1.5 * np.maximum(1 - room, 0) - 0.3 * room)
        loss += 8 * np.maximum(0.45 - room, 0)  # neighbours would be fair, but no game
        loss[others] = np.inf
        return loss, imbalance
