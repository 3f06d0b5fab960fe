import subprocess
import sys

SCRIPT = """
import os, sys, traceback, bpy, hex_terrain_addon

# With the add-on registered, Blender can hang as Python shuts down.
sys.excepthook = lambda *error: (traceback.print_exception(*error), os._exit(1))

def loaded(*names):
    return [name for name in names if f"hex_terrain_addon.{name}" in sys.modules]

hex_terrain_addon.register()
bpy.ops.wm.read_homefile(use_empty=True)
early = loaded(
    "meshing.mesher", "meshing.stepped.stencils", "formats.json.json_map",
    "export.writers.mesh_file",
)
assert not early, early
bpy.ops.hex_terrain.new_map(radius=1)
assert loaded("meshing.mesher", "formats.json.json_map") == ["meshing.mesher"]
os._exit(0)  # Blender 4.2 can crash as Python shuts down
"""


def test_a_file_with_no_map_loads_neither_the_mesher_nor_the_writers():
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
