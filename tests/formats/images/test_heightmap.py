import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hex_terrain_addon.formats.images.cell_averages import average_over
from hex_terrain_addon.model.cells.layers import NO_WATER
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.grid.layout import ORIENTATIONS, Layout

Y, X = np.mgrid[0:1:64j, 0:1:64j]
HILLS = 0.5 + 0.3 * np.sin(5 * X) * np.cos(4 * Y) + 0.15 * X * Y
orientations = st.sampled_from(ORIENTATIONS)


def floats(values):
    return np.asarray(values, "<f4").tobytes()


def rows_of(hex_map, layer="elevation"):
    width, height = hex_map.layout.to_offset(hex_map.cells()).max(axis=0) + 1
    cells = shapes.rectangle(width, height, hex_map.settings.orientation)
    return hex_map.get(cells, layer).reshape(height, width)


@given(*[st.integers(1, 200)] * 2, *[st.integers(1, 20)] * 2, orientations)
def test_every_cell_gets_a_value_at_any_sizes(rows, columns, width, height, orientation):
    cells = shapes.rectangle(width, height, orientation)
    means = average_over(np.full((rows, columns), 7.0), cells, Layout(orientation))
    assert means == pytest.approx([7] * (width * height))


@pytest.mark.parametrize("orientation", ORIENTATIONS)
@pytest.mark.parametrize("pixels", [24, 100, 701])
def test_on_a_slope_each_cell_has_the_height_of_its_centre(orientation, pixels):
    layout, cells = Layout(orientation), shapes.rectangle(9, 8, orientation)
    corners = layout.corners(cells).reshape(-1, 2)
    east, north = ((layout.to_world(cells) - corners.min(axis=0)) / np.ptp(corners, axis=0)).T
    down, across = (np.indices((pixels, pixels)) + 0.5) / pixels
    means = average_over(across + 2 * down, cells, layout)
    assert means == pytest.approx(east + 2 * (1 - north), abs=0.012)


def test_fine_detail_is_averaged_and_not_sampled():
    stripes = np.indices((300, 300)).sum(axis=0) % 2 * 1.0
    means = average_over(stripes, shapes.rectangle(7, 7), Layout())
    assert means == pytest.approx([0.5] * 49, abs=0.02)


def test_the_top_of_the_image_is_the_top_and_the_levels_are_all_used(read):
    hex_map = read("a.r32", floats(-Y), size="6x10", levels=5)
    assert rows_of(hex_map)[:, 0].tolist() == [4, 4, 3, 3, 2, 2, 1, 1, 0, 0]
    names = [hex_map.palette.find(int(id)).name for id in rows_of(hex_map, "terrain")[:, 0]]
    assert list(dict.fromkeys(names)) == ["Snow", "Stone", "Forest", "Grass", "Sand"]
    assert "64x64 pixels, 32-bit float little-endian, from -1 to" in read.said


def test_flips_mirror_the_image(read):
    assert read("a.r32", floats(HILLS), flip_x=True) == read("a.r32", floats(HILLS[:, ::-1]))
    assert read("a.r32", floats(HILLS), flip_y=True) == read("a.r32", floats(HILLS[::-1]))


@pytest.mark.parametrize("orientation", ORIENTATIONS)
@pytest.mark.parametrize(("columns", "rows", "size"), [(64, 20, ""), (20, 64, ""), (64, 40, "30")])
def test_the_map_keeps_the_shape_of_the_image(read, orientation, columns, rows, size):
    image = floats(HILLS[:rows, :columns])
    hex_map = read("a.r32", image, raw_size=f"{columns}x{rows}", size=size, orientation=orientation)
    across, down = np.ptp(hex_map.layout.corners(hex_map.cells()).reshape(-1, 2), axis=0)
    assert across / down == pytest.approx(columns / rows, rel=0.05)


def test_a_fixed_range_gives_tiles_the_same_scale(read):
    low = read("a.r32", floats(X * 50), value_range="0:100", levels=11)
    high = read("b.r32", floats(X * 50 + 50), value_range="0:100", levels=11)
    assert np.array_equal(rows_of(low) + 5, rows_of(high))
    read("c.r32", floats(X * 150), value_range="0:100")
    assert "outside" in read.warned


@given(st.integers(5, 95), st.integers(1, 20))
def test_the_coast_lies_at_sea_level_however_few_the_levels(read, sea, levels):
    hex_map = read("a.r32", floats(Y), size="2x40", sea_level=f"{sea}%", levels=levels)
    flooded = rows_of(hex_map, "water") > rows_of(hex_map)
    assert flooded.mean() == pytest.approx(sea / 100, abs=0.03)
    assert (rows_of(hex_map, "water")[~flooded] == NO_WATER).all()


@pytest.mark.parametrize(
    ("mark", "options"), [(np.nan, {}), (-3.4e38, {}), (-9999, {}), (5, {"no_data": "5"})]
)
@pytest.mark.parametrize("size", [10, 50])
def test_missing_data_makes_holes_and_does_not_stretch_the_range(read, mark, options, size):
    hex_map = read("a.r32", floats(np.where(Y < 0.5, X, mark)), size=f"{size}x{size}", **options)
    assert len(hex_map) == size * size / 2
    assert "2,048 without data" in read.said and "from 0 to 1" in read.said


def test_a_flat_image_gives_a_flat_map_and_a_warning(read):
    assert not rows_of(read("a.r32", floats(X * 0 + 0.1))).any()
    assert "same height" in read.warned


@pytest.mark.parametrize(
    ("suffix", "dtype", "scale", "shift", "said"),
    [
        (".r16", "<u2", 65535, 0, "16-bit little"),
        (".R16", ">u2", 65535, 0, "16-bit big"),
        (".raw", ">u2", 3000, 0, "16-bit big"),
        (".raw", "<i2", 3000, -1000, "16-bit signed little"),
        (".raw", "u1", 255, 0, "8-bit"),
        (".raw", "<f4", 100, -50, "32-bit float little"),
        (".raw", ">f4", 1, 0, "32-bit float big"),
    ],
)
def test_the_layout_of_a_raw_file_is_worked_out(read, suffix, dtype, scale, shift, said):
    values = (HILLS * scale + shift).astype(dtype)
    hex_map = read("a" + suffix, values.tobytes(), size="20")
    assert f"64x64 pixels, {said}" in read.said
    assert hex_map == read("b.r32", floats(values), size="20", byte_order="little")


def test_what_cannot_be_worked_out_is_asked_for(read):
    whole = (HILLS * 65535).astype("<u2").tobytes()
    oblong = (np.hstack([HILLS, HILLS[::-1, ::-1].T])[:32] * 65535).astype("<u2").tobytes()
    assert "cut short" in read.refusal("a.r16", whole[: len(whole) // 2])
    assert "--raw-size" in read.refusal("a.r16", oblong)
    assert "--byte-order" in read.refusal("a.r16", np.random.default_rng(0).bytes(8192))
    assert "limit" in read.refusal("a.r16", whole, size="100000x100000")
    assert "no data" in read.refusal("a.r32", floats(X * np.nan))
    read("a.r16", oblong, raw_size="128x32")
    assert "128x32 pixels" in read.said
