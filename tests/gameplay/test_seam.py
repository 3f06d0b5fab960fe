import numpy as np
import pytest

import hex_terrain_addon as ht
from hex_terrain_addon.model.grid.layout import ORIENTATIONS
from tests.wrapping import eastwards, globe, rolled


@pytest.mark.parametrize("orientation", ORIENTATIONS)
def test_paths_ranges_and_sight_take_the_short_way_round(orientation):
    hex_map = globe(200, 3, ht.Settings(orientation=orientation))
    east, west = hex_map.layout.from_offset([(198, 1), (2, 1)])
    route = ht.find_path(hex_map, east, west)
    assert route.cost == 4 and np.array_equal(route.cells[[0, -1]], [east, west])
    assert ht.find_path(hex_map, east, west + hex_map.layout.period).cost == 4
    reached = ht.movement_range(hex_map, east, 4)
    assert reached.costs[(reached.cells == west).all(axis=1)].tolist() == [4]
    assert len(ht.line_of_sight(hex_map, east, west).cells) == 5

    hex_map.set(hex_map.layout.from_offset([(0, 0), (0, 1), (0, 2)]), elevation=9)
    assert ht.find_path(hex_map, east, west).cost == 196
    assert ht.line_of_sight(hex_map, east, west).blocked_at == (0, 1)


@pytest.mark.parametrize("orientation", ORIENTATIONS)
def test_regions_and_findings_do_not_depend_on_where_the_seam_is(orientation):
    hex_map = globe(12, 8, ht.Settings(orientation=orientation), seed=4)
    moved, cells = rolled(hex_map, 4), hex_map.cells()
    here, there = ht.connected_regions(hex_map), ht.connected_regions(moved)
    assert here.sizes.tolist() == there.sizes.tolist()
    labels = here.label_of(cells), there.label_of(cells + eastwards(hex_map, 4))
    assert len(set(zip(*labels, strict=True))) == len(here.sizes) + 1
    assert sorted(f.code for f in ht.check(hex_map)) == sorted(f.code for f in ht.check(moved))


def test_an_obstacle_reaches_over_the_seam():
    hex_map = globe(10, 1)
    ht.add_entity(hex_map, "obstacle", (0, 0), size=(4, 1, 1))
    walkable = ht.walkability(hex_map, hex_map.cells()).walkable
    assert np.flatnonzero(~walkable).tolist() == [0, 1, 9]
    assert not ht.walkability(hex_map, (9, 0)).walkable[0]
    assert len(ht.find_entities(hex_map, cell=(9, 0), radius=1)) == 1
