import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hex_terrain_addon.editing.regions import copy_region, stamp_region
from hex_terrain_addon.editing.resizing import resize
from hex_terrain_addon.editing.stroke import apply_brush
from hex_terrain_addon.model import hexes, shapes
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.layers import NO_WATER, Layer
from hex_terrain_addon.model.palette import Palette, Terrain
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.surroundings import Surroundings
from tests import strategies


@given(strategies.maps(), st.integers(-6, 6), st.booleans())
def test_a_turned_and_mirrored_stamp_builds_as_much_as_its_source(source, turns, flip):
    target = source.blank_copy()
    region = copy_region(source, source.cells())
    stamp_region(target, region, (5, -9), turns=turns, flip=flip, extend=True)
    was, now = (Surroundings.of(hex_map, hex_map.cells()) for hex_map in (source, target))
    for name in "outflows", "roads", "walls", "cliffs":
        assert sorted(getattr(was, name).sum(axis=1)) == sorted(getattr(now, name).sum(axis=1))


def test_a_stamp_turns_counter_clockwise_with_its_river():
    hex_map = HexMap(shapes.hexagon(9))
    apply_brush(hex_map, [(0, 0), (2, 0)], mode="river")
    region = copy_region(hex_map, hexes.within((0, 0), 2))
    change = stamp_region(hex_map, region, (0, 5), turns=1)
    assert change.cells.tolist() == [[1, 4], [0, 5]]
    assert hex_map.get(change.cells, "river").tolist() == [2, 2]


def test_a_stamp_is_repeated_by_symmetry_lifted_and_clipped_to_the_map():
    hex_map = HexMap(shapes.hexagon(5))
    region = HexMap(shapes.hexagon(1))
    region.set((0, 0), water=1, road=1)
    change = stamp_region(hex_map, region, (5, 0), lift=2, folds="two")
    assert len(change.cells) == 8
    found = hex_map.read([(5, 0), (-5, 0), (4, 0)], ["elevation", "water", "road"])
    assert [column.tolist() for column in found.values()] == [[2] * 3, [3, 3, NO_WATER], [1, 8, 0]]


def test_between_maps_terrains_match_by_name_and_missing_ones_are_added():
    palette = Palette((Terrain(0, "Snow"), Terrain(1, "Lava", "#ff3300")))
    source = HexMap([(0, 0), (1, 0)], palette=palette)
    source.add_layer(Layer("rocks", "density"))
    source.set((1, 0), terrain="Lava", rocks=40)
    target = HexMap(shapes.hexagon(2))
    stamp_region(target, source, (0, 0))
    names = [target.palette.find(int(n)).name for n in target.get([(0, 0), (1, 0)], "terrain")]
    assert names == ["Snow", "Lava"]
    assert target.get((1, 0), "rocks") == 40


def test_a_refused_stamp_changes_nothing():
    region = HexMap([(0, 0)], palette=Palette((Terrain(0, "Lava"),)))
    region.set((0, 0), elevation=5)
    target = HexMap(shapes.hexagon(2))
    with pytest.raises(HexTerrainError, match="elevation must be"):
        stamp_region(target, region, (0, 0), lift=10_000)
    assert target == HexMap(shapes.hexagon(2))
    with pytest.raises(HexTerrainError, match="no cells to copy"):
        copy_region(target, (9, 9))


@given(st.sampled_from(["pointy", "flat"]), st.lists(st.integers(-2, 4), min_size=4, max_size=4))
def test_a_resized_rectangle_is_a_rectangle(orientation, margins):
    left, right, top, bottom = margins
    hex_map = HexMap(shapes.rectangle(6, 5, orientation), Settings(orientation=orientation))
    hex_map.set(hex_map.cells(), water=1, terrain="Sand")
    resize(hex_map, left=left, right=right, top=top, bottom=bottom)
    offsets = hex_map.layout.to_offset(hex_map.cells())
    assert len(hex_map) == (6 + left + right) * (5 + top + bottom)
    assert offsets.min(axis=0).tolist() == [-left, -top]
    assert offsets.max(axis=0).tolist() == [5 + right, 4 + bottom]
    assert len(hex_map.cells_with("Sand")) == len(hex_map)
    assert set(hex_map.get(hex_map.cells(), "water")) == {1}


def test_growing_all_round_and_cropping_again_gives_the_map_back():
    hex_map = HexMap(shapes.hexagon(4))
    strategies.scribble(hex_map, hex_map.cells(), np.random.default_rng(1))
    before = hex_map.copy()
    resize(hex_map, around=3)
    assert np.array_equal(hex_map.cells(), shapes.hexagon(7))
    resize(hex_map, around=-3)
    assert hex_map == before


@pytest.mark.parametrize(
    ("margins", "cause"),
    [({"top": 2, "around": -9}, "no cells"), ({"around": 4000}, "limit"), ({"up": 1}, "'up'")],
)
def test_a_refused_resize_changes_nothing(margins, cause):
    hex_map = HexMap(shapes.hexagon(3))
    with pytest.raises(HexTerrainError, match=cause):
        resize(hex_map, **margins)
    assert hex_map == HexMap(shapes.hexagon(3))
