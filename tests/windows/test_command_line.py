"""The command line as people run it on Windows: in a console, or piped in another code page."""

import json
import shutil

import pytest

from tests.export.gltf_files import Gltf, validator_errors

pytestmark = pytest.mark.windows

PROGRAM = ("-m", "hex_terrain_addon")


@pytest.fixture
def heightmap(corpus, tmp_path):
    return shutil.copy(corpus / "heightmaps/heightmap_bowl.png", tmp_path / "岛.png")


def test_the_console_of_these_tests_is_a_real_one(windows):
    status, shown = windows.in_console("-c", "import sys; print(type(sys.stdout.buffer.raw))")
    assert status == 0 and "WindowsConsoleIO" in shown, shown


def test_a_heightmap_becomes_a_glb_with_lods_from_a_console(windows, heightmap, missing):
    model = heightmap.with_suffix(".glb")
    flags = ("--size", "16x16", "--lods", "3", "--preset", "godot")
    status, shown = windows.in_console(*PROGRAM, "build", heightmap, "-o", model, *flags)
    assert status == 0 and "built" in shown.strip().splitlines()[-1], shown
    assert not validator_errors(model, missing)
    written, counts = Gltf(model), [0] * 4
    for name, node in written.nodes.items():
        if node.get("extras", {}).get("part") == "ground":
            counts[node["extras"]["lod"]] += len(written.corners(name, "POSITION"))
    assert counts[0] > counts[1] > counts[2] > counts[3] > 0


@pytest.mark.parametrize("verbose", [(), ("--verbose",)], ids=str)
def test_piped_any_name_is_built_and_nothing_is_on_standard_output(windows, heightmap, verbose):
    model = heightmap.with_suffix(".fbx")
    done = windows.piped(*PROGRAM, "build", heightmap, "-o", model, "--size", "4x3", *verbose)
    assert (done.returncode, done.stdout) == (0, b""), done.stderr
    assert b"Traceback" not in done.stderr and model.read_bytes().startswith(b"Kaydara FBX")


def test_piped_json_is_all_that_is_on_standard_output(windows, heightmap):
    done = windows.piped(*PROGRAM, "info", heightmap, "--size", "4x3", "--json")
    assert (done.returncode, json.loads(done.stdout)["cells"]) == (0, 12)


def test_workers_build_chunks_from_a_console(windows, heightmap):
    model = heightmap.with_suffix(".glb")
    flags = ("--size", "16x8", "--chunk-size", "4", "--per-chunk", "--jobs", "2")
    status, shown = windows.in_console(*PROGRAM, "build", heightmap, "-o", model, *flags)
    assert status == 0 and "8 chunks written" in shown, shown
    assert len(list(model.with_suffix("").glob("*.glb"))) >= 8


def test_the_tests_of_what_differs_on_windows_pass_there(windows):
    """Renaming and locking files, text encodings, and packed integers."""
    tests = ("formats/writing", "formats/test_text.py", "model/grid", "model/tiling")
    tests += ("meshing/core", "gameplay/test_paths.py")
    options = ("-q", "-p", "no:cacheprovider")
    done = windows.piped("-m", "pytest", *options, *(f"tests/{name}" for name in tests))
    assert done.returncode == 0, done.stdout.decode(errors="replace")
