import os
import subprocess
import sys

from hex_terrain_addon import build, save
from tests.export.lopsided import lopsided


def test_another_process_in_another_folder_writes_the_same_bytes(bpy, tmp_path):
    hex_map, ours, theirs = lopsided(), tmp_path / "map.fbx", tmp_path / "other" / "map.fbx"
    theirs.parent.mkdir()
    save(hex_map, source := tmp_path / "map.json")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "open.blend"))
    build(hex_map, ours, preset="unity")
    command = [sys.executable, "-m", "hex_terrain_addon", "build", source, "-o", theirs]
    subprocess.run(
        [*command, "--preset", "unity"], env=os.environ | {"PYTHONHASHSEED": "1"}, check=True
    )
    assert ours.read_bytes() == theirs.read_bytes()
