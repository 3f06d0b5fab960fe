"""Images end to end: the header's checks, and Blender's decoding."""

import struct
import zlib

import numpy as np
import pytest

from hex_terrain_addon.formats.images.headers import read_image_header
from hex_terrain_addon.model.errors import HexTerrainError

from ...meshing.sheet import assert_one_sheet

RAMP = np.linspace(0, 1, 16)[:, None].repeat(16, axis=1)


def png(pixels, size=None):
    def chunk(name, data):
        return struct.pack(f">I4s{len(data)}sI", len(data), name, data, zlib.crc32(name + data))

    pixels = np.atleast_3d(pixels)
    color_type = {1: 0, 2: 4, 3: 2, 4: 6}[pixels.shape[2]]
    header = struct.pack(">IIBB3x", *size or pixels.shape[1::-1], 8 * pixels.itemsize, color_type)
    rows = b"".join(b"\0" + row.astype(row.dtype.newbyteorder(">")).tobytes() for row in pixels)
    chunks = chunk(b"IHDR", header), chunk(b"IDAT", zlib.compress(rows)), chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


def tiff(values, no_data=b"nan", deflated=False):
    data = zlib.compress(values.tobytes()) if deflated else values.tobytes()
    height, width = values.shape
    numbers = {256: width, 257: height, 258: 8 * values.itemsize, 262: 1, 273: 200, 278: height}
    numbers |= {259: 8 if deflated else 1, 279: len(data), 339: "uif".index(values.dtype.kind) + 1}
    tags = [struct.pack("<HHII", tag, 4, 1, number) for tag, number in sorted(numbers.items())]
    tags.append(struct.pack("<HHI4s", 42113, 2, 4, no_data))
    head = b"II*\0" + struct.pack("<IH", 8, len(tags)) + b"".join(tags)
    return head.ljust(200, b"\0") + data


@pytest.fixture
def saved_by_blender(bpy, tmp_path):
    def save(file_format):
        image = bpy.data.images.new("Ramp", 16, 16, float_buffer=file_format == "OPEN_EXR")
        image.colorspace_settings.is_data = True
        image.pixels = np.dstack([RAMP[::-1]] * 3 + [np.ones_like(RAMP)]).ravel()
        image.file_format = file_format
        image.save(filepath=str(tmp_path / "saved"))
        bpy.data.images.remove(image)
        return (tmp_path / "saved").read_bytes()

    return save


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.png", png((RAMP * 255).round().astype("u1")), "8-bit, from 0 to 255"),
        ("a.PNG", png((RAMP * 15000 + 30000).round().astype("u2")), "16-bit, from 30000 to 45000"),
        ("a.tif", tiff((RAMP * 1500).round().astype("u2")), "16-bit, from 0 to 1500"),
        ("a.tif", tiff((RAMP * 900 - 400).round().astype("i2")), "16-bit signed, from -400 to 500"),
        ("a.tif", tiff((RAMP * 900 - 400).round().astype("i4")), "32-bit signed, from -400 to 500"),
        ("a.tiff", tiff((RAMP * 3 - 9).astype("f4")), "32-bit float, from -9 to -6"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_image_is_read_in_its_own_units_with_no_gamma(bpy, read, name, content, said):
    hex_map = read(name, content, size="4x5", levels=5)
    assert f"16x16 pixels, {said}" in read.said
    assert hex_map.get(hex_map.cells(), "elevation").tolist() == np.arange(5).repeat(4).tolist()
    assert not bpy.data.images


@pytest.mark.parametrize("file_format", ["PNG", "TIFF", "OPEN_EXR", "JPEG"])
def test_a_whole_image_is_read_and_a_truncated_one_refused(read, saved_by_blender, file_format):
    content = saved_by_blender(file_format)
    name = "a." + file_format.lower().removeprefix("open_")
    hex_map = read(name, content, size="4x5", levels=5)
    assert hex_map.get([(0, 0), (0, 2), (0, 4)], "elevation").tolist() == [0, 2, 4]
    assert "cut short" in read.refusal(name, content[: len(content) * 3 // 4])
    for length in range(len(content) - 4):
        with pytest.raises(HexTerrainError):
            read_image_header(content[:length])


def test_a_tiff_whose_pixels_are_cut_short_is_refused(read):
    assert "cut short" in read.refusal("a.tif", tiff(RAMP.astype("f4"))[:-1])


def test_a_tiff_that_blender_would_misread_is_refused(bpy, read):
    whole = tiff(RAMP.astype("f4"), deflated=True)
    assert read("a.tif", whole) == read("a.tif", tiff(RAMP.astype("f4")))
    assert "damaged" in read.refusal("a.tif", whole[:220] + bytes(9) + whole[229:])
    read("a.tif", tiff((RAMP * 9 - 5).astype("i1")))
    assert "from -5 to 4" in read.said


def test_transparent_pixels_and_the_files_no_data_value_are_holes(bpy, read):
    clear = png(np.dstack([RAMP.T * 65535, (RAMP < 0.5) * 40000]).astype("u2"))
    assert len(read("a.png", clear, size="4x4")) == 8
    assert "from 0 to 65535" in read.said
    assert len(read("a.png", clear, size="4x4", channel="alpha")) == 16
    marked = tiff(np.where(RAMP < 0.5, RAMP * 50, -77).astype("i2"), no_data=b"-77")
    assert len(read("a.tif", marked, size="4x4")) == 8


def test_a_colour_image_warns_unless_a_channel_is_chosen(bpy, read):
    planes = (np.stack([RAMP, RAMP.T, RAMP * 0]) * 255).astype("u1")
    read("a.png", png(np.dstack(planes)))
    assert "--channel" in read.warned
    assert read("a.png", png(np.dstack(planes)), channel="green") == read("b.png", png(planes[1]))


def test_a_mistyped_absurd_or_undecodable_image_is_refused_and_leaves_nothing(bpy, read):
    assert "not a PNG" in read.refusal("a.png", "q,r\n0,0")
    assert "limit" in read.refusal("a.png", png(RAMP.astype("u1"), size=(60_000, 60_000)))
    assert "damaged" in read.refusal("a.png", png(RAMP.astype("u1"), size=(16, 99)))
    assert not bpy.data.images


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("heightmap_bowl.png", "129x129 pixels, 8-bit, from 0 to 254"),
        ("grayscale_8bit.png", "4x4 pixels, 8-bit, from 96 to 216"),
        ("grayscale_16bit.png", "4x4 pixels, 16-bit, from 24779 to 55521"),
        ("dem_squared.tif", "129x129 pixels, 32-bit float, from 65.3583 to 318.441"),
        ("dem_moon.tif", "33x33 pixels, 32-bit float, from -212.296 to -205.44"),
        ("gameplay_heightmap.r16", "256x256 pixels, 16-bit little-endian, from 4500 to 48308"),
    ],
)
def test_real_heightmaps_give_their_known_ranges(bpy, corpus, read, name, said):
    hex_map = read(name, (corpus / "heightmaps" / name).read_bytes(), size="20x20")
    assert len(hex_map) == 400
    assert_one_sheet(hex_map)
    assert said in read.said and not read.warned
