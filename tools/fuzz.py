"""Fuzzes a reader: ``python -m tools.fuzz json|csv|pb -max_total_time=60``. It needs atheris.

Whatever the bytes, the reader must refuse them clearly, or give a map that survives a save.
"""

import importlib
import logging
import sys
import tempfile
from functools import partial
from pathlib import Path

atheris = importlib.import_module("atheris")

with atheris.instrument_imports(include=["hex_terrain_addon"]):
    from hex_terrain_addon.files import load, save
    from hex_terrain_addon.model.errors import HexTerrainError
    from hex_terrain_addon.model.notices import collecting

    from .samples import sample_map


def try_reading(path: Path, data: bytes) -> None:
    path.write_bytes(data)
    with collecting():
        try:
            hex_map = load(path)
        except HexTerrainError:
            return
        save(hex_map, path)
        again = load(path)
    assert len(again) == len(hex_map) if path.suffix == ".csv" else again == hex_map


if __name__ == "__main__":
    logging.disable()
    with tempfile.TemporaryDirectory() as scratch:
        seeds, name = Path(scratch, "seeds"), f"map.{sys.argv[1]}"
        seeds.mkdir()
        save(sample_map(), seeds / name)
        arguments = [sys.argv[0], str(seeds), *sys.argv[2:]]
        atheris.Setup(arguments, partial(try_reading, Path(scratch, name)))
        atheris.Fuzz()
