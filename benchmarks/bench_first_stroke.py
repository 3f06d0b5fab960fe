"""the first stroke after opening a random map in a fresh Blender: its worst dab"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy
import numpy as np

import hex_terrain_addon
from hex_terrain_addon.model.grid import hexes
from hex_terrain_addon.scene.handlers import rehearsal
from hex_terrain_addon.scene.live import active_map

from .maps import at_random
from .measure import Report, ms, quiet, seconds
from .workloads import Workloads

SIDE, STARTS = 60, 3


def run(report: Report) -> None:
    for what, has_features in (("random heights", False), ("every layer at random", True)):
        bpy.ops.wm.read_homefile(use_empty=True)
        hex_terrain_addon.add_to_scene(at_random(SIDE, has_features))
        with TemporaryDirectory() as folder, quiet():
            bpy.ops.wm.save_as_mainfile(filepath=(path := str(Path(folder, "map.blend"))))
            command = [sys.executable, "-m", __name__, path]
            outputs = [subprocess.check_output(command).splitlines()[-1] for _ in range(STARTS)]
        idle, dabs = zip(*map(json.loads, outputs), strict=True)
        # Each dab is the same work at every start, so its median is free of the machine's hiccups.
        dabs = np.median(dabs, axis=0)
        report.ratio(
            f"{what}: worst of {len(dabs)} dabs / median", dabs.max(), np.median(dabs), 2.5
        )
        idle = np.median(idle, axis=0)
        report.figure(f"{what}: idle work before it", f"{ms(idle.sum())}, {ms(idle.max())} at once")


def _first_stroke(path: str) -> tuple[list[float], list[float]]:
    """The seconds of each idle slice after opening a file, and of each dab across its map."""
    hex_terrain_addon.register()
    bpy.ops.wm.open_mainfile(filepath=path)
    bpy.context.view_layer.update()
    slices, pauses = [], [0.0]
    while pauses[-1] is not None:  # as Blender's timer would, while the artist looks at the map
        slices.append(seconds(lambda: pauses.append(rehearsal.tick())))
    layout, artist = active_map(bpy.context).read().layout, Workloads()
    cells = hexes.line(*layout.from_offset([(4, 4), (SIDE - 5, SIDE - 5)])).tolist()
    artist.press("raise", 3)
    return slices, [artist.drag(cell) for cell in cells]


if __name__ == "__main__":
    print(json.dumps(_first_stroke(sys.argv[1])), flush=True)
    os._exit(0)
