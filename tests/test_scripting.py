import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import hex_terrain_addon as hex_terrain

ROOT = Path(__file__).parents[1]


def test_every_public_name_works_without_blender():
    script = (
        "import sys; from hex_terrain_addon import *; HexMap(); assert 'bpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


@pytest.mark.parametrize("example", sorted(ROOT.glob("examples/*.py")), ids=lambda path: path.stem)
def test_each_example_saves_a_sound_map(bpy, example, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", [str(example)])
    runpy.run_path(str(example), run_name="__main__")
    saved = list(map(hex_terrain.load, tmp_path.glob("*.json")))
    assert saved
    for hex_map in saved:
        assert hex_map.get(hex_map.cells(), "elevation").max() > 1
        assert hex_terrain.check(hex_map) == []


def test_a_script_can_add_read_and_write_a_map_of_the_scene(bpy):
    with pytest.raises(hex_terrain.HexTerrainError, match="no hex map"):
        hex_terrain.read_from_scene()
    hex_map = hex_terrain.HexMap(hex_terrain.shapes.hexagon(2))
    first, second = (hex_terrain.add_to_scene(hex_map, name) for name in "AB")
    hex_map.set((0, 0), elevation=3)
    hex_terrain.write_to_scene(hex_map, first)
    assert hex_terrain.read_from_scene(first) == hex_map != hex_terrain.read_from_scene(second)
    with pytest.raises(hex_terrain.HexTerrainError, match="not the root"):
        hex_terrain.read_from_scene(first.children[0])
