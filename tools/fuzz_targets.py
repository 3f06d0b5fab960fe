"""What a fuzzer tries. Whatever the bytes, a reader must refuse them clearly, or give a sound map.

A sound map survives a save, can be meshed, and merges with another.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np

from hex_terrain_addon.files import load, save
from hex_terrain_addon.formats.document.catalog import load_catalog, save_catalog
from hex_terrain_addon.formats.images.headers import read_image_header
from hex_terrain_addon.formats.images.png import decode_png
from hex_terrain_addon.merging.three_way import merge_maps
from hex_terrain_addon.meshing.core.chunks import chunks_of
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.mesher import mesh_chunk
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.notices import collecting

from .samples import sample_map

OWN_FORMATS = ("json", "csv", "pb")
_IMPORTED = ("tmx", "tmj", "map", "txt", "hexjson")
_HEIGHTMAPS = ("raw", "tif", "asc", "hgt")


def try_reading(path: Path, data: bytes) -> bool:
    """Whether the reader that the suffix names took the bytes."""
    path.write_bytes(data)
    with collecting():
        return READERS[path.suffix[1:]](path)


def _try_map(path: Path, **options: str) -> bool:
    try:
        hex_map = load(path, onto=None, **options)
    except HexTerrainError:
        return False
    saved = path.with_name("again" + (path.suffix if path.suffix[1:] in OWN_FORMATS else ".json"))
    save(hex_map, saved)
    again = load(saved)
    assert len(again) == len(hex_map) if saved.suffix == ".csv" else again == hex_map
    _try_using(hex_map)
    return True


def _try_using(hex_map: HexMap) -> None:
    if not hex_map.kit.enabled and not hex_map.is_endless:
        for key in chunks_of(hex_map)[:1]:
            parts = mesh_chunk(Window(hex_map, key)).parts
            assert all(np.isfinite(part.positions).all() for part in parts.values())
    base, ours = sample_map(), sample_map()
    ours.add((2, 0), elevation=1, owner="Red")
    with suppress(HexTerrainError):
        merge_maps(base, ours, hex_map)


def _try_legend(path: Path) -> bool:
    (wesnoth := path.with_name("coded.map")).write_text("Gg, Zz, Ww^Bw, Mm\n" * 4)
    return _try_map(wesnoth, legend=str(path))


def _try_catalog(path: Path) -> bool:
    try:
        catalog = load_catalog(path)
    except HexTerrainError:
        return False
    save_catalog(catalog, path)
    assert load_catalog(path) == catalog
    return True


def _try_bytes(read: Callable[[bytes], object], path: Path) -> bool:
    with suppress(HexTerrainError):
        read(path.read_bytes())
        return True
    return False


READERS: dict[str, Callable[[Path], bool]] = {
    **dict.fromkeys((*OWN_FORMATS, *_IMPORTED), _try_map),
    **dict.fromkeys(_HEIGHTMAPS, partial(_try_map, size="4x4")),
    "legend": _try_legend,
    "catalog": _try_catalog,
    "png": partial(_try_bytes, decode_png),
    "image-header": partial(_try_bytes, read_image_header),
}
