import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hex_terrain_addon import HexMap, apply_brush, copy_region, hexes, shapes, stamp_region
from hex_terrain_addon.editing.brush.settings import Brush
from hex_terrain_addon.editing.brush.stroke import Stroke
from hex_terrain_addon.editing.edge_rivers import edges_between, ends_of, nearest_corners
from hex_terrain_addon.editing.links import Links
from hex_terrain_addon.editing.orientation import reorient
from hex_terrain_addon.model.drainage import river_flows
from hex_terrain_addon.model.grid.layout import Layout
from hex_terrain_addon.model.surroundings import Surroundings
from hex_terrain_addon.operators.brush.edge_trail import EdgeTrail

points = st.tuples(st.floats(-9, 9), st.floats(-9, 9))


@pytest.fixture
def plain():
    return HexMap(shapes.hexagon(12))


def courses(hex_map):
    """For each corner, the one that its river runs to."""
    cells = hex_map.cells()
    index, sides = np.nonzero(river_flows(hex_map, cells).along > 0)
    starts, ends = (map(tuple, ends.tolist()) for ends in ends_of(Links(cells[index], sides)))
    return dict(zip(starts, ends, strict=True))


def spring_and_mouth(hex_map):
    """The x and y of each, of a map with one unbroken river."""
    onward = courses(hex_map)
    [spring], [mouth] = onward.keys() - onward.values(), set(onward.values()) - onward.keys()
    return hex_map.layout.to_world(np.divide([spring, mouth], 3))


@given(points, points)
def test_the_edges_between_two_corners_join_up(one, other):
    first, last = nearest_corners([one, other])
    starts, ends = ends_of(edges_between(first[None], last[None]))
    assert np.array_equal(np.vstack([first, ends]), np.vstack([starts, last]))
    assert len(starts) <= 2 * hexes.distance(first, last) / 3 + 2


def test_a_stroke_through_cells_draws_one_river_on_their_right_and_ctrl_erases_it(plain):
    path = [(-9, 0), (0, 0), (4, -4), (8, -4)]
    apply_brush(plain, path, mode="edge_river")
    spring, mouth = spring_and_mouth(plain)
    assert spring[0] < -14 and spring[1] < 0 and mouth[0] > 10
    apply_brush(plain, path, mode="edge_river", invert=True)
    assert not plain.uses("edge_river")


def test_a_long_river_drawn_up_from_the_sea_runs_down_to_it_all_the_way(plain):
    plain.set(plain.cells()[plain.cells()[:, 0] < -9], elevation=-1, water=0)
    apply_brush(plain, [(-9, 0), (10, 0)], mode="edge_river")
    spring, mouth = spring_and_mouth(plain)
    assert mouth[0] < spring[0]


def test_a_mirrored_stroke_flows_the_mirrored_way(plain):
    apply_brush(plain, [(2, 0), (11, 0)], mode="edge_river", mirror_x=True)
    starts, ends = plain.layout.to_world(np.divide([*courses(plain).items()], 3)).swapaxes(0, 1)
    assert (starts[:, 0] < 0).sum() == 20 and (abs(ends[:, 0]) > abs(starts[:, 0])).all()


def test_a_flipped_stamp_flows_the_mirrored_way_and_a_bare_one_clears_all(plain):
    bare = copy_region(plain, plain.cells())
    apply_brush(plain, [(-8, 0), (8, 0)], mode="edge_river")
    plain.set((1, 1), landform="mesa", fine_height=0.2)
    before = spring_and_mouth(plain)
    stamp_region(plain, copy_region(plain, plain.cells()), (0, 0), flip=True)
    assert np.allclose(spring_and_mouth(plain), before * (-1, 1))
    assert plain.get((-2, 1), "landform") and plain.get((-2, 1), "fine_height")
    stamp_region(plain, bare, (0, 0))
    assert plain == HexMap(plain.cells())


def test_a_copy_takes_the_edges_that_only_its_neighbours_name(plain):
    plain.set((1, 0), edge_river=1 << 3)
    stamp_region(plain, copy_region(plain, [(0, 0)]), (5, 5))
    assert np.argwhere(Surroundings.of(plain, (5, 5)).edge_rivers).tolist() == [[0, 0]]


def test_a_river_stays_in_one_piece_when_a_rectangle_changes_orientation():
    hex_map = HexMap(shapes.rectangle(16, 12))
    apply_brush(hex_map, [(1, 2), (8, 3), (3, 8), (8, 8)], mode="edge_river")
    reorient(hex_map, "flat")
    cells = hex_map.cells()
    edges = Links.out_of(cells, hexes.pack_directions(Surroundings.of(hex_map, cells).edge_rivers))
    pairs = [{tuple(a), tuple(b)} for a, b in zip(*ends_of(edges), strict=True)]
    reached = pairs[0]
    for _ in pairs:
        reached = reached.union(*(pair for pair in pairs if pair & reached))
    assert len(reached) > 30 and reached == set().union(*pairs)


def test_the_pointer_draws_along_edges_and_takes_back_what_it_retraces(plain):
    trail = EdgeTrail(Layout(), is_straight=False)
    for x in [*np.arange(0, 9, 0.2), *np.arange(9, 5.1, -0.2)]:
        trail.follow((x, -0.8, 0), is_last=False)
    Stroke(plain, Brush(mode="edge_river")).draw_along(trail.corners)
    assert len(courses(plain)) == 6
    assert np.allclose(spring_and_mouth(plain), [(0, -1), (3 * np.sqrt(3), -1)])


def test_a_click_takes_the_nearest_edge(plain):
    trail = EdgeTrail(Layout(), is_straight=False)
    for is_last in False, True:
        trail.follow((0.7, 0.1, 0), is_last)
    Stroke(plain, Brush(mode="edge_river")).draw_along(trail.corners)
    assert np.argwhere(Surroundings.of(plain, (0, 0)).edge_rivers).tolist() == [[0, 0]]
