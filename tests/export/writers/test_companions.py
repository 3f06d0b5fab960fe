"""Real builds replace their files as one. tests/formats/writing tries each way that can fail."""

import pytest

from hex_terrain_addon import save
from hex_terrain_addon.cli.main import main
from hex_terrain_addon.export.build import BuildOptions, build
from hex_terrain_addon.model.errors import HexTerrainError
from tests.formats.writing.test_companions import after_each_rename, contents, lock_at_rename
from tests.trust.reading import as_read

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("bpy")]

TEXTURED = BuildOptions(preset="web", colors="texture")


@pytest.mark.parametrize(("name", "flags"), [("my map #1 é.GLTF", []), ("map.gltf", ["--strict"])])
def test_at_any_moment_a_gltf_matches_its_files(tmp_path, monkeypatch, sand, hills, name, flags):
    save(hills, source := tmp_path / "map.json")
    build(sand, path := tmp_path / name, TEXTURED)
    old, moments = as_read(path), []
    after_each_rename(monkeypatch, lambda: moments.append(as_read(path)))
    assert main(["build", str(source), "-o", str(path), "--colors", "texture", *flags]) == 0
    *earlier, last = moments
    assert len(earlier) >= 3 and all(moment == old for moment in earlier)
    assert last == as_read(path) != old
    assert not list(tmp_path.glob(".*"))


@pytest.mark.parametrize("suffix", [".gltf", ".glb", ".fbx"])
def test_if_a_later_file_cannot_be_replaced_none_is(tmp_path, monkeypatch, sand, hills, suffix):
    build(sand, path := tmp_path / f"map{suffix}", TEXTURED)
    before = contents(tmp_path)
    lock_at_rename(monkeypatch, tmp_path, len(before) - 1)
    with pytest.raises(HexTerrainError, match=r"another program has it open$"):
        build(hills, path, TEXTURED)
    assert contents(tmp_path) == before and len(before) > 1
