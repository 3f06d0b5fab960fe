"""Where props stand, checked against the triangles that are really drawn."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hex_terrain_addon.meshing.core.instances import MODEL, SCALE, SET, TURN
from hex_terrain_addon.meshing.props.models import built_in_models
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.props.rules import PropModel, PropRule, rule_for
from hex_terrain_addon.model.settings import Settings
from tests.meshing.sheet import corners_of, heights_at, mesh_all
from tests.strategies import maps

LAYERS = ("plants", "farms", "buildings")
looks = st.builds(
    Settings,
    orientation=st.sampled_from(["pointy", "flat"]),
    solid=st.sampled_from([0.8, 0.95]),
    wall_thickness=st.sampled_from([0.075, 0.2]),
    chunk_size=st.sampled_from([3, 16]),
)


def props_of(hex_map):
    """A set of (x, y, z, set, model, turn, scale)."""
    found = set()
    for chunk in mesh_all(hex_map).values():
        if part := chunk.parts.get("props"):
            named = part.attributes
            columns = named[SET], named[MODEL], named[TURN], named[SCALE][:, 0]
            places = part.positions + np.array(chunk.origin)
            found |= set(map(tuple, np.column_stack([places, *columns]).tolist()))
    return found


def plain(radius=3, **layers):
    hex_map = HexMap(shapes.hexagon(radius))
    hex_map.set(hex_map.cells(), **layers)
    return hex_map


@settings(max_examples=15)
@given(maps(looks, side=3))
def test_footprints_lie_on_flat_ground_with_nothing_else_over_them(hex_map):
    hex_map.set(hex_map.cells(), plants=60)
    props, chunks = np.array(sorted(props_of(hex_map))).reshape(-1, 7), mesh_all(hex_map)
    footprints = np.array([rule_for((), layer).footprint for layer in LAYERS])
    radii = 0.6 * hex_map.settings.solid * footprints[props[:, 3].astype(int) - 1]  # noise squeezes
    for x, y in [(0, 0), (1, 0), (-0.5, 0.87), (-0.5, -0.87)]:
        points = props[:, :2] + radii[:, None] * (x, y) + 1e-5
        ground = np.fmax.reduce(heights_at(corners_of(chunks, "ground"), points), axis=1)
        np.testing.assert_allclose(ground, props[:, 2], atol=1e-5)
        others = heights_at(corners_of(chunks, "road", "wall", "water", "river"), points)
        assert not (others > props[:, 2:3]).any()


@settings(max_examples=15)
@given(maps(looks, side=5), st.integers(1, 7))
def test_props_are_the_same_at_any_chunk_size(hex_map, size):
    other = hex_map.copy()
    other.settings = other.settings.replace(chunk_size=size)
    assert props_of(other) == props_of(hex_map)


@pytest.mark.parametrize("layer", LAYERS)
def test_raising_a_density_only_adds_props_up_to_the_count(layer):
    stands = [props_of(plain(**{layer: density})) for density in (0, 5, 30, 70, 100)]
    assert all(sparse < dense for sparse, dense in combinations(stands, 2))
    assert len(stands[-1]) == 37 * rule_for((), layer).count


@pytest.mark.parametrize("edit", [{"road": 0b001001}, {"river": 1}, {"water": 1}])
def test_an_edit_removes_the_props_in_its_way_and_moves_none(edit):
    hex_map = plain(plants=100)
    before = props_of(hex_map)
    hex_map.set((0, 0), **edit)
    assert props_of(hex_map) < before


def test_layers_in_one_cell_keep_apart():
    hex_map = plain(2, plants=100, farms=30, buildings=25)
    hex_map.settings = Settings(noise=0)
    props = props_of(hex_map)
    assert {prop[3] for prop in props} == {1, 2, 3}
    for a, b in (pair for pair in combinations(props, 2) if pair[0][3] != pair[1][3]):
        room = sum(rule_for((), LAYERS[int(prop[3]) - 1]).footprint for prop in (a, b))
        assert np.hypot(a[0] - b[0], a[1] - b[1]) > 0.8 * room - 1e-3


def test_weights_and_ranges_are_followed():
    hex_map = plain(8, plants=100)
    models = PropModel("a", 3), PropModel("b", 0), PropModel("c", 1)
    ranges = {"min_scale": 2, "max_scale": 3, "min_turn": 0, "max_turn": 90}
    hex_map.props = (PropRule("plants", "Mine", models=models, **ranges),)
    *_, model, turn, scale = np.array(list(props_of(hex_map))).T
    assert np.bincount(model.astype(int)) / len(model) == pytest.approx([0.75, 0, 0.25], abs=0.04)
    assert (scale.min(), scale.max()) == pytest.approx((2, 3), abs=0.02)
    assert (turn.min(), turn.max()) == pytest.approx((0, np.pi / 2), abs=0.02)


def test_high_ground_favours_conifers():
    def share(elevation):
        models = built_in_models("plants")
        names = [
            models[int(prop[4])].name for prop in props_of(plain(plants=90, elevation=elevation))
        ]
        return np.isin(names, ["Fir", "Pine", "Spruce"]).mean()

    assert share(0) < 0.25 and share(8) > 0.9


def test_a_rule_refuses_what_it_cannot_place():
    with pytest.raises(HexTerrainError, match="count must be from 1 to 61"):
        PropRule("plants", count=62)
    with pytest.raises(HexTerrainError, match="twice"):
        PropRule("plants", models=(PropModel("Oak"), PropModel("Oak", 2)))
