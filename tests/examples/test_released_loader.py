"""Games have copied the first release's web loader. released/ holds it, and is never edited."""

import shutil
from pathlib import Path

import pytest

import hex_terrain_addon as ht
from tests.export.chunked.folders import build_folder
from tests.runtime.in_node import run_with_three

pytestmark = pytest.mark.examples

HERE = Path(__file__).parent


def test_it_reads_todays_builds(bpy, tmp_path):
    hex_map = ht.HexMap(ht.shapes.rectangle(4, 3), ht.Settings(chunk_size=4))
    hex_map.set((1, 1), terrain="Sand", elevation=1)
    hex_map.set((3, 0), plants=100)
    ht.add_entity(hex_map, "spawn", (0, 0))
    build_folder(hex_map, tmp_path / "full", preset="web", collider=True, lods=1)
    hex_map.settings = ht.styled(hex_map.settings, "landscape")
    build_folder(hex_map, tmp_path / "lean", preset="mobile")
    shutil.copytree(HERE / "released", tmp_path / "released")
    manifests = [tmp_path / name / "manifest.json" for name in ("full", "lean")]
    full, lean = run_with_three(HERE / "use_released_loader.mjs", tmp_path, *manifests)
    for seen in (full, lean):
        assert seen["entities"] == 1 and seen["props"] > 0
        assert (seen["cell"]["terrain"], seen["cell"]["elevation"]) == ("Sand", "1")
