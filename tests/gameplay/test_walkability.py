import numpy as np
import pytest
from hypothesis import given

from hex_terrain_addon.editing.entities.queries import add_entity, change_entity
from hex_terrain_addon.gameplay.graph import CellGraph
from hex_terrain_addon.gameplay.routes import connected_regions, find_path
from hex_terrain_addon.gameplay.walkability import walkability, why_blocked
from hex_terrain_addon.generate.settings import WorldSettings
from hex_terrain_addon.generate.world import generate
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.movement import Movement, TerrainCost
from hex_terrain_addon.model.surroundings import Surroundings
from tests.gameplay.levels import levels
from tests.gameplay.valley import CROSSING, EAST, valley

CLOSED = np.inf


def blocked(hex_map):
    cells = hex_map.cells()
    return {(q, r) for q, r in cells[~walkability(hex_map, cells).walkable].tolist()}


@pytest.mark.parametrize(
    ("west", "east", "there", "back"),
    [
        ({}, {}, 1, 1),
        ({}, {"terrain": "Mud"}, 3, 1),
        ({}, {"elevation": 1}, 3, 3),
        ({"road": EAST}, {"terrain": "Mud", "elevation": -1}, 2.5, 2.5),
        ({}, {"elevation": 2}, CLOSED, CLOSED),
        ({"road": EAST}, {"elevation": 2, "walkable": True}, CLOSED, CLOSED),
        ({}, {"water": 1}, CLOSED, CLOSED),
        ({}, {"water": 0}, 1, 1),
        ({}, {"elevation": -5, "water": 0, "walkable": True}, 1, 1),
        ({}, {"wall": True}, CLOSED, CLOSED),
        ({"wall": True}, {"wall": True}, 1, 1),
        ({"road": EAST}, {"wall": True}, 0.5, 0.5),
        ({"road": EAST}, {"walkable": False}, CLOSED, CLOSED),
        ({"river": EAST}, {}, CLOSED, CLOSED),
        ({"river": EAST}, {"elevation": 1}, 3, 3),  # uphill, so it is not built
        ({"river": EAST, "walkable": True}, {"walkable": True}, 1, 1),
    ],
)
def test_what_opens_an_edge_and_what_it_costs(west, east, there, back):
    cells = [(63, 0), (64, 0)]  # on two pages
    hex_map = HexMap(cells)
    hex_map.movement = Movement(slope_cost=2).with_cost(hex_map.palette.find("Mud").id, 3)
    hex_map.set(cells[0], **west)
    hex_map.set(cells[1], **east)
    expected = np.full((2, 6), CLOSED)
    expected[0, 0], expected[1, 3] = there, back
    assert walkability(hex_map, cells).costs.tolist() == expected.tolist()


@given(levels())
def test_edges_are_open_both_ways_between_walkable_cells_however_they_are_asked_for(hex_map):
    graph = CellGraph(hex_map.cells())
    found = walkability(hex_map, graph.cells)
    assert (found.open_edges == graph.facing(found.open_edges)).all()
    assert not (found.open_edges & ~(graph.joined & found.walkable[:, None])).any()
    for node in graph.nodes[::5]:
        assert (walkability(hex_map, graph.cells[node]).costs == found.costs[node]).all()


def test_a_river_is_a_barrier_that_a_crossing_or_a_ford_opens():
    hex_map, west, east = valley(), (1, 4), (6, 4)
    assert list(CROSSING) in find_path(hex_map, west, east).cells.tolist()
    hex_map.set(CROSSING, road=0)  # the road now ends on the west bank
    assert find_path(hex_map, west, CROSSING)
    assert find_path(hex_map, west, east) is None
    assert why_blocked(hex_map, (6, 0)) == "a river with no road"
    hex_map.set((6, 0), walkable=True)
    assert [6, 0] in find_path(hex_map, west, east).cells.tolist()


def test_a_crossing_at_a_fork_does_not_reach_the_bank_that_has_no_road():
    hex_map = HexMap(shapes.hexagon(1))
    hex_map.set((0, 0), river=0b010101, road=0b001010)
    assert np.flatnonzero(walkability(hex_map, (0, 0)).open_edges).tolist() == [1, 3]


@pytest.mark.parametrize("seed", range(3))
def test_the_generators_roads_can_be_walked_and_lead_into_its_towns(seed):
    hex_map = generate(shapes.rectangle(60, 45), WorldSettings(seed=seed, towns=6))
    cells = hex_map.cells()
    around = Surroundings.of(hex_map, cells)
    assert (around.gates & around.roads).any()
    assert walkability(hex_map, cells).open_edges[around.roads].all()
    regions = connected_regions(hex_map).label_of(cells)
    served = hex_map.get(cells, "wall") & around.roads.any(axis=1)
    outside = ~hex_map.get(cells, "wall") & around.roads.any(axis=1)
    assert set(regions[served]) <= set(regions[outside])


def test_a_box_blocks_each_cell_whose_centre_it_covers_unless_that_is_forced_open():
    hex_map = HexMap(shapes.hexagon(3))
    add_entity(hex_map, "trigger", (0, 0), size=(9, 9, 1))
    box = add_entity(hex_map, "obstacle", (0, 0), size=(2 * 3**0.5, 0.2, 1))
    assert blocked(hex_map) == {(-1, 0), (0, 0), (1, 0)}
    change_entity(hex_map, box, rotation=(0, 0, 60))
    hex_map.set((0, 0), walkable=True)
    assert blocked(hex_map) == {(1, -1), (-1, 1)}
    assert why_blocked(hex_map, (1, -1)) == "under an obstacle"
    change_entity(hex_map, box, size=(1e9, 1e9, 1))
    assert len(blocked(hex_map)) == len(hex_map) - 1


def test_a_concave_polygon_leaves_its_hollow_open():
    hex_map = HexMap(shapes.hexagon(4))
    horseshoe = [(-2, -2), (2, -2), (2, 2), (0.5, 2), (0.5, -1), (-0.5, -1), (-0.5, 2), (-2, 2)]
    add_entity(hex_map, "obstacle", polygon=horseshoe)
    assert blocked(hex_map) == set(map(tuple, hexes.ring((0, 0), 1).tolist()))


def test_a_terrain_keeps_its_cost_when_it_is_renamed_and_moved():
    hex_map = HexMap([(0, 0), (1, 0)])
    hex_map.set((1, 0), terrain="Mud")
    hex_map.movement = hex_map.movement.with_cost(hex_map.palette.find("Mud").id, 4)
    hex_map.palette = hex_map.palette.edited("Mud", name="Bog").moved("Bog", 0)
    assert find_path(hex_map, (0, 0), (1, 0)).cost == 4


def test_costs_that_make_no_sense_are_refused():
    with pytest.raises(HexTerrainError, match="two costs"):
        Movement(terrain_costs=(TerrainCost(cost=2), TerrainCost(cost=3)))
    for cost in -1, np.nan, np.inf:
        with pytest.raises(HexTerrainError, match="cost must be from 0"):
            Movement().with_cost(0, cost)
