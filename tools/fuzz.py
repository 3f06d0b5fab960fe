"""Fuzzes a reader: ``python -m tools.fuzz READER [FOLDER...] -max_total_time=60``. Needs atheris.

Whatever the bytes, the reader must refuse them clearly, or give a map that survives a save.
The folders hold files to start from; the add-on's own formats need none.
"""

import importlib
import logging
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

atheris = importlib.import_module("atheris")

with atheris.instrument_imports(include=["hex_terrain_addon"]):
    from hex_terrain_addon.files import load, save
    from hex_terrain_addon.formats.document.catalog import load_catalog, save_catalog
    from hex_terrain_addon.formats.images.headers import read_image_header
    from hex_terrain_addon.formats.images.png import decode_png
    from hex_terrain_addon.model.errors import HexTerrainError
    from hex_terrain_addon.model.notices import collecting

    from .samples import sample_map

OWN_FORMATS = ("json", "csv", "pb")


def try_map(path: Path) -> None:
    try:
        hex_map = load(path)
    except HexTerrainError:
        return
    saved = path if path.suffix[1:] in OWN_FORMATS else path.with_suffix(".json")
    save(hex_map, saved)
    again = load(saved)
    assert len(again) == len(hex_map) if saved.suffix == ".csv" else again == hex_map


def try_catalog(path: Path) -> None:
    try:
        catalog = load_catalog(path)
    except HexTerrainError:
        return
    save_catalog(catalog, path)
    assert load_catalog(path) == catalog


def try_bytes(read: Callable[[bytes], object], path: Path) -> None:
    with suppress(HexTerrainError):
        read(path.read_bytes())


READERS: dict[str, Callable[[Path], None]] = {
    **dict.fromkeys((*OWN_FORMATS, "tmx", "tmj", "map", "raw"), try_map),
    "catalog": try_catalog,
    "png": partial(try_bytes, decode_png),
    "image-header": partial(try_bytes, read_image_header),
}


def try_reading(path: Path, data: bytes) -> None:
    path.write_bytes(data)
    with collecting():
        READERS[path.suffix[1:]](path)


def main(reader: str = "", *arguments: str) -> None:
    if reader not in READERS:
        sys.exit(f"Name a reader: {', '.join(READERS)}")
    logging.disable()
    with tempfile.TemporaryDirectory() as scratch:
        seeds, name = Path(scratch, "seeds"), f"map.{reader}"
        seeds.mkdir()
        if reader in OWN_FORMATS:
            save(sample_map(), seeds / name)
        elif reader == "catalog":
            save_catalog(sample_map().catalog, seeds / name)
        atheris.Setup(["fuzz", str(seeds), *arguments], partial(try_reading, Path(scratch, name)))
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
