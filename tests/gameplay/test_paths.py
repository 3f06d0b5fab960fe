import heapq

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hex_terrain_addon.gameplay.graph import CellGraph
from hex_terrain_addon.gameplay.paths import cheapest_paths, steps_from
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.grid import hexes, shapes
from tests.strategies import places, seeds


def random_graph(seed, place=(0, 0)):
    """Holes, closed and free edges, and costs that differ by direction and by orders of size."""
    random = np.random.default_rng(seed)
    cells = shapes.hexagon(7) + place
    graph = CellGraph(cells[random.random(len(cells)) < 0.85])
    costs = random.choice([0, 1, 1, 2.5, 7, 300, np.inf], (len(graph), 6))
    return graph, costs, random.choice(len(graph), random.integers(1, 4))


def textbook_totals(graph, costs, starts):
    numbers = {cell: node for node, cell in enumerate(map(tuple, graph.cells.tolist()))}
    totals = [np.inf] * len(graph)
    queue = sorted((0.0, start) for start in starts)
    while queue:
        total, node = heapq.heappop(queue)
        if total < totals[node]:
            totals[node] = total
            for cell, cost in zip(hexes.neighbours(graph.cells[node]), costs[node], strict=True):
                if tuple(cell) in numbers:
                    heapq.heappush(queue, (total + cost, numbers[tuple(cell)]))
    return np.array(totals)


@given(seeds, places, st.sampled_from([np.inf, 6]))
def test_totals_are_those_of_dijkstras_search(seed, place, limit):
    graph, costs, starts = random_graph(seed, place)
    expected = textbook_totals(graph, costs, starts)
    found = cheapest_paths(graph, costs, starts, limit=limit).totals
    assert (found == np.where(expected <= limit, expected, np.inf)).all()


@given(seeds)
def test_a_path_runs_from_a_start_and_costs_its_total(seed):
    graph, costs, starts = random_graph(seed)
    paths = cheapest_paths(graph, costs, starts)
    for node in graph.nodes[::7]:
        path = paths.to(node)
        if paths.totals[node] == np.inf:
            assert len(path) == 0
        else:
            edges = graph.neighbours[path[:-1]] == path[1:, None]
            assert path[0] in starts
            assert edges.any(axis=1).all()
            assert costs[path[:-1]][edges].sum() == paths.totals[node]


@given(seeds)
def test_a_region_is_all_that_can_be_reached(seed):
    graph, costs, starts = random_graph(seed)
    one_way = costs == 7
    both_ways = np.where(one_way | graph.facing(one_way), 1.0, np.inf)
    reached = textbook_totals(graph, both_ways, starts[:1]) < np.inf
    regions = graph.regions(one_way)
    assert ((regions == regions[starts[0]]) == reached).all()


def test_steps_on_open_ground_are_hex_distances():
    graph = CellGraph(shapes.hexagon(6))
    steps = steps_from(graph, graph.among([(1, 2)]), 5)
    assert (steps == np.minimum(hexes.distance(graph.cells, (1, 2)), 5)).all()


@pytest.mark.parametrize("cost", [-1, np.nan])
def test_a_cost_below_zero_is_refused(cost):
    with pytest.raises(HexTerrainError, match="0 or more"):
        cheapest_paths(CellGraph(shapes.hexagon(1)), np.full((7, 6), cost), np.array([0]))
