"""A chunk is remade when, and only when, something that it shows has changed."""

from hashlib import sha256

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hex_terrain_addon.meshing.core.chunks import chunks_of
from hex_terrain_addon.meshing.core.stamps import MESHER_VERSION, VERTEX_ORDER
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.mesher import mesh_chunk
from hex_terrain_addon.model.cells.layers import NO_WATER
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.styles import styled
from tests.strategies import allowed, maps

# By style: the shape and colour stamps in files of format 1, and a hash of the geometry.
RECORDED = {
    "terraced": ("0fa5ee95fafa9bea629a85d3", "6062a0419fbdd39cded15f99", "ebcbb264f57c"),
    "rolling": ("93db0d76f42760d1614e4eb0", "7613a61075a72e534303aac7", "1a2e536a47ff"),
    "low_poly": ("5ac1f8daf08762682043aa30", "6062a0419fbdd39cded15f99", "e5facfc2aad4"),
    "board_game": ("302056dd10563b5b2c78bb5a", "450556149318a9ed8d10f9da", "afb7c8518788"),
}

# The same with landforms, fine heights and edge rivers.
SCULPTED = {
    "terraced": "96ac7e83caf5",
    "rolling": "e2d809fa7f3a",
    "low_poly": "4c5ec022f783",
    "board_game": "dc704e453148",
}


def sample(style):
    hex_map = HexMap(shapes.rectangle(7, 7), styled(Settings(), style))
    n = np.arange(len(hex_map))
    hex_map.set(
        hex_map.cells(),
        elevation=n * n % 11 % 4,
        water=np.where(n % 7 < 2, 2, NO_WATER),
        river=n * 37 % 64 * (n % 3 == 0),
        road=n * 23 % 64 * (n % 2),
        wall=n % 5 == 0,
        plants=n * 2,
    )
    return hex_map


def geometry_hash(chunk):
    arrays = [array for part in chunk.parts.values() for array in (part.positions, part.triangles)]
    return sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()[:12]


@pytest.mark.parametrize("style", RECORDED)
def test_other_geometry_takes_another_mesher_version(style):
    """If the hash changes, raise MESHER_VERSION or VERTEX_ORDER, and record both anew."""
    chunk = mesh_chunk(Window(sample(style), (0, 0)))
    assert (MESHER_VERSION, VERTEX_ORDER, geometry_hash(chunk)) == (1, 2, RECORDED[style][2])
    hex_map = sample(style)
    n = np.arange(len(hex_map))
    rivers = n * 11 % 64 * (n % 4 == 0)
    hex_map.set(
        hex_map.cells(), landform=n // 4 % 6, fine_height=(n % 5 - 2) / 4, edge_river=rivers
    )
    assert geometry_hash(mesh_chunk(Window(hex_map, (0, 0)))) == SCULPTED[style]


def test_another_landscape_takes_another_mesher_version():
    hex_map = sample("landscape")
    n = np.arange(len(hex_map))
    rivers = n * 11 % 64 * (n % 4 == 0)
    hex_map.set(
        hex_map.cells(), landform=n // 4 % 6, fine_height=(n % 5 - 2) / 4, edge_river=rivers
    )
    assert (MESHER_VERSION, geometry_hash(mesh_chunk(Window(hex_map, (0, 0))))) == (
        1,
        "7c2a32988dfc",
    )


@pytest.mark.parametrize("style", RECORDED)
def test_a_chunk_from_a_file_of_format_1_is_current_until_it_is_edited(style):
    hex_map, (shape, color, _) = sample(style), RECORDED[style]
    stamps = Window(hex_map, (0, 0)).stamps
    assert stamps.has_shape(shape)
    assert stamps.color == color
    hex_map.set((2, 2), elevation=9)
    assert not Window(hex_map, (0, 0)).stamps.has_shape(shape)


@pytest.mark.parametrize(
    ("setting", "layer"),
    [("road_color", "road"), ("wall_color", "wall"), ("foam_color", "water")],
)
def test_the_colour_of_a_part_remeshes_only_the_chunks_that_have_it(setting, layer):
    hex_map = HexMap(shapes.rectangle(24, 12))
    hex_map.set((2, 2), **{layer: 1})
    before = {key: Window(hex_map, key).shape_stamp for key in chunks_of(hex_map)}
    hex_map.settings = hex_map.settings.replace(**{setting: "#123456"})
    assert [k for k in before if Window(hex_map, k).shape_stamp != before[k]] == [(0, 0)]


@given(maps(st.just(Settings()), side=4), st.data())
def test_a_setting_that_leaves_the_stamps_alone_leaves_the_mesh_alone(hex_map, data):
    blanks = {"water": NO_WATER, "river": 0, "road": 0, "wall": False}
    gone = data.draw(st.sets(st.sampled_from(list(blanks)), min_size=1))
    hex_map.set(hex_map.cells(), **{name: blanks[name] for name in gone})
    key, other = chunks_of(hex_map)[0], hex_map.copy()
    old = Window(hex_map, key)
    for name, spec in Settings.specs().items():
        if name != "wrap_columns":
            kept = other.settings
            other.settings = kept.replace(**{name: data.draw(allowed(spec))})
            new = Window(other, key)
            if (new.shape_stamp, new.color_stamp) != (old.shape_stamp, old.color_stamp):
                other.settings = kept
    first, second = mesh_chunk(old), mesh_chunk(Window(other, key))
    assert geometry_hash(first) == geometry_hash(second)
    for name, part in first.parts.items():
        assert np.array_equal(part.colors, second.parts[name].colors)


@pytest.mark.parametrize("style", RECORDED)
def test_a_chunk_of_format_1_is_out_of_date_once_its_water_lives(style):
    hex_map = sample(style)
    hex_map.settings = hex_map.settings.replace(living_water="on")
    assert not Window(hex_map, (0, 0)).stamps.has_shape(RECORDED[style][0])
