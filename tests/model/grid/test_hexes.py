import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.grid.layout import ORIENTATIONS, Layout
from tests.strategies import places, seeds

layouts = st.builds(Layout, st.sampled_from(ORIENTATIONS), st.floats(0.01, 100))
nearby = st.tuples(st.integers(-40, 40), st.integers(-40, 40))


def test_the_layouts_are_those_of_the_manual():
    root = 3**0.5
    np.testing.assert_allclose(Layout("pointy", 2).to_world((1, 1)), (3 * root, -3))
    np.testing.assert_allclose(Layout("flat", 2).to_world((1, 1)), (3, -3 * root))


@given(layouts)
def test_directions_run_counter_clockwise(layout):
    steps = layout.to_world(hexes.DIRECTIONS) @ (1, 1j)
    np.testing.assert_allclose(np.angle(np.roll(steps, -1) / steps), np.pi / 3)


@given(layouts, places, seeds)
def test_a_point_belongs_to_the_nearest_centre(layout, cell, seed):
    points = layout.to_world(cell + np.random.default_rng(seed).uniform(-1, 1, (50, 2)))
    candidates = hexes.within(cell, 3)
    gaps = np.linalg.norm(points[:, None] - layout.to_world(candidates), axis=2)
    np.testing.assert_array_equal(layout.to_cell(points), candidates[gaps.argmin(axis=1)])


@given(layouts, places)
def test_offset_and_cube_coordinates_convert_back(layout, cell):
    assert tuple(layout.from_offset(layout.to_offset(cell))) == cell
    assert tuple(hexes.from_cube(hexes.to_cube(cell))) == cell


@given(places, st.integers(0, 9))
def test_a_range_is_its_rings(centre, radius):
    rings = [hexes.ring(centre, n) for n in range(radius + 1)]
    assert all((hexes.distance(ring, centre) == n).all() for n, ring in enumerate(rings))
    assert len(hexes.within(centre, radius)) == 3 * radius * (radius + 1) + 1
    np.testing.assert_array_equal(hexes.within(centre, radius), hexes.unique(np.vstack(rings)))


@given(places, nearby)
def test_a_line_goes_step_by_step_from_end_to_end(start, gap):
    line = hexes.line(start, np.add(start, gap))
    assert (tuple(line[0]), tuple(line[-1] - start)) == (start, gap)
    assert len(line) == hexes.distance(gap, (0, 0)) + 1
    assert (hexes.distance(line[1:], line[:-1]) == 1).all()


@given(nearby, nearby, st.integers(-6, 6))
def test_turning_and_mirroring_match_the_plane(cell, centre, turns):
    def spot(at):
        return Layout().to_world(np.subtract(at, centre)) @ (1, 1j)

    turn = np.exp(1j * turns * np.pi / 3)
    assert spot(hexes.rotate(cell, turns, centre)) == pytest.approx(spot(cell) * turn)
    assert spot(hexes.mirror(cell, turns, centre)) == pytest.approx(spot(cell).conjugate() * turn)


def test_a_rectangle_starts_top_left_and_shifts_odd_rows_or_columns():
    assert shapes.rectangle(1, 3).tolist() == [[0, 0], [0, 1], [-1, 2]]
    assert shapes.rectangle(3, 1, "flat").tolist() == [[0, 0], [1, 0], [2, -1]]


@given(st.integers(1, 91), seeds)
def test_growth_is_connected_repeatable_and_inside_its_shape(count, seed):
    cells = shapes.grow(shapes.hexagon(5), count, seed)
    assert len(hexes.unique(cells)) == count
    assert hexes.distance(cells, (0, 0)).max() <= 5
    np.testing.assert_array_equal(cells, shapes.grow(shapes.hexagon(5)[::-1], count, seed))
    touches = hexes.distance(cells[:, None], cells) <= 1
    assert np.linalg.matrix_power(touches, count)[0].all()


@pytest.mark.parametrize(
    "make",
    [
        lambda: shapes.rectangle(0, 3),
        lambda: shapes.rectangle(10**9, 10**9),
        lambda: shapes.hexagon(-1),
        lambda: shapes.hexagon(10**7),
        lambda: shapes.grow(shapes.hexagon(1), 8),
        lambda: hexes.as_cells((0.5, 1)),
    ],
)
def test_impossible_shapes_are_refused(make):
    with pytest.raises(HexTerrainError):
        make()


def test_a_radius_is_any_kind_of_whole_number_but_not_negative():
    assert len(hexes.within((0, 0), np.uint8(2))) == 19
    with pytest.raises(HexTerrainError, match="negative"):
        hexes.within((0, 0), -1)


@pytest.mark.parametrize("size", [10**7, np.int32(2**31 - 1), 10**12])
@pytest.mark.parametrize(
    "make",
    [
        lambda size: hexes.within((0, 0), size),
        lambda size: hexes.within(hexes.within((0, 0), 100), min(size, 100)),
        lambda size: hexes.ring((0, 0), size),
        lambda size: hexes.line((0, 0), (size, size)),
        lambda size: shapes.rectangle(size, size),
        shapes.hexagon,
    ],
)
def test_a_figure_past_the_limit_of_cells_is_refused(make, size):
    with pytest.raises(HexTerrainError, match="limit"):
        make(size)
