"""Props that follow their terrain, and the built-in sets that they come from."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hex_terrain_addon import HexMap, Settings, WorldSettings, generate_world, load, save, styled
from hex_terrain_addon.editing.water import set_sea_level
from hex_terrain_addon.formats.document.versions import version_for
from hex_terrain_addon.generate.endless import endless_map
from hex_terrain_addon.generate.world import regenerate
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.props.library.biomes import BIOME_PROPS
from hex_terrain_addon.meshing.props.models import built_in_models
from hex_terrain_addon.model.cells.biomes import BIOMES
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.props.rules import PropModel, rule_for, with_rule
from hex_terrain_addon.model.props.sets import prop_sets
from tests.meshing.props.placed import placed
from tests.meshing.sheet import corners_of, heights_at, mesh_all
from tests.strategies import maps

LAYERS = ("plants", "farms", "buildings", "scatter")
CONIFERS = {"Fir", "Pine", "Spruce"}
each_style = pytest.mark.parametrize("style", ["terraced", "landscape"])


def plain(style="terraced", biome="temperate", radius=3, **layers):
    hex_map = HexMap(shapes.hexagon(radius), styled(Settings(prop_set="biomes"), style))
    hex_map.palette = hex_map.palette.edited("Grass", biome=biome)
    hex_map.set(hex_map.cells(), **layers)
    return hex_map


def names(hex_map, layer="plants"):
    return Counter(prop.name for prop in placed(hex_map, layer))


@pytest.mark.parametrize("layer", LAYERS)
def test_every_model_is_used_is_small_and_is_in_the_order_that_blender_gives(layer):
    models = built_in_models(f"biome {layer}")
    listed = [model.name for model in models]
    assert listed == sorted(listed, key=str.lower) and len(listed) <= 32
    assert {name for biome in BIOMES for name in getattr(BIOME_PROPS[biome], layer)} == {*listed}
    assert max(len(m.part.triangles) for m in models) <= (50 if layer == "buildings" else 30)


@pytest.mark.parametrize("biome", BIOMES)
def test_a_biome_has_only_its_own_models_in_every_layer(biome):
    hex_map = plain(biome=biome)
    for layer, cells in zip(LAYERS[:3], np.array_split(hex_map.cells()[:18], 3), strict=True):
        hex_map.set(cells, **{layer: 80})
    for layer in LAYERS:
        assert set() < names(hex_map, layer).keys() <= getattr(BIOME_PROPS[biome], layer).keys()


@pytest.mark.parametrize(
    ("name", "biome"),
    [
        *(("Snowy Pass", "snow"), ("Swampland", "marsh"), ("Mountains", "rock")),
        *(("Desert.001", "desert"), ("sand_desert-2", "desert"), ("Rice", "temperate")),
    ],
)
def test_a_biome_is_found_in_names_as_people_write_them(name, biome):
    assert HexMap().palette.added(name, "#888888").find(name).actual_biome == biome


def test_a_terrain_finds_its_biome_by_its_name_unless_it_is_given_one():
    palette = HexMap().palette.added("Red Desert", "#aa5533").added("Moon", "#888888")
    assert [palette.find(n).actual_biome for n in ("Red Desert", "Moon")] == ["desert", "temperate"]
    assert palette.edited("Red Desert", biome="snow").find("Red Desert").actual_biome == "snow"


def test_only_the_landscape_has_the_biomes_unasked():
    for style, kind in ("terraced", "plants"), ("landscape", "biome plants"):
        assert prop_sets(HexMap(settings=styled(Settings(), style))).sets[0].kind == kind


@each_style
def test_palms_stand_by_the_pool_and_cacti_away_from_it(style):
    hex_map = plain(style, "desert", radius=4, elevation=1, plants=90)
    hex_map.set((0, 0), elevation=0, water=1)
    plants = placed(hex_map, "plants")
    near, far = ([p.name for p in plants if hexes.distance(p.cell, (0, 0)) == d] for d in (1, 4))
    assert near.count("Date Palm") > 0.6 * len(near) and far.count("Cactus") > 0.4 * len(far)
    assert far.count("Date Palm") < 0.1 * len(far)


@each_style
def test_reeds_line_the_banks_and_lilies_lie_on_the_water(style):
    hex_map = plain(style, "jungle", radius=4, elevation=1)
    hex_map.set(hexes.within((0, 0), 1), elevation=0, water=1)
    scatter = placed(hex_map, "scatter")
    reeds = [int(hexes.distance(p.cell, (0, 0))) for p in scatter if p.name == "Reeds"]
    assert reeds.count(1) + reeds.count(2) > max(10, 0.8 * len(reeds))
    lilies = [prop.position[2] for prop in scatter if prop.name == "Lily Pads"]
    assert lilies and lilies == pytest.approx([0.5 * hex_map.settings.step] * len(lilies), abs=1e-3)


def test_trees_turn_to_conifers_and_then_to_shrubs_on_the_way_up():
    low, high, above = (names(plain(elevation=height, plants=100)) for height in (3, 11, 13))
    shares = [sum(found[name] for name in CONIFERS) / found.total() for found in (low, high)]
    assert shares[0] < 0.25 and shares[1] > 0.8 and above.keys() == {"Bush"}


def test_an_island_has_the_same_trees_at_any_sea_level():
    cells, style = shapes.rectangle(14, 12), styled(Settings(), "landscape")
    low, high = (
        names(generate_world(cells, WorldSettings(seed=112, sea_level=sea), style))
        for sea in (0, 10)
    )
    assert low.total() > 50 and (low - high).total() <= 0.02 * low.total()


def test_the_trees_of_a_painted_map_go_by_their_height_above_its_sea():
    hex_map, woods = plain(plants=100), []
    for sea in (0, 20, -5):
        hex_map.set(hex_map.cells(), elevation=sea + 1)
        set_sea_level(hex_map, sea)
        woods.append(names(hex_map))
    assert woods[0]["Oak"] and woods[0] == woods[1] == woods[2]


def test_endless_worlds_and_new_water_move_the_tree_line():
    world, style = WorldSettings(sea_level=8), Settings(prop_set="biomes")
    assert endless_map(world, style).settings.tree_line == 17
    assert regenerate(plain(), world, "water").settings.tree_line == 17


@pytest.mark.parametrize("chosen", [Settings(), Settings(prop_set="biomes", tree_line=5)])
def test_the_sea_leaves_classic_maps_and_a_chosen_tree_line_alone(chosen):
    hex_map = HexMap(shapes.hexagon(1), chosen)
    set_sea_level(hex_map, 8)
    assert hex_map.settings == endless_map(WorldSettings(sea_level=8), chosen).settings == chosen


@each_style
def test_lava_waters_nothing_and_bears_no_lilies(style):
    hex_map = plain(style, "jungle", elevation=1)
    hex_map.palette = hex_map.palette.edited("Mud", water="lava")
    hex_map.set(hexes.within((0, 0), 1), elevation=0, water=1, terrain="Mud")
    found = names(hex_map, "scatter")
    assert found["Tuft"] and found["Reeds"] <= 3 and not found["Lily Pads"]


@each_style
def test_a_higher_density_only_adds_trees(style):
    thin, middling, thick = (
        {prop.position for prop in placed(plain(style, plants=density), "plants")}
        for density in (20, 60, 100)
    )
    assert set() < thin < middling < thick


@each_style
def test_fields_fill_their_cells(style):
    hex_map = plain(style, radius=2, farms=100)
    assert set(Counter(prop.cell for prop in placed(hex_map, "farms")).values()) == {12}


@each_style
def test_houses_face_their_road(style):
    hex_map = plain(style, buildings=100)
    hex_map.set([(q, 0) for q in range(-3, 3)], road=1)
    hex_map.settings = hex_map.settings.replace(meander=0)
    near = [
        p for p in placed(hex_map, "buildings") if abs(p.position[1]) < 0.45 and abs(p.cell[0]) < 3
    ]
    fronts = np.array([-np.cos(prop.turn) * np.sign(prop.position[1]) for prop in near])
    assert len(near) > 5 and (fronts < -0.95).all()


def test_a_terrain_sets_its_own_weights_and_they_pass_through_files(tmp_path):
    hex_map = plain(biome="auto", plants=100)
    hex_map.settings = Settings()
    hex_map.set((0, 0), terrain="Forest")
    before = placed(hex_map, "plants")
    only_maples = [
        PropModel(m.name, (m.name == "Maple" and 1) or 0) for m in built_in_models("plants")
    ]
    assert version_for(hex_map) == 1
    hex_map.props = with_rule((), rule_for((), "plants").replace(terrain=2, models=only_maples))
    after = placed(hex_map, "plants")
    assert {prop.name for prop in after if prop.cell == (0, 0)} == {"Maple"}
    assert {p for p in after if p.cell != (0, 0)} == {p for p in before if p.cell != (0, 0)}
    for suffix in ("json", "pb"):
        save(hex_map, tmp_path / f"map.{suffix}")
        assert load(tmp_path / f"map.{suffix}") == hex_map and version_for(hex_map) == 2


def test_painting_reshapes_a_stepped_chunk_only_if_its_props_change():
    hex_map = plain(plants=50)
    stamps = []
    for terrain in "Grass", "Forest", "Snow":
        hex_map.set((1, 1), terrain=terrain)
        stamps.append(Window(hex_map, (0, 0)).shape_stamp)
    assert stamps[0] == stamps[1] != stamps[2]


looks = st.builds(
    Settings,
    orientation=st.sampled_from(["pointy", "flat"]),
    surface=st.sampled_from(["stepped", "landscape"]),
    prop_set=st.just("biomes"),
    detail=st.just(1),
)


@settings(max_examples=10)
@given(maps(looks, side=3), st.integers(0, 2**16))
def test_props_and_landmarks_do_not_depend_on_the_chunk_size(hex_map, seed):
    random, cells = np.random.default_rng(seed), hex_map.cells()
    hex_map.set(
        cells, landmark=random.integers(1, 12, len(cells)) * (random.random(len(cells)) < 0.3)
    )
    found = []
    for size in 2, 16:
        hex_map.settings = hex_map.settings.replace(chunk_size=size)
        found.append(sorted(placed(hex_map)))
    assert found[0] == found[1]


@each_style
def test_trees_stand_on_the_ground(style):
    hex_map = plain(style, plants=60)
    hex_map.set(hexes.within((0, 0), 1), elevation=1)
    places = np.array([prop.position for prop in placed(hex_map, "plants")])
    ground = heights_at(corners_of(mesh_all(hex_map), "ground"), places[:, :2] + 1e-5)
    np.testing.assert_allclose(np.fmax.reduce(ground, axis=1), places[:, 2], atol=0.03)


@pytest.mark.slow
def test_a_generated_landscape_is_light_enough_for_a_phone():
    world = generate_world(
        shapes.rectangle(64, 40), WorldSettings(seed=112), styled(Settings(), "landscape")
    )
    assert 60_000 < sum(prop.triangles for prop in placed(world)) <= 130_000
