import numpy as np
import pytest

from hex_terrain_addon.editing.brush.settings import Brush
from hex_terrain_addon.editing.brush.stroke import Stroke, apply_brush
from hex_terrain_addon.editing.readout import describe_cell
from hex_terrain_addon.editing.regions import Placement, copy_region, stamp_region
from hex_terrain_addon.editing.resizing import resize
from hex_terrain_addon.model.cells.layers import Layer
from hex_terrain_addon.model.edges import check_agreement
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.hexmap import HexMap

from ...strategies import add_own_layers


@pytest.fixture
def hex_map():
    made = HexMap(shapes.hexagon(6))
    made.add_layer(Layer("fence", "choice", on="edges").with_choices("Wood", "Stone"))
    made.add_layer(Layer("gold", "integer"))
    return made


def painted_edges(hex_map, name="fence"):
    cells = hex_map.cells()
    index, ways = hex_map.get(cells, name).nonzero()
    ends = np.stack([cells[index], cells[index] + hexes.DIRECTIONS[ways]], axis=1)
    return {frozenset(map(tuple, pair)) for pair in ends.tolist()}


def test_the_brush_forces_cells_open_or_blocked_and_ctrl_lets_go(hex_map):
    apply_brush(hex_map, (0, 0), mode="walkable", radius=1)
    apply_brush(hex_map, (1, 0), mode="walkable", force="open")
    apply_brush(hex_map, (-1, 0), mode="walkable", invert=True)
    assert hex_map.get([(-1, 0), (0, 0), (1, 0)], "walkable").tolist() == [-1, 0, 1]


def test_the_brush_paints_a_number_exactly(hex_map):
    change = apply_brush(hex_map, (0, 0), mode="layer", layer="gold", value=2**31 - 1, radius=1)
    assert hex_map.get(change.cells, "gold").tolist() == [2**31 - 1] * 7


def test_a_drag_paints_the_edges_that_it_crosses(hex_map):
    apply_brush(hex_map, [(0, 0), (2, 0)], mode="edge", layer="fence", value="stone", radius=3)
    assert painted_edges(hex_map) == {frozenset([(0, 0), (1, 0)]), frozenset([(1, 0), (2, 0)])}
    assert describe_cell(hex_map, (1, 0))[1:] == ["Fence Stone at 0 3"]
    apply_brush(hex_map, [(1, 0), (0, 0)], mode="edge", layer="fence", invert=True)
    assert painted_edges(hex_map) == {frozenset([(1, 0), (2, 0)])}


def test_a_drag_leaves_only_the_outline_of_its_area_and_what_was_inside(hex_map):
    hex_map.set_edges((2, 0), 0, fence="Stone")
    stroke, path = Stroke(hex_map, Brush(mode="layer", layer="fence", radius=1)), range(7)
    for q in path:
        stroke.drag_to((q, 0))
    near = hexes.within([(q, 0) for q in path], 1).reshape(-1, 2)
    area = set(map(tuple, near[hex_map.contains(near)].tolist()))
    pairs = [(cell, tuple(other)) for cell in area for other in hexes.neighbours(cell).tolist()]
    outline = {frozenset(pair) for pair in pairs if pair[1] not in area}
    assert painted_edges(hex_map) == outline | {frozenset([(2, 0), (3, 0)])}


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"layer": "elevation"}, "no layer of your own"),
        ({"layer": "gold", "value": "lots"}, "cannot hold 'lots'"),
        ({"layer": "gold", "value": 0.5}, "whole number"),
        ({"layer": "fence", "value": "Iron"}, "no choice 'Iron'"),
        ({"layer": "gold", "mode": "edge"}, "on cells"),
    ],
)
def test_a_value_that_does_not_fit_is_refused(hex_map, settings, cause):
    with pytest.raises(HexTerrainError, match=cause):
        apply_brush(hex_map, (0, 0), **{"mode": "layer", **settings})


@pytest.mark.parametrize("flip", [False, True])
@pytest.mark.parametrize("turns", range(6))
def test_a_stamps_edges_turn_and_mirror_with_its_cells(hex_map, turns, flip):
    hex_map.set_edges([(0, 0), (1, 0), (0, 1)], [1, 0, 4], fence="Wood")
    region = copy_region(hex_map, hexes.within((0, 0), 1))
    target = HexMap(shapes.hexagon(6))
    stamp_region(target, region, (2, 1), turns=turns, flip=flip)
    motion = Placement(turns=turns, flip=flip).motion(target, (2, 1))
    moved = [motion.cells(np.array([*pair])).tolist() for pair in painted_edges(hex_map)]
    assert painted_edges(target) == {frozenset(map(tuple, pair)) for pair in moved}


def test_a_stamp_matches_choices_by_name(hex_map):
    hex_map.set_edges((0, 0), [0, 1], fence=["Wood", "Stone"])
    target = HexMap(shapes.hexagon(1))
    target.add_layer(Layer("fence", "choice", on="edges").with_choices("Stone", "Iron"))
    stamp_region(target, copy_region(hex_map, [(0, 0)]), (0, 0))
    assert describe_cell(target, (0, 0))[1:] == ["Fence Wood at 0, Stone at 1"]


def test_growing_and_cropping_keep_edges_the_same_from_both_sides():
    hex_map = HexMap(shapes.hexagon(3))
    add_own_layers(hex_map, np.random.default_rng(0))
    before = painted_edges(hex_map, "integer edges")
    resize(hex_map, around=2)
    check_agreement(hex_map.layers["integer edges"], hex_map.pages)
    resize(hex_map, around=-2)
    assert painted_edges(hex_map, "integer edges") == before
