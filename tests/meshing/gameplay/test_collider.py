import numpy as np
from hypothesis import given, settings

from hex_terrain_addon.meshing.core.chunks import chunks_of
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.mesher import mesh_collider
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from tests.meshing.sheet import assert_unbroken, corners_of, heights_at, mesh_all
from tests.strategies import maps, scribble


def colliders(hex_map):
    return {key: mesh_collider(Window(hex_map, key)) for key in chunks_of(hex_map)}


@settings(max_examples=25)
@given(maps())
def test_the_collider_is_unbroken_across_chunks_at_any_setting(hex_map):
    assert_unbroken(hex_map, corners_of(colliders(hex_map), "collider"))


def test_the_collider_is_much_lighter_than_the_ground_and_close_to_it():
    hex_map, random = HexMap(shapes.hexagon(4)), np.random.default_rng(0)
    scribble(hex_map, hex_map.cells(), random, every_layer=False)
    hex_map.set(hex_map.cells(), elevation=random.integers(0, 2, len(hex_map)))
    hex_map.set(hexes.line((-2, 0), (2, 0)), river=1, elevation=0)
    ground, collider = (
        corners_of(mesh_all(hex_map), "ground"),
        corners_of(colliders(hex_map), "collider"),
    )
    assert len(collider) < len(ground) / 4
    points = random.uniform(-4, 4, (300, 2))
    gaps = np.abs(
        np.subtract(*(np.nanmax(heights_at(c, points), axis=1) for c in (ground, collider)))
    )
    assert gaps.mean() < 0.02
    assert gaps.max() < hex_map.settings.step / 2


def test_crossings_bear_and_walls_block_except_at_gates():
    hex_map = HexMap(shapes.hexagon(3), Settings(noise=0, height_noise=0))
    hex_map.set([(-1, 0), (0, 0)], river=1)
    hex_map.set((0, 0), road=0b010010, wall=True)
    chunks = colliders(hex_map)
    assert np.nanmax(heights_at(corners_of(chunks, "deck"), np.zeros((1, 2)))) > 0
    barrier = corners_of(chunks, "barrier")
    at_edges = heights_at(barrier, hex_map.layout.to_world(hexes.DIRECTIONS) / 2)
    assert np.isnan(at_edges).all(axis=1).tolist() == [True, True, False, True, True, False]
    assert (
        not np.isnan(heights_at(barrier, hex_map.layout.corners((0, 0)) * 0.98)).all(axis=1).any()
    )
