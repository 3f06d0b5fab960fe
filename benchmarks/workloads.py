"""Work that this tree and the last release can both do, each in a process of its own.

It runs as a script beside either package, so it imports nothing of the benchmarks. A line of input
is a JSON call of a ``Workloads`` method, and is answered by a line with the result.
"""

import json
import os
import sys
from collections.abc import Callable
from time import perf_counter, process_time

import bpy

import hex_terrain_addon as addon
from hex_terrain_addon.scene.live import active_map

clock = perf_counter if sys.platform == "win32" else process_time  # as in measure.py
_brushes = sys.modules[addon.apply_brush.__module__]  # the release has it in another place


class Workloads:
    """A method that returns a number gives its seconds, with the depsgraph's update."""

    def load(self, path: str) -> None:
        """Make a map file the only thing in the scene."""
        bpy.ops.wm.read_homefile(use_empty=True)
        addon.add_to_scene(addon.load(path))
        _timed(lambda: None)

    def rebuild(self) -> float:
        return _timed(bpy.ops.hex_terrain.rebuild)

    def dab(self, cell: list[int], mode: str) -> float:
        return _timed(lambda: bpy.ops.hex_terrain.brush(cell=cell, mode=mode, radius=3))

    def export(self, source: str, path: str) -> float:
        hex_map = addon.load(source)
        return _timed(lambda: addon.build(hex_map, path))

    def press(self, mode: str, radius: int) -> None:
        live = active_map(bpy.context)
        self._draft = live.begin()
        self._stroke = _brushes.Stroke(live.read(), _brushes.Brush(mode=mode, radius=radius))

    def drag(self, cell: list[int]) -> float:
        return _timed(lambda: (self._stroke.drag_to(cell), self._draft.show(self._stroke.after)))

    def release(self) -> float:
        return _timed(self._draft.commit)


def _timed(work: Callable[[], object]) -> float:
    start = clock()
    work()
    bpy.context.view_layer.update()
    return clock() - start


def serve(workloads: Workloads) -> None:
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # the exporters log every mesh
    addon.register()
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        print(json.dumps(getattr(workloads, name)(*arguments)), file=answers)
    os._exit(0)  # bpy 4.2 crashes in the interpreter's shutdown after a glTF export


if __name__ == "__main__":
    serve(Workloads())
