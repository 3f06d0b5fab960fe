import os

import pytest

from hex_terrain_addon.formats.writing.atomic import replacing
from hex_terrain_addon.model.errors import HexTerrainError


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "map.json"
    path.write_text("old")
    return path


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(28, "disk full"), HexTerrainError)],
)
def test_a_failed_write_leaves_the_old_file_and_nothing_else(old, failure, raised):
    with pytest.raises(raised), replacing(old) as temporary:
        temporary.write_text("half")
        raise failure
    assert old.read_text() == "old"
    assert list(old.parent.iterdir()) == [old]


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX links and permissions")
def test_a_link_stays_a_link_and_the_file_keeps_its_permissions(old):
    link = old.with_name("link.json")
    link.symlink_to(old)
    old.chmod(0o640)
    with replacing(link) as temporary:
        temporary.write_text("new")
    assert link.is_symlink()
    assert (old.read_text(), old.stat().st_mode & 0o777) == ("new", 0o640)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("none/map.json", "no folder"), (".", "is a folder"), ("map.json/map.json", "no folder")],
)
def test_an_unwritable_path_is_refused_before_any_work(old, name, cause):
    with pytest.raises(HexTerrainError, match=cause), replacing(old.parent / name):
        pytest.fail("the work began")
