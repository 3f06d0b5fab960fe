import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hex_terrain_addon.meshing.core.attribute_names import CELL, ELEVATION, NEARNESS, TERRAIN, TINT
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.styles import STYLES, styled
from tests.meshing.sheet import (
    Welded,
    assert_one_sheet,
    corners_of,
    heights_at,
    mesh_all,
    plan_areas,
)
from tests.strategies import maps, scribble


def in_style(style, **changes):
    hex_map = HexMap(shapes.hexagon(5), styled(Settings(chunk_size=4), style).replace(**changes))
    scribble(hex_map, hex_map.cells(), np.random.default_rng(1))
    return hex_map


def ground_vertices(hex_map, values):
    chunks = mesh_all(hex_map).values()
    points = [chunk.parts["ground"].positions + np.array(chunk.origin) for chunk in chunks]
    return np.concatenate(points), np.concatenate([values(c.parts["ground"]) for c in chunks])


@pytest.mark.parametrize("style", STYLES)
def test_every_style_has_every_part_and_is_one_sheet_unless_it_has_gaps(style):
    hex_map = in_style(style)
    chunks = mesh_all(hex_map)
    for part in ("water", "river", "road", "wall"):
        assert len(corners_of(chunks, part))
    if not hex_map.settings.gap:
        assert_one_sheet(hex_map, chunks)


def test_a_style_leaves_nothing_of_the_one_before():
    own = Settings(cell_size=3, seed=5)
    assert styled(styled(own, "board_game"), "terraced") == own


@settings(max_examples=15)
@given(maps(side=4), st.floats(0.01, 0.5))
def test_with_a_gap_each_cell_is_a_closed_tile_of_its_own(hex_map, gap):
    hex_map.settings = hex_map.settings.replace(gap=gap)
    chunks = mesh_all(hex_map)
    assert (plan_areas(corners_of(chunks, "ground")) > 0).all()
    tiles = Welded.of(corners_of(chunks, "ground", "skirt"))
    base = tiles.open_edges()
    assert (tiles.points[base][..., 2] < 0).all()
    discs = len(tiles.points) - (len(tiles.edges) + len(base)) // 2 + len(tiles.triangles)
    assert discs == len(hex_map)


def test_the_gap_is_as_wide_as_its_setting():
    hex_map = HexMap([(0, 0), (1, 0)], styled(Settings(), "board_game"))
    middle, half = 3**0.5 / 2, hex_map.settings.gap / 2
    points = np.array([(middle + reach * half, 0) for reach in (-1.1, -0.9, 0.9, 1.1)])
    heights = heights_at(corners_of(mesh_all(hex_map), "ground"), points)
    assert np.isnan(heights).all(axis=1).tolist() == [False, True, True, False]


@pytest.mark.parametrize("chunk_size", [1, 4])
def test_smooth_normals_are_equal_on_both_sides_of_a_chunk_border(chunk_size):
    def normals_at_points(hex_map):
        return np.hstack(ground_vertices(hex_map, lambda ground: ground.normals))

    whole = in_style("rolling", chunk_size=64)
    rows = normals_at_points(in_style("rolling", chunk_size=chunk_size))
    assert len(np.unique(rows, axis=0)) == len(np.unique(rows[:, :3], axis=0)) < len(rows)
    np.testing.assert_array_equal(
        np.unique(rows, axis=0), np.unique(normals_at_points(whole), axis=0)
    )
    assert (rows[:, 5] > 0).all()
    assert rows[:, 5].min() < 0.8


def test_each_vertex_knows_the_cell_that_it_lies_in():
    hex_map = in_style("terraced", noise=0)
    points, cells = ground_vertices(hex_map, lambda ground: ground.attributes[CELL])
    np.testing.assert_array_equal(cells, hex_map.layout.to_cell(points[:, :2]))
    for name, layer in ((ELEVATION, "elevation"), (TERRAIN, "terrain")):
        _, values = ground_vertices(hex_map, lambda ground, name=name: ground.attributes[name])
        np.testing.assert_array_equal(values, hex_map.get(cells, layer))


def test_blend_weights_follow_the_colours():
    hex_map = HexMap(shapes.hexagon(1), Settings(blend_weights=True, cliff_steps=9))
    hex_map.set(hexes.DIRECTIONS[:3], terrain="Sand", elevation=1)
    _, weights = ground_vertices(hex_map, lambda ground: ground.attributes["hex_weights_0"])
    _, reds = ground_vertices(hex_map, lambda ground: ground.colors[:, 0])
    np.testing.assert_allclose(weights[:, 1], (reds - reds.min()) / np.ptp(reds), atol=1e-5)
    np.testing.assert_allclose(weights.sum(axis=1), 1, atol=1e-6)
    assert not ground_vertices(hex_map, lambda ground: ground.attributes[TINT])[1].any()
    _, nearness = ground_vertices(hex_map, lambda ground: ground.attributes[NEARNESS])
    _, cells = ground_vertices(hex_map, lambda ground: ground.attributes[CELL])
    np.testing.assert_array_equal(nearness.argmax(axis=1), (cells[:, 0] - cells[:, 1]) % 3)
