import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hex_terrain_addon.meshing.core.chunks import chunks_of, chunks_reached
from hex_terrain_addon.meshing.core.parts import PARTS
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.mesher import color_chunks, mesh_chunk
from hex_terrain_addon.model.colors import parse_color, to_linear
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.surface import top_heights
from tests.meshing.sheet import assert_one_sheet, corners_of, heights_at, mesh_all
from tests.strategies import maps, scribble, seeds


def arrays_of(part):
    values = [*vars(part).values(), *part.attributes.values()]
    return [value for value in values if isinstance(value, np.ndarray)]


def as_bytes(chunk):
    arrays = [a for part in chunk.parts.values() for a in arrays_of(part)]
    return chunk.origin, list(chunk.parts), [array.tobytes() for array in arrays]


def in_any_order(corners):
    return sorted((triangle + 0.0).tobytes() for triangle in corners)


@given(maps(every_layer=False))
def test_bare_ground_is_one_sheet(hex_map):
    hex_map.settings = hex_map.settings.replace(gap=0)
    assert_one_sheet(hex_map)


@given(maps())
def test_ground_with_every_layer_is_one_sheet(hex_map):
    hex_map.settings = hex_map.settings.replace(gap=0)
    assert_one_sheet(hex_map)


@pytest.mark.parametrize("segments", [1, 3, 8])
@pytest.mark.parametrize("solid", [0.3, 0.95])
def test_the_wildest_noise_folds_nothing(segments, solid):
    settings = Settings(noise=0.2, noise_scale=6, solid=solid, segments=segments, seed=segments)
    hex_map = HexMap(shapes.rectangle(24, 24), settings)
    scribble(hex_map, hex_map.cells(), np.random.default_rng(segments))
    assert_one_sheet(hex_map)


def test_the_sheet_check_notices_a_crack_of_one_grid_step():
    hex_map = HexMap(shapes.rectangle(4, 4), Settings(chunk_size=2))
    chunks = mesh_all(hex_map)
    for part in chunks[1, 1].parts.values():
        part.positions[:, 0] += 2**-12
    with pytest.raises(AssertionError):
        assert_one_sheet(hex_map, chunks)


@pytest.mark.slow
@given(maps(side=6), st.integers(1, 9))
def test_every_part_is_the_same_at_any_chunk_size(hex_map, chunk_size):
    other = hex_map.copy()
    other.settings = hex_map.settings.replace(chunk_size=chunk_size)
    first, second = mesh_all(hex_map), mesh_all(other)
    for part in PARTS:
        assert in_any_order(corners_of(first, part)) == in_any_order(corners_of(second, part))


@pytest.mark.slow
@given(maps(st.builds(Settings, chunk_size=st.integers(2, 5), smooth=st.booleans())), seeds)
def test_rebuilding_what_an_edit_reaches_equals_a_full_rebuild(hex_map, seed):
    random = np.random.default_rng(seed)
    before, chunks = hex_map.copy(), mesh_all(hex_map)
    cells = hexes.within(random.choice(hex_map.cells()), 1)[random.random(7) < 0.4]
    hex_map.add(cells)
    scribble(hex_map, cells, random)
    hex_map.remove(cells[random.random(len(cells)) < 0.2])

    for key in chunks_reached(hex_map.settings, hex_map.changes_since(before).cells):
        old, new = Window(before, key), Window(hex_map, key)
        if new.is_empty:
            chunks.pop(key, None)
        elif (old.shape_stamp, old.color_stamp) != (new.shape_stamp, new.color_stamp):
            chunks[key] = mesh_chunk(new)
    expected = {key: as_bytes(chunk) for key, chunk in mesh_all(hex_map).items()}
    assert {key: as_bytes(chunk) for key, chunk in chunks.items()} == expected


@pytest.mark.slow
@given(maps(st.just(Settings())))
def test_painting_keeps_the_shape_and_gives_the_colours_of_a_remesh(hex_map):
    key = chunks_of(hex_map)[0]
    old = Window(hex_map, key)
    hex_map.set(hex_map.cells(), color="#123456")
    new = Window(hex_map, key)
    assert old.shape_stamp == new.shape_stamp
    assert old.color_stamp != new.color_stamp
    colors = {name: paint.colors for name, paint in color_chunks([new])[0].items()}
    for name, part in mesh_chunk(new).parts.items():
        before = mesh_chunk(old).parts[name]
        np.testing.assert_array_equal(part.positions, before.positions)
        np.testing.assert_array_equal(part.colors, colors.get(name, before.colors))


def test_an_inner_cell_reaches_one_chunk_and_a_border_cell_both():
    settings = Settings(chunk_size=8)
    assert chunks_reached(settings, settings.layout.from_offset((3, 3))) == {(0, 0)}
    assert chunks_reached(settings, settings.layout.from_offset((7, 3))) == {(0, 0), (1, 0)}


def test_a_flat_cell_takes_fifty_triangles():
    hex_map = HexMap(shapes.rectangle(12, 12), Settings(chunk_size=4))
    assert len(mesh_chunk(Window(hex_map, (1, 1))).parts["ground"].triangles) == 50 * 16


@pytest.mark.parametrize(("rise", "heights"), [(0, 1), (1, 4), (2, 4)])
def test_one_step_is_terraced_and_two_are_a_cliff(rise, heights):
    hex_map = HexMap([(0, 0), (1, 0)], Settings(noise=0, height_noise=0))
    hex_map.set((1, 0), elevation=rise)
    corners = corners_of(mesh_all(hex_map), "ground")
    level = np.ptp(corners[..., 2], axis=1) == 0
    assert len(np.unique(corners[..., 2])) == heights
    assert len(np.unique(corners[level, 0, 2])) == {0: 1, 1: 4, 2: 2}[rise]


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
def test_tops_have_their_cells_height_and_colour(orientation):
    hex_map = HexMap(shapes.hexagon(2), Settings(orientation=orientation, cell_size=3))
    cells = hex_map.cells()
    hex_map.set(cells, elevation=np.arange(len(cells)) % 5, terrain="Sand")
    corners = corners_of(mesh_all(hex_map), "ground")
    found = np.nanmax(heights_at(corners, hex_map.layout.to_world(cells)), axis=1)
    np.testing.assert_allclose(found, top_heights(hex_map, cells), atol=1e-3)
    level = np.ptp(corners[..., 2], axis=1) == 0
    sand = to_linear(parse_color(hex_map.palette.find("Sand").color))
    assert (corners[level][..., 3:] == sand).all()
