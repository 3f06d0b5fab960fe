"""What only a process of its own can show: its imports, its streams and its exit."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from hex_terrain_addon import progress_meter
from hex_terrain_addon.cli import console
from hex_terrain_addon.cli.installed_blender import find_blender
from hex_terrain_addon.files import save
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.notices import long_step, progress

from ..formats.images.test_headers import RAMP, png

ROOT = Path(__file__).resolve().parents[2]
WITHOUT_BPY = (
    "import sys; sys.modules['bpy'] = None; import hex_terrain_addon.cli.main as m; m.run()"
)


def python(*arguments, **environment):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(
        command, cwd=ROOT, env=os.environ | environment, capture_output=True, text=True
    )


@pytest.fixture
def image(tmp_path):
    path = tmp_path / "hé ights.png"
    path.write_bytes(png((RAMP * 255).astype("u1")))
    return path


def test_commands_that_need_no_blender_never_import_it(tmp_path):
    (RAMP * 999).astype("<u2").tofile(tmp_path / "a.r16")
    script = """if True:
        import os, sys
        from hex_terrain_addon.cli.main import main
        os.chdir(sys.argv[1])
        for line in sys.argv[2:]:
            assert main(line.split()) == 0
        assert "bpy" not in sys.modules"""
    lines = ["new -o a.json", "convert a.json -o a.csv", "info a.csv", "check a.json", "build -h"]
    lines += ["generate -o b.json --size 9x9", "convert a.r16 -o c.json"]
    done = python("-c", script, tmp_path, *lines)
    assert done.returncode == 0, done.stderr


def test_a_build_ends_cleanly_with_none_of_blenders_chatter(image):
    model = image.with_suffix(".glb")
    done = python("-m", "hex_terrain_addon", "build", image, "-o", model, "--size", "4x3")
    assert (done.returncode, done.stdout) == (0, "")
    assert [line.split()[0] for line in done.stderr.splitlines()] == ["read", "made", "built"]
    assert model.read_bytes().startswith(b"glTF")


def test_with_no_blender_at_all_it_says_what_to_do(image):
    if shutil.which("blender") != find_blender():
        pytest.skip("Blender is installed where it cannot be hidden")
    done = python("-c", WITHOUT_BPY, "info", image, BLENDER="", PATH="")
    assert (done.returncode, done.stdout) == (1, "")
    assert "Install Blender 4.2" in done.stderr and "Traceback" not in done.stderr


def test_without_bpy_an_installed_blender_runs_the_command(image, missing):
    blender = shutil.which(os.environ.get("HEX_TERRAIN_BLENDER") or "blender")
    if not blender:
        missing("no Blender in HEX_TERRAIN_BLENDER or on the PATH")
    done = python("-c", WITHOUT_BPY, "info", image, "--size", "4x3", "--json", BLENDER=blender)
    assert (done.returncode, json.loads(done.stdout)["cells"]) == (0, 12)
    done = python("-c", WITHOUT_BPY, "info", image.with_name("none.png"), BLENDER=blender)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.endswith("there is no such file\n")


def test_the_newest_of_the_installed_blenders_is_chosen(tmp_path, monkeypatch):
    for version in "4.2", "4.10", "3.6":
        folder = tmp_path / "Blender Foundation" / f"Blender {version}"
        folder.mkdir(parents=True)
        (folder / "blender.exe").touch()
    for name, value in {"BLENDER": "", "PATH": "", "PROGRAMFILES": str(tmp_path)}.items():
        monkeypatch.setenv(name, value)
    assert "Blender 4.10" in find_blender()


def test_a_name_that_the_terminal_cannot_show_is_no_crash(tmp_path):
    hex_map = HexMap([(0, 0)])
    hex_map.palette = hex_map.palette.edited("Grass", name="森")
    save(hex_map, tmp_path / "a.json")
    done = python("-m", "hex_terrain_addon", "info", tmp_path / "a.json", PYTHONIOENCODING="ascii")
    assert done.returncode == 0 and "\\u68ee 1" in done.stdout


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_shows_only_on_a_terminal_and_is_wiped(capsys, monkeypatch, is_terminal):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    monkeypatch.setattr(progress_meter, "_SECONDS_BETWEEN_UPDATES", 0)
    with console.progress_bar(), long_step("Building"):
        list(progress(range(4), "Meshing"))
    shown = capsys.readouterr().err
    assert bool(re.search(r"Building\.\.\..*] 2/4.* \r$", shown)) if is_terminal else not shown
