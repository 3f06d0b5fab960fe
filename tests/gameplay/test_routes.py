import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra

from hex_terrain_addon.editing.entities.queries import add_entity
from hex_terrain_addon.gameplay.routes import connected_regions, find_path, movement_range
from hex_terrain_addon.gameplay.sight import line_of_sight
from hex_terrain_addon.gameplay.walkability import walkability
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.movement import Movement
from tests.gameplay.levels import levels
from tests.gameplay.valley import EAST
from tests.strategies import seeds


def scipy_graph(hex_map):
    cells = hex_map.cells()
    found = walkability(hex_map, cells)
    numbers = {(q, r): node for node, (q, r) in enumerate(cells.tolist())}
    starts, directions = np.nonzero(found.open_edges)
    ends = [numbers[q, r] for q, r in (cells[starts] + hexes.DIRECTIONS[directions]).tolist()]
    links = (found.costs[found.open_edges], (starts, np.array(ends, int)))
    return cells, found.walkable, csr_array(links, shape=(len(cells), len(cells)))


@given(levels(side=45), seeds)
def test_paths_ranges_and_regions_agree_with_scipy(hex_map, seed):
    cells, walkable, graph = scipy_graph(hex_map)
    start, *ends = np.random.default_rng(seed).choice(len(cells), 5)
    totals = np.where(walkable & walkable[start], dijkstra(graph, indices=start), np.inf)
    for end in ends:
        route = find_path(hex_map, cells[start], cells[end])
        assert (route.cost if route else np.inf) == pytest.approx(totals[end], rel=1e-12)
        if route:
            moves = (np.diff(route.cells, axis=0)[:, None] == hexes.DIRECTIONS).all(axis=2)
            assert (route.cells[[0, -1]] == cells[[start, end]]).all()
            assert moves.any(axis=1).all()
            walked = walkability(hex_map, route.cells[:-1]).costs[moves].sum()
            assert walked == pytest.approx(route.cost)

    for budget in 6.05, 1e9:
        reach = movement_range(hex_map, cells[start], budget)
        assert np.array_equal(hexes.unique(reach.cells), cells[totals <= budget])
        assert reach.costs == pytest.approx(np.sort(totals[totals <= budget]))

    regions = connected_regions(hex_map)
    expected = connected_components(graph)[1][walkable]
    assert len(set(zip(regions.labels, expected, strict=True))) == len(set(expected))
    assert regions.sizes.tolist() == sorted(np.unique(expected, return_counts=True)[1])[::-1]
    assert ((regions.label_of(cells) >= 0) == walkable).all()


def test_a_long_way_round_is_found_when_it_is_cheaper():
    hex_map = HexMap(shapes.hexagon(70))
    hex_map.set([(0, r) for r in range(-60, 61)], terrain="Mud")
    hex_map.movement = Movement().with_cost(hex_map.palette.find("Mud").id, 500)
    route = find_path(hex_map, (-1, 0), (1, 0))
    assert route.cost == len(route.cells) - 1 == 123


def test_a_budget_is_not_missed_by_rounding():
    hex_map = HexMap(hexes.line((0, 0), (9, 0)))
    hex_map.movement = Movement().with_cost(0, 0.1)
    assert len(movement_range(hex_map, (0, 0), 0.3).cells) == 4


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda m: find_path(m, (0, 0), (9, 9)), r"end \(9, 9\) is not on the map"),
        (lambda m: find_path(m, [(0, 0), (1, 0)], (0, 0)), "start must be one"),
        (lambda m: movement_range(m, (0, 0), np.nan), "budget"),
        (lambda m: movement_range(m, (0, 0), "3"), "budget"),
        (lambda m: line_of_sight(m, (0, 0), (1, 0), -1), "eye_height"),
    ],
)
def test_bad_questions_are_refused(ask, cause):
    with pytest.raises(HexTerrainError, match=cause):
        ask(HexMap(shapes.hexagon(1)))


@pytest.mark.parametrize(
    ("middle", "watcher", "blocked_at"),
    [
        ({}, 0, None),
        ({"elevation": 1}, 0, (2, 0)),
        ({"elevation": 1}, 1, None),
        ({"elevation": -3, "water": 0}, 0, None),
        ({"wall": True}, 0, (2, 0)),
        ({"wall": True}, 6, None),
        ({"wall": True, "road": EAST | 8}, 0, None),
        ({"walkable": False}, 0, None),
    ],
)
def test_what_is_in_the_way_of_sight(middle, watcher, blocked_at):
    hex_map = HexMap(shapes.hexagon(4))
    hex_map.set((2, 0), **middle)
    hex_map.set((0, 0), elevation=watcher)
    sight = line_of_sight(hex_map, (0, 0), (4, 0))
    assert (bool(sight), sight.blocked_at, len(sight.cells)) == (not blocked_at, blocked_at, 5)


def test_sight_passes_over_a_low_obstacle_and_not_through_a_tall_one():
    for height, is_clear in (0.1, True), (2, False):
        hex_map = HexMap(shapes.hexagon(2))
        add_entity(hex_map, "obstacle", position=(0, 0, 0), size=(1, 1, height))
        assert bool(line_of_sight(hex_map, (-2, 0), (2, 0))) == is_clear


def test_a_line_along_a_border_is_blocked_only_by_both_sides():
    for hills in [(1, 0)], [(0, 1)], [(1, 0), (0, 1)]:
        hex_map = HexMap(shapes.hexagon(2))
        hex_map.set(hills, elevation=3)
        assert bool(line_of_sight(hex_map, (0, 0), (1, 1))) == (len(hills) == 1)


@given(levels(), seeds)
def test_sight_is_mutual(hex_map, seed):
    for a, b in np.random.default_rng(seed).choice(hex_map.cells(), (3, 2)):
        assert bool(line_of_sight(hex_map, a, b)) == bool(line_of_sight(hex_map, b, a))


@given(st.integers(-12, 12), st.integers(-12, 12), st.sampled_from([1, 0.1]), st.booleans())
def test_on_open_ground_a_path_keeps_to_the_straight_line(q, r, cost, over_the_seam):
    hex_map = HexMap(shapes.rectangle(60, 30))
    hex_map.movement = Movement().with_cost(hex_map.palette.terrains[0].id, cost)
    start = hex_map.layout.from_offset((0 if over_the_seam else 30, 15))
    if over_the_seam:
        hex_map.wrap()
    path = hex_map.layout.unwound(find_path(hex_map, start, start + np.array([q, r])).cells)
    line = hexes.line(start, start + np.array([q, r]))
    assert len(path) == len(line) and hexes.distance(path, line).max() <= 1
