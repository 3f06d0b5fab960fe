import io

import numpy as np
import pytest
import tifffile
from PIL import Image

from .test_headers import png

RAMP = (10 * np.arange(32) + 3 * np.arange(32)[:, None]).astype("f4")  # 0 to 403
DEGREES = (34735, "H", 8, (1, 1, 0, 1, 1024, 0, 1, 2))


def tiff(values, *tags, mask=None, **options):
    with tifffile.TiffWriter(file := io.BytesIO()) as writer:
        writer.write(values, extratags=tags, photometric="minisblack", metadata=None, **options)
        if mask is not None:
            writer.write(mask, subfiletype=4, photometric="mask", metadata=None)
    return file.getvalue()


def placed(east, south, top=0):
    return (33550, "d", 3, (east, south, 0)), (33922, "d", 6, (0, 0, 0, 0, top, 0))


def retagged(content, **changes):
    with tifffile.TiffFile(file := io.BytesIO(content)) as opened:
        for name, change in changes.items():
            tag = opened.pages.first.tags[name]
            tag.overwrite(change(tag.value))
    return file.getvalue()


def lzw(values):
    Image.fromarray(values).save(
        file := io.BytesIO(), "TIFF", compression="tiff_lzw", strip_size=512
    )
    return file.getvalue()


def proportions(hex_map):
    width, height = np.ptp(hex_map.layout.corners(hex_map.cells()).reshape(-1, 2), axis=0)
    return pytest.approx(width / height, rel=0.05)


@pytest.mark.parametrize(
    ("tags", "expected"),
    [((), 1), (placed(30, 10), 3), ((*placed(0.001, 0.001, top=60), DEGREES), 0.5)],
)
def test_a_geotiff_keeps_its_proportions_on_the_ground(read, tags, expected):
    assert proportions(read("a.tif", tiff(RAMP, *tags))) == expected


@pytest.mark.parametrize("steps", [(1e-300, 1e300), (1e300, 1e-300), (1e-9, 1)])
def test_pixels_of_no_possible_shape_are_taken_to_be_square(read, steps):
    assert proportions(read("a.tif", tiff(RAMP, *placed(*steps)))) == 1 and "square" in read.warned


def test_every_way_to_store_the_heights_gives_the_same_map(bpy, read):
    upside_down = (34264, "d", 16, (1, 0, 0, 0, 0, 1, 0, 0, *(0,) * 7, 1))
    expected = read("a.tif", tiff(RAMP))
    for content in (
        tiff(RAMP[::-1], upside_down),
        tiff(RAMP[::-1], *placed(1, -1)),
        tiff(RAMP.astype(">i2"), compression="zlib", predictor=True, tile=(16, 16)),
        tiff(np.dstack([RAMP, RAMP * 0]), planarconfig="contig", extrasamples=[0]),
        tiff(np.stack([RAMP, RAMP.T, RAMP]), planarconfig="separate", extrasamples=[0, 0]),
        lzw(RAMP),
        lzw(RAMP.astype("u2")),
    ):
        assert read("b.tif", content) == expected and "from 0 to 403" in read.said


def test_masks_and_unwritten_blocks_are_holes(bpy, read):
    read("a.tif", tiff(RAMP, mask=np.indices(RAMP.shape)[0] >= 4))
    assert "128 without data, 32-bit float, from 12 to 403" in read.said
    blank = dict.fromkeys(["StripOffsets", "StripByteCounts"], lambda old: (0, *old[1:]))
    read("a.tif", retagged(tiff(RAMP, (42113, "s", 0, "-1"), rowsperstrip=4), **blank))
    assert "128 without data" in read.said
    zeroed = np.where(np.indices(RAMP.shape)[0] < 4, 0, RAMP)  # with no value for no data
    assert read("a.tif", retagged(lzw(RAMP), **blank)) == read("b.tif", tiff(zeroed))


