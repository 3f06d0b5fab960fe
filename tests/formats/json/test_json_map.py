import difflib
import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hex_terrain_addon.files import load
from hex_terrain_addon.formats.json.json_map import read_json, write_json
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.surface import top_heights

from ..samples import named_maps

VERSION_1 = Path(__file__).parents[1] / "version_1.json"
COVER = '"layers": [{"name": "cover", "kind": "float", "on": "edges"}],'


def text_of(hex_map):
    return "".join(write_json(hex_map))


def changed_lines(old, new):
    lines = difflib.ndiff(text_of(old).splitlines(), text_of(new).splitlines())
    return [line for line in lines if line[0] in "+-"]


def document(cells='{"q": 0, "r": 0}', extra=""):
    return f'{{"version": 1, {extra} "cells": [{cells}]}}'


@given(named_maps())
def test_a_map_comes_back_equal_and_gives_the_same_bytes(hex_map):
    text = text_of(hex_map)
    assert read_json(text) == hex_map
    assert text_of(read_json(text)) == text
    assert text_of(read_json(json.dumps(json.loads(text), sort_keys=True))) == text


@pytest.mark.parametrize("cells", [(), shapes.rectangle(300, 220)], ids=["empty", "two blocks"])
def test_maps_of_any_size_come_back(cells):
    assert read_json(text_of(HexMap(cells))) == HexMap(cells)


def test_a_release_adds_what_a_game_needs_and_reads_as_the_same_map():
    hex_map = HexMap([(0, 0), (1, 0), (2, 0)])
    hex_map.set([(1, 0), (2, 0)], elevation=[1, 5])
    text = "".join(write_json(hex_map, release=True))
    assert read_json(text) == hex_map
    middle = json.loads(text)["derived"][1]
    assert middle.pop("height") == pytest.approx(top_heights(hex_map, (1, 0)))
    costs = [None, None, None, 2, None, None]
    assert middle == {"q": 1, "r": 0, "can_stand": True, "open_edges": [3], "costs": costs}


def test_changing_adding_or_removing_a_cell_touches_one_short_line():
    old = HexMap(shapes.hexagon(2))
    edited, grown, shrunk = old.copy(), old.copy(), old.copy()
    edited.set((0, 0), water=1)
    grown.add((0, -3))
    shrunk.remove((1, 0))
    assert changed_lines(old, edited) == [
        '-     {"q": 0, "r": 0, "elevation": 0, "terrain": 0},',
        '+     {"q": 0, "r": 0, "elevation": 0, "terrain": 0, "water": 1},',
    ]
    assert len(changed_lines(old, grown)) == len(changed_lines(old, shrunk)) == 1


def test_editing_the_palette_rewrites_no_cell():
    old = HexMap(shapes.hexagon(1))
    new = old.copy()
    new.palette = old.palette.edited("Grass", name="Lawn").moved("Snow", 0).without("Mud")
    assert text_of(new).split('"cells"')[1] == text_of(old).split('"cells"')[1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_file_saved_on_windows_reads_the_same(read, encoding):
    text = VERSION_1.read_text(encoding="utf-8").replace("\n", "\r\n")
    assert read("MAP.JSON", text.encode(encoding)) == load(VERSION_1)


def test_a_short_hand_written_file_takes_the_defaults():
    hex_map = read_json(document('{"q": 1.0, "r": 0, "terrain": "sand", "water": null}'))
    expected = HexMap()
    expected.add((1, 0), terrain="Sand")
    assert hex_map == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("[1]", "not a Hex Terrain map"),
        ('{"version": 99, "new": 1}', "version 99.*update"),
        ('{"version": true}', "version must be a whole number"),
        ('{"version": 0}', "no format version 0"),
        ('{"version": 1}', 'no "cells"'),
        ('{"version": 1, "cells": [{"q": 0', "cut short"),
        ('{"version": 1,\n<<<<<<< HEAD\n}', "line 2.*merge conflict"),
        ("version https://git-lfs.github.com/spec/v1", "LFS"),
        (document(extra='"version": 1,'), '"version" is given twice'),
        (document('{"q": 0, "r": 0, "q": 1}'), '"q" is given twice'),
        (document('{"q": 0, "r": 0, "q": 1, "terrain": "\\u003a"}'), '"q" is given twice'),
        (document('{"q": 3, "r": 0}, {"r": 0, "q": 3}'), r"cell \(3, 0\) is given twice"),
        (document('{"q": 0}'), "cell number 1, r: it is missing"),
        (document("[0, 0]"), "cell number 1 must be an object"),
        (document('{"q": 1e30, "r": 0}'), "beyond the limit"),
        (document('{"q": 0, "r": 0, "elevaton": 1}'), r'\(0, 0\): there is no layer "elevaton"'),
        (document('{"q": 0, "r": 0, "elevation": 1.5}'), "elevation: 1.5 is not a whole"),
        (document('{"q": 0, "r": 0, "elevation": NaN}'), "NaN"),
        ('{"NaN": "\\"NaN",\n"version": NaN}', "line 2: NaN"),
        (document('{"q": 0, "r": 0, "water": -32768}'), "is not from -10,000"),
        (document('{"q": 1, "r": 0}, {"q": true, "r": 1}'), "true is not a whole"),
        (document('{"q": 0, "r": 0, "terrain": 77}'), "no terrain 77"),
        (document('{"q": 0, "r": 0, "river": [6]}'), "directions from 0 to 5"),
        (document(extra='"entities": [{"type": "spawn"}],'), "entities"),
        (document(extra='"notes": "x",'), '"notes" is unknown'),
        (document(extra='"settings": {"terraces": 99},'), "settings: terraces must be from"),
        (document('{"q": 0, "r": 0, "cover": 1}', COVER), "cover: 1 is not a list of six"),
        (document('{"q": 0, "r": 0, "cover": [1e39,0,0,0,0,0]}', COVER), "is not from -1e"),
        (document('{"q": 0, "r": 0, "cover": [true,0,0,0,0,0]}', COVER), "true is not a number"),
        pytest.param("[" * 200_000, "nested", id="very deep"),
        pytest.param("[" * 40 + "]" * 40, "nested", id="deep"),
        pytest.param("9" * 5000, "too many digits", id="long number"),
    ],
)
def test_a_bad_file_is_refused_with_its_place_and_cause(read, text, cause):
    with pytest.raises(HexTerrainError, match=f"bad.json: .*{cause}"):
        read("bad.json", text)


@given(st.integers(1, VERSION_1.stat().st_size - 10))
def test_a_truncated_file_is_refused(read, length):
    read.refusal("cut.json", VERSION_1.read_bytes()[:length])


@pytest.mark.slow
def test_any_value_of_the_wrong_type_is_refused_or_read_but_never_crashes():
    def slots(plain):
        for key in plain if isinstance(plain, dict) else range(len(plain)):
            yield plain, key
            if isinstance(plain[key], dict | list):
                yield from slots(plain[key])

    whole, refused = json.loads(VERSION_1.read_bytes()), 0
    del whole["derived"], whole["props"][1:], whole["palette"]["terrains"][1:-1]
    whole["settings"] = dict(list(whole["settings"].items())[:4])
    whole["catalog"] = {"types": whole["catalog"]["types"][:1]}
    read_json(json.dumps(whole))
    for owner, key in list(slots(whole)):
        kept = owner[key]
        for owner[key] in (None, True, -1, 10**400, np.pi, "", "\ud800", [[]], {"a": 1}):
            try:
                text_of(read_json(json.dumps(whole))).encode()
            except HexTerrainError:
                refused += 1
        owner[key] = kept
    assert refused > 300
