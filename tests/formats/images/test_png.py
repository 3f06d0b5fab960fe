import struct
import zlib

import numpy as np
import pytest

from hex_terrain_addon.formats.images.png import PNG_START, decode_png

KINDS = [(0, 1), (0, 4), (0, 8), (0, 16), (2, 8), (2, 16), (3, 2), (3, 8), (4, 8), (6, 8), (6, 16)]
PASSES = [
    (0, 0, 8, 8),
    (4, 0, 8, 8),
    (0, 4, 4, 8),
    (2, 0, 4, 4),
    (0, 2, 2, 4),
    (1, 0, 2, 2),
    (0, 1, 1, 2),
]


def noise_png(color_type, bits, interlaced, width=13, height=11):
    """Any bytes are an image, so long as each row starts with a filter's number."""
    rng, lines = np.random.default_rng(bits), b""
    for left, top, across, down in PASSES if interlaced else [(0, 0, 1, 1)]:
        samples = len(range(left, width, across)) * {2: 3, 4: 2, 6: 4}.get(color_type, 1)
        for _ in range(top, height, down):
            lines += bytes([rng.integers(5)]) + rng.bytes((samples * bits + 7) // 8)
    chunks = {b"IHDR": struct.pack(">IIBB2xB", width, height, bits, color_type, interlaced)}
    if color_type == 3:
        chunks |= {b"PLTE": rng.bytes(3 << bits), b"tRNS": b"\x80\xc0"}
    chunks |= {b"IDAT": zlib.compress(lines), b"IEND": b""}
    return PNG_START + b"".join(
        struct.pack(f">I4s{len(data)}sI", len(data), name, data, zlib.crc32(name + data))
        for name, data in chunks.items()
    )


@pytest.mark.parametrize("interlaced", [False, True])
def test_every_kind_of_png_decodes_as_it_does_in_blender(bpy, tmp_path, interlaced):
    from hex_terrain_addon.scene.files.images import read_pixels

    for kind in KINDS:
        data = noise_png(*kind, interlaced)
        (tmp_path / "a.png").write_bytes(data)
        assert np.abs(decode_png(data) - read_pixels(tmp_path / "a.png") * 255).max() <= 1, kind
