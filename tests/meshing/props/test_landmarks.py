"""Where landmarks stand, what they face, and what they do to their ground."""

import numpy as np
import pytest

from hex_terrain_addon import (
    HexMap,
    Settings,
    WorldSettings,
    apply_brush,
    check,
    generate_world,
    styled,
)
from hex_terrain_addon.meshing.props.models import built_in_models
from hex_terrain_addon.model.cells.landmarks import BUILT_IN_LANDMARKS
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.notices import collecting
from hex_terrain_addon.model.surface import surface_of
from tests.meshing.props.placed import placed
from tests.meshing.sheet import corners_of, heights_at, mesh_all

each_style = pytest.mark.parametrize("style", ["terraced", "landscape"])
LAKE = (1, 0)


def shore(style="terraced", **settings):
    hex_map = HexMap(shapes.hexagon(2), styled(Settings(**settings), style))
    hex_map.settings = hex_map.settings.replace(height_noise=0)
    hex_map.set(hex_map.cells(), elevation=1)
    hex_map.set(LAKE, elevation=0, water=1)
    return hex_map


def faces(hex_map, landmark, cell):
    way = np.diff(hex_map.layout.to_world([landmark.cell, cell]), axis=0)[0]
    return np.allclose(
        way / np.hypot(*way), (np.sin(landmark.turn), -np.cos(landmark.turn)), atol=1e-5
    )


def test_the_models_are_in_the_order_that_blender_gives():
    names = [model.name for model in built_in_models("landmarks")]
    assert names == sorted(names)


@pytest.mark.parametrize("name", BUILT_IN_LANDMARKS)
def test_each_landmark_is_one_model_of_its_name(name):
    hex_map, cell = shore(), LAKE if name == "ship" else (0, 0)
    apply_brush(hex_map, cell, mode="landmark", landmark=name)
    assert [(prop.name, prop.cell) for prop in placed(hex_map)] == [(name.title(), cell)]
    apply_brush(hex_map, cell, mode="landmark", invert=True)
    assert hex_map == shore()


@each_style
@pytest.mark.parametrize("orientation", ["pointy", "flat"])
def test_a_harbour_faces_the_water_and_a_gate_the_road(style, orientation):
    hex_map = shore(style, orientation=orientation)
    hex_map.set([(0, 0), (-1, 0)], landmark=["harbour", "castle"])
    apply_brush(hex_map, [(-1, 0), (0, -1)], mode="road")
    castle, harbour = sorted(placed(hex_map, "landmarks"))
    assert faces(hex_map, harbour, LAKE) and faces(hex_map, castle, (0, -1))


@each_style
def test_a_ship_floats_and_a_higher_harbour_has_stairs(style):
    hex_map = shore(style)
    hex_map.set([(0, 0), LAKE], landmark=["harbour", "ship"], elevation=[2, 0])
    harbour, ship = sorted(placed(hex_map, "landmarks"))
    assert harbour.name == {"terraced": "Harbour Wall", "landscape": "Harbour Steps"}[style]
    assert ship.position[2] == pytest.approx(0.5 * hex_map.settings.step)


@each_style
def test_a_landmark_levels_and_clears_its_ground(style):
    hex_map = HexMap(shapes.hexagon(2), styled(Settings(), style))
    hex_map.set(hex_map.cells(), landform="hills", plants=100)
    hex_map.set((0, 0), landmark="castle")
    (castle,) = (prop for prop in placed(hex_map) if prop.cell == (0, 0))
    points = castle.position[:2] + 0.28 * hex_map.layout.to_world(hexes.within((0, 0), 1)) + 1e-4
    drawn = np.fmax.reduce(heights_at(corners_of(mesh_all(hex_map), "ground"), points), axis=1)
    for heights in drawn, surface_of(hex_map).ground_heights(points):
        np.testing.assert_allclose(heights, castle.position[2], atol=0.005)


@pytest.mark.parametrize(
    ("name", "cell", "reason"),
    [
        ("castle", LAKE, "under water"),
        ("ship", (0, 0), "on dry land"),
        ("harbour", (-2, 2), "no sea or lake"),
        ("tower", (-1, 0), "a mountain"),
        ("mill", (0, -1), "a river"),
    ],
)
def test_one_that_cannot_stand_is_stored_and_warned_of(name, cell, reason):
    hex_map = shore()
    hex_map.set([(-1, 0), (0, -1)], landform=["mountain", ""], river=[0, 1])
    with collecting() as notices:
        apply_brush(hex_map, cell, mode="landmark", landmark=name)
    assert f"the {name} at {cell} is not built" in str(notices) and reason in str(notices)
    assert hex_map.get(cell, "landmark") and not placed(hex_map)
    assert [(f.code, f.cell) for f in check(hex_map)] == [("landmark-cannot-stand", cell)]


def test_a_generated_landscape_has_landmarks_that_all_stand_and_other_styles_have_none():
    cells, world = shapes.rectangle(48, 36), WorldSettings(seed=112)
    hex_map = generate_world(cells, world, styled(Settings(), "landscape"))
    kinds = hex_map.get(cells, "landmark")
    assert len(np.unique(kinds)) > 8 and not check(hex_map)
    assert hex_map.get(cells[kinds == 1], "wall").all()
    assert not generate_world(cells[:200], world).uses("landmark")
