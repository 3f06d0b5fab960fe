"""ten times the cells, with every layer: time and memory"""

import json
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

from .maps import Staged, with_every_layer
from .measure import Report, medians, megabytes, peak_memory

MESHED_SIDES, STORED_SIDES = (48, 152), (158, 500)
EXPORTS = {"list": MESHED_SIDES, "nodes": (30, 95)}  # by what becomes of props


def run(report: Report) -> None:
    def compare(what: str, times: list[float], memory: list[float]) -> None:
        report.ratio(f"{what}: time", times[1], times[0], at_most=11)
        if memory[0]:
            report.ratio(f"{what}: memory", memory[1], memory[0], at_most=11, unit=megabytes)

    rebuilds = [Staged(with_every_layer(side)).live.rebuild for side in MESHED_SIDES]
    alone = [_in_a_fresh_process("rebuild", side)[1] for side in MESHED_SIDES]
    compare("rebuild", medians(*rebuilds, rounds=5), alone)
    for props, sides in EXPORTS.items():
        exports = [_in_a_fresh_process(props, side) for side in sides]
        compare(f"export to .glb, with props={props}", *map(list, zip(*exports, strict=True)))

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


def _in_a_fresh_process(what: str, side: int) -> list[float]:
    """Seconds, and the bytes by which the process grew: Blender's own memory counts too."""
    command = [sys.executable, "-m", __name__, what, str(side)]
    return json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL).splitlines()[-1])


def _measure(what: str, side: int) -> list[float]:
    hex_terrain_addon.register()
    bpy.ops.wm.read_homefile(use_empty=True)
    hex_map, before = with_every_layer(side), peak_memory()
    with TemporaryDirectory() as folder:
        export = partial(hex_terrain_addon.build, hex_map, Path(folder, "map.glb"), props=what)
        (seconds,) = medians(export if what in EXPORTS else partial(Staged, hex_map), rounds=3)
    return [seconds, peak_memory() - before]


if __name__ == "__main__":
    print(json.dumps(_measure(sys.argv[1], int(sys.argv[2]))), flush=True)
    os._exit(0)
