"""Landforms, fine heights and edge rivers keep every promise that the plain ground makes."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hex_terrain_addon.editing.picking import Picker
from hex_terrain_addon.meshing.core.chunks import chunks_changed, chunks_of
from hex_terrain_addon.meshing.core.parts import PARTS
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.mesher import color_chunks, mesh_chunks, mesh_gameplay
from hex_terrain_addon.model.cells.landforms import HILLS, MOUNTAIN, VOLCANO
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.styles import styled
from hex_terrain_addon.model.surface import surface_of, top_heights
from tests.meshing.sheet import (
    assert_one_sheet,
    assert_unbroken,
    corners_of,
    heights_at,
    mesh_all,
    plan_areas,
)
from tests.strategies import any_settings, maps, scribble, seeds

STYLES = ["terraced", "rolling", "low_poly", "board_game"]
in_a_style = st.builds(
    styled, st.builds(Settings, chunk_size=st.integers(2, 5)), st.sampled_from(STYLES)
)


def sculpt(hex_map, cells, random):
    def sometimes(values):
        return values * (random.random(len(cells)) < random.choice([0, 0.4, 1]))

    kinds = random.choice([random.integers(1, 6), random.integers(1, 6)], len(cells))
    hex_map.set(
        cells,
        landform=sometimes(kinds),
        fine_height=sometimes(random.choice([-0.5, -0.2, 0.3, 0.5], len(cells))),
        edge_river=sometimes(
            random.integers(0, 64, len(cells)) & random.integers(0, 64, len(cells))
        ),
    )


@st.composite
def sculpted(draw, settings, side=4):
    hex_map = draw(maps(settings, draw(st.booleans()), side))
    sculpt(hex_map, hex_map.cells(), np.random.default_rng(draw(seeds)))
    return hex_map


def in_any_order(corners):
    return sorted(map(bytes, corners.reshape(-1, 21) + 0.0))


def props_and_normals(chunks):
    found = set()
    for chunk in chunks.values():
        ground, props = chunk.parts["ground"], chunk.parts.get("props")
        if ground.normals is not None:
            found |= {*map(tuple, np.hstack([ground.positions + chunk.origin, ground.normals]))}
        if props:
            found |= {*map(tuple, props.positions + chunk.origin)}
    return found


def ground_under(chunks, points, part="ground"):
    return np.nanmax(heights_at(corners_of(chunks, part), np.atleast_2d(points)[:, :2]), axis=1)


def unseen(hex_map):
    windows = Window.of_each(hex_map, chunks_of(hex_map))
    return dict(enumerate(mesh_gameplay(windows, collider=True, navmesh=True)))


@pytest.mark.slow
@given(sculpted(any_settings().map(lambda settings: settings.replace(gap=0))))
def test_the_ground_is_one_sheet_at_any_setting(hex_map):
    assert_one_sheet(hex_map)


@pytest.mark.slow
@given(sculpted(any_settings()))
def test_the_collider_is_one_sheet_and_the_navmesh_faces_up(hex_map):
    chunks = unseen(hex_map)
    assert_unbroken(hex_map, corners_of(chunks, "collider"))
    assert (plan_areas(corners_of(chunks, "navmesh")) > 0).all()


@pytest.mark.slow
@given(sculpted(in_a_style, side=6), st.integers(1, 7))
def test_every_part_is_the_same_at_any_chunk_size_and_in_any_batch(hex_map, chunk_size):
    other = hex_map.copy()
    other.settings = hex_map.settings.replace(chunk_size=chunk_size)
    windows = Window.of_each(other, chunks_of(other))
    first, second = mesh_all(hex_map), dict(enumerate(mesh_chunks(windows)))
    for part in PARTS:
        assert in_any_order(corners_of(first, part)) == in_any_order(corners_of(second, part))
    assert props_and_normals(first) == props_and_normals(second)
    for window, chunk in zip(windows, second.values(), strict=True):
        assert np.array_equal(
            color_chunks([window])[0]["ground"].colors, chunk.parts["ground"].colors
        )


@pytest.mark.slow
@given(sculpted(in_a_style, side=5), seeds)
def test_a_chunk_that_an_edit_changes_is_reached_and_gets_other_stamps(hex_map, seed):
    random, before = np.random.default_rng(seed), hex_map.copy()
    random.choice([sculpt, scribble])(hex_map, random.choice(hex_map.cells(), 1), random)
    reached = chunks_changed(hex_map, hex_map.changes_since(before))
    old, new = mesh_all(before), mesh_all(hex_map)
    for key in old:
        windows = Window(before, key), Window(hex_map, key)
        if len({(window.shape_stamp, window.color_stamp) for window in windows}) > 1:
            assert key in reached
        else:
            assert np.array_equal(*(corners_of({0: c[key]}, *PARTS) for c in (old, new)))


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
def test_the_sheet_closes_over_the_seam_of_a_wrapping_map(orientation):
    settings = Settings(orientation=orientation, wrap_columns=6, chunk_size=4)
    hex_map = HexMap(shapes.rectangle(6, 3, orientation), settings)
    cells = hex_map.cells()
    hex_map.set(cells, landform=MOUNTAIN, edge_river=np.arange(18) % 3, fine_height=0.2)
    assert_one_sheet(hex_map)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("landform", range(1, 6))
def test_the_surface_picking_and_the_collider_follow_a_landform(style, landform):
    hex_map = HexMap(shapes.hexagon(1), styled(Settings(), style))
    hex_map.set([(0, 0), (1, 0)], landform=landform, fine_height=0.3)
    points = np.random.default_rng(0).uniform(-0.35, 0.35, (8, 2))
    ground = ground_under(mesh_all(hex_map), points)
    assert ground.max() > 0.3
    assert surface_of(hex_map).ground_heights(points) == pytest.approx(ground, abs=0.03)
    # A collider's rims are straight where the ground's are bowed.
    assert ground_under(unseen(hex_map), points, "collider") == pytest.approx(ground, abs=0.03)
    hits = [Picker(hex_map).pick((*point, 9), (0, 0, -1)).point[2] for point in points[:3]]
    assert hits == pytest.approx(ground[:3], abs=0.03)


@pytest.mark.parametrize("style", STYLES[:3])
def test_two_mountains_join_over_a_saddle_and_a_road_cuts_a_level_pass(style):
    hex_map = HexMap(shapes.hexagon(2), styled(Settings(), style).replace(noise=0, height_noise=0))
    hex_map.set([(0, 0), (1, 0)], landform=MOUNTAIN)
    west, saddle, east = ground_under(mesh_all(hex_map), [(0, 0), (0.866, 0), (1.732, 0)])
    assert 0.4 < saddle < min(west, east)

    hex_map.set((0, 0), road=0b010010)
    chunks = mesh_all(hex_map)
    road = corners_of(chunks, "road").mean(axis=1)
    assert (ground_under(chunks, road) < road[:, 2]).all()
    assert ground_under(chunks, [(0.45, -0.26), (-0.45, 0.26)]).min() > 0.3


def test_trees_stand_on_hills_and_the_navmesh_climbs_them():
    hex_map = HexMap(shapes.hexagon(1), Settings(chunk_size=8))
    hex_map.set(hex_map.cells(), landform=HILLS, plants=100)
    hex_map.set((0, 0), road=0b1001)
    hex_map.set((1, 0), landform=VOLCANO)
    chunks = mesh_all(hex_map)
    props = [(c.origin, c.parts["props"]) for c in chunks.values() if "props" in c.parts]
    trees = np.concatenate([part.positions + origin for origin, part in props])
    depths = ground_under(chunks, trees) - trees[:, 2]
    assert trees[:, 2].max() > 0.3
    assert -0.01 < depths.min() <= depths.max() < 0.08
    assert (1, 0) not in map(tuple, hex_map.layout.to_cell(trees[:, :2]).tolist())
    summit = surface_of(hex_map).standing_places(np.array([(-1, 1)]))
    assert ground_under(unseen(hex_map), summit, "navmesh") == pytest.approx(
        summit[:, 2] + 0.03, abs=0.01
    )


@pytest.mark.parametrize("water_drop", [0.2, 0.5, 0.8])
def test_a_fine_height_shifts_a_top_but_floods_no_shore_and_drains_no_bed(water_drop):
    hex_map = HexMap(
        shapes.rectangle(4, 1), Settings(water_drop=water_drop, height_noise=0, step=1)
    )
    hex_map.set(
        hex_map.cells(), elevation=[0, 1, 1, 1], water=1, fine_height=[0.5, -0.5, -0.5, 0.25]
    )
    bed, shore, *inland = tops = top_heights(hex_map, hex_map.cells())
    assert bed < 1 - water_drop < shore
    assert inland == [0.5, 1.25]
    places = surface_of(hex_map).standing_places(hex_map.cells())
    assert ground_under(mesh_all(hex_map), places) == pytest.approx(tops, abs=1e-3)


def river_between_two_rows(style):
    """From a spring on a height in the west, over a fall, to a sea in the east."""
    hex_map = HexMap(shapes.rectangle(9, 2), styled(Settings(), style))
    cells = hex_map.cells()
    columns, rows = hex_map.layout.to_offset(cells).T
    hex_map.set(cells, elevation=np.select([columns < 3, columns < 8], [3, 1], 0), water=1)
    hex_map.set(cells[(rows == 0) & (columns > 1)], edge_river=0b110000)
    return hex_map


@pytest.mark.parametrize("style", STYLES[:3])
def test_an_edge_river_shows_above_its_bed_widens_and_ends_at_the_sea(style):
    hex_map = river_between_two_rows(style)
    chunks = mesh_all(hex_map)
    water = corners_of(chunks, "river")
    assert (plan_areas(water) > 0).all()
    assert water[..., 2].min() == pytest.approx(corners_of(chunks, "water")[..., 2].max())
    assert water[..., 2].max() == pytest.approx(2.5 * hex_map.settings.step_height, abs=1e-3)
    middles = water.mean(axis=1)
    areas = plan_areas(water) * (ground_under(chunks, middles) < middles[:, 2])
    upper, lower = (areas[np.abs(middles[:, 0] - x) < 0.866].sum() for x in (3.7, 10.4))
    assert 0 < upper < lower


@pytest.mark.parametrize("style", STYLES)
def test_a_road_across_an_edge_river_gets_a_bridge(style):
    hex_map = river_between_two_rows(style)
    hex_map.set((5, 0), road=1 << 5)
    ends = surface_of(hex_map).standing_places(np.array([(5, 0), hexes.neighbours((5, 0))[5]]))
    middle = ends.mean(axis=0)
    assert ground_under(mesh_all(hex_map), middle, "road") > middle[2] + 0.05
    assert ground_under(unseen(hex_map), middle, "deck") > middle[2] + 0.05


def test_a_longer_river_widens_in_chunks_far_downstream():
    hex_map = river_between_two_rows("terraced")
    hex_map.settings = hex_map.settings.replace(chunk_size=1)
    before = hex_map.copy()
    hex_map.set((1, 0), edge_river=0b110000)
    old, new = (corners_of({0: mesh_all(state)[5, 1]}, "river") for state in (before, hex_map))
    assert plan_areas(new).sum() > plan_areas(old).sum()
    assert Window(before, (5, 1)).shape_stamp != Window(hex_map, (5, 1)).shape_stamp
    assert (5, 1) in chunks_changed(hex_map, hex_map.changes_since(before))


@pytest.mark.parametrize("noise", [0.09, 0.2])
@pytest.mark.parametrize("segments", [1, 4])
def test_no_landform_reaches_over_a_rim_that_noise_has_bowed(noise, segments):
    hex_map = HexMap(shapes.rectangle(30, 30), Settings(noise=noise, segments=segments))
    hex_map.set(hex_map.cells(), landform=np.arange(900) % 5 + 1)
    assert (plan_areas(corners_of(mesh_all(hex_map), "ground")) > 0).all()


@pytest.mark.parametrize("segments", [1, 4])
def test_the_navmesh_has_no_sliver_on_any_bank_of_a_river_through_hills(segments):
    middles = np.column_stack([np.arange(1, 64) * 3, np.zeros(63, int)])
    hex_map = HexMap(hexes.within(middles, 1).reshape(-1, 2), Settings(noise=0, segments=segments))
    hex_map.set(middles, landform=HILLS, river=np.arange(1, 64), road=63)
    assert (plan_areas(corners_of(unseen(hex_map), "navmesh")) > 0).all()
