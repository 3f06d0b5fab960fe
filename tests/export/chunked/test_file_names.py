"""Stable and hashed names, and the files that a build leaves untouched."""

import json
import shutil

import pytest

from hex_terrain_addon.export.build import BuildOptions, build
from hex_terrain_addon.export.node_names import file_word
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.notices import showing_progress
from hex_terrain_addon.model.settings import Settings
from tests.export.chunked.folders import (
    build_folder,
    contents_of,
    manifest_of,
    names_listed,
    times_of,
)


@pytest.fixture
def strip():
    """The chunks 0,0 and 1,0, with a road in the second."""
    hex_map = HexMap(shapes.rectangle(12, 2), Settings(chunk_size=6))
    hex_map.set((10, 0), road=1)
    return hex_map


@pytest.fixture
def folder(bpy, tmp_path):
    return tmp_path / "world"


def meshes_touched(folder, before):
    return {n for n, _ in times_of(folder).items() ^ before.items() if not n.endswith(".json")}


def assert_as_fresh(hex_map, folder, **options):
    build_folder(hex_map, folder.with_name("fresh"), **options)
    assert contents_of(folder) == contents_of(folder.with_name("fresh"))


def test_engines_get_stable_names_and_the_web_hashed_ones():
    presets = ("unity", "godot", "unreal", "web", "none")
    assert [BuildOptions(preset=p).has_stable_names for p in presets] == [1, 1, 1, 0, 0]
    assert BuildOptions(preset="web", file_names="stable").has_stable_names
    assert not BuildOptions(preset="godot", file_names="hashed").has_stable_names


def test_no_two_chunks_name_their_materials_alike():
    assert len({file_word(f"chunk_{i}_{j}") for i in range(-12, 13) for j in range(-12, 13)}) == 625


def test_an_edit_rewrites_its_chunk_under_the_same_name(strip, folder):
    build_folder(strip, folder, preset="godot")
    before = times_of(folder)
    stems = ("chunk_0_0", "chunk_1_0", "models")
    assert set(before) == {"manifest.json", *(s + e for s in stems for e in (".glb", ".json"))}
    strip.set((0, 0), elevation=2)
    build_folder(strip, folder, preset="godot")
    assert meshes_touched(folder, before) == {"chunk_0_0.glb"}
    assert_as_fresh(strip, folder, preset="godot")


@pytest.mark.parametrize(
    ("suffix", "file_names"), [(".glb", "hashed"), (".fbx", "hashed"), (".fbx", "stable")]
)
def test_a_setting_touches_only_the_meshes_that_show_it(strip, folder, suffix, file_names):
    options = {"preset": "unity", "file_names": file_names}
    build_folder(strip, folder, suffix, **options)
    before = times_of(folder)
    strip.movement = strip.movement.replace(road_cost=0.25)
    strip.settings = strip.settings.replace(foam_color="#ff0000")
    build_folder(strip, folder, suffix, **options)
    assert not meshes_touched(folder, before) and times_of(folder) != before

    strip.settings = strip.settings.replace(road_color="#ff0000")
    build_folder(strip, folder, suffix, **options)
    assert {name[:9] for name in meshes_touched(folder, before)} == {"chunk_1_0"}
    assert set(contents_of(folder)) == names_listed(folder)


def test_an_edit_of_a_material_reaches_the_meshes(strip, folder):
    from hex_terrain_addon.scene.chunks.part_materials import material_for

    shader = material_for("road").node_tree.nodes["Principled BSDF"]
    build_folder(strip, folder, preset="godot")
    before = times_of(folder)
    shader.inputs["Roughness"].default_value = 0.1
    build_folder(strip, folder, preset="godot")
    assert meshes_touched(folder, before) == {"chunk_1_0.glb"}


def test_a_folder_of_the_first_release_changes_over_to_stable_names(strip, folder):
    build_folder(strip, folder, preset="godot", file_names="hashed")
    for path in folder.glob("*_*.json"):
        line, rest = path.read_text().split("\n", 1)
        path.write_text(line[: line.index(', "hash"')] + "},\n" + rest)
    build_folder(strip, folder, preset="godot")
    assert_as_fresh(strip, folder, preset="godot")


def stop(*_):
    raise KeyboardInterrupt


def test_a_build_that_stops_leaves_the_last_one_and_is_taken_up_again(strip, folder):
    build_folder(strip, folder, preset="godot")
    before = contents_of(folder)
    strip.set(strip.cells(), elevation=1)

    def refuse():
        raise HexTerrainError("no")

    with pytest.raises(HexTerrainError):
        build(
            strip, folder.with_suffix(".glb"), BuildOptions(per_chunk=True, preset="godot"), refuse
        )
    assert contents_of(folder) == before
    with (
        pytest.raises(KeyboardInterrupt),
        showing_progress(lambda label, done, _: (label, done) == ("Building", 1) and stop()),
    ):
        build_folder(strip, folder, preset="godot")
    assert all((folder / name).read_bytes() == before[name] for name in before)
    build_folder(strip, folder, preset="godot")
    assert_as_fresh(strip, folder, preset="godot")


def test_a_file_that_could_not_be_replaced_is_not_taken_for_the_new(strip, folder, monkeypatch):
    build_folder(strip, folder, preset="godot")
    strip.set(strip.cells(), elevation=1)
    copy = shutil.copyfile
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(shutil, "copyfile", lambda a, b: stop() if b.parent == folder else copy(a, b))
        build_folder(strip, folder, preset="godot")
    assert all(json.loads((folder / c["data"]).read_text()) for c in manifest_of(folder)["chunks"])
    build_folder(strip, folder, preset="godot")
    assert_as_fresh(strip, folder, preset="godot")


def test_the_artists_own_file_of_a_stable_name_is_not_replaced(strip, folder):
    folder.mkdir()
    (folder / "models.glb").write_text("mine")
    with pytest.raises(HexTerrainError, match=r"models\.glb is not from this build"):
        build_folder(strip, folder, preset="godot")
    assert [path.read_text() for path in folder.iterdir() if path.is_file()] == ["mine"]


def test_regions_with_stable_names_make_the_whole_when_copied_together(strip, folder):
    for region in ("0,0", "1,0"):
        build_folder(strip, folder.with_name(region), preset="godot", region=region)
        shutil.copytree(folder.with_name(region), folder, dirs_exist_ok=True)
    assert "0 chunks written" in build_folder(strip, folder, preset="godot")[-1].message
    assert_as_fresh(strip, folder, preset="godot")
