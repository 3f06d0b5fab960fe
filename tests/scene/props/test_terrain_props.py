"""Props by terrain and landmarks, as Blender shows them and as builds hold them."""

import json

import pytest

from hex_terrain_addon import build
from hex_terrain_addon.model.notices import collecting
from hex_terrain_addon.scene.props.sources import PropSources
from tests.meshing.props.placed import placed
from tests.scene.inspection import assert_shows, edit
from tests.scene.props.test_props import names, own_trees


@pytest.fixture
def wood(live):
    edit(live, live.read().cells(), plants=50, terrain="Grass")
    edit(live, (1, 1), terrain="Sand", plants=100)
    live.active_terrain = live.read().palette.find("Sand")
    return live


def shown_names(bpy):
    return sorted(name.removeprefix("Hex ").split(".")[0] for name in names(bpy).elements())


def test_switching_the_set_and_painting_a_terrain_change_the_props_at_once(bpy, wood):
    wood.root.hex_terrain.prop_set = "BIOMES"
    assert "Frosted Fir" not in shown_names(bpy)
    edit(wood, (2, 0), landmark="temple")
    hex_map = edit(wood, [(0, 0), (0, 1)], terrain="Snow", plants=100)
    assert_shows(wood)
    assert shown_names(bpy) == sorted(prop.name for prop in placed(hex_map))
    assert {"Frosted Fir", "Temple"} < set(shown_names(bpy))


def test_a_collection_is_given_to_one_terrain_and_taken_back(bpy, wood):
    before = names(bpy)
    own_trees(bpy, "Baobab")
    wood.root.hex_terrain_props.on_terrain.collection = "Trees"
    assert names(bpy)["Baobab"] == 13 and names(bpy).total() == before.total()
    bpy.ops.hex_terrain.reset_terrain_props(layer="plants")
    assert names(bpy) == before


def test_a_terrain_brings_a_scatter_of_its_own(bpy, wood):
    before = names(bpy)
    own_trees(bpy, "Shell")
    wood.root.hex_terrain_props.terrain_scatter.collection = "Trees"
    wood.root.hex_terrain_props.terrain_scatter.count = 19
    edit(wood, (1, 1), plants=0)
    assert (names(bpy) - before).keys() == {"Shell"}


def test_a_terrains_weights_start_from_its_biome(bpy, wood):
    wood.root.hex_terrain.prop_set = "BIOMES"
    rule = wood.root.hex_terrain_props.on_terrain
    assert sum(weight > 0 for weight in rule.weights) == 3
    rule.weights = [1] + [0] * 31
    assert names(bpy)["Hex Acacia"] > 0 == names(bpy)["Hex Coconut Palm"]


def test_a_terrains_missing_collection_is_named_and_the_built_in_models_stand_in(bpy, wood):
    before = names(bpy)
    wood.root.hex_terrain_props.on_terrain.collection = "Gone"
    assert names(bpy) == before
    hex_map = wood.read()
    with collecting() as notices:
        PropSources(hex_map).warn_of_problems()
    assert "'Gone' is not in this file" in str(notices) and "'Sand'" in str(notices)


def test_own_landmarks_replace_those_of_their_names_in_the_scene_and_in_builds(bpy, live, tmp_path):
    own_trees(bpy, "Castle", "Own 1", "Statue")
    live.root.hex_terrain_props.landmarks.collection = "Trees"
    cells = [(0, 0), (1, 0), (2, 0), (0, 1)]
    hex_map = edit(live, cells, landmark=["castle", "own_1", "own_2", "mill"])
    assert names(bpy) == dict.fromkeys(["Castle", "Own 1", "Hex Standing Stone", "Hex Mill"], 1)
    with collecting() as notices:
        build(hex_map, tmp_path / "map.glb", props="list")
    assert "'own_2'" in str(notices) and "'Statue'" in str(notices)
    placements = json.loads(next(tmp_path.glob("*.json")).read_text())["placements"]
    found = {tuple(each["cell"]): (each["layer"], each["name"]) for each in placements}
    shown = ["Castle", "Own 1", "Standing Stone", "Mill"]
    assert [found[cell] for cell in cells] == [("landmarks", name) for name in shown]
