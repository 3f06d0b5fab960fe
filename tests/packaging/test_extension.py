"""The built zip, installed into a clean Blender profile and used there."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.export.gltf_files import ROOT, Gltf

pytestmark = pytest.mark.packaging

FORMAT_FILES = ["formats/hex_map.proto", "formats/hex_map.schema.json"]
FORMAT_FILES += [f"formats/importers/coded/legends/{n}.csv" for n in ("unciv", "wesnoth", "words")]
FORMAT_FILES += ["wheels/protobuf-6.33.6-py3-none-any.whl"]
FORMAT_FILES += ["wheels/pydyf-0.13.0-py3-none-any.whl"]
FORMAT_FILES += ["wheels/tifffile-2026.3.3-py3-none-any.whl"]

INSTALL_AND_USE = """
import sys
import bpy

bpy.ops.extensions.package_install_files(
    filepath={archive!r}, repo="user_default", enable_on_install=True
)
module = "bl_ext.user_default.hex_terrain"
bpy.ops.preferences.addon_disable(module=module)
bpy.ops.preferences.addon_enable(module=module)
bpy.ops.wm.save_userpref()
bpy.ops.hex_terrain.new_map(shape="HEXAGON", radius=3)
bpy.ops.hex_terrain.brush(cell=(0, 0), mode="SET", elevation=10)
bpy.ops.hex_terrain.export_map(filepath="map.json")
bpy.ops.hex_terrain.export_map(filepath="map.pb")
if bpy.app.binary_path:  # under the bpy module, pip's protobuf comes first
    assert "profile" in sys.modules["google.protobuf"].__file__, "the bundled wheel was not used"
bpy.ops.hex_terrain.export_scene(filepath="map.glb")
bpy.ops.hex_terrain.export_scene(filepath="map.blend")
bpy.ops.hex_terrain.install_runtime(kit="GODOT", directory="game")
assert "CUSTOM0" in open("game/addons/hex_terrain/shaders/terrain.gdshaderinc").read()
assert "hex_terrain_addon" not in sys.modules, "the checkout was used, not the zip"
"""


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "tools.extension", folder], cwd=ROOT, check=True)
    (built,) = folder.iterdir()
    return built


@pytest.fixture
def blender(missing):
    program = shutil.which(os.environ.get("HEX_TERRAIN_BLENDER") or "blender")
    return program or missing("no Blender in HEX_TERRAIN_BLENDER or on the PATH")


def run_in(folder, *command, status=0):
    environment = os.environ | {"BLENDER_USER_RESOURCES": str(folder / "profile")}
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    console = result.stdout + result.stderr
    assert result.returncode == status and "Traceback" not in console, console
    return result


def assert_used(folder):
    assert Gltf(folder / "map.glb").triangles("ground_0_0")[..., 2].max() > 2.5
    assert (folder / "map.blend").stat().st_size and (folder / "map.pb").stat().st_size


def test_the_zip_holds_the_source_and_its_listed_companions_only(archive):
    package = ROOT / "hex_terrain_addon"
    kits = [package / "runtime" / "LICENSE", *package.glob("runtime/[!_]*/**/*.*")]
    source = {path.relative_to(package).as_posix() for path in [*package.rglob("*.py"), *kits]}
    data = [*package.glob("icons/**/*.*"), *package.glob("locale/*.json")]
    source |= {path.relative_to(package).as_posix() for path in data}
    source |= {f"manual/{page.name}" for page in ROOT.glob("docs/*.md")}
    with zipfile.ZipFile(archive) as opened:
        names = {name for name in opened.namelist() if not name.endswith("/")}
        assert names == source | {"blender_manifest.toml", "LICENSE", *FORMAT_FILES}
        assert b"GNU GENERAL PUBLIC LICENSE" in opened.read("LICENSE")


def test_the_zip_installs_and_works_in_the_bpy_module(archive, tmp_path):
    script = INSTALL_AND_USE.format(archive=str(archive)) + "import os; os._exit(0)"
    run_in(tmp_path, sys.executable, "-c", script)
    assert_used(tmp_path)


def test_the_zip_installs_and_works_in_blender_with_its_command(archive, tmp_path, blender):
    script = INSTALL_AND_USE.format(archive=str(archive))
    run_in(tmp_path, blender, "--background", "--python-exit-code", "1", "--python-expr", script)
    assert_used(tmp_path)
    command = (blender, "--command", "hex_terrain", "build")
    run_in(tmp_path, *command, "map.json", "-o", "again.glb")
    assert (tmp_path / "again.glb").read_bytes() == (tmp_path / "map.glb").read_bytes()
    refused = run_in(tmp_path, *command, "absent.json", "-o", "none.glb", status=1)
    assert "absent.json" in refused.stderr
