"""A chunk's arrays depend on its window alone, not on what is meshed with it or before it."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hex_terrain_addon.meshing.core.chunks import chunks_of
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.mesher import (
    color_chunks,
    mesh_chunk,
    mesh_chunks,
    mesh_collider,
    mesh_gameplay,
    mesh_navmesh,
)
from hex_terrain_addon.meshing.stepped import stencils
from hex_terrain_addon.meshing.stepped.dab_caches import forget_last_dabs
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from tests.strategies import maps

looks = st.builds(
    Settings,
    orientation=st.sampled_from(["pointy", "flat"]),
    chunk_size=st.sampled_from([2, 3, 4]),
    smooth=st.booleans(),
    gap=st.sampled_from([0, 0, 0.1]),
    blend_weights=st.booleans(),
)


def bytes_of(chunk):
    return chunk.origin, [
        (part_name, name, values.shape, values.tobytes())
        for part_name, part in chunk.parts.items()
        for name, values in sorted({**vars(part), **part.attributes}.items())
        if isinstance(values, np.ndarray)
    ]


@pytest.mark.slow
@given(maps(looks))
def test_chunks_are_the_same_meshed_together_or_alone(hex_map):
    keys = [*chunks_of(hex_map), (5, 5000)]
    windows = Window.of_each(hex_map, keys)
    for key, window, chunk in zip(keys, windows, mesh_chunks(windows), strict=True):
        alone = Window(hex_map, key)
        assert bytes_of(chunk) == bytes_of(mesh_chunk(alone))
        assert (window.shape_stamp, window.color_stamp) == (alone.shape_stamp, alone.color_stamp)


def test_a_window_shows_the_map_as_it_was_when_it_was_made():
    hex_map = HexMap()
    hex_map.add(shapes.hexagon(2))
    before = bytes_of(mesh_chunk(Window(hex_map, (0, 0))))
    window = Window(hex_map, (0, 0))
    hex_map.set(hex_map.cells(), elevation=3)
    assert bytes_of(mesh_chunk(window)) == before
    assert bytes_of(mesh_chunk(Window(hex_map, (0, 0)))) != before


@given(maps(looks), st.sampled_from([color_chunks, list]), st.integers(0, 1))
def test_chunks_painted_together_get_the_paint_that_meshing_gives(hex_map, before, rise):
    keys = chunks_of(hex_map)
    if before is not list:  # only the last batch of one layout is remembered
        keys = [key for key in keys if (key[0] - keys[0][0]) % 2 == (key[1] - keys[0][1]) % 2 == 0]
    before([Window(hex_map, key) for key in keys])
    cells = hex_map.cells()[::2]
    hex_map.set(cells, terrain=hex_map.palette.terrains[-1].id, color="#123456")
    if rise:
        hex_map.set(cells, elevation=1)
    hex_map.settings = hex_map.settings.replace(cliff_color="#654321", skirt_color="#111111")
    windows = [Window(hex_map, key) for key in keys]
    for window, paints in zip(windows, color_chunks(windows), strict=True):
        parts = mesh_chunk(window).parts
        assert list(paints) == [name for name in parts if name in ("ground", "skirt")]
        for name, paint in paints.items():
            assert np.array_equal(paint.colors, parts[name].colors)
            shaped = {"hex_cell", "hex_elevation", "hex_nearness"}
            assert paint.attributes.keys() == parts[name].attributes.keys() - shaped
            for key, values in paint.attributes.items():
                assert np.array_equal(values, parts[name].attributes[key])


@pytest.mark.slow
@given(maps(looks), maps(looks), st.booleans())
def test_a_chunk_is_the_same_whatever_was_last_meshed_in_its_place(hex_map, other, same_settings):
    if same_settings:
        other.settings = hex_map.settings
    for key in chunks_of(hex_map):
        forget_last_dabs()
        fresh = bytes_of(mesh_chunk(Window(hex_map, key)))
        forget_last_dabs()
        mesh_chunks([Window(other, (key[0] + 2, key[1])), Window(other, key)])
        for _ in range(2):
            assert bytes_of(mesh_chunk(Window(hex_map, key))) == fresh


@given(maps(looks))
def test_colliders_and_the_navmesh_are_the_same_laid_together_or_alone(hex_map):
    windows = [Window(hex_map, key) for key in chunks_of(hex_map)]
    for window, chunk in zip(
        windows, mesh_gameplay(windows, collider=True, navmesh=True), strict=True
    ):
        alone = mesh_collider(window)
        alone.parts.update(mesh_navmesh(hex_map, window.key).parts)
        assert bytes_of(chunk) == bytes_of(alone)


def test_meshing_a_spring_leaves_no_foam_at_the_end_of_another_river():
    def meshed(cell, direction):
        hex_map = HexMap(shapes.rectangle(2, 1), Settings(chunk_size=1, segments=5))
        hex_map.set(cell, river=1 << direction)
        return bytes_of(mesh_chunk(Window(hex_map, (0, 0))))

    end = meshed((1, 0), 3)
    stencils._stencils.cache_clear()
    meshed((0, 0), 0)
    assert meshed((1, 0), 3) == end


def test_a_render_thread_can_mesh_while_another_thread_does():
    hex_map = HexMap(shapes.rectangle(48, 24))
    hex_map.set(hex_map.cells(), elevation=np.random.default_rng(0).integers(0, 4, len(hex_map)))

    def meshed(key):
        return bytes_of(mesh_chunks([Window(hex_map, key)])[0])

    keys = chunks_of(hex_map)
    alone = [*map(meshed, keys)]
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(meshed, keys * 10)) == alone * 10
