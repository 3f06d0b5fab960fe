"""ten times the cells, with every layer: time and memory"""

import os
import subprocess
import sys
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy

import hex_terrain_addon
from hex_terrain_addon import files
from hex_terrain_addon.model.hexmap import HexMap

from .maps import Staged, landscape_with_every_layer, with_every_layer
from .measure import Report, medians, megabytes, peak_memory, quiet

MESHED_SIDES, STORED_SIDES = (48, 152), (158, 500)
EXPORTS = {"list": MESHED_SIDES, "nodes": (30, 95)}  # by what becomes of props


def run(report: Report) -> None:
    def compare(what: str, times: list[float], memory: list[float]) -> None:
        report.ratio(f"{what}: time", times[1], times[0], at_most=11)
        if memory[0]:
            report.ratio(f"{what}: memory", memory[1], memory[0], at_most=11, unit=megabytes)

    with TemporaryDirectory() as folder:
        for props, sides in EXPORTS.items():
            small, large = (_export(with_every_layer(side), folder, props) for side in sides)
            _, *times = medians(small, small, large, rounds=5)  # a large one slows the next
            alone = [growth_of_a_fresh_process(props, side) for side in sides]
            compare(f"export to .glb, with props={props}", times, alone)

    rebuilds = [Staged(with_every_layer(side)).live.rebuild for side in MESHED_SIDES]
    alone = [growth_of_a_fresh_process("rebuild", side) for side in MESHED_SIDES]
    compare("rebuild", medians(*rebuilds, rounds=5), alone)

    maps = [with_every_layer(side) for side in STORED_SIDES]
    with TemporaryDirectory() as folder:
        for suffix in (".json", ".pb"):
            paths = [Path(folder, f"{side}{suffix}") for side in STORED_SIDES]
            saves = [partial(files.save, *job) for job in zip(maps, paths, strict=True)]
            loads = [partial(files.load, path) for path in paths]
            for what, works in (("save", saves), ("load", loads)):
                compare(f"{what} {suffix}", medians(*works, rounds=3), [*map(_allocated, works)])


def _allocated(work: Callable[[], object]) -> float:
    """The peak, in bytes, of what Python and numpy allocate."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _export(hex_map: HexMap, folder: str, props: str) -> Callable[[], None]:
    return quiet()(partial(hex_terrain_addon.build, hex_map, Path(folder, "map.glb"), props=props))


def growth_of_a_fresh_process(what: str, side: int) -> float:
    """In bytes. Blender's own memory counts too."""
    command = [sys.executable, "-m", __name__, what, str(side)]
    return float(subprocess.check_output(command, stderr=subprocess.DEVNULL).splitlines()[-1])


def _growth(what: str, side: int) -> int:
    hex_terrain_addon.register()
    bpy.ops.wm.read_homefile(use_empty=True)
    make = landscape_with_every_layer if what == "landscape" else with_every_layer
    hex_map, before = make(side), peak_memory()
    with TemporaryDirectory() as folder:
        work = _export(hex_map, folder, what) if what in EXPORTS else partial(Staged, hex_map)
        work()
    return peak_memory() - before


if __name__ == "__main__":
    print(_growth(sys.argv[1], int(sys.argv[2])), flush=True)
    os._exit(0)
