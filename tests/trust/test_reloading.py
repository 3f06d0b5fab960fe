import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = """
import os, sys, bpy, addon_utils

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
def test_reloading_scripts_or_updating_the_add_on_keeps_the_map_and_its_undo():
    root = Path(__file__).parents[2]
    done = subprocess.run([sys.executable, "-c", SCRIPT], cwd=root, capture_output=True, text=True)
    assert "finished" in done.stdout and "Traceback" not in done.stdout + done.stderr, done.stderr
