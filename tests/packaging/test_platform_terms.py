"""What extensions.blender.org asks of an add-on, and Blender's own validator does not check."""

import ast
import re
import tomllib

from hex_terrain_addon.package import FOLDER

MANIFEST = tomllib.loads((FOLDER / "blender_manifest.toml").read_text(encoding="utf-8"))
NETWORK_AND_INSTALLERS = {"socket", "http", "requests", "urllib.request", "pip", "ensurepip"}


def test_the_manifest_credits_each_bundled_wheel():
    assert MANIFEST["license"] == ["SPDX:GPL-3.0-or-later"]
    assert all(re.fullmatch(r"\d{4}(-\d{4})? \S.*", line) for line in MANIFEST["copyright"])
    for wheel in MANIFEST["wheels"]:
        name = wheel.split("/")[-1].split("-")[0]
        assert any(f"({name})" in line for line in MANIFEST["copyright"])


def test_the_code_uses_no_network_installs_nothing_and_runs_no_text():
    assert MANIFEST["permissions"].keys() == {"files"}
    for source in FOLDER.rglob("*.py"):
        for node in ast.walk(ast.parse(source.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
                names = {getattr(node, "module", ""), *(alias.name for alias in node.names)}
                assert not names & NETWORK_AND_INSTALLERS, source
            elif isinstance(node, ast.Name):
                assert node.id not in ("exec", "eval"), source
            elif isinstance(node, ast.Attribute) and node.attr == "path":
                assert ast.unparse(node) != "sys.path", source
