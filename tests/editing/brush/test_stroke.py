import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hex_terrain_addon.editing.brush.modes import MODES
from hex_terrain_addon.editing.brush.settings import Brush
from hex_terrain_addon.editing.brush.stroke import Stroke, apply_brush
from hex_terrain_addon.model.cells.layers import NO_COLOR, Layer
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.limits import MAX_BRUSH_RADIUS
from hex_terrain_addon.model.settings import Settings
from tests import strategies

near = st.tuples(st.integers(-6, 6), st.integers(-6, 6))


@pytest.fixture
def plain():
    return HexMap(shapes.hexagon(12))


def heights(hex_map, *cells):
    return hex_map.get(cells, "elevation").tolist()


@pytest.mark.parametrize("radius", [0, 1, 3, 64, MAX_BRUSH_RADIUS])
def test_a_dab_raises_the_cells_within_its_radius_by_one_step(radius):
    hex_map = HexMap(shapes.hexagon(radius + 1))
    change = apply_brush(hex_map, (0, 0), radius=radius)
    assert len(change.cells) == 3 * radius * (radius + 1) + 1
    assert change.layers == {"elevation"}
    assert (hex_map.get(change.cells, "elevation") == 1).all()


def test_a_stroke_raises_a_cell_once_and_leaves_no_gap(plain):
    stroke = Stroke(plain, Brush(radius=1))
    for cell in [(-8, 0), (-8, 0), (8, 0), (-8, 0)]:
        stroke.drag_to(cell)
    raised = plain.changes_since(stroke.before).cells
    assert np.array_equal(raised, hexes.unique(hexes.within(hexes.line((-8, 0), (8, 0)), 1)))
    assert set(plain.get(raised, "elevation")) == {1}


@given(
    st.lists(near, min_size=2, max_size=4),
    st.sampled_from(["raise", "set", "flatten", "smooth", "roughen", "color", "density", "road"]),
    st.sampled_from(["constant", "smooth"]),
    strategies.seeds,
)
def test_dragging_gives_what_drawing_at_once_does(points, mode, falloff, seed):
    dragged = HexMap(shapes.hexagon(12))
    strategies.scribble(dragged, dragged.cells(), np.random.default_rng(seed))
    drawn = dragged.copy()
    brush = Brush(mode=mode, radius=2, strength=3, falloff=falloff, scatter=70, mirror_x=True)
    stroke = Stroke(dragged, brush)
    for point in points:
        stroke.drag_to(point)
    apply_brush(drawn, points, brush)
    assert dragged == drawn


def test_falloff_makes_a_hill_and_inverting_makes_the_same_hollow(plain):
    hollow = plain.copy()
    apply_brush(plain, (0, 0), radius=3, strength=4, falloff="linear")
    apply_brush(hollow, (0, 0), radius=3, strength=4, falloff="linear", invert=True)
    row = hexes.line((0, 0), (4, 0))
    assert heights(plain, *row) == [4, 3, 2, 1, 0]
    assert heights(hollow, *row) == [-4, -3, -2, -1, 0]


def test_light_pressure_narrows_the_brush(plain):
    stroke = Stroke(plain, Brush(radius=4))
    stroke.drag_to((0, 0), radius=1)
    assert len(plain.changes_since(stroke.before).cells) == 7


def test_raising_stops_at_the_highest_elevation(plain):
    plain.set((0, 0), elevation=9_999)
    apply_brush(plain, (0, 0), strength=10_000)
    assert heights(plain, (0, 0)) == [10_000]


def test_flatten_takes_the_height_where_the_stroke_began(plain):
    plain.set([(0, 0), (3, 0)], elevation=[2, 7])
    apply_brush(plain, [(0, 0), (4, 0)], mode="flatten")
    assert heights(plain, *hexes.line((0, 0), (4, 0))) == [2] * 5


def test_smoothing_wears_a_spike_down_and_leaves_the_rim_alone(plain):
    plain.set(plain.cells(), elevation=5)
    plain.set((0, 0), elevation=12)
    change = apply_brush(plain, (0, 0), mode="smooth", radius=20)
    assert len(change.cells) == 7
    assert heights(plain, (0, 0), (1, 0)) == [6, 6]


def test_roughen_goes_both_ways_within_its_strength(plain):
    apply_brush(plain, (0, 0), mode="roughen", radius=8, strength=2)
    assert set(plain.get(plain.cells(), "elevation")) == {-2, -1, 0, 1, 2}


def test_a_ramp_climbs_evenly_between_its_ends(plain):
    plain.set((6, 0), elevation=6)
    apply_brush(plain, [(0, 0), (2, 5), (6, 0)], mode="ramp", radius=1)
    assert heights(plain, *hexes.line((0, 0), (6, 0))) == list(range(7))
    assert not apply_brush(plain, [(6, 0), (20, 0)], mode="ramp")


