import numpy as np
from scipy.spatial import KDTree

from benchmarks.plain_mesher import PlainMesher
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.mesher import mesh_chunk
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from tests.meshing.sheet import plan_areas


def test_the_benchmark_s_plain_mesher_makes_the_same_ground():
    hex_map, random = HexMap(shapes.rectangle(10, 10)), np.random.default_rng(1)
    hex_map.set(
        hex_map.cells(), elevation=random.integers(0, 4, 100), terrain=random.integers(0, 4, 100)
    )
    ground, plain = mesh_chunk(Window(hex_map, (0, 0))).parts["ground"], PlainMesher(hex_map)
    distances, twins = KDTree(ground.positions).query(plain.positions)
    assert distances.max() < 1e-3
    assert sorted(twins) == list(range(len(ground.positions)))
    np.testing.assert_allclose(
        [data[0] for data in plain.point_data], ground.colors[twins], atol=1e-5
    )
    assert len(plain.triangles) == len(ground.triangles)
    areas = plan_areas(np.array(plain.positions)[np.array(plain.triangles)])
    np.testing.assert_allclose(
        areas.sum(), plan_areas(ground.positions[ground.triangles]).sum(), rtol=1e-4
    )
