import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from hex_terrain_addon.editing.brush.stroke import apply_brush
from hex_terrain_addon.editing.entities.queries import add_entity
from hex_terrain_addon.editing.links import Links
from hex_terrain_addon.editing.orientation import reorient
from hex_terrain_addon.editing.regions import copy_region, stamp_region
from hex_terrain_addon.editing.resizing import resize
from hex_terrain_addon.model.cells.layers import NO_WATER, Layer
from hex_terrain_addon.model.cells.palette import Palette, Terrain
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.props.rules import PropRule
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.surroundings import Surroundings
from tests import strategies


@given(strategies.maps(with_optional=True), st.integers(-6, 6), st.booleans())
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


def test_a_stamp_brings_the_textures_costs_and_prop_rules_that_a_map_lacks():
    source = HexMap(shapes.hexagon(1), palette=Palette((Terrain(9, "Lava", texture="lava.png"),)))
    source.movement = source.movement.with_cost(9, 7)
    source.add_layer(Layer("rocks", "density"))
    source.props = (PropRule("plants", "Palms"), PropRule("rocks", "Boulders"))
    source.set(source.cells(), rocks=50, plants=50)
    target = HexMap(shapes.hexagon(4))
    target.set((4, 0), plants=10)
    stamp_region(target, copy_region(source, source.cells()), (0, 0))
    lava = target.palette.find("Lava")
    assert (lava.texture, target.movement.cost_of(lava.id)) == ("lava.png", 7)
    assert target.props == (PropRule("rocks", "Boulders"),)  # its own plants stay as they were


@pytest.mark.parametrize("how", ["stamp", "erase"])
def test_no_road_leads_on_to_a_cell_that_was_replaced(how):
    hex_map = HexMap(shapes.rectangle(4, 1))
    apply_brush(hex_map, [(0, 0), (3, 0)], mode="road")
    if how == "stamp":
        stamp_region(hex_map, HexMap((0, 0)), (3, 0))
    else:
        apply_brush(hex_map, (3, 0), mode="erase")
        hex_map.add((3, 0))
    assert hex_map.get(hex_map.cells(), "road").tolist() == [1, 9, 8, 0]


@given(st.integers(2, 6), st.integers(2, 6), st.sampled_from(["pointy", "flat"]), st.data())
def test_a_rectangle_stays_upright_in_the_other_orientation(width, height, orientation, data):
    hex_map = HexMap(
        shapes.rectangle(width, height, orientation), Settings(orientation=orientation)
    )
    cells = hex_map.cells()
    ends = cells[data.draw(st.permutations(range(len(cells))))[:2]]
    apply_brush(hex_map, ends, mode="road")
    assume(hex_map.contains(hexes.line(*ends)).all())
    hex_map.set(cells, plants=np.arange(len(cells)))
    add_entity(hex_map, "Spawn", cell=ends[0])
    places, marks = hex_map.layout.to_offset(cells), hex_map.layout.to_offset(ends)
    other = "flat" if orientation == "pointy" else "pointy"
    reorient(hex_map, other)
    assert np.array_equal(hex_map.cells(), hexes.unique(shapes.rectangle(width, height, other)))
    assert hex_map.get(hex_map.layout.from_offset(places), "plants").tolist() == [
        *range(len(cells))
    ]
    first, last = hex_map.layout.from_offset(marks)
    assert np.array_equal(hex_map.layout.to_cell(hex_map.entities[0].position[:2]), first)
    reached = first[None]
    for _ in cells:
        ways = Links.out_of(reached, hex_map.get(reached, "road"))
        reached = hexes.unique(np.concatenate([reached, ways.ends]))
    assert last.tolist() in reached.tolist()
