import json
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest

from ...images.test_headers import png
from .maps import layer, packed, tmj, tmx

# Too little memory or processor time for any of these files to be unpacked.
CAPPED = """
import json, os, resource, sys
os.environ["OPENBLAS_NUM_THREADS"] = "1"
sys.modules["bpy"] = None
from hex_terrain_addon.files import load
from hex_terrain_addon.model.notices import collecting
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (100 << 20),) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
for path in sys.argv[1:]:
    try:
        with collecting() as notices:
            load(path)
        print(json.dumps([notice.message for notice in notices]))
    except ValueError as error:
        print(json.dumps(str(error)))
"""


def zlib_bomb():
    packer = zlib.compressobj()
    start, block = (packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in "ab")
    return start + block * 1000


def zstd_bomb():
    run_of_zeros = ((128 << 10) << 3 | 2).to_bytes(3, "little") + b"\0"
    return b"\x28\xb5\x2f\xfd\x00\x58" + run_of_zeros * 10_000


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a memory cap")
def test_bombs_are_refused_under_a_memory_cap_and_without_blender(tmp_path):
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    laughs = f'<!DOCTYPE map [<!ENTITY e0 "ha">{laughs}]><map>&e10;</map>'
    bomb, one = packed(zlib_bomb(), "zlib"), layer([[1]])
    (tmp_path / "laughs.tsx").write_text(laughs)
    (tmp_path / "huge.png").write_bytes(png(np.zeros((1, 1), "u1"), (9000, 9000)))
    with (tmp_path / "long.tsx").open("wb") as file:
        file.truncate(1 << 30)
    files = {
        "zlib.tmx": (tmx(layer([[1]], data=bomb)), "past its declared size"),
        "zstd.tmx": (tmx(layer([[1]], data=packed(zstd_bomb(), "zstd"))), "past its declared size"),
        "size.tmx": (tmx(layer([[1]], data=bomb, width=10**9, height=10**9)), "limit"),
        "layers.tmx": (tmx(layer([[1]], width=4000, height=4000) * 5), "limit"),
        "laughs.tmx": (laughs, "entities"),
        "linked.tmx": (tmx(one, tileset='<tileset source="laughs.tsx"/>'), "entities"),
        "long.tmx": (tmx(one, tileset='<tileset source="long.tsx"/>'), "limit"),
        "image.tmx": (tmx(one, '<image source="huge.png"/>'), "limit of pixels"),
        "deep.tmx": (tmx("<group>" * 10**6), "nested"),
        "deep.tmj": (tmj([]).replace("[]", "[" * 10**6), "nested"),
        "size.map": (struct.pack("<3i", 4, 2**31 - 1, 2**31 - 1) + bytes(99), "limit"),
        "units.map": (struct.pack("<3i11xi", 2, 1, 1, 2**31 - 1), "do not fit"),
    }
    for name, (content, _) in files.items():
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    lines = subprocess.check_output(
        [sys.executable, "-c", CAPPED, *(tmp_path / name for name in files)],
        cwd=Path(__file__).parents[4],
    ).splitlines()
    for line, (name, (_, cause)) in zip(lines, files.items(), strict=True):
        assert cause in str(json.loads(line)).replace(str(tmp_path), ""), name
