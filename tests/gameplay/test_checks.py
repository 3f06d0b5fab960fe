import numpy as np
import pytest
from hypothesis import given

from hex_terrain_addon.gameplay.checks import check
from hex_terrain_addon.model import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.surroundings import Surroundings
from tests.strategies import maps

EAST, WEST = 1, 8


@pytest.mark.parametrize(
    ("west_cell", "east_cell", "code", "cause"),
    [
        ({"river": EAST}, {"elevation": 1}, "river-uphill", "uphill"),
        ({"river": EAST}, {"water": 2}, "river-uphill", "uphill"),
        ({"river": WEST}, {}, "river-off-map", "off the map"),
        ({"river": EAST}, {"river": WEST}, "river-head-on", "head on"),
        ({"river": EAST}, {"river": WEST, "elevation": 1}, "river-uphill", "uphill"),
        ({"road": WEST}, {}, "road-off-map", "off the map"),
        ({"road": EAST}, {"road": WEST, "elevation": 2}, "road-over-cliff", "cliff"),
        ({"road": EAST}, {"water": 1}, "road-under-water", "water"),
        ({"road": EAST}, {"river": WEST}, "road-along-river", "river"),
    ],
)
def test_an_unbuilt_edge_is_reported_once_with_its_cause(west_cell, east_cell, code, cause):
    hex_map = HexMap([(63, 0), (64, 0)])  # on two pages
    hex_map.set((63, 0), **west_cell)
    hex_map.set((64, 0), **east_cell)
    (finding,) = check(hex_map)
    assert (finding.severity, finding.code, finding.cell) == ("warning", code, (63, 0))
    assert cause in finding.message
    assert "(63, 0)" in finding.message


def test_built_rivers_and_roads_are_not_reported():
    hex_map = HexMap(shapes.hexagon(2))
    hex_map.set((0, 0), elevation=1, river=EAST, road=WEST)
    assert check(hex_map) == []


@given(maps())
def test_there_is_a_finding_for_each_edge_that_is_stored_and_not_built(hex_map):
    cells = hex_map.cells()
    around = Surroundings.of(hex_map, cells)
    codes = [finding.code for finding in check(hex_map)]

    roads = around.drawn_roads & ~around.roads
    road_edges = (roads * np.where(around.joined, 0.5, 1)).sum()
    assert sum(code.startswith("road") for code in codes) == road_edges
    rivers = (around.drawn_outflows & ~around.outflows).sum()
    assert sum(code.startswith("river") for code in codes) + codes.count("river-head-on") == rivers