def test_a_stated_scale_and_offset_give_the_units(read):
    items = '<Item sample="0" role="offset">-40</Item><Item sample="0" role="scale">0.1</Item>'
    read("a.tif", tiff(RAMP.astype("i2"), (42112, "s", 0, f"<GDALMetadata>{items}</GDALMetadata>")))
    assert "from -40 to 0.3" in read.said


@pytest.mark.parametrize(("code", "name"), [(50000, "ZSTD"), (34887, "LERC"), (9999, "9999")])
def test_an_unknown_compression_is_refused_by_name(read, code, name):
    content = retagged(tiff(RAMP), Compression=lambda _: code)
    assert f"{name} compression" in read.refusal("a.tif", content)


@pytest.mark.parametrize("spike", [1e6, -32000])
def test_a_spike_is_left_out_and_a_lone_peak_is_not(read, spike):
    values = RAMP.copy()
    values[9, 9] = spike
    spiked, said = read("a.tif", tiff(values), size="8"), read.warned
    clean = read("a.tif", tiff(RAMP), size="8")
    errors = spiked.get(clean.cells(), "elevation") - clean.get(clean.cells(), "elevation")
    assert np.abs(errors).max() <= 1 and "1 pixel" in said
    read("a.tif", tiff(RAMP + 9000 / (1 + np.hypot(*np.indices(RAMP.shape) - 16))))
    assert not read.warned


def test_srtm_takes_its_latitude_from_its_name(read):
    content = RAMP.astype(">i2").tobytes()
    assert proportions(read("s61w010.hgt", content)) == 0.49 and "0 to 403" in read.said
    assert proportions(read("hills.hgt", content)) == 1 and "latitude" in read.warned
    assert "cut short" in read.refusal("N10E010.hgt", content[:-2])


def test_an_esri_grid_reads_like_the_same_tiff(read):
    rows = "\n".join(" ".join(map(str, row)) for row in RAMP)
    text = f"ncols 32\nnrows 32\nxllcorner 5\nyllcorner 60\ncellsize 30\nNODATA_value 0\n{rows}"
    expected = read("a.tif", tiff(RAMP), no_data="0")
    assert read("a.asc", text) == expected
    assert read("a.dem", text.upper().replace("\n", " \r\n ").replace(".", ",")) == expected
    assert proportions(read("a.asc", text.replace("size 30", "size 0.001"))) == 0.5
    assert "1,023 heights" in read.refusal("a.asc", text.rpartition(" ")[0])
    assert 'line 38: "4o3"' in read.refusal("a.asc", text.replace("403.0", "4o3"))


@pytest.mark.parametrize(
    ("encoding", "numbers"),
    [("terrain-rgb", (RAMP + 10_000) * 10), ("terrarium", (RAMP + 32_768) * 256)],
)
def test_a_web_tile_is_read_in_metres_and_never_by_its_brightness(bpy, read, encoding, numbers):
    content = png((numbers.astype(int)[..., None] >> [16, 8, 0] & 255).astype("u1"))
    assert f"--height-encoding {encoding}" in read.refusal("a.png", content)
    assert read("a.png", content, height_encoding=encoding) == read("a.tif", tiff(RAMP))


@pytest.mark.parametrize(
    ("name", "said", "shape"),
    [
        ("elev.tif", "3,942 without data, 16-bit signed, from 141 to 547", None),
        ("elev_vinschgau.tif", "445 without data, 32-bit float, from 388 to 3863", 1.299),
        ("N44W072.hgt", "from 115 to 1908", 0.713),
        ("hugo_site.asc", "2,028 without data, text, from 1660 to 1711", None),
    ],
)
def test_real_elevation_models_give_what_gdal_does(bpy, corpus, read, name, said, shape):
    hex_map = read(name, (corpus / "elevation" / name).read_bytes())
    assert said in read.said and not read.warned
    assert shape is None or proportions(hex_map) == shape


def test_an_esri_grid_may_be_a_txt_file(read):
    text = "NCOLS 2\r\nNROWS 2\r\nCELLSIZE 30\r\n10 20\r\n30 40\r\n"
    assert read("a.txt", text) == read("a.asc", text)
