"""The built-in layers that came after version 1, and users' own layers of the same names."""

import numpy as np
import pytest

from hex_terrain_addon import HexMap, HexTerrainError, Layer, Settings, load, save, shapes
from hex_terrain_addon.formats.document.versions import version_for
from hex_terrain_addon.model.cells.landforms import HILLS, MOUNTAIN, NO_LANDFORM
from hex_terrain_addon.model.cells.layers import OPTIONAL_LAYERS
from hex_terrain_addon.model.surroundings import Surroundings

PAINTED = {"landform": "mountain", "fine_height": -0.25, "edge_river": 0b101, "landmark": "ship"}
each_name = pytest.mark.parametrize("name", PAINTED)
each_format = pytest.mark.parametrize("suffix", [".json", ".pb", ".csv"])


def small_map():
    return HexMap(shapes.hexagon(2))


def test_every_optional_layer_is_tested_here():
    assert {layer.name for layer in OPTIONAL_LAYERS} == PAINTED.keys()


@each_name
def test_a_layer_is_listed_and_raises_the_version_only_while_it_is_used(name):
    hex_map = small_map()
    assert name not in hex_map.layers and hex_map.get((0, 0), name) == 0
    hex_map.set((0, 0), **{name: PAINTED[name]})
    assert name in hex_map.layers and version_for(hex_map) == 2
    hex_map.set((0, 0), **{name: None})
    assert hex_map == small_map() and version_for(hex_map) == 1


@each_format
def test_the_layers_pass_through_files(tmp_path, suffix):
    hex_map = small_map()
    hex_map.set([(0, 0), (1, 0)], **PAINTED)
    save(hex_map, tmp_path / f"map{suffix}")
    assert load(tmp_path / f"map{suffix}") == hex_map


@each_name
@each_format
def test_an_own_layer_of_the_same_name_keeps_its_values_and_shapes_nothing(tmp_path, name, suffix):
    hex_map = small_map()
    hex_map.add_layer(Layer(name, "integer"))
    hex_map.set(hex_map.cells(), **{name: 700})
    save(hex_map, tmp_path / f"map{suffix}")
    loaded = load(tmp_path / f"map{suffix}")
    assert loaded == hex_map and version_for(loaded) == 1
    assert loaded.get((0, 0), name) == 700 and loaded.read_built_in((0, 0), [name]) == {name: 0}


def test_renaming_an_own_layer_frees_the_built_in_one():
    hex_map = small_map()
    hex_map.add_layer(Layer("Landform", "integer"))
    hex_map.set((0, 0), Landform=9)
    hex_map.replace_layer("Landform", Layer("ours", "integer"))
    hex_map.set((0, 0), landform="hills")
    assert hex_map.read((0, 0), ["ours", "landform"]) == {"ours": 9, "landform": HILLS}


def test_nothing_is_built_under_water_and_an_edge_counts_from_either_side():
    hex_map = small_map()
    hex_map.set((0, 0), landform="mountain", edge_river=0b11)
    hex_map.set((1, -1), landform="mountain", water=1)
    around = Surroundings.of(hex_map, [(0, 0), (1, 0)])
    assert np.argwhere(around.edge_rivers).tolist() == [[0, 0], [1, 3]]
    assert around.landforms[0, [1, 6]].tolist() == [NO_LANDFORM, MOUNTAIN]


def test_values_out_of_range_are_refused_with_the_range():
    with pytest.raises(HexTerrainError, match=r"from -0\.5 to 0\.5"):
        small_map().set((0, 0), fine_height=0.6)
    with pytest.raises(HexTerrainError, match="there are hills, mountain"):
        small_map().set((0, 0), landform="alp")
    with pytest.raises(HexTerrainError, match=r"from 0\.2 to 2\.5"):
        Settings(relief=3)
