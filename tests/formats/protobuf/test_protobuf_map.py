import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hex_terrain_addon.files import load, save
from hex_terrain_addon.formats.protobuf.descriptor import DESCRIPTOR
from hex_terrain_addon.formats.protobuf.header import enum_number, extract, fill
from hex_terrain_addon.formats.protobuf.protobuf_map import (
    message_class,
    read_protobuf,
    write_protobuf,
)
from hex_terrain_addon.gameplay.walkability import walkability
from hex_terrain_addon.model.cells.layers import KINDS, Layer
from hex_terrain_addon.model.entities.catalog import BLANKS
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.surface import top_heights
from tools import generated
from tools.samples import sample_map

from ...strategies import add_own_layers, scribble
from ..samples import named_maps

SAMPLE = Path(__file__).parents[1] / "version_1.pb"


def parsed(hex_map):
    return message_class("Map").FromString(write_protobuf(hex_map))


@settings(max_examples=20)
@given(named_maps())
def test_a_map_comes_back_equal_and_gives_the_same_bytes(hex_map):
    data = write_protobuf(hex_map)
    assert read_protobuf(data) == hex_map
    assert write_protobuf(read_protobuf(data)) == data


def test_full_pages_and_empty_maps_come_back():
    hex_map, random = HexMap(np.argwhere(np.ones((66, 66))) - 1), np.random.default_rng(1)
    scribble(hex_map, hex_map.cells(), random)
    add_own_layers(hex_map, random)
    for each in (hex_map, HexMap()):
        assert read_protobuf(write_protobuf(each)) == each


@settings(max_examples=8)
@given(named_maps(settings=st.builds(Settings, orientation=st.sampled_from(["pointy", "flat"]))))
def test_json_to_protobuf_to_blend_to_json_gives_the_same_bytes(bpy, tmp_path, hex_map):
    bpy.ops.wm.read_homefile(use_empty=True)
    save(hex_map, tmp_path / "first.json")
    save(load(tmp_path / "first.json"), tmp_path / "map.pb")
    bpy.ops.hex_terrain.import_map(filepath=str(tmp_path / "map.pb"))
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "map.blend"), compress=False)
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "map.blend"))
    bpy.ops.hex_terrain.export_map(filepath=str(tmp_path / "opened.json"))
    bpy.ops.wm.read_homefile(use_empty=True)
    save(load(tmp_path / "map.blend"), tmp_path / "loaded.json")
    for name in ("opened.json", "loaded.json"):
        assert (tmp_path / name).read_bytes() == (tmp_path / "first.json").read_bytes()


def test_each_page_carries_heights_open_edges_and_costs():
    hex_map = HexMap(shapes.hexagon(4) + 9)
    cells = hex_map.cells()
    scribble(hex_map, cells, np.random.default_rng(2))
    derived, ground = parsed(hex_map).pages[0].derived, walkability(hex_map, cells)
    assert np.array_equal(np.frombuffer(derived.heights, "<f4"), top_heights(hex_map, cells))
    assert np.array_equal(np.frombuffer(derived.can_stand, "u1"), ground.walkable)
    assert list(derived.open_edges) == (ground.open_edges @ 2 ** np.arange(6)).tolist()
    assert np.allclose(np.frombuffer(derived.costs, "<f4"), ground.costs.ravel())
    assert 0 < ground.open_edges.mean() < 1


def test_a_member_that_has_no_field_is_not_lost():
    plain = {"id": 1, "name": "森", "color": "#000000", "future": {"a": [1.5, "é"]}}
    message = message_class("Terrain")()
    fill(message, plain)
    assert message.name == "森" and extract(message) == plain


def test_every_kind_has_a_number_in_the_proto():
    for message, kinds in (("Layer", KINDS), ("Field", BLANKS)):
        field = message_class(message).DESCRIPTOR.fields_by_name["kind"]
        assert all(enum_number(field, kind) for kind in kinds)


