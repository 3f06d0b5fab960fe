"""A build script under pip, which ends as any Python script does."""

import subprocess
import sys

import pytest

from tests.export.gltf_files import ROOT

SCRIPT = """
import bpy, hex_terrain_addon
hex_terrain_addon.register()
bpy.ops.wm.read_homefile(use_empty=True)
bpy.ops.hex_terrain.new_map(radius=1)
bpy.ops.hex_terrain.brush(cell=(0, 0), mode="RAISE")
bpy.ops.object.camera_add()
scene = bpy.context.scene
scene.camera, scene.render.engine = bpy.context.object, "CYCLES"
scene.render.resolution_percentage, scene.cycles.samples, scene.cycles.use_denoising = 1, 1, False
bpy.ops.render.render()  # after which bpy hangs at exit, if anything keeps its module alive
"""


def test_a_script_that_never_unregisters_neither_crashes_nor_hangs_at_exit(bpy):
    if bpy.app.version < (4, 3):
        pytest.skip("bpy 4.2 crashes at exit after any add-on has given a property a callback")
    subprocess.run([sys.executable, "-c", SCRIPT], cwd=ROOT, check=True, timeout=60)
