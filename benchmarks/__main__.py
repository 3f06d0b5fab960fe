"""``python -m benchmarks [all | NAME ...]`` runs modules ``bench_NAME``, by default the ``CORE``.

The exit status is 1 if a target is missed, and 3 if it is worse than ``shortfalls`` has it.
"""

import importlib
import os
import pkgutil
import platform
import sys
from time import perf_counter

import bpy

import hex_terrain_addon

from . import __path__ as folder
from .measure import Report

# What an artist feels. Together they take a few minutes.
CORE = ("release", "first_stroke", "entities", "selecting", "lods", "landscape", "lean", "growth")


def main(wanted: list[str]) -> int:
    modules = [module.name for module in pkgutil.iter_modules(folder)]
    names = [name.removeprefix("bench_") for name in modules if name.startswith("bench_")]
    if unknown := set(wanted) - {*names, "all"}:
        print(f"no benchmark {min(unknown)}; there are all, {', '.join(names)}", file=sys.stderr)
        return 2
    hex_terrain_addon.register()
    print(f"Blender {bpy.app.version_string}, {platform.machine()}, {os.cpu_count()} cores")
    report, start = Report(), perf_counter()
    for name in names if "all" in wanted else wanted or CORE:
        module = importlib.import_module(f".bench_{name}", __package__)
        print(f"\n{name}: {module.__doc__}", flush=True)
        bpy.ops.wm.read_homefile(use_empty=True)
        module.run(report)
    summary = f"{len(report.missed)} targets missed, in {(perf_counter() - start) / 60:.1f} minutes"
    print(f"\n{summary}", *report.missed, sep="\n  ")
    print(f"{len(report.losses)} of them are new losses", *report.losses, sep="\n  ")
    return 3 if report.losses else 1 if report.missed else 0


if __name__ == "__main__":
    status = main(sys.argv[1:])
    sys.stdout.flush()
    os._exit(status)  # bpy 4.2 crashes in the interpreter's shutdown after a glTF export