def test_a_file_cut_at_any_byte_is_refused():
    data = SAMPLE.read_bytes()
    for length in range(len(data)):
        with pytest.raises(HexTerrainError, match=r"cut short|no version"):
            read_protobuf(data[:length])


def column(message, name):
    return next(c for page in message.pages for c in page.columns if c.layer == name)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda m: setattr(m, "version", 99), "version 99.*update"),
        (lambda m: m.pages.append(m.pages[0]), r"page \(-1, 0\): it is given twice"),
        (lambda m: setattr(m.pages[0], "q", 2**31 - 1), "beyond the limit"),
        (lambda m: setattr(m.pages[0], "present", bytes(512)), "at least one cell"),
        (lambda m: setattr(column(m, "gold"), "layer", "x"), 'no layer "x"'),
        (lambda m: setattr(column(m, "gold"), "kind", 10), "of the kind integer"),
        (lambda m: setattr(column(m, "gold"), "values", b"1"), "8 bytes, not 1"),
        (lambda m: setattr(column(m, "yield"), "values", b"\xff" * 8), "not nan"),
        (lambda m: setattr(column(m, "road"), "values", b"\x40\0"), "road must be.*not 64"),
        (lambda m: setattr(column(m, "border"), "values", b"\2" * 12), "border must be.*not 2"),
        (lambda m: setattr(column(m, "border"), "values", b"\1" + bytes(11)), "two values"),
        (lambda m: setattr(column(m, "water"), "values", b"\0\x80\1\x80"), "not -32767"),
        (lambda m: m.palette.terrains.pop(0), "the palette has no id 0"),
        (lambda m: m.layers[0].choices.pop(), "one of its choices"),
        (lambda m: setattr(m.settings, "orientation", 9), "9 is not a known Orientation"),
        (lambda m: setattr(m.settings, "editor_json", '{"step": 1}'), "a field of its own"),
        (lambda m: setattr(m, "editor_json", "[]"), "editor_json: it must be an object"),
    ],
)
def test_a_bad_file_is_refused_with_its_place_and_cause(read, damage, cause):
    message = parsed(sample_map())
    damage(message)
    with pytest.raises(HexTerrainError, match=f"bad.pb: .*{cause}"):
        read("bad.pb", message.SerializeToString())


def test_a_newer_version_is_named_even_if_its_fields_have_changed(read):
    assert "version 99" in read.refusal("new.pb", b"\x08\x63\x12\x01\xff")
    assert "not a Hex Terrain map" in read.refusal("text.pb", '{"version": 1}')


@pytest.mark.parametrize("cell", [(0, 0), (-1, 0)])
def test_edges_that_disagree_are_found_across_pages(cell):
    for way in range(6):
        hex_map = HexMap(shapes.hexagon(2))
        hex_map.add_layer(Layer("cover", "integer", on="edges"))
        hex_map.set_edges(cell, way, cover=1)
        message = parsed(hex_map)
        painted = next(c for page in message.pages for c in page.columns)
        painted.values = painted.values.replace(b"\1", b"\2", 1)
        with pytest.raises(HexTerrainError, match="two values"):
            read_protobuf(message.SerializeToString())


def test_the_pure_python_runtime_writes_the_same_bytes_and_is_loaded_only_when_needed():
    script = """
import sys
import hex_terrain_addon.files
from hex_terrain_addon.formats.protobuf.protobuf_map import read_protobuf, write_protobuf
assert "google.protobuf" not in sys.modules
sys.stdout.buffer.write(write_protobuf(read_protobuf(sys.stdin.buffer.read())))
"""
    data = write_protobuf(sample_map())
    environment = {**os.environ, "PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION": "python"}
    command = [sys.executable, "-c", script]
    assert subprocess.check_output(command, input=data, env=environment, cwd=generated.ROOT) == data


def test_the_generated_code_is_current(missing):
    if not importlib.util.find_spec("grpc_tools"):
        missing("grpcio-tools is not installed")
    assert generated.compiled_proto() == DESCRIPTOR, "run python -m tools.generated"
