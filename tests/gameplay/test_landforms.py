import numpy as np
import pytest
from hypothesis import given

from hex_terrain_addon import HexMap, Layer, apply_brush, hexes, shapes
from hex_terrain_addon.gameplay.checks import check
from hex_terrain_addon.gameplay.sight import line_of_sight
from hex_terrain_addon.gameplay.walkability import walkability, why_blocked
from tests.strategies import maps


@pytest.fixture
def plain():
    return HexMap(shapes.hexagon(4))


def cost_east(hex_map, cell=(-1, 0)):
    return walkability(hex_map, cell).costs[0, 0]


@pytest.mark.parametrize("landform", ["mountain", "mesa", "volcano"])
def test_a_steep_landform_is_open_only_along_a_road(plain, landform):
    plain.set((0, 0), landform=landform)
    assert why_blocked(plain, (0, 0)) == f"a {landform} with no road"
    apply_brush(plain, [(-1, 0), (1, 0)], mode="road")
    assert walkability(plain, (0, 0)).open_edges[0].nonzero()[0].tolist() == [0, 3]
    assert cost_east(plain) == plain.movement.road_cost
    plain.set((0, 0), walkable=True)
    assert walkability(plain, (0, 0)).open_edges.all()


def test_hills_and_edge_rivers_cost_more_except_by_road(plain):
    plain.set((0, 0), landform="hills")
    assert (cost_east(plain), cost_east(plain, (0, 0))) == (2, 1)
    plain.set((0, 0), edge_river=1 << 3)
    assert cost_east(plain) == 4
    plain.movement = plain.movement.replace(hills_cost=0.25, river_cost=10)
    assert cost_east(plain) == 11.25
    plain.set((0, 0), road=1 << 3)
    assert cost_east(plain) == 0.5


def test_hills_hide_what_is_behind_them_and_raise_the_eye(plain):
    plain.set((0, 0), landform="hills")
    assert line_of_sight(plain, (-2, 0), (2, 0)).blocked_at == (0, 0)
    plain.set((-2, 0), landform="hills")
    assert line_of_sight(plain, (-2, 0), (2, 0))
    plain.set((0, 0), landform="mountain")
    assert not line_of_sight(plain, (-2, 0), (2, 0)) and line_of_sight(plain, (-2, 0), (0, 0))


def test_own_layers_of_these_names_change_nothing(plain):
    for name in "landform", "edge_river":
        plain.add_layer(Layer(name, "integer"))
        plain.set((0, 0), **{name: 2 if name == "landform" else 63})
    assert cost_east(plain) == 1 and line_of_sight(plain, (-2, 0), (2, 0))


@given(maps(with_optional=True))
def test_edges_are_open_from_both_ends_whatever_the_fine_heights(hex_map):
    cells = hex_map.cells()
    found = walkability(hex_map, cells)
    for way, step in enumerate(hexes.DIRECTIONS):
        back = walkability(hex_map, cells + step).open_edges[:, hexes.OPPOSITE[way]]
        assert np.array_equal(found.open_edges[:, way], back)
    hex_map.set(cells, fine_height=None)
    assert np.array_equal(walkability(hex_map, cells).costs, found.costs)


def test_an_edge_river_along_water_is_reported_once(plain):
    plain.set((0, 0), edge_river=0b11)
    plain.set((1, 0), edge_river=1 << 3, water=1)
    assert [(found.code, found.cell) for found in check(plain)] == [("edge-river-in-water", (0, 0))]
