"""other tools' files with ten times the cells or pixels: time and memory"""

import base64
import gzip
import json
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import tifffile

from hex_terrain_addon import files
from hex_terrain_addon.model.notices import collecting

from .bench_scaling import _allocated
from .maps import with_every_layer
from .measure import Report, medians, megabytes

SIDES = (60, 190)
_WORDS = ("forest", "sea", "hill", "mountain", "village")


def run(report: Report) -> None:
    with TemporaryDirectory() as folder:
        for name, write in _WRITERS.items():
            paths = [Path(folder, f"{side} {name}") for side in SIDES]
            for side, path in zip(SIDES, paths, strict=True):
                write(side, path)
            options = {"offsets": "even-q"} if name.endswith(".csv") else {}
            loads = [partial(_load, path, options) for path in paths]
            small, large = medians(*loads, rounds=5)
            report.ratio(f"{name}: time", large, small, at_most=13)
            small, large = map(_allocated, loads)
            report.ratio(f"{name}: memory", large, small, at_most=13, unit=megabytes)


def _load(path: Path, options: dict) -> None:
    with collecting():
        files.load(path, **options)


def _hexes(side: int) -> list[tuple[int, int, str]]:
    return [(x, y, _WORDS[(x // 3 + y) % 5]) for x, y in product(range(side), repeat=2)]


def _heights(side: int) -> np.ndarray:
    return np.indices((8 * side, 8 * side)).sum(axis=0).astype(">i2")


def _text(make: Callable[[int], str]) -> Callable[[int, Path], object]:
    return lambda side, path: path.write_text(make(side))


def _unciv(side: int) -> str:
    tiles = (f"{{position:{{x:{x},y:{y}}},baseTerrain:Plains}}" for x, y, _ in _hexes(side))
    return base64.b64encode(gzip.compress(f"{{tileList:[{','.join(tiles)}]}}".encode())).decode()


def _hexjson(side: int) -> str:
    hexes = {x * side + y: {"q": x, "r": y, "terrain": word} for x, y, word in _hexes(side)}
    return json.dumps({"layout": "odd-r", "hexes": hexes})


def _esri(side: int) -> str:
    numbers = " ".join(map(str, _heights(side).ravel().tolist()))
    return f"ncols {8 * side}\nnrows {8 * side}\n{numbers}"


_WRITERS: dict[str, Callable[[int, Path], object]] = {
    "sheet.csv": _text(
        lambda side: "hex,biome\n" + "".join(f"{x:03}{y:03},{w}\n" for x, y, w in _hexes(side))
    ),
    "wesnoth.map": _text(lambda side: ("Gg, Rr, Mm, Ww, Gs^Fp, " * (side // 5) + "\n") * side),
    "unciv.txt": _text(_unciv),
    "text mapper.txt": _text(lambda s: "".join(f"{x:03}.{y:03} {w}\n" for x, y, w in _hexes(s))),
    "map.hexjson": _text(_hexjson),
    "grid.asc": _text(_esri),
    "N44W072.hgt": lambda side, path: path.write_bytes(_heights(side).tobytes()),
    "bands.tif": lambda side, path: tifffile.imwrite(path, _heights(side), compression="zlib"),
    "own.tmx": lambda side, path: files.save(with_every_layer(side), path),
}
