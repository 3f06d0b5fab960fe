"""Rivers, roads, lakes and the sea."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hex_terrain_addon.editing.brush.settings import Brush
from hex_terrain_addon.editing.brush.stroke import Stroke, apply_brush
from hex_terrain_addon.editing.water import set_sea_level
from hex_terrain_addon.model.cells.layers import NO_WATER
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.notices import collecting
from hex_terrain_addon.model.surroundings import Surroundings
from tests import strategies

near = st.tuples(st.integers(-4, 4), st.integers(-4, 4))


@pytest.fixture
def plain():
    return HexMap(shapes.hexagon(8))


@pytest.fixture
def crater(plain):
    """An island with a bowl in its top, whose rim is 5 high but for a notch at 4."""
    cells = plain.cells()
    plain.set(cells, elevation=np.array([1, 2, 3, 5, 4, 3, 2, 0, 0])[hexes.distance(cells, (0, 0))])
    plain.set((3, 0), elevation=4)
    return plain


def rough(seed):
    hex_map = HexMap(shapes.hexagon(8))
    elevation = np.random.default_rng(seed).integers(0, 4, len(hex_map))
    hex_map.set(hex_map.cells(), elevation=elevation)
    return hex_map


def all_rivers_run(hex_map):
    around = Surroundings.of(hex_map, hex_map.cells())
    return np.array_equal(around.drawn_outflows, around.outflows)


def test_rivers_flow_the_way_of_the_drag_and_join_and_fork(plain):
    for path in [(-3, 0), (3, 0)], [(0, -3), (0, 0)], [(0, 0), (0, 3)]:
        apply_brush(plain, path, mode="river", radius=3)
    around = Surroundings.of(plain, (0, 0))
    assert np.flatnonzero(around.inflows).tolist() == [2, 3]
    assert np.flatnonzero(around.outflows).tolist() == [0, 5]


def test_a_new_stroke_turns_a_river_round_but_a_wavering_one_does_not(plain):
    stroke = Stroke(plain, Brush(mode="river"))
    for cell in (0, 0), (2, 0), (1, 0), (3, 0), (2, 0):
        stroke.drag_to(cell)
    row = hexes.line((0, 0), (3, 0))
    assert plain.get(row, "river").tolist() == [1, 1, 1, 0]
    apply_brush(plain, row[::-1], mode="river")
    assert plain.get(row, "river").tolist() == [0, 8, 8, 8]


@pytest.mark.parametrize("mode", ["river", "road"])
def test_erasing_a_cell_removes_the_links_into_it_too(plain, mode):
    apply_brush(plain, [(-1, 0), (1, 0)], mode=mode)
    apply_brush(plain, (0, 0), mode=mode, invert=True)
    assert not plain.get(plain.cells(), mode).any()


def test_a_road_is_stored_at_both_ends_and_never_leaves_the_map(plain):
    apply_brush(plain, [(6, 0), (12, 0)], mode="road")
    assert plain.get(hexes.line((6, 0), (8, 0)), "road").tolist() == [1, 9, 8]


def test_a_filled_road_is_a_loop_round_the_area(plain):
    plain.set(hexes.within((0, 0), 2), terrain="Mud")
    change = apply_brush(plain, (0, 0), mode="road", shape="fill")
    assert np.array_equal(change.cells, hexes.unique(hexes.ring((0, 0), 2)))
    assert set(Surroundings.of(plain, change.cells).roads.sum(axis=1)) == {2}


def test_an_uphill_river_is_stored_and_the_ground_left_alone(crater):
    assert apply_brush(crater, [(0, 0), (5, 0)], mode="river").layers == {"river"}
    assert not all_rivers_run(crater)


@given(strategies.seeds, st.lists(st.lists(near, min_size=1, max_size=4), min_size=1, max_size=3))
def test_carving_makes_every_river_run_and_only_lowers(seed, paths):
    hex_map = rough(seed)
    for path in paths:
        apply_brush(hex_map, path, mode="river", carve=True)
    assert all_rivers_run(hex_map)
    cells = hex_map.cells()
    assert (hex_map.get(cells, "elevation") <= rough(seed).get(cells, "elevation")).all()


@given(strategies.seeds, st.lists(near, min_size=1, max_size=3))
def test_a_traced_river_always_runs(seed, springs):
    hex_map = rough(seed)
    for spring in springs:
        assert apply_brush(hex_map, spring, mode="river").layers <= {"river"}
    assert all_rivers_run(hex_map)


def test_one_click_traces_a_river_to_the_sea(crater):
    set_sea_level(crater, 1)
    course = apply_brush(crater, (-4, 0), mode="river").cells
    assert sorted(hexes.distance(course, (0, 0))) == [4, 5, 6]


def test_a_carved_river_leaves_a_hollow_by_its_lowest_pass(crater):
    set_sea_level(crater, 1)
    assert not apply_brush(crater, (0, 0), mode="river")
    apply_brush(crater, (0, 0), mode="river", carve=True)
    assert crater.get((3, 0), "river")
    assert all_rivers_run(crater)


def test_a_basin_fills_to_its_lowest_pass_and_drains_again(crater):
    dry = crater.copy()
    change = apply_brush(crater, (1, 0), mode="basin")
    assert np.array_equal(change.cells, hexes.within((0, 0), 2))
    assert set(crater.get(change.cells, "water")) == {4}
    apply_brush(crater, (0, 2), mode="basin", invert=True)
    assert crater == dry


def test_filling_an_open_slope_warns_and_changes_nothing(crater):
    with collecting() as notices:
        assert not apply_brush(crater, (5, 0), mode="basin")
    assert "(5, 0) is in no basin" in notices[0].message


def test_filling_a_trench_under_the_sea_leaves_the_sea(crater):
    set_sea_level(crater, 9)
    with collecting():
        assert not apply_brush(crater, (0, 0), mode="basin")


def test_the_sea_rises_falls_and_drains_around_a_lake(crater):
    apply_brush(crater, (0, 0), mode="basin")
    for level, stored in (3, 3), (1, 1), (None, NO_WATER):
        set_sea_level(crater, level)
        assert crater.get([(8, 0), (6, 0), (0, 0)], "water").tolist() == [stored, stored, 4]
    with pytest.raises(HexTerrainError, match="whole number"):
        set_sea_level(crater, 1.5)


@given(st.lists(st.sampled_from([None, 0, 1, 3, 4, 5, 9]), max_size=5))
def test_lakes_return_when_the_sea_falls_again(levels):
    hex_map = HexMap(shapes.hexagon(4))
    hex_map.set(shapes.hexagon(3), elevation=6)
    hex_map.set([(-1, 0), (1, 0)], elevation=2, water=[3, 5])
    set_sea_level(hex_map, 1)
    before = hex_map.copy()
    for level in [*levels, 1]:
        set_sea_level(hex_map, level)
    assert hex_map == before


@pytest.mark.parametrize("symmetry", [{"mirror_x": True}, {"folds": "two"}, {"folds": "six"}])
def test_a_river_that_meets_its_own_image_is_not_erased(symmetry):
    hex_map = HexMap(shapes.hexagon(4))
    apply_brush(hex_map, [(-2, 0), (2, 0)], mode="river", **symmetry)
    assert (hex_map.get([(q, 0) for q in range(-2, 2)], "river") & 1).all()
