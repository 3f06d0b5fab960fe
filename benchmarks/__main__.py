"""``python -m benchmarks [NAME ...]`` runs each module ``bench_NAME``, or all of them."""

import importlib
import os
import pkgutil
import platform
import sys

import bpy

import hex_terrain_addon

from . import __path__ as folder
from .measure import Report


def main(wanted: list[str]) -> int:
    modules = [module.name for module in pkgutil.iter_modules(folder)]
    names = [name.removeprefix("bench_") for name in modules if name.startswith("bench_")]
    if unknown := set(wanted) - set(names):
        print(f"no benchmark {min(unknown)}; there are {', '.join(names)}", file=sys.stderr)
        return 2
    hex_terrain_addon.register()
    print(f"Blender {bpy.app.version_string}, {platform.machine()}, {os.cpu_count()} cores")
    report = Report()
    for name in wanted or names:
        module = importlib.import_module(f".bench_{name}", __package__)
        print(f"\n{name}: {module.__doc__}")
        bpy.ops.wm.read_homefile(use_empty=True)
        module.run(report)
    print(f"\n{len(report.missed)} targets missed", *report.missed, sep="\n  ")
    return 1 if report.missed else 0


if __name__ == "__main__":
    status = main(sys.argv[1:])
    sys.stdout.flush()
    os._exit(status)  # bpy 4.2 crashes in the interpreter's shutdown after a glTF export
