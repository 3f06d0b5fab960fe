import json

import numpy as np
import pytest
from hypothesis import given

from hex_terrain_addon.cli.main import main
from hex_terrain_addon.editing.entities.queries import add_entity
from hex_terrain_addon.files import save
from hex_terrain_addon.gameplay.checks import check
from hex_terrain_addon.model.entities.entity import Entity
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.surroundings import Surroundings
from tests.gameplay.valley import MESA, TOWN, valley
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


def test_entities_off_the_map_or_of_unknown_types_are_errors_and_come_first():
    hex_map = HexMap(shapes.hexagon(2))
    hex_map.set((-2, 0), road=WEST)
    lost = add_entity(hex_map, "spawn", position=(17.3, 0, 0), name="Lost")
    hex_map.entities = (*hex_map.entities, Entity(id=7, type="dragon"))
    dragon, off_map, road = check(hex_map)
    assert (dragon.severity, dragon.code, dragon.entity) == ("error", "entity-unknown-type", 7)
    assert (off_map.severity, off_map.cell, off_map.entity) == ("error", (10, 0), lost.id)
    assert off_map.message == "spawn 1 (Lost) at (10, 0) is off the map"
    assert (road.severity, road.entity) == ("warning", None)


def test_spawns_that_are_blocked_or_cut_off_from_the_most_others_are_warnings():
    hex_map = valley()
    for cell in MESA, (0, 0), TOWN, (6, 0):
        add_entity(hex_map, "spawn", cell)
    add_entity(hex_map, "monster", MESA)
    assert [(f.severity, f.code, f.message) for f in check(hex_map)] == [
        (
            "warning",
            "spawn-blocked",
            "spawn 4 at (6, 0) is on a blocked cell: it is a river with no road",
        ),
        ("warning", "spawn-cut-off", "spawn 1 at (0, 7) has no path to spawn 2 at (0, 0)"),
    ]


def test_the_command_fails_on_errors_and_under_strict_on_warnings(tmp_path, capsys):
    hex_map, path = valley(), tmp_path / "level.json"
    add_entity(hex_map, "spawn", (6, 0))
    save(hex_map, path)
    assert [main(["check", str(path), *flags]) for flags in ([], ["--strict"])] == [0, 1]
    add_entity(hex_map, "door", position=(-50, 0, 0))
    save(hex_map, path)
    capsys.readouterr()
    assert main(["check", str(path), "--json"]) == 1
    findings = json.loads(capsys.readouterr().out)["findings"]
    assert [(f["code"], f["cell"], f["entity"]) for f in findings] == [
        ("entity-off-map", [-29, 0], 2),
        ("spawn-blocked", [6, 0], 1),
    ]
