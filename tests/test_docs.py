import re
from pathlib import Path

import pytest

import hex_terrain_addon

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


def test_the_scripting_pages_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", SCRIPTING, re.DOTALL)[1], {})
    hex_map = hex_terrain_addon.load("map.json")
    assert hex_map.cells_with("Lava").tolist() == [[6, 7]]
