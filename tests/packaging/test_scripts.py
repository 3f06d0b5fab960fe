"""A build script under pip, which ends as any Python script does."""

import subprocess
import sys

from tests.export.gltf_files import ROOT

SCRIPT = """
import bpy, hex_terrain_addon
hex_terrain_addon.register()
bpy.ops.wm.read_homefile(use_empty=True)
bpy.ops.hex_terrain.new_map(radius=1)
bpy.ops.hex_terrain.brush(cell=(0, 0), mode="RAISE")
"""


def test_a_script_that_never_unregisters_neither_crashes_nor_hangs_at_exit():
    subprocess.run([sys.executable, "-c", SCRIPT], cwd=ROOT, check=True, timeout=60)
