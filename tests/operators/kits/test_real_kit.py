"""A kit that was modelled for no particular tool, imported as an artist would."""

import numpy as np
import pytest

from docs.pictures.tile_kit import village
from hex_terrain_addon.meshing.core.chunks import chunks_of
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.gameplay.navmesh import CLEARANCE
from hex_terrain_addon.meshing.mesher import mesh_collider, mesh_navmesh
from hex_terrain_addon.model.grid import hexes
from hex_terrain_addon.model.grid.layout import AXIAL_CORNERS
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.surface import top_heights
from hex_terrain_addon.model.tiling.matching import missing_pieces
from hex_terrain_addon.scene.live import create_map
from tests.operators.kits.test_kits import assert_courses_meet, heights_at

RAMP = (0, -1)


def heights_on(chunks, name, points):
    from mathutils.bvhtree import BVHTree

    parts = [(chunk.parts[name], chunk.origin) for chunk in chunks if name in chunk.parts]
    corners = np.concatenate([part.positions[part.triangles] + at for part, at in parts])
    faces = np.arange(3 * len(corners)).reshape(-1, 3)
    tree = BVHTree.FromPolygons(corners.reshape(-1, 3).tolist(), faces.tolist())
    return np.array([tree.ray_cast((x + 1e-4, y, 9), (0, 0, -1))[0].z for x, y in points])


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
def test_every_piece_meets_its_neighbours_and_game_data_follows(bpy, corpus, orientation):
    hex_map = village()
    hex_map.settings = Settings(orientation=orientation)
    live = create_map(bpy.context, hex_map)
    bpy.ops.hex_terrain.import_kit(directory=str(corpus / "tile-kit"))
    hex_map = live.read()
    assert_courses_meet(bpy, hex_map, 0.015)

    # Along every edge between level land, beaches included, both tiles have the same profile.
    lacking = [piece.cell for piece in missing_pieces(hex_map)]
    assert lacking == [(-2, 0), (3, 1)]  # a spring, and a river's mouth with a beach
    cells = hex_map.cells()
    land = {*map(tuple, cells[hex_map.get(cells, "elevation") == 1].tolist())} - {*lacking, RAMP}
    edges = [(c, d) for c in land for d in range(3) if tuple(c + hexes.DIRECTIONS[d]) in land]
    cells, directions = map(np.array, zip(*edges, strict=True))
    along = np.linspace(0.1, 0.9, 5)[:, None, None]
    on_edge = (
        cells + AXIAL_CORNERS[directions - 1] * along + AXIAL_CORNERS[directions] * (1 - along)
    )
    near, far = (
        heights_at(bpy, hex_map.layout.to_world(on_edge + side * hexes.DIRECTIONS[directions]))
        for side in (-0.002, 0.002)
    )
    level = hex_map.settings.step_height
    assert len(edges) > 80 and (near < level - 0.15).sum() > 10
    assert near == pytest.approx(far, abs=0.055)  # its bevels, which beaches lack, are 0.05 deep

    up_the_ramp = hex_map.layout.to_world(RAMP + np.linspace(-0.8, 0.8, 9)[:, None] * (0, 1))
    real, keys = heights_at(bpy, up_the_ramp), chunks_of(hex_map)
    assert real[0] - real[-1] == pytest.approx(level, abs=0.01)
    assert top_heights(hex_map, RAMP) == pytest.approx(real[4], abs=0.01)
    colliders = [mesh_collider(Window(hex_map, key)) for key in keys]
    assert heights_on(colliders, "collider", up_the_ramp) == pytest.approx(real, abs=0.06)
    navmesh = heights_on([mesh_navmesh(hex_map, key) for key in keys], "navmesh", up_the_ramp)
    assert navmesh - CLEARANCE * hex_map.settings.cell_size == pytest.approx(real, abs=0.06)
