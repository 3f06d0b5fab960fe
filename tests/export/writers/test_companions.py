"""A build of several files, stopped at each of its renames."""

import errno
import json
import os
import re
from itertools import count

import pytest

from hex_terrain_addon import save
from hex_terrain_addon.cli.main import main
from hex_terrain_addon.export.build import BuildOptions, build
from hex_terrain_addon.model.errors import HexTerrainError
from tests.trust.reading import as_read

pytestmark = pytest.mark.slow

TEXTURED = BuildOptions(preset="web", colors="texture")


def refuse(*_, **__):
    raise OSError(errno.EPERM, "Operation not permitted")


@pytest.fixture(params=["hard links", "no hard links"])
def disk(request, bpy, tmp_path, monkeypatch):
    if request.param == "no hard links":
        monkeypatch.setattr(os, "link", refuse)
    return tmp_path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def after_each_rename(monkeypatch, watch):
    def replace(source, target, real=os.replace):
        real(source, target)
        watch()

    monkeypatch.setattr(os, "replace", replace)


def lock_at_rename(monkeypatch, folder, number, for_good=False):
    """As when an engine has a file open on Windows."""
    renames = count()

    def replace(source, target, real=os.replace):
        reached = next(renames) if target.parent == folder else -1
        if reached == number or (for_good and reached > number):
            raise PermissionError(errno.EACCES, "another program has it open")
        real(source, target)

    monkeypatch.setattr(os, "replace", replace)


@pytest.mark.parametrize("name", ["map.gltf", "my map #1 é.GLTF"])
def test_whenever_a_build_is_killed_a_gltf_matches_its_files(disk, monkeypatch, sand, hills, name):
    build(sand, path := disk / name, TEXTURED)
    old, moments = as_read(path), []
    after_each_rename(monkeypatch, lambda: moments.append(as_read(path)))
    build(hills, path, TEXTURED)
    *earlier, last = moments
    assert len(earlier) >= 3 and all(moment == old for moment in earlier)
    assert last == as_read(path) != old
    assert not list(disk.glob(".*"))


@pytest.mark.skipif(os.name == "nt", reason="links need privileges")
def test_a_bin_that_is_a_link_stays_one_and_matches(disk, monkeypatch, sand, hills):
    build(sand, path := disk / "map.gltf", TEXTURED)
    (disk / "store").mkdir()
    (disk / "map.bin").symlink_to((disk / "map.bin").rename(disk / "store" / "real.bin"))
    old, moments = as_read(path), []
    after_each_rename(monkeypatch, lambda: moments.append(as_read(path)))
    build(hills, path, TEXTURED)
    assert all(moment == old for moment in moments[:-1]) and as_read(path) != old
    assert (disk / "map.bin").is_symlink() and contents(disk / "store").keys() == {"real.bin"}


@pytest.mark.parametrize("suffix", [".gltf", ".glb", ".fbx"])
@pytest.mark.parametrize("is_first_build", [False, True])
def test_if_any_file_cannot_be_replaced_none_is(disk, sand, hills, suffix, is_first_build):
    path = disk / f"map{suffix}"
    if not is_first_build:
        build(sand, path, TEXTURED)
    before = contents(disk)
    for number in count():
        with pytest.MonkeyPatch.context() as patch:
            lock_at_rename(patch, disk, number)
            try:
                build(hills, path, TEXTURED)
                break
            except HexTerrainError as error:
                assert str(error).endswith("another program has it open")
        assert contents(disk) == before
    assert number >= len(contents(disk)) > 1


def test_if_the_old_files_cannot_be_put_back_they_are_kept_and_named(disk, sand, hills):
    build(sand, path := disk / "map.gltf", TEXTURED)
    old, before = as_read(path), contents(disk)
    with pytest.MonkeyPatch.context() as patch, pytest.raises(HexTerrainError) as caught:
        lock_at_rename(patch, disk, 3, for_good=True)
        build(hills, path, TEXTURED)
    kept = re.findall(r"the old (\S+) is kept as ([^;]+)", str(caught.value))
    assert {name: (disk / spare).read_bytes() for name, spare in kept} == before
    assert as_read(path) == old


def test_a_gltf_is_whole_while_an_interrupted_build_is_taken_back(disk, monkeypatch, sand, hills):
    def watch():
        moments.append(as_read(path))
        if (disk / "map.bin").read_bytes() != before["map.bin"] and next(stops, False):
            raise KeyboardInterrupt

    build(sand, path := disk / "map.gltf", TEXTURED)
    old, before, moments, stops = as_read(path), contents(disk), [], iter([True])
    after_each_rename(monkeypatch, watch)
    with pytest.raises(KeyboardInterrupt):
        build(hills, path, TEXTURED)
    assert len(moments) > 6 and all(moment == old for moment in moments)
    assert contents(disk) == before


def test_a_strict_build_keeps_a_gltf_whole_too(disk, monkeypatch, sand, hills):
    save(hills, source := disk / "map.json")
    build(sand, path := disk / "map.gltf", TEXTURED)
    old, moments = as_read(path), []
    after_each_rename(monkeypatch, lambda: moments.append(as_read(path)))
    assert main(["build", str(source), "-o", str(path), "--strict"]) == 0
    assert all(moment == old for moment in moments[:-1]) and moments[-1] != old


def test_a_bin_that_stays_locked_changes_nothing(disk, monkeypatch, sand, hills):
    def replace(source, target, real=os.replace):
        if target == disk / "map.bin":
            raise PermissionError(errno.EACCES, "another program has it open")
        real(source, target)

    build(sand, disk / "map.gltf", TEXTURED)
    before = contents(disk)
    monkeypatch.setattr(os, "replace", replace)
    with pytest.raises(HexTerrainError, match=r"map\.bin: another program has it open$"):
        build(hills, disk / "map.gltf", TEXTURED)
    assert contents(disk) == before


def test_a_disk_that_says_late_that_it_is_full_changes_nothing(disk, monkeypatch, sand, hills):
    def sync(_):
        if next(syncs) >= 2:
            raise OSError(errno.ENOSPC, "No space left on device")

    build(sand, disk / "map.fbx", TEXTURED)
    before, syncs = contents(disk), count()
    monkeypatch.setattr(os, "fsync", sync)
    with pytest.raises(HexTerrainError, match=r"No space left on device$"):
        build(hills, disk / "map.fbx", TEXTURED)
    assert contents(disk) == before


def test_another_disk_that_keeps_no_modes_takes_a_build(disk, monkeypatch, sand, hills):
    build(sand, path := disk / "map.gltf", TEXTURED)
    old = as_read(path)
    monkeypatch.setattr(os, "rename", refuse)
    monkeypatch.setattr(os, "chmod", refuse)
    build(hills, path, TEXTURED)
    assert as_read(path) != old and not list(disk.glob(".*"))


@pytest.mark.parametrize("old", [b"", b"old", b"\xff\xfe\x00", b"[]", b'{"buffers": [{"uri": 3}]}'])
def test_a_gltf_that_is_none_is_replaced(bpy, tmp_path, sand, old):
    (tmp_path / "map.gltf").write_bytes(old)
    build(sand, tmp_path / "map.gltf")
    assert json.loads((tmp_path / "map.gltf").read_bytes())["buffers"][0]["uri"] == "map.bin"
    assert contents(tmp_path).keys() == {"map.gltf", "map.bin"}
