"""The pip package, installed into a fresh environment and used outside the checkout."""

import json
import os
import subprocess
import sys
import tomllib
import venv
import zipfile
from email import message_from_bytes

import pytest
from packaging.requirements import Requirement

from tests.export.gltf_files import ROOT, Gltf

pytestmark = pytest.mark.packaging


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built by way of the source archive, so a file that either leaves out is missed."""
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def metadata(wheel):
    with zipfile.ZipFile(wheel) as opened:
        (name,) = [name for name in opened.namelist() if name.endswith("/METADATA")]
        return message_from_bytes(opened.read(name))


def installed(folder, *pip_arguments):
    """Install into a new environment, and return a function that runs its ``hex-terrain``."""
    venv.create(folder / "env", with_pip=True)
    programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    subprocess.run([programs / "pip", "install", "--quiet", *pip_arguments], check=True)
    return lambda *words: subprocess.check_output([programs / "hex-terrain", *words], cwd=folder)


def test_the_wheel_has_the_manifests_version_and_licence(metadata):
    manifest = tomllib.loads((ROOT / "hex_terrain_addon/blender_manifest.toml").read_text())
    assert metadata["Version"] == manifest["version"]
    assert [f"SPDX:{metadata['License-Expression']}"] == manifest["license"]


@pytest.mark.parametrize(
    ("python", "platform", "machine", "has_bpy"),
    [
        ("3.11", "linux", "x86_64", True),
        ("3.13", "win32", "AMD64", True),
        ("3.13", "darwin", "arm64", True),
        ("3.11", "darwin", "x86_64", True),
        ("3.13", "darwin", "x86_64", False),
        ("3.12", "linux", "x86_64", False),
        ("3.14", "win32", "AMD64", False),
        ("3.11", "linux", "aarch64", False),
    ],
)
def test_bpy_is_required_only_where_it_exists(metadata, python, platform, machine, has_bpy):
    where = {"python_version": python, "sys_platform": platform, "platform_machine": machine}
    requirements = map(Requirement, metadata.get_all("Requires-Dist"))
    assert any(r.name == "bpy" and r.marker.evaluate(where) for r in requirements) == has_bpy


def test_the_wheel_holds_the_translations_and_the_pictures(wheel):
    with zipfile.ZipFile(wheel) as opened:
        names = {name.removeprefix("hex_terrain_addon/") for name in opened.namelist()}
    assert {"locale/zh_HANS.json", "icons/starts/island.jpg"} < names


def test_the_wheel_brings_all_that_a_build_needs(wheel, tmp_path):
    hex_terrain = installed(tmp_path, wheel)
    hex_terrain("runtime", "web", "-o", "kit")
    assert {"index.js", "index.d.ts", "LICENSE"} < {path.name for path in tmp_path.glob("kit/*")}
    hex_terrain("new", "-o", "map.json", "--shape", "hexagon", "--radius", "2")
    hex_terrain("build", "map.json", "-o", "map.blend")
    hex_terrain("build", "map.blend", "-o", "map.glb")
    assert "ground_0_0" in Gltf(tmp_path / "map.glb").nodes


def test_a_git_url_gives_a_command_that_works_without_blender(tmp_path, missing):
    if not (ROOT / ".git").exists():
        missing("this is not a git checkout")
    hex_terrain = installed(tmp_path, "--no-deps", "numpy", f"git+{ROOT.as_uri()}")
    hex_terrain("new", "-o", "map.json", "--shape", "hexagon", "--radius", "2")
    assert json.loads(hex_terrain("info", "map.json", "--json"))["cells"] == 19
