"""enabling the add-on in a fresh Blender with numpy loaded, against the glTF add-on"""

import json
import os
import subprocess
import sys
from tempfile import TemporaryDirectory

import numpy as np

from .measure import Report

ROUNDS = 5
_ENABLE = """
import json, os, sys
from time import perf_counter
import bpy, addon_utils, numpy

def enable(name):
    start = perf_counter()
    assert addon_utils.enable(name)
    return perf_counter() - start

def register_class(cls, real=bpy.utils.register_class):
    start = perf_counter()
    real(cls)
    classes.append(perf_counter() - start)

addon_utils.disable("io_scene_gltf2")
for name in [name for name in sys.modules if name.startswith("io_scene_gltf2")]:
    del sys.modules[name]
gltf, classes = enable("io_scene_gltf2"), []
bpy.utils.register_class = register_class
print(json.dumps([enable("hex_terrain_addon"), gltf, sum(classes)]), flush=True)
os._exit(0)
"""


def run(report: Report) -> None:
    with TemporaryDirectory() as compiled:  # the first round fills it, as a first start does
        variables = {**os.environ, "PYTHONPYCACHEPREFIX": compiled, "PYTHONDONTWRITEBYTECODE": ""}
        command = [sys.executable, "-c", _ENABLE]
        outputs = [subprocess.check_output(command, env=variables) for _ in range(ROUNDS + 1)]
    times = [json.loads(output.splitlines()[-1]) for output in outputs[1:]]
    ours, gltf, classes = np.median(times, axis=0)
    report.ratio("this add-on / the glTF add-on", ours, gltf)
    report.ratio("Blender alone registering its classes / the glTF add-on", classes, gltf)
