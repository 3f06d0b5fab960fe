"""Walled towns, the fields round them and the roads between them."""

import numpy as np
from numpy.typing import NDArray

from ..gameplay.graph import Nodes, roots
from ..gameplay.paths import cheapest_paths
from ..model.grid import hexes
from ..model.notices import inform
from ..model.surroundings import Flags, Surroundings
from . import climate
from .canvas import Canvas, Field, edge_costs, ramp, spread_out

_FIELD_REACH = 3  # cells from a town's centre
_BRIDGE_COST = 12  # over an edge river; a level step costs about 4
_LEAST_GAP = 6  # between centres, so that walls never meet
_LARGEST_TOWN = 19  # cells; a site needs more land than this, for a gate to lead somewhere


def paint_towns(canvas: Canvas) -> None:
    graph, chosen = canvas.graph, canvas.chosen
    canvas.paint(road=0, wall=False, buildings=0, farms=0)
    around = canvas.surroundings()
    passable = around.dry_edges & ~around.cliffs & ~around.rivers
    usable = chosen & ~canvas.steep_landforms
    passable &= usable[:, None] & usable[graph.neighbours]
    on_river = around.rivers.any(axis=1)

    centres = _sites(canvas, around, passable, on_river)
    # Roads that come in from cells that are kept join the new network.
    arriving = np.zeros_like(passable) if chosen.all() else around.roads & chosen[:, None]
    stops = np.union1d(centres, np.flatnonzero(arriving.any(axis=1)))
    costs = _road_costs(canvas, around, passable, on_river)
    roads = _roads(canvas, costs, stops) | arriving

    strides = edge_costs(passable, np.ones(passable.shape, np.float32))
    steps = cheapest_paths(graph, strides, centres, limit=_FIELD_REACH)
    unlinked = centres[~roads[centres].any(axis=1)]
    roads |= _lanes(canvas, costs, unlinked, steps.totals >= _FIELD_REACH, on_river)
    luck = canvas.random("towns")
    walled = steps.totals <= 1
    # The best site grows a further quarter, on one side.
    in_capital = np.isin(roots(steps.previous), centres[:1]) & (steps.totals == 2)
    sheltered = canvas.around(walled).sum(axis=0) >= 2
    walled |= in_capital & sheltered & ~on_river & ~canvas.beside(canvas.submerged)

    farmed = (luck < 2.3 - 0.65 * np.minimum(steps.totals, 9)) & ~walled & ~on_river & ~canvas.beach
    canvas.paint(
        road=hexes.pack_directions(roads),
        wall=walled,
        buildings=walled * np.where(steps.totals == 0, 100, np.rint(60 + 30 * luck)),
        farms=farmed * np.rint(100 - 40 * luck),
        plants=canvas.layers["plants"] * ~(walled | farmed),
    )


def _sites(canvas: Canvas, around: Surroundings, passable: Flags, on_river: Flags) -> Nodes:
    """Centres, best first: level and mild, near water, and on land that roads can cross."""
    wanted = canvas.world.towns
    if not wanted:
        return np.zeros(0, np.intp)
    region = canvas.graph.regions(passable[:, :3])
    sizes = np.bincount(region)[region]
    level = (around.rise == 0).sum(axis=1) / 6
    waterside = ramp(canvas.blurred(on_river | (canvas.submerged & ~canvas.sea), 3), 0, 0.12)
    harbour = ramp(canvas.blurred(canvas.sea, 3), 0, 0.08)
    merit = (
        (0.15 + level * level) * (1 + waterside + 0.5 * harbour) * (0.4 + canvas.random("sites"))
    )
    merit *= 0.05 + ramp(climate.warmth(canvas), 0.15, 0.45)
    merit *= np.sqrt(sizes / sizes.max()) * (0.3 + canvas.blurred(passable.all(axis=1), 2))
    merit *= np.where(canvas.beside(canvas.layers["landform"] > 0), 0.3, 1)
    merit *= np.where(around.edge_rivers.any(axis=1), 0.1, 1)
    merit *= np.where(canvas.beside(on_river | canvas.submerged | canvas.border), 0.25, 1)
    merit *= 1 - 0.9 * ramp(canvas.blurred(canvas.border, 5), 0, 0.05)
    gap = 0.9 * float(np.sqrt((~canvas.submerged & canvas.chosen).sum() / wanted))
    merit *= passable.all(axis=1) & (sizes > _LARGEST_TOWN)
    sites = spread_out(canvas, merit, wanted, gap, _LEAST_GAP)
    if len(sites) < wanted:
        inform(f"there is level ground for only {len(sites)} of {wanted} towns")
    return np.array(sites, np.intp)


def _road_costs(canvas: Canvas, around: Surroundings, passable: Flags, on_river: Flags) -> NDArray:
    """(N, 6), alike both ways. River cells are dear, so a road crosses and leaves at once."""
    going: Field = 0.6 + canvas.firmness + 1.2 * canvas.knolls + 8 * on_river
    going += 1.5 * (canvas.layers["landform"] > 0)
    going += 2 * climate.altitude(canvas) + canvas.beside(canvas.submerged | canvas.border)
    costs = going[canvas.graph.neighbour_rows]
    costs += going[:, None]
    costs += np.float32(1.5) * np.abs(around.rise, order="C")  # exact, in half the memory
    costs[around.edge_rivers] += _BRIDGE_COST
    return edge_costs(passable, costs)


def _lanes(canvas: Canvas, costs: NDArray, towns: Nodes, outside: Flags, on_river: Flags) -> Flags:
    """(N, 6): a lane to the fields from each town that no road reaches, which gives it a gate."""
    graph = canvas.graph
    lanes = np.zeros_like(graph.joined)
    if not len(towns):
        return lanes
    paths = cheapest_paths(graph, costs, towns)
    ends = np.flatnonzero(outside & (paths.totals < np.inf))
    ends = ends[np.lexsort((paths.totals[ends], on_river[ends]))]
    _, nearest = np.unique(roots(paths.previous)[ends], return_index=True)
    for path in map(paths.to, ends[nearest]):
        lanes[path[:-1]] |= graph.neighbours[path[:-1]] == path[1:, None]
    return lanes | graph.facing(lanes)


def _roads(canvas: Canvas, costs: NDArray, stops: Nodes) -> Flags:
    """(N, 6): the cheapest set of paths that links all the stops that can be linked.

    One search gives each cell its nearest stop. An edge between two such districts completes a
    path between their stops, and Kruskal's rule picks among those.
    """
    graph = canvas.graph
    paths = cheapest_paths(graph, costs, stops)
    district = roots(paths.previous)
    rim = np.flatnonzero((canvas.highest(district) > district) & (paths.totals < np.inf))
    between = (district[rim, None] < district[graph.neighbours[rim]]) & (costs[rim] < np.inf)
    rows, directions = np.nonzero(between)
    near = rim[rows]
    far = graph.neighbours[near, directions]
    order = (paths.totals[near] + costs[near, directions] + paths.totals[far]).argsort(
        kind="stable"
    )
    town_pairs = district[near].astype(np.int64) * len(graph) + district[far]
    _, firsts = np.unique(town_pairs[order], return_index=True)

    network = np.arange(len(stops))
    roads = np.zeros_like(graph.joined)
    for link in order[np.sort(firsts)]:
        one, other = network[np.searchsorted(stops, district[[near[link], far[link]]])]
        if one != other:
            network[network == other] = one
            path = np.concatenate([paths.to(near[link]), paths.to(far[link])[::-1]])
            roads[path[:-1]] |= graph.neighbours[path[:-1]] == path[1:, None]
    return roads | graph.facing(roads)
