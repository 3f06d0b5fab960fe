"""Several files that are replaced as one, stopped at each of their renames."""

import errno
import json
import os
import re
from itertools import count
from urllib.parse import quote

import pytest

from hex_terrain_addon.formats.writing.companions import replacing_together
from hex_terrain_addon.model.errors import HexTerrainError
from tests.trust.reading import as_read


def build(content, path):
    """Write the files that a build with textures does, each holding ``content``."""
    with replacing_together(path, path.stem + path.suffix.lower()) as draft:
        buffer, image, data = (path.stem + end for end in (".bin", "_colors.png", ".data.json"))
        for name in buffer, image, data:
            draft.with_name(name).write_text(f"{content} {name}", encoding="utf-8")
        named = {"buffers": [{"uri": quote(buffer)}], "images": [{"uri": quote(image)}]}
        draft.write_text(json.dumps({"content": content, **named}))


def refuse(*_, **__):
    raise OSError(errno.EPERM, "Operation not permitted")


@pytest.fixture(params=["hard links", "no hard links"])
def disk(request, tmp_path, monkeypatch):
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
def test_whenever_a_build_is_killed_a_gltf_matches_its_files(disk, monkeypatch, name):
    build("old", path := disk / name)
    old, moments = as_read(path), []
    after_each_rename(monkeypatch, lambda: moments.append(as_read(path)))
    build("new", path)
    *earlier, last = moments
    assert len(earlier) >= 3 and all(moment == old for moment in earlier)
    assert last == as_read(path) != old
    assert not list(disk.glob(".*"))


@pytest.mark.skipif(os.name == "nt", reason="links need privileges")
def test_a_bin_that_is_a_link_stays_one_and_matches(disk, monkeypatch):
    build("old", path := disk / "map.gltf")
    (disk / "store").mkdir()
    (disk / "map.bin").symlink_to((disk / "map.bin").rename(disk / "store" / "real.bin"))
    old, moments = as_read(path), []
    after_each_rename(monkeypatch, lambda: moments.append(as_read(path)))
    build("new", path)
    assert all(moment == old for moment in moments[:-1]) and as_read(path) != old
    assert (disk / "map.bin").is_symlink() and contents(disk / "store").keys() == {"real.bin"}


@pytest.mark.parametrize("suffix", [".gltf", ".glb"])
@pytest.mark.parametrize("is_first_build", [False, True])
def test_if_any_file_cannot_be_replaced_none_is(disk, suffix, is_first_build):
    path = disk / f"map{suffix}"
    if not is_first_build:
        build("old", path)
    before = contents(disk)
    for number in count():
        with pytest.MonkeyPatch.context() as patch:
            lock_at_rename(patch, disk, number)
            try:
                build("new", path)
                break
            except HexTerrainError as error:
                assert str(error).endswith("another program has it open")
        assert contents(disk) == before
    assert number >= len(contents(disk)) > 1


def test_if_the_old_files_cannot_be_put_back_they_are_kept_and_named(disk):
    build("old", path := disk / "map.gltf")
    old, before = as_read(path), contents(disk)
    with pytest.MonkeyPatch.context() as patch, pytest.raises(HexTerrainError) as caught:
        lock_at_rename(patch, disk, 3, for_good=True)
        build("new", path)
    kept = re.findall(r"the old (\S+) is kept as ([^;]+)", str(caught.value))
    assert {name: (disk / spare).read_bytes() for name, spare in kept} == before
    assert as_read(path) == old


def test_a_gltf_is_whole_while_an_interrupted_build_is_taken_back(disk, monkeypatch):
    def watch():
        moments.append(as_read(path))
        if (disk / "map.bin").read_bytes() != before["map.bin"] and next(stops, False):
            raise KeyboardInterrupt

    build("old", path := disk / "map.gltf")
    old, before, moments, stops = as_read(path), contents(disk), [], iter([True])
    after_each_rename(monkeypatch, watch)
    with pytest.raises(KeyboardInterrupt):
        build("new", path)
    assert len(moments) > 6 and all(moment == old for moment in moments)
    assert contents(disk) == before


def test_a_bin_that_stays_locked_changes_nothing(disk, monkeypatch):
    def replace(source, target, real=os.replace):
        if target == disk / "map.bin":
            raise PermissionError(errno.EACCES, "another program has it open")
        real(source, target)

    build("old", disk / "map.gltf")
    before = contents(disk)
    monkeypatch.setattr(os, "replace", replace)
    with pytest.raises(HexTerrainError, match=r"map\.bin: another program has it open$"):
        build("new", disk / "map.gltf")
    assert contents(disk) == before


def test_a_disk_that_says_late_that_it_is_full_changes_nothing(disk, monkeypatch):
    def sync(_):
        if next(syncs) >= 2:
            raise OSError(errno.ENOSPC, "No space left on device")

    build("old", disk / "map.fbx")
    before, syncs = contents(disk), count()
    monkeypatch.setattr(os, "fsync", sync)
    with pytest.raises(HexTerrainError, match=r"No space left on device$"):
        build("new", disk / "map.fbx")
    assert contents(disk) == before


def test_another_disk_that_keeps_no_modes_takes_a_build(disk, monkeypatch):
    build("old", path := disk / "map.gltf")
    old = as_read(path)
    monkeypatch.setattr(os, "rename", refuse)
    monkeypatch.setattr(os, "chmod", refuse)
    build("new", path)
    assert as_read(path) != old and not list(disk.glob(".*"))


@pytest.mark.parametrize("old", [b"", b"old", b"\xff\xfe\x00", b"[]", b'{"buffers": [{"uri": 3}]}'])
def test_a_gltf_that_is_none_is_replaced(tmp_path, old):
    (tmp_path / "map.gltf").write_bytes(old)
    build("new", tmp_path / "map.gltf")
    assert json.loads((tmp_path / "map.gltf").read_bytes())["buffers"][0]["uri"] == "map.bin"
    assert contents(tmp_path).keys() == {"map.gltf", "map.bin", "map_colors.png", "map.data.json"}
