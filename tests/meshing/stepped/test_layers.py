"""Water, rivers, roads and walls against the ground that they lie on."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hex_terrain_addon.model.cells.layers import NO_WATER
from hex_terrain_addon.model.colors import parse_color, to_linear
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.surroundings import Surroundings
from tests.meshing.sheet import (
    Welded,
    assert_one_sheet,
    corners_of,
    heights_at,
    mesh_all,
    plan_areas,
)
from tests.strategies import maps

looks = st.builds(
    Settings,
    orientation=st.sampled_from(["pointy", "flat"]),
    segments=st.sampled_from([1, 4, 7]),
    terraces=st.sampled_from([0, 2, 3]),
    noise=st.sampled_from([0.1, 0.2]),
    chunk_size=st.sampled_from([3, 16]),
)
SMOOTH = Settings(noise=0, height_noise=0)


def ground_under(chunks, points):
    return np.fmax.reduce(heights_at(corners_of(chunks, "ground"), points), axis=1)


def some(points, count=150):
    return points[:: len(points) // count + 1]


def every_mask_against_every_neighbour(layer):
    """A centre for each mask and turn, whose neighbours are level, stepped, cliffs and flooded."""
    turn, mask = np.divmod(np.arange(6 * 64), 64)
    centres = np.stack([mask % 8 + 8 * (turn % 3), mask // 8 + 8 * (turn // 3)], axis=1) * 3
    around = hexes.neighbours(centres)
    kind = (np.arange(6) + turn[:, None]) % 6
    rises = np.array([0, 1, 3, -1, -3, -1] if layer == "river" else [0, 1, 0, -1, 1, -1])[kind]
    named = hexes.unpack_directions(mask)
    if layer == "road":
        rises = np.where(named, rises, rises * 3)
    flooded = (kind == 5) & (named if layer == "river" else ~named)
    hex_map = HexMap(hexes.within(centres, 1))
    hex_map.set(around, elevation=rises, water=np.where(flooded, 0, NO_WATER))
    if layer == "river":
        hex_map.set(centres, river=hexes.pack_directions(named & (rises <= 0)))
        hex_map.set(around, river=(named & (rises > 0)) << hexes.OPPOSITE)
    else:
        hex_map.set(centres, road=mask)
    built = getattr(Surroundings.of(hex_map, centres), f"{layer}s")
    np.testing.assert_array_equal(built, named)
    return hex_map


@pytest.mark.parametrize("layer", ["river", "road"])
def test_every_mask_leaves_the_ground_one_sheet_and_faces_up(layer):
    hex_map = every_mask_against_every_neighbour(layer)
    chunks = mesh_all(hex_map)
    assert_one_sheet(hex_map, chunks)
    assert (plan_areas(corners_of(chunks, layer)) > 0).all()


@given(maps(looks, side=4))
def test_roads_stay_just_above_the_ground(hex_map):
    hex_map.set(hex_map.cells(), river=0)
    chunks = mesh_all(hex_map)
    middles = some(corners_of(chunks, "road")[..., :3].mean(axis=1))
    clearance = middles[:, 2] - ground_under(chunks, middles)
    assert ((clearance > 0.002) & (clearance < 0.04)).all()


@given(maps(looks, side=4))
def test_no_edge_of_water_hangs_in_the_air(hex_map):
    chunks = mesh_all(hex_map)
    water = Welded.of(corners_of(chunks, "water"))
    ends = water.points[water.open_edges()]
    # At the map's rim a wall of water closes the sheet, so look only inland of that line.
    ground = Welded.of(corners_of(chunks, "ground"))
    start, end = (ground.points[ground.open_edges()] @ (1, 1j, 0)).T
    points = some(ends.mean(axis=1))
    along = ((points @ (1, 1j, 0))[:, None] - start) / (end - start)
    points = points[(np.abs((along - along.real.clip(0, 1)) * (end - start)) > 0.002).all(axis=1)]
    under = np.fmax.reduce(heights_at(corners_of(chunks, "ground", "river"), points), axis=1)
    assert (points[:, 2] <= under + 0.002).all()


@given(maps(looks, side=4))
def test_water_covers_submerged_cells_at_their_level_and_faces_up(hex_map):
    cells = hex_map.cells()
    levels = hex_map.get(cells, "water")
    wet = levels > hex_map.get(cells, "elevation")
    corners = corners_of(mesh_all(hex_map), "water")
    found = heights_at(corners, hex_map.layout.to_world(cells))
    found = np.fmax.reduce(found, axis=1, initial=np.nan)
    np.testing.assert_allclose(found, np.where(wet, (levels - 0.5) * 0.3, np.nan), atol=1e-3)
    assert (plan_areas(corners) >= 0).all()


def test_water_is_darker_where_deep_and_foams_at_the_shore():
    hex_map = HexMap(shapes.hexagon(6))
    cells = hex_map.cells()
    hex_map.set(cells, elevation=-hexes.distance(cells, (0, 0)), water=0)
    corners = corners_of(mesh_all(hex_map), "water").reshape(-1, 7)
    away = np.hypot(corners[:, 0], corners[:, 1])
    red = corners[:, 3]
    assert red[away < 1].max() == to_linear(parse_color(hex_map.settings.foam_color))[0]
    assert red[away > 8].max() < red[(away > 1.4) & (away < 2)].min()


def stream(**layers):
    hex_map = HexMap(hexes.within((1, 0), 2), SMOOTH)
    hex_map.set([(0, 0), (1, 0)], river=1)
    hex_map.set((1, 0), **layers)
    return hex_map


def test_a_river_runs_in_a_channel_from_centre_to_centre():
    chunks = mesh_all(stream())
    points = np.stack([np.linspace(0, 2 * 3**0.5, 30), np.zeros(30)], axis=1)
    np.testing.assert_allclose(ground_under(chunks, points), -1.75 * 0.3, atol=2e-3)
    surface = np.fmax.reduce(heights_at(corners_of(chunks, "river"), points), axis=1)
    np.testing.assert_allclose(surface, -0.5 * 0.3, atol=1e-3)


@pytest.mark.parametrize("direction", range(6))
def test_a_rivers_uvs_follow_its_flow(direction):
    hex_map = HexMap(shapes.hexagon(3), SMOOTH)
    step = hexes.DIRECTIONS[direction]
    hex_map.set([-step, 0 * step, step], river=1 << direction)
    flow = hex_map.layout.to_world(step)
    for chunk in mesh_all(hex_map).values():
        if river := chunk.parts.get("river"):
            sides = np.diff(river.positions[river.triangles][..., :2], axis=1)
            uv_gradients = np.linalg.solve(sides, np.diff(river.uvs[river.triangles], axis=1))
            assert (uv_gradients[..., 1] @ flow > -1e-3).all()
            assert (uv_gradients[..., 0] @ (flow[1], -flow[0]) > 0).all()


def test_a_river_made_to_run_uphill_is_not_built_there():
    river = corners_of(mesh_all(stream(elevation=1)), "river")
    assert river[..., 0].min() > 1.3


def test_a_crossing_carries_a_road_over_a_river():
    middle = np.array([[3**0.5, 0.0]])
    across = mesh_all(stream(road=0b010010))
    assert np.nanmax(heights_at(corners_of(across, "road"), middle)) > 0.1
    beside = mesh_all(stream(road=0b000110))
    assert np.isnan(heights_at(corners_of(beside, "road"), middle)).all()


def test_a_wall_rings_its_cells_with_a_gate_for_a_road():
    hex_map = HexMap(shapes.hexagon(2), SMOOTH)
    hex_map.set((0, 0), wall=True, road=1)
    middles = hex_map.layout.to_world(hexes.DIRECTIONS) / 2
    walls = heights_at(corners_of(mesh_all(hex_map), "wall"), middles)
    np.testing.assert_allclose(np.nanmax(walls[1:], axis=1), 0.4, atol=1e-3)
    assert np.nanmin(walls[0]) > 0.3  # only the lintel is over the road


@given(maps(looks, side=4))
def test_walls_and_towers_stand_in_the_ground(hex_map):
    chunks = mesh_all(hex_map)
    corners = corners_of(chunks, "wall").reshape(-1, 7)
    feet = some(corners[corners[:, 3] < 0.3])
    hex_map.set(hex_map.cells(), river=0)  # a gate's jamb may overhang a bank
    assert not (feet[:, 2] > ground_under(mesh_all(hex_map), feet)).any()


@pytest.mark.parametrize("terraces", range(7))
def test_no_terrace_lies_in_the_plane_of_a_lake(terraces):
    hex_map = HexMap([(0, 0), (1, 0)], SMOOTH.replace(terraces=terraces))
    hex_map.set((0, 0), elevation=-1, water=0)
    heights = corners_of(mesh_all(hex_map), "ground")[..., 2]
    assert np.abs(heights + 0.15).min() > 0.01
