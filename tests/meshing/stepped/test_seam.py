import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hex_terrain_addon.meshing.core.chunks import chunks_of, chunks_reached
from hex_terrain_addon.meshing.core.vertex_grid import wrap_width
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.mesher import mesh_chunks, mesh_collider, mesh_navmesh
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.grid.layout import ORIENTATIONS
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.surface import cell_shapes
from hex_terrain_addon.model.tiling.matching import Tiling
from hex_terrain_addon.model.tiling.switching import tiled
from tests.meshing.kits.test_tiles import KIT
from tests.meshing.sheet import Welded, assert_one_sheet, corners_of, mesh_all
from tests.strategies import any_settings, seeds
from tests.wrapping import globe, rolled


@settings(max_examples=15)
@given(any_settings(), st.integers(4, 15), seeds)
def test_the_ground_closes_exactly_with_a_skirt_only_north_and_south(chosen, columns, seed):
    chunk_size = 3 + chosen.chunk_size % 16
    hex_map = globe(columns, 3, chosen.replace(gap=0, chunk_size=chunk_size), seed, False)
    assert_one_sheet(hex_map)


@pytest.mark.parametrize("orientation", ORIENTATIONS)
def test_every_part_joins_up_wherever_the_seam_falls(orientation):
    def joints(hex_map):
        keys = chunks_of(hex_map)
        chunks = dict(zip(keys, mesh_chunks([Window(hex_map, key) for key in keys]), strict=True))
        chunks |= {("collider", key): mesh_collider(Window(hex_map, key)) for key in keys}
        chunks |= {("navmesh", key): mesh_navmesh(hex_map, key) for key in keys}
        names = ("ground", "water", "river", "road", "barrier", "collider", "navmesh")
        welds = {name: Welded.on(hex_map, corners_of(chunks, name)) for name in names}
        return {name: (len(weld.points), len(weld.triangles)) for name, weld in welds.items()}

    hex_map = globe(10, 6, Settings(orientation=orientation, chunk_size=6), seed=3)
    assert joints(hex_map) == joints(rolled(hex_map, 4))


@pytest.mark.parametrize("orientation", ORIENTATIONS)
def test_smooth_normals_and_colours_agree_across_the_seam(orientation):
    hex_map = globe(10, 5, Settings(orientation=orientation, chunk_size=7, smooth=True), seed=1)
    parts = [(chunk.origin, chunk.parts["ground"]) for chunk in mesh_all(hex_map).values()]
    rows = np.vstack([np.c_[p.positions + np.array(at), p.normals, p.colors] for at, p in parts])
    apart = len(np.unique(rows[:, :3], axis=0))
    rows[:, 0] %= wrap_width(hex_map.settings)
    assert len(np.unique(rows, axis=0)) == len(np.unique(rows[:, :3], axis=0)) < apart


def test_props_stand_once_whatever_the_chunk_size():
    def props(chunk_size):
        chunks = mesh_all(globe(7, 4, Settings(chunk_size=chunk_size), seed=2)).values()
        found = [
            c.parts["props"].positions + np.array(c.origin) for c in chunks if "props" in c.parts
        ]
        return sorted(np.concatenate(found).tolist())

    assert props(7) == props(5) == props(32)


@pytest.mark.parametrize("orientation", ORIENTATIONS)
def test_waves_of_noise_run_on_over_the_seam(orientation):
    chosen = Settings(orientation=orientation, wrap_columns=50, noise_scale=24)
    cells = shapes.rectangle(50, 60, orientation)
    shifts = cell_shapes.shapes(chosen, cells).centres.reshape(60, 50, 2)
    steps = np.abs(shifts - np.roll(shifts, 1, axis=1)).max(axis=(0, 2))
    assert steps[0] <= steps[1:].max()


def test_a_tile_is_the_same_under_either_name():
    hex_map = tiled(globe(9, 4), KIT)
    cells = hex_map.cells()
    here, there = (Tiling.of(hex_map, np.add(cells, (lap, 0))).tiles for lap in (0, 9))
    assert np.array_equal(here, there) and len(set(here)) > 1


def test_chunks_beyond_the_columns_are_empty():
    hex_map = globe(10, 4, Settings(chunk_size=6))
    assert [Window(hex_map, (i, 0)).own.sum() for i in (-1, 0, 1, 2)] == [0, 24, 16, 0]


@pytest.mark.parametrize("smooth", [False, True])
def test_an_edit_restamps_only_the_chunks_that_it_reaches(smooth):
    chosen = Settings(wrap_columns=13, chunk_size=6, smooth=smooth)
    blank = HexMap(shapes.rectangle(13, 1), chosen)
    old = {key: Window(blank, key).shape_stamp for key in chunks_of(blank)}
    for column in range(13):
        edited = blank.copy()
        edited.set((column, 0), elevation=1, plants=50)
        changed = {key for key in old if Window(edited, key).shape_stamp != old[key]}
        assert changed == chunks_reached(chosen, (column, 0)) & old.keys()
