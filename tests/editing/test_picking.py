import numpy as np
import pytest
from hypothesis import given

from hex_terrain_addon.editing.picking import Picker
from hex_terrain_addon.editing.readout import describe_cell
from hex_terrain_addon.meshing.core.chunks import chunks_of
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.mesher import mesh_chunk
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.surface import cell_shapes, top_heights
from tests import strategies

DOWN = (0, 0, -1)


@given(strategies.maps(every_layer=False, side=5))
def test_looking_down_inside_a_noisy_outline_picks_that_cell(hex_map):
    cells, picker = hex_map.cells(), Picker(hex_map)
    found = cell_shapes.shapes(hex_map.settings, cells)
    centres = hex_map.layout.to_world(cells) + found.centres
    is_whole = hex_map.contains(hexes.neighbours(cells)[:, 1:3]).all(axis=1, keepdims=True)
    shares = 0.9 * np.where(is_whole, 1, hex_map.settings.solid)  # the rim has no bridges
    near_corners = centres + shares * (found.outlines[:, 2, 0] - found.centres)
    sky = 20 * hex_map.settings.step_height
    for cell, centre, corner in zip(cells.tolist(), centres, near_corners, strict=True):
        assert picker.pick((*corner, sky), DOWN).cell == tuple(cell)
        height = picker.pick((*centre, sky), DOWN).point[2]
        assert height == pytest.approx(top_heights(hex_map, cell), abs=sky * 1e-6)


def ground_triangles(hex_map):
    found = []
    for key in chunks_of(hex_map):
        chunk = mesh_chunk(Window(hex_map, key))
        for part in (chunk.parts[name] for name in ("ground", "skirt") if name in chunk.parts):
            found.append(part.positions[part.triangles].astype(float) + chunk.origin)
    return np.concatenate(found)


def first_hit(triangles, origin, direction):
    first, second = triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]
    normals, gaps = np.cross(first, second), origin - triangles[:, 0]
    turned = np.cross(gaps, direction)
    with np.errstate(divide="ignore", invalid="ignore"):
        scale = -1 / (normals @ direction)
        u, v = (second * turned).sum(axis=1) * scale, -(first * turned).sum(axis=1) * scale
        distances = (gaps * normals).sum(axis=1) * scale
        return origin + direction * distances[(u >= 0) & (v >= 0) & (u + v <= 1)].min()


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
def test_slanting_rays_meet_cliffs_where_the_mesh_has_them(orientation):
    random = np.random.default_rng(3)
    hex_map = HexMap(shapes.hexagon(4), Settings(orientation=orientation))
    hex_map.set(hex_map.cells(), elevation=random.integers(0, 9, len(hex_map)))
    picker, triangles = Picker(hex_map), ground_triangles(hex_map)
    errors = []
    for _ in range(200):
        direction = np.array([*random.normal(size=2), -random.uniform(0.2, 1.5)])
        direction /= np.linalg.norm(direction)
        origin = np.array([*random.uniform(-4, 4, 2), 0]) - 40 * direction
        hit = picker.pick(origin, direction)
        errors.append(np.linalg.norm(hit.point - first_hit(triangles, origin, direction)))
    # A ray that grazes an edge may pass on one side of it in the mesh, and on the other here.
    assert np.percentile(errors, 95) < 0.1
    assert np.median(errors) < 0.01


def test_a_level_ray_crosses_a_wide_plain_to_a_far_tower():
    hex_map = HexMap(shapes.hexagon(70), Settings(noise=0))
    hex_map.set((0, 0), elevation=9)
    for angle in np.radians(np.arange(0, 360, 15)):
        direction = np.array([np.cos(angle), np.sin(angle), 0])
        assert Picker(hex_map).pick((0, 0, 2) - 300 * direction, direction).cell == (0, 0)


def test_a_ray_stops_at_the_surface_of_water():
    hex_map = HexMap(shapes.hexagon(5))
    hex_map.set(hex_map.cells(), elevation=-9, water=1)
    hit = Picker(hex_map).pick((0, -5, 5.15), (0, 1, -1))
    assert hit.cell == (0, 0)
    assert hit.point == pytest.approx((0, 0, 0.15), abs=1e-6)


def test_holes_the_sky_and_an_empty_map_are_missed():
    hex_map = HexMap(shapes.hexagon(2))
    hex_map.remove((0, 0))
    picker = Picker(hex_map)
    assert picker.pick((0, 0, 5), DOWN) is None
    assert picker.pick((1.7, 0, 5), (0, 0, 1)) is None
    assert picker.pick((1.7, 0, 5), (0, 0, 0)) is None
    assert Picker(HexMap()).pick((0, 0, 5), DOWN) is None


def test_the_plane_beside_the_map_is_picked_but_not_out_to_the_horizon():
    picker = Picker(HexMap(shapes.hexagon(2)))
    assert picker.pick_plane((0, 0, 2), (17.3, 0, -1), 1).cell == (10, 0)
    assert picker.pick_plane((0, 0, 2), (1, 0, -1e-5), 1) is None
    assert picker.pick_plane((0, 0, 2), (1, 0, 1), 1) is None


def test_the_readout_names_every_layer_that_is_set():
    hex_map = HexMap([(2, -1)])
    hex_map.set((2, -1), elevation=3, terrain="Sand", water=0, river=0b101, wall=True, farms=40)
    assert describe_cell(hex_map, (2, -1)) == [
        "(2, -1)  Sand, elevation 3",
        "Water 0",
        "River 0 2",
        "Wall",
        "Farms 40%",
    ]
    assert describe_cell(hex_map, (9, 9)) == ["(9, 9)"]
