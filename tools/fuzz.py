"""Fuzzes a reader: ``python -m tools.fuzz READER [FOLDER...] -max_total_time=60``. Needs atheris.

The folders hold files to start from; the add-on's own formats need none.
"""

import importlib
import logging
import sys
import tempfile
from pathlib import Path

atheris = importlib.import_module("atheris")

# Never left, since most readers are imported on first use.
atheris.instrument_imports(include=["hex_terrain_addon.formats"]).__enter__()


def main(reader: str = "", *arguments: str) -> None:
    from hex_terrain_addon.files import save
    from hex_terrain_addon.formats.document.catalog import save_catalog

    from .fuzz_targets import OWN_FORMATS, READERS, try_reading
    from .samples import landscape_sample, sample_map

    if reader not in READERS:
        sys.exit(f"Name a reader: {', '.join(READERS)}")
    logging.disable()
    with tempfile.TemporaryDirectory() as scratch:
        seeds, name = Path(scratch, "seeds"), f"map.{reader}"
        seeds.mkdir()
        if reader in OWN_FORMATS:
            save(sample_map(), seeds / name)
            save(landscape_sample(), seeds / f"landscape.{reader}")
        elif reader == "catalog":
            save_catalog(sample_map().catalog, seeds / name)

        def try_one(data: bytes) -> None:
            try_reading(Path(scratch, name), data)

        atheris.Setup(["fuzz", str(seeds), *arguments], try_one)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
