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
from tests.walkthroughs import FirstGame, code_of, follow

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
WALKS = {"first-game.md", "first-pipeline.md"}  # each is followed whole, by a test of its own
SCRIPTING = (ROOT / "docs/scripting.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_to_a_heading_finds_it(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", page.read_text(encoding="utf-8"))
    lost = [(to, name) for to, name in links if name not in anchors(page.parent / (to or page))]
    assert lost == []


def test_the_readme_leads_to_every_page():
    linked = set(re.findall(r"docs/([\w-]+\.md)", PAGES[0].read_text(encoding="utf-8")))
    assert {page.name for page in PAGES[1:]} - linked == set()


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
    runnable = () if page.name in WALKS else ("sh", "python")
    return [(language, text) for language, text in code_of(page) if language in runnable]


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


@pytest.mark.examples
def test_the_first_pipeline_merges_both_edits_and_rebuilds_one_chunk(tmp_path):
    printed = follow(ROOT / "docs/first-pipeline.md", tmp_path)
    assert "1 chunk written" in printed
    merged = ["git", "show", "HEAD:maps/island.json"]
    (tmp_path / "merged.json").write_bytes(subprocess.check_output(merged, cwd=tmp_path))
    island = hex_terrain_addon.load(tmp_path / "merged.json")
    assert island.get((0, 0), "elevation") == 5
    assert island.get((0, 0), "terrain") == island.palette.find("Stone").id


@pytest.mark.engines
def test_in_the_first_game_a_click_moves_the_unit_onto_gold(tmp_path):
    seen = FirstGame(tmp_path).play()
    assert seen["reach"] > 6 and seen["moved"]
    assert (seen["gold_at_start"], seen["gold"]) == (0, 10)


def test_the_tutorial_is_as_its_source_writes_it_and_takes_twenty_actions_at_most():
    tutorial = runpy.run_path(str(ROOT / "docs/pictures/tutorial.py"))
    assert (ROOT / "docs/first-map.md").read_text(encoding="utf-8") == tutorial["page"]()
    assert tutorial["ACTIONS"] <= 20
