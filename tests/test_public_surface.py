import re

import hex_terrain_addon
from tools.environment import ROOT
from tools.surface import LIST, MEMBERS, surface


def test_the_api_operators_and_flags_are_those_of_the_list(bpy):
    promised, found = set(LIST.read_text(encoding="utf-8").splitlines()), set(surface())
    assert not promised - found, "these are gone or changed, which breaks users' scripts"
    assert not found - promised, "these are new: promise them with `python -m tools.surface`"


def test_the_scripting_page_names_every_promised_member():
    page = (ROOT / "docs/scripting.md").read_text(encoding="utf-8")
    named = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`", page))))
    assert not set(" ".join(MEMBERS.values()).split()) - named


def test_dir_shows_the_public_names_and_no_others():
    shown = {name for name in dir(hex_terrain_addon) if not name.startswith("__")}
    assert shown == set(hex_terrain_addon.__all__) >= {"HexMap", "build", "register"}