def test_one_stroke_sets_height_terrain_and_colour(plain):
    extras = {"also_terrain": True, "terrain": "snow", "also_color": True, "color": "#102030"}
    change = apply_brush(plain, (0, 0), mode="set", elevation=4, **extras)
    assert change.layers == {"elevation", "terrain", "color"}
    assert [plain.get((0, 0), name) for name in sorted(change.layers)] == [0x102030, 4, 5]


def test_colour_fades_into_the_terrain_and_can_be_removed(plain):
    plain.palette = plain.palette.edited("Grass", color="#000000")
    apply_brush(plain, (0, 0), mode="color", color="#c8c8c8", radius=1, falloff="linear")
    assert plain.get([(0, 0), (1, 0)], "color").tolist() == [0xC8C8C8, 0x646464]
    apply_brush(plain, (0, 0), mode="color", radius=1, invert=True)
    assert (plain.get(plain.cells(), "color") == NO_COLOR).all()


def test_scatter_takes_about_its_share(plain):
    change = apply_brush(plain, (0, 0), radius=12, scatter=30)
    assert 0.23 < len(change.cells) / len(plain) < 0.37


def test_masks_limit_a_stroke_to_a_terrain_and_a_range_of_heights(plain):
    plain.set([(0, 0), (1, 0), (2, 0)], terrain="Sand", elevation=[0, 2, 5])
    plain.set((0, 1), elevation=2)
    masks = {"mask_terrain": "Sand", "mask_elevation": True, "mask_min": 1, "mask_max": 4}
    assert apply_brush(plain, (0, 0), radius=5, **masks).cells.tolist() == [[1, 0]]


def test_adding_cells_leaves_those_that_are_there(plain):
    change = apply_brush(plain, (12, 0), mode="add", radius=1, elevation=3, terrain="Mud")
    assert len(change.cells) == 3
    assert heights(plain, (12, 0), (13, 0)) == [0, 3]
    apply_brush(plain, (12, 0), mode="erase", radius=1)
    assert not plain.contains(hexes.within((12, 0), 1)).any()


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
def test_a_rectangle_spans_rows_and_columns(orientation):
    hex_map = HexMap(shapes.hexagon(15), Settings(orientation=orientation))
    wanted = shapes.rectangle(5, 4, orientation)
    change = apply_brush(hex_map, [wanted[-1], wanted[0]], shape="rectangle", radius=3)
    assert np.array_equal(change.cells, hexes.unique(wanted))


def test_a_fill_stops_at_other_terrain_or_other_heights(plain):
    plain.set(hexes.ring((0, 0), 4), terrain="Stone")
    plain.set(hexes.ring((0, 0), 2), elevation=1)
    for match, count in [("terrain", 37), ("elevation", 7), ("both", 7)]:
        change = apply_brush(plain.copy(), (0, 0), mode="wall", shape="fill", match=match)
        assert len(change.cells) == count


def test_a_fill_closes_a_hole_but_does_not_run_off_outside(plain):
    whole = plain.copy()
    plain.remove(hexes.within((2, 2), 2))
    apply_brush(plain, [(2, 2), (20, 0)], mode="add", shape="fill")
    assert plain == whole


def test_any_density_layer_can_be_painted(plain):
    plain.add_layer(Layer("rocks", "density"))
    apply_brush(
        plain, (0, 0), mode="density", layer="rocks", density=80, radius=1, falloff="linear"
    )
    assert plain.get([(0, 0), (1, 0)], "rocks").tolist() == [80, 40]


@pytest.mark.parametrize(
    ("points", "settings", "cause"),
    [
        ((0, 0), {"mode": "melt"}, "mode must be one of"),
        ((0, 0), {"radius": -1}, "radius must be from"),
        ((0, 0), {"raduis": 1}, "no setting named 'raduis'"),
        ((0, 0), {"also_terrain": True, "terrain": "Lava"}, "no terrain 'Lava'"),
        ((0, 0), {"mode": "density", "layer": "elevation"}, "no layer of props"),
        ((), {}, "at least one cell"),
        ((0.5, 0), {}, "whole numbers"),
        ((10**9, 0), {}, "beyond the limit"),
        ([(0, 0), (10**5, 10**5)], {"shape": "rectangle"}, "more than the limit"),
        ([(0, 0), (10**6, 0)], {"radius": 64}, "more than the limit"),
    ],
)
def test_a_refused_stroke_says_why_and_changes_nothing(plain, points, settings, cause):
    before = plain.copy()
    with pytest.raises(HexTerrainError, match=cause):
        apply_brush(plain, points, **settings)
    assert plain == before


@pytest.mark.parametrize("shape", Brush.specs()["shape"].choices)
@pytest.mark.parametrize("mode", [mode for mode in MODES if mode != "add"])
def test_a_stroke_beside_the_map_changes_nothing(plain, mode, shape):
    plain.add_layer(Layer("fence", "boolean", on="edges"))
    layer = "fence" if "value" in MODES[mode].options else "plants"
    assert not apply_brush(plain, [(30, 0), (34, 3)], mode=mode, shape=shape, radius=2, layer=layer)
