from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given

from hex_terrain_addon.model.cells.layers import Layer
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.hexmap import HexMap

from ...strategies import seeds


@pytest.fixture
def hex_map():
    made = HexMap(shapes.hexagon(2))
    made.add_layer(Layer("cover", "integer", on="edges"))
    made.add_layer(Layer("owner", "choice").with_choices("Red", "Blue"))
    made.add_layer(Layer("yield", "float"))
    return made


@given(seeds)
def test_edges_behave_as_a_dict_keyed_by_pairs_of_cells(seed):
    random, area = np.random.default_rng(seed), shapes.hexagon(2)  # it lies on four pages
    hex_map, edges = HexMap(area), {}
    hex_map.add_layer(Layer("cover", "integer", on="edges"))
    for _ in range(15):
        cell, way, value = random.choice(area), random.integers(6), random.integers(3)
        pairs = [frozenset([tuple(cell), tuple(other)]) for other in hexes.neighbours(cell)]
        match random.integers(5):
            case 0:
                hex_map.remove(cell)
            case 1:
                hex_map.add(cell)
            case 2:
                hex_map.set(cell, cover=value)
                edges |= dict.fromkeys(pairs * int(hex_map.contains(cell)), value)
            case _:
                hex_map.set_edges(cell, way, cover=value)
                edges[pairs[way]] = value
        edges = {pair: kept for pair, kept in edges.items() if hex_map.contains([*pair]).any()}
    for cell in hex_map.cells():
        pairs = [frozenset([tuple(cell), tuple(other)]) for other in hexes.neighbours(cell)]
        assert hex_map.get(cell, "cover").tolist() == [edges.get(pair, 0) for pair in pairs]


def test_painting_an_edge_changes_both_its_cells(hex_map):
    before = hex_map.copy()
    hex_map.set_edges((0, 0), 3, cover=2)
    change = hex_map.changes_since(before)
    assert (change.cells.tolist(), change.layers) == ([[-1, 0], [0, 0]], {"cover"})
    hex_map.set_edges((-1, 0), 0, cover=None)
    assert hex_map == before


def test_renaming_a_layer_or_a_choice_keeps_what_is_painted(hex_map):
    hex_map.set((0, 0), owner="blue", cover=5)
    owner = hex_map.layers["owner"]
    renamed = (owner.choices[0], owner.choices[1].replace(name="Navy"))
    before = hex_map.copy()
    hex_map.replace_layer("owner", replace(owner, choices=renamed).with_choices("Green"))
    assert not hex_map.changes_since(before)
    assert hex_map.layers["owner"].choice(hex_map.get((0, 0), "owner").item()).name == "Navy"
    hex_map.replace_layer("cover", Layer("Cover", "integer", on="edges"))
    assert hex_map.get((1, 0), "Cover").tolist() == [0, 0, 0, 5, 0, 0]
    hex_map.remove_layer("Cover")
    assert hex_map.changes_since(before).layers == {"cover"}


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda m: m.set((0, 0), elevation=1, owner="Pink"), "no choice 'Pink'"),
        (lambda m: m.set((0, 0), owner=3), "one of its choices"),
        (lambda m: m.set((0, 0), cover=2**31), "whole number"),
        (lambda m: m.set((0, 0), **{"yield": np.nan}), "must be a number"),
        (lambda m: m.set([(0, 0), (1, 0)], wall=True, cover=[[1], [2]]), "two values"),
        (lambda m: m.add([(7, 0), (8, 0)], cover=[[1], [2]]), "two values"),
        (lambda m: m.set_edges((0, 0), 6, cover=1), "from 0 to 5"),
        (lambda m: m.set_edges((0, 0), 0, cover=1, owner=1), "on cells"),
        (lambda m: m.replace_layer("owner", Layer("owner", "choice")), "Red is in use"),
        (lambda m: m.replace_layer("yield", Layer("yield", "integer")), "of its kind"),
        (lambda m: m.replace_layer("yield", Layer("ROAD", "float")), "is taken"),
        (lambda m: m.remove_layer("walkable"), "built-in"),
        (lambda m: m.add_layer(Layer("cover[0]", "integer")), "brackets"),
        (lambda m: m.add_layer(Layer("x", "color", on="edges")), "on edges"),
    ],
)
def test_a_refused_edit_changes_nothing(hex_map, edit, cause):
    hex_map.set((2, 0), owner="Red")
    before = hex_map.copy()
    with pytest.raises(HexTerrainError, match=cause):
        edit(hex_map)
    assert hex_map == before
