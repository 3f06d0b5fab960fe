"""saving and loading a million cells as Protobuf, against numpy's compressed arrays"""

import tempfile
from pathlib import Path

import numpy as np

from hex_terrain_addon.files import load, save

from .maps import with_every_layer
from .measure import Report, medians


def run(report: Report) -> None:
    """Blender gets the pure-Python runtime: PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION=python."""
    from google.protobuf.internal import api_implementation

    hex_map = with_every_layer(1000)
    cells = hex_map.cells()
    columns = hex_map.read(cells, hex_map.layers)
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = Path(folder, "map.pb"), Path(folder, "map.npz")

        def load_arrays() -> None:
            with np.load(theirs) as arrays:
                dict(arrays)

        times = medians(
            lambda: save(hex_map, ours),
            lambda: np.savez_compressed(theirs, **columns),
            lambda: load(ours),
            load_arrays,
            rounds=3,
        )
        report.figure("protobuf runtime", api_implementation.Type())
        report.ratio("save / numpy.savez_compressed", times[0], times[1], at_most=3)
        report.ratio("load / numpy.load", times[2], times[3], at_most=3)
        report.figure("size of the file", f"{ours.stat().st_size / 1e6:.0f} MB")
