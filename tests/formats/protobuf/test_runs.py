import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hex_terrain_addon import HexMap, HexTerrainError, Settings, load, save_protobuf, shapes
from hex_terrain_addon.cli.main import main
from hex_terrain_addon.formats.protobuf.protobuf_map import (
    message_class,
    read_protobuf,
    write_protobuf,
)
from hex_terrain_addon.formats.protobuf.runs import as_runs, from_runs
from tools.samples import landscape_sample, sample_map


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(1, 40)), min_size=1), st.integers(1, 24))
def test_runs_give_back_the_rows_and_are_never_longer(runs, width):
    rows = np.zeros((sum(length for _, length in runs), width), np.uint8)
    rows[:, -1] = np.repeat(*zip(*runs, strict=True))
    values, lengths = as_runs(rows.tobytes(), len(rows))
    assert len(values) + len(lengths) <= rows.nbytes
    assert (from_runs(values, lengths, *rows.shape) if lengths else values) == rows.tobytes()


def test_a_large_level_map_costs_next_to_nothing_and_can_still_be_version_1():
    hex_map = HexMap(shapes.rectangle(256, 200), Settings(height_noise=0))
    hex_map.set(hex_map.cells(), elevation=2, terrain="Sand")
    small, large = write_protobuf(hex_map), write_protobuf(hex_map, 1)
    assert [message_class("Map").FromString(data).version for data in (small, large)] == [2, 1]
    assert len(small) < len(large) / 30
    assert read_protobuf(small) == read_protobuf(large) == hex_map


def test_without_heights_noise_costs_nothing_and_all_else_is_the_same(tmp_path):
    hex_map, source, path = HexMap(shapes.rectangle(200, 128)), tmp_path / "a.pb", tmp_path / "b.pb"
    save_protobuf(hex_map, source, 2)
    assert main(["convert", str(source), "-o", str(path), "--no-heights"]) == 0
    assert path.stat().st_size < source.stat().st_size / 5 and load(path) == hex_map
    whole = message_class("Map").FromString(source.read_bytes())
    for page in whole.pages:
        page.derived.heights = page.derived.heights_runs = b""
    assert message_class("Map").FromString(path.read_bytes()) == whole
    with pytest.raises(HexTerrainError, match="version 1 always has heights"):
        write_protobuf(hex_map, 1, heights=False)


def test_a_version_is_written_only_if_it_can_hold_the_map(tmp_path):
    save_protobuf(sample_map(), tmp_path / "map.pb", 2)
    assert load(tmp_path / "map.pb") == sample_map()
    for name, version, cause in (
        ("a.pb", 1, "cannot hold"),
        ("a.pb", 9, "no format"),
        ("a.json", 2, "only a .pb"),
    ):
        with pytest.raises(HexTerrainError, match=cause):
            save_protobuf(landscape_sample(), tmp_path / name, version)
    assert [file.name for file in tmp_path.iterdir()] == ["map.pb"]


@pytest.mark.parametrize(
    ("runs", "cause"), [(b"\xff\xff", "runs of 65,535 cells"), (b"\1", "2 bytes")]
)
def test_damaged_runs_are_refused(runs, cause):
    hex_map = HexMap(shapes.rectangle(5, 1))
    hex_map.set(hex_map.cells(), elevation=2)
    message = message_class("Map").FromString(write_protobuf(hex_map, 2))
    message.pages[0].columns[0].runs = runs
    with pytest.raises(HexTerrainError, match=f"elevation.*{cause}"):
        read_protobuf(message.SerializeToString())
