import numpy as np

from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.surface import top_heights
from tests.meshing.sheet import corners_of, heights_at, mesh_all


def test_top_heights_are_those_of_the_mesh_on_land_and_under_water():
    hex_map = HexMap(shapes.hexagon(2))
    cells = hex_map.cells()
    hex_map.set(cells[::2], elevation=-1, water=1)
    found = heights_at(corners_of(mesh_all(hex_map), "ground"), hex_map.layout.to_world(cells))
    np.testing.assert_allclose(
        np.fmax.reduce(found, axis=1), top_heights(hex_map, cells), atol=1e-3
    )


def test_more_height_noise_makes_cells_more_uneven_but_never_by_half_a_step():
    maps = [HexMap(shapes.hexagon(9), Settings(height_noise=noise)) for noise in (0.05, 0.1, 0.2)]
    heights = np.array([top_heights(hex_map, hex_map.cells()) for hex_map in maps])
    assert (np.diff(heights.std(axis=1)) > 0.005).all()
    assert np.abs(heights).max() < Settings().step / 2
