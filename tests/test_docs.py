import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import hex_terrain_addon
from hex_terrain_addon import WorldSettings, generate_world, shapes

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SCRIPTING = (ROOT / "docs/scripting.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_scripting_page_names_the_whole_public_surface(bpy):
    operators = dir(bpy.ops.hex_terrain)
    public = [
        name
        for name in operators
        if "INTERNAL" not in getattr(bpy.ops.hex_terrain, name).bl_options
    ]
    names = {*hex_terrain_addon.__all__, *public} - {"unregister"}
    assert names - set(re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`", SCRIPTING)))) == set()


def blocks(page):
    return re.findall(r"```(sh|python)\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture
def readers_folder(bpy, corpus, tmp_path, monkeypatch):
    """The files that the pages speak of, and an open .blend with a map."""
    monkeypatch.chdir(tmp_path)
    world = generate_world(shapes.rectangle(14, 12), WorldSettings())
    for name in ("map", "world", "level"):
        hex_terrain_addon.save(world, f"{name}.json")
    for name in ("biomes", "woods"):
        Image.new("RGB", (8, 6), world.palette.terrains[0].color).save(f"{name}.png")
    shutil.copytree(corpus / "tile-kit/tiles", "tiles")
    Path("maps").mkdir()
    bpy.ops.hex_terrain.new_map(radius=3)
    for name in ("art", "level"):
        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / f"{name}.blend"))


@pytest.mark.examples
@pytest.mark.parametrize("page", [*filter(blocks, PAGES)], ids=lambda page: page.name)
def test_every_script_and_command_runs(page, bpy, readers_folder):
    names = {"bpy": bpy}
    for language, text in blocks(page):
        if language == "python":
            assert "from hex_terrain_addon." not in text, "it imports from beyond the public API"
            exec(text, names)
        for line in re.findall(r"^hex-terrain (.*)", text, re.MULTILINE):
            command = [sys.executable, "-m", "hex_terrain_addon", *shlex.split(line, comments=True)]
            done = subprocess.run(command, capture_output=True, text=True)
            assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"


def test_the_tutorial_is_as_its_source_writes_it_and_takes_twenty_actions_at_most():
    tutorial = runpy.run_path(str(ROOT / "docs/pictures/tutorial.py"))
    assert (ROOT / "docs/first-map.md").read_text(encoding="utf-8") == tutorial["page"]()
    assert tutorial["ACTIONS"] <= 20
