import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = """
import os, sys, traceback, bpy, addon_utils
sys.excepthook = lambda *error: (traceback.print_exception(*error), os._exit(1))

def enable():
    return addon_utils.enable("hex_terrain_addon", default_set=True)

def reload_scripts():
    bpy.utils.load_scripts(reload_scripts=True)

def update():  # as Blender does with an extension: every module is imported anew
    addon_utils.disable("hex_terrain_addon")
    for name in [name for name in sys.modules if name.startswith("hex_terrain_addon")]:
        del sys.modules[name]
    enable()

def handlers():
    events = [event for event in bpy.app.handlers if isinstance(event, list)]
    return sum("hex_terrain" in handler.__module__ for event in events for handler in event)

def height():
    return int(sys.modules["hex_terrain_addon"].read_from_scene().get((0, 0), "elevation"))

enable()
ops = bpy.ops.hex_terrain
ops.new_map(radius=2)
ops.add_entity(type="door", cell=(1, 0))
count = handlers()
for raised, again in enumerate((reload_scripts, update)):
    bpy.ops.ed.undo_push()
    again()
    assert handlers() == count > 0
    ops.brush(cell=(0, 0))
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo()
    assert height() == raised
    bpy.ops.ed.redo()
    assert height() == raised + 1
    assert len(sys.modules["hex_terrain_addon"].read_from_scene().entities) == 1
print("finished", flush=True)
os._exit(0)
"""


@pytest.mark.mishaps
def test_reloading_scripts_or_updating_the_add_on_keeps_the_map_and_its_undo(tmp_path):
    package = Path(__file__).parents[2] / "hex_terrain_addon"
    shutil.copytree(package, tmp_path / "addons" / package.name)
    environment = os.environ | {"BLENDER_USER_SCRIPTS": str(tmp_path)}
    command = [sys.executable, "-c", SCRIPT]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert "finished" in done.stdout and "Traceback" not in done.stdout + done.stderr, done.stderr
