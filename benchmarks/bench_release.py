"""terraced maps, against the last release"""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from hex_terrain_addon import Settings, save
from hex_terrain_addon.model.grid import hexes

from .maps import hilly, with_every_layer
from .measure import Report, typical_pair
from .rivals import Rivals, rivals

SIDE, EXPORTED_SIDE = 96, 32
_LAYOUT = Settings().layout
_SPOTS = _LAYOUT.from_offset(np.random.default_rng(0).integers(5, 27, (60, 2))).tolist()
_PATH = hexes.line(*_LAYOUT.from_offset([(32, 40), (62, 54)])).tolist()


def run(report: Report) -> None:
    try:
        with rivals() as both, TemporaryDirectory() as folder:
            for what, make in (("bare ground", hilly), ("every layer", with_every_layer)):
                large, small = (str(Path(folder, f"{name}.json")) for name in ("large", "small"))
                save(make(SIDE), large)
                save(make(EXPORTED_SIDE), small)
                both.call("load", large)
                editing(report, both, what)
                wide_strokes(report, both, what)
                both.call("load", small)
                exports = both.times([("export", small, str(Path(folder, "map.glb")))] * 8)
                report.ratio(f"{what}: export / the release's", *typical_pair(exports[1:]), 1)
    except LookupError as error:
        report.fail(str(error))


def editing(report: Report, both: Rivals, what: str) -> None:
    rebuilds = both.times([("rebuild",)] * 11)
    report.ratio(f"{what}: rebuild / the release's", *typical_pair(rebuilds), 1)
    dabs = both.times([("dab", cell, mode) for cell in _SPOTS for mode in ("RAISE", "LOWER")])
    report.ratio(f"{what}: dab of radius 3 / the release's", *typical_pair(dabs), 1)


def wide_strokes(report: Report, both: Rivals, what: str) -> None:
    dabs, wholes = [], np.zeros(2)
    for mode, path in (("raise", _PATH), ("lower", _PATH[::-1])):
        both.call("press", mode, 24)
        times = both.times([*(("drag", cell) for cell in path), ("release",)])
        dabs += times[:-1].tolist()
        wholes += times.sum(axis=0) / 2
    report.ratio(f"{what}: dab of radius 24 in a stroke / the release's", *typical_pair(dabs), 0.5)
    report.ratio(f"{what}: that stroke of {len(_PATH)} dabs and its end / the release's", *wholes)
