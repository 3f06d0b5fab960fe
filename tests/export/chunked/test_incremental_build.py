import json
import shutil

import numpy as np
import pytest

from hex_terrain_addon.editing.entities.queries import add_entity
from hex_terrain_addon.export.contents.region import Region
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from tests.export.chunked.folders import (
    build_folder,
    contents_of,
    hashes_of,
    manifest_of,
    names_listed,
    times_of,
)
from tests.export.gltf_files import Gltf, validator_errors


@pytest.fixture
def strip():
    """The chunks -1,0 and 0,0 and 1,0."""
    hex_map = HexMap(shapes.rectangle(15, 4) - (5, 0), Settings(chunk_size=5))
    hex_map.set([(-3, 1), (7, 1)], plants=100, elevation=2)
    return hex_map


@pytest.fixture
def folder(bpy, tmp_path):
    return tmp_path / "my world"


def test_the_manifest_describes_every_chunk_in_the_engines_axes(strip, folder, missing):
    add_entity(strip, "spawn", (7, 1), components={"loading": {"load_first": True}})
    add_entity(strip, "monster", (6, 2))
    add_entity(strip, "landmark", position=(500, 0, 0))
    build_folder(strip, folder, preset="web", collider=True)
    manifest = manifest_of(folder)
    west, middle, east = manifest["chunks"]
    assert manifest["complete"] and set(contents_of(folder)) == names_listed(folder)
    assert not folder.with_suffix(".glb").exists()
    assert (west["neighbors"], middle["neighbors"]) == ([[0, 0]], [[-1, 0], [1, 0]])
    assert [(e["type"], e["load_first"]) for e in east["entities"]] == [
        ("spawn", True),
        ("monster", False),
    ]
    assert [entity["type"] for entity in manifest["entities"]] == ["landmark"]

    geometry, models = Gltf(folder / east["file"]), Gltf(folder / manifest["models"]["file"])
    points = (
        geometry.corners("ground_1_0", "POSITION") + geometry.nodes["ground_1_0"]["translation"]
    )
    assert (points > np.subtract(east["bounds"]["min"], 1e-4)).all()
    assert np.allclose(points.max(axis=(0, 1)), east["bounds"]["max"], atol=0.05)
    data = json.loads((folder / east["data"]).read_text())
    used = {placement["model"] for placement in data["placements"]}
    assert len(data["cells"]["q"]) == 20 and used and used <= models.nodes.keys()
    assert not any(name.startswith(("prop", "model")) for name in geometry.nodes)
    assert not validator_errors(folder / east["file"], missing)


def test_a_second_build_writes_only_what_changed_and_equals_a_fresh_one(strip, folder):
    build_folder(strip, folder)
    first = times_of(folder)
    build_folder(strip, folder, jobs=2)
    assert times_of(folder) == first

    strip.set((7, 1), elevation=4)
    strip.remove(shapes.rectangle(5, 4) - (5, 0))
    strip.add(shapes.rectangle(5, 4) - (5, 0))
    strip.set((-3, 1), plants=100, elevation=2)
    build_folder(strip, folder)
    touched = {name for name, _ in times_of(folder).items() ^ first.items()}
    assert len(touched) == 5 and all(n.startswith(("chunk_1_0_", "manifest")) for n in touched)

    strip.remove(shapes.rectangle(5, 4) - (5, 0))
    build_folder(strip, folder)
    build_folder(strip, folder.with_name("fresh"))
    assert contents_of(folder) == contents_of(folder.with_name("fresh"))


def test_strangers_files_stay_whatever_old_files_say(strip, folder):
    build_folder(strip, folder)
    manifest = manifest_of(folder)
    chunk = manifest["chunks"][2]
    names = ("notes.txt", f"{chunk['file']}.meta", f"chunk_9_9_{'0' * 16}.json", "../outside.glb")
    for name in names:
        (folder / name).write_text("mine")
    manifest["chunks"][0].update(file="../outside.glb", data="notes.txt")
    (folder / "manifest.json").write_text(json.dumps(manifest))
    data = folder / chunk["data"]
    claims = '"files": [["../outside.glb", 4], ["notes.txt", 4], '
    data.write_text(data.read_text().replace('"files": [', claims))

    strip.set((7, 1), elevation=4)
    build_folder(strip, folder)
    assert all((folder / name).read_text() == "mine" for name in names)
    assert set(contents_of(folder)) == names_listed(folder) | set(names[:3])


def test_lost_and_cut_files_are_built_again(strip, folder):
    build_folder(strip, folder)
    whole, (west, middle, east) = contents_of(folder), manifest_of(folder)["chunks"]
    (folder / west["file"]).unlink()
    for name in (middle["file"], east["data"], "manifest.json"):
        (folder / name).write_bytes(whole[name][:-9])
    build_folder(strip, folder)
    assert contents_of(folder) == whole


def test_regions_built_apart_make_the_whole_when_copied_together(strip, folder):
    for name, region in {"whole": "", "west": "-1,0", "east": "1,0:0,0"}.items():
        build_folder(strip, folder.with_name(name), region=region)
    assert list(hashes_of(folder.with_name("west"))) == [(-1, 0)]
    assert not manifest_of(folder.with_name("west"))["complete"]
    for name in ("west", "east"):
        shutil.copytree(folder.with_name(name), folder, dirs_exist_ok=True)
    assert "0 chunks written" in build_folder(strip, folder)[-1].message
    assert contents_of(folder) == contents_of(folder.with_name("whole"))

    before = hashes_of(folder)
    strip.set([(-3, 1), (7, 1)], elevation=5)
    build_folder(strip, folder, region="1,0")
    assert [key for key in before if hashes_of(folder)[key] != before[key]] == [(1, 0)]
    assert not manifest_of(folder)["complete"] and set(contents_of(folder)) == names_listed(folder)


@pytest.mark.parametrize(("suffix", "preset"), [(".gltf", "godot"), (".fbx", "unity")])
def test_files_beside_a_chunk_are_listed_and_cleared_away(sand, folder, suffix, preset):
    for elevation in (0, 1):
        sand.set(sand.cells(), elevation=elevation)
        build_folder(sand, folder, suffix, preset=preset, region="0,0")
        assert manifest_of(folder)["chunks"][0]["companions"]
        assert set(contents_of(folder)) == names_listed(folder)


def test_a_build_refuses_to_replace_what_is_not_its_own(strip, folder):
    folder.write_text("mine")
    with pytest.raises(HexTerrainError, match="a file has that name"):
        build_folder(strip, folder)
    folder.unlink()
    folder.mkdir()
    (folder / "manifest.json").write_text('{"name": "My web app"}')
    with pytest.raises(HexTerrainError, match="is not from Hex Terrain"):
        build_folder(strip, folder)
    assert contents_of(folder) == {"manifest.json": b'{"name": "My web app"}'}


@pytest.mark.parametrize("text", ["1", "1,2:", "1,2,3", "a,b", "1.5,2"])
def test_a_region_that_is_not_chunks_is_refused(text):
    with pytest.raises(HexTerrainError, match="region must be"):
        Region.parse(text)


def test_the_first_landmark_brings_its_model_into_the_shared_file(strip, folder):
    build_folder(strip, folder, props="list")
    strip.set((0, 1), landmark="tower")
    build_folder(strip, folder, props="list")
    (models,) = folder.glob("models*.glb")
    assert b"model_Tower_0" in models.read_bytes()
