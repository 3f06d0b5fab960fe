import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from hex_terrain_addon.editing.brush.modes import MODES
from hex_terrain_addon.editing.brush.settings import Brush
from hex_terrain_addon.editing.brush.stroke import apply_brush
from hex_terrain_addon.editing.links import Links
from hex_terrain_addon.editing.symmetry import Motion
from hex_terrain_addon.model.cells.layers import Layer
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings

near = st.tuples(st.integers(-4, 4), st.integers(-4, 4))
strokes = st.tuples(
    st.lists(near, min_size=1, max_size=3),
    st.sampled_from(list(MODES)),
    st.sampled_from(Brush.specs()["shape"].choices),
    st.booleans(),
)


def meets_its_image(hex_map, motions):
    """Whether a river runs against its own image. There it keeps the way that it was drawn."""
    cells = hex_map.cells()
    links = Links.out_of(cells, hex_map.get(cells, "river"))
    return links.images(motions).reversed().stored_in(hex_map, "river").any()


def river_edges(hex_map, cells):
    inflows = hex_map.get(hexes.neighbours(cells), "river") >> hexes.OPPOSITE & 1
    return hex_map.get(cells, "river") | hexes.pack_directions(inflows)


@pytest.mark.slow
@example([([(0, 4)], "river", "free", False)], "pointy", "none", False, True)
@settings(max_examples=80)
@given(
    st.lists(strokes, min_size=1, max_size=4),
    st.sampled_from(["pointy", "flat"]),
    st.sampled_from(Brush.specs()["folds"].choices),
    st.booleans(),
    st.booleans(),
)
def test_symmetric_strokes_keep_a_map_symmetric(strokes, orientation, folds, mirror_x, mirror_y):
    middle = np.array([70, -3])
    hex_map = HexMap(hexes.within(middle, 7), Settings(orientation=orientation))
    brush = Brush(folds=folds, mirror_x=mirror_x, mirror_y=mirror_y, radius=2, scatter=80)
    brush = brush.replace(strength=3, falloff="smooth", terrain="Sand", carve=True)
    brush = brush.replace(use_center=True, center_q=70, center_r=-3)
    apply_brush(hex_map, middle, brush, mode="roughen", radius=7)
    hex_map.add_layer(Layer("fence", "boolean", on="edges"))
    motions, has_met = brush.motions(hex_map), False
    for points, mode, shape, invert in strokes:
        brush = brush.replace(layer="fence" if "value" in MODES[mode].options else "plants")
        stroke = brush.replace(mode=mode, shape=shape, invert=invert)
        if mode == "river" and not invert:
            alone = {"folds": "none", "mirror_x": False, "mirror_y": False}
            apply_brush(drawn := hex_map.copy(), points + middle, stroke, **alone)
            has_met |= meets_its_image(drawn, motions)
        apply_brush(hex_map, points + middle, stroke)
    cells = hex_map.cells()
    for motion in motions:
        assert hex_map.contains(motion.cells(cells)).all()
        for name, layer in hex_map.layers.items():
            values, images = hex_map.get(cells, name), hex_map.get(motion.cells(cells), name)
            if name == "river" and has_met:
                values, images = (river_edges(hex_map, at) for at in (cells, motion.cells(cells)))
            wanted = motion.masks(values) if layer.kind == "directions" else values
            if name == "edge_river" and motion.axis is not None:  # named from the other bank
                across = hex_map.get(hexes.neighbours(cells), name) >> hexes.OPPOSITE & 1
                wanted = motion.masks(hexes.pack_directions(across))
            wanted = motion.sides(values) if layer.on_edges else wanted
            assert np.array_equal(images, wanted), name


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
@pytest.mark.parametrize(("mirror", "factors"), [("mirror_x", (-1, 1)), ("mirror_y", (1, -1))])
def test_mirrors_follow_the_axes_of_map_space(orientation, mirror, factors):
    hex_map = HexMap(shapes.hexagon(8), Settings(orientation=orientation))
    change = apply_brush(hex_map, (3, 2), **{mirror: True})
    first, second = hex_map.layout.to_world(change.cells)
    assert np.allclose(first * factors, second)


@pytest.mark.parametrize(("folds", "count"), [("two", 2), ("three", 3), ("six", 6)])
def test_folds_repeat_a_dab_round_the_middle(folds, count):
    change = apply_brush(HexMap(shapes.hexagon(8)), (3, 2), folds=folds)
    assert hexes.distance(change.cells, (0, 0)).tolist() == [5] * count


def test_a_half_turn_pairs_the_corners_of_an_even_rectangle():
    cells = shapes.rectangle(20, 10)
    change = apply_brush(HexMap(cells), cells[0], folds="two")
    assert np.array_equal(change.cells, cells[[0, -1]])


@given(st.integers(0, 5), st.none() | st.integers(0, 5), near, st.integers(0, 5))
def test_a_direction_moves_with_the_neighbour_that_it_names(turns, axis, shift, direction):
    motion, cell = Motion(turns, axis, shift), np.array([2, 5])
    step = motion.cells(cell + hexes.DIRECTIONS[direction]) - motion.cells(cell)
    flags = hexes.unpack_directions(motion.masks(np.uint8(1 << direction)))
    assert hexes.DIRECTIONS[flags].tolist() == [step.tolist()]
