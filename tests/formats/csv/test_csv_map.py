import csv
import io
import re

import numpy as np
import pytest
from hypothesis import given

from hex_terrain_addon.formats.csv.csv_map import write_csv
from hex_terrain_addon.formats.document.layer_codecs import CODECS
from hex_terrain_addon.model.cells.layers import (
    BUILT_IN_LAYERS,
    KINDS,
    NO_WATER,
    STANDARD_LAYERS,
    STUDIO_KINDS,
)
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap

from ...strategies import add_own_layers
from ..samples import named_maps

CLEAN = """q,r,elevation,terrain,water,river,road,wall
0,0,2,Grass,,0 1,0 3,true
-1,1,-1,Forêt,1,,,false
"""


def test_every_kind_of_layer_has_a_codec():
    assert CODECS.keys() == KINDS.keys()


def test_the_fixed_columns_mean_what_the_manual_says(read):
    hex_map = read("a.csv", CLEAN)
    values = hex_map.read([(0, 0), (-1, 1)], ["elevation", "water", "river", "road", "wall"])
    assert {name: column.tolist() for name, column in values.items()} == {
        "elevation": [2, -1],
        "water": [NO_WATER, 1],
        "river": [0b11, 0],
        "road": [0b1001, 0],
        "wall": [True, False],
    }
    assert hex_map.cells_with("Forêt").tolist() == [[-1, 1]]
    assert "Forêt" in read.said and not read.warned


@pytest.mark.parametrize("stray", ["#DIV/0!", "about 3", "inf"])
def test_a_word_that_turns_a_column_of_numbers_into_names_is_a_warning(read, stray):
    read("a.csv", f"q,r,yield\n0,0,1.5\n1,0,2\n2,0,{stray}\n")
    assert f'"yield" was read as names, not numbers, because of "{stray}"' in read.warned


def test_a_missing_number_is_said_to_be_zero(read):
    assert read("a.csv", "q,r,yield\n0,0,1.5\n1,0,NaN\n").get((1, 0), "yield") == 0
    assert '"NaN" in column "yield" was read as 0' in read.said


def test_a_table_pasted_with_its_markdown_fence_is_read(read):
    assert read("a.csv", f"```csv\n{CLEAN}```\n") == read("b.csv", CLEAN)


@given(named_maps(own_layers=False))
def test_cells_and_awkward_names_come_back_unchanged(read, hex_map):
    back, cells = read("a.csv", "".join(write_csv(hex_map))), hex_map.cells()
    assert np.array_equal(back.cells(), cells)
    for layer in BUILT_IN_LAYERS:
        old, new = hex_map.get(cells, layer.name).tolist(), back.get(cells, layer.name).tolist()
        if layer.kind == "terrain":
            old = [hex_map.palette.find(terrain).name for terrain in old]
            new = [back.palette.find(terrain).name for terrain in new]
        assert old == new


@given(named_maps())
def test_no_entry_is_a_formula(hex_map):
    for row in csv.reader(io.StringIO("".join(write_csv(hex_map)))):
        risky = [entry for entry in row if entry.startswith(("=", "+", "-", "@"))]
        assert all(re.fullmatch(r"-\d+(\.\d+)?(e[-+]\d+)?", entry) for entry in risky)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace(",", ";").replace(";2;", ";2,00;"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace(",", " | ").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\n").replace("q,r,elevation", "Q , R,ELEVATION"),
        "sep=,\nMap by q and r,,,\n\n" + CLEAN.replace("\n", "\n,,,\n\n"),
        CLEAN + "# again\n" + CLEAN,
        CLEAN.replace("true", "Yes").replace("false", "").replace("Grass", " GRASS "),
        CLEAN.replace("-1", "\u22121.0").replace("0 3", '"3, 0"').replace(",,0 1", ",N/A,0;1"),
        CLEAN.replace(",,,false", "").replace("\n", "\n\n"),
    ],
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(read, saved):
    expected = read("clean.csv", CLEAN)
    assert read("saved.csv", saved) == expected
    assert not read.warned


def test_a_guessed_encoding_is_a_warning_and_a_named_one_is_not(read):
    assert read("a.csv", CLEAN.encode("cp1252")) == read("b.csv", CLEAN)
    read("a.csv", CLEAN.encode("cp1252"))
    assert "line 3" in read.warned
    russian = read("a.csv", "q,r,terrain\n0,0,Лес".encode("cp1251"), encoding="cp1251")
    assert "Лес" in russian.palette and not read.warned


@pytest.mark.parametrize(
    ("offsets", "orientation", "cells"),
    [
        ("odd-r", "pointy", [[3, -1], [2, 1], [2, 2]]),
        ("even-r", "pointy", [[2, -1], [1, 1], [2, 2]]),
        ("odd-q", "flat", [[2, -2], [2, 0], [3, 1]]),
        ("even-q", "flat", [[2, -2], [2, 0], [3, 0]]),
    ],
)
def test_offsets_follow_the_stated_layout(read, offsets, orientation, cells):
    text = "Column,Row\n2,-1\n2,1\n3,2\n"
    hex_map = read("a.csv", text, offsets=offsets)
    assert (hex_map.settings.orientation, hex_map.cells().tolist()) == (orientation, cells)
    assert read("a.csv", f"Layout: {offsets}\n{text}") == hex_map


@pytest.mark.parametrize(
    ("entries", "kind", "values"),
    [
        (["0", "70000"], "integer", [0, 70_000]),
        (["", "-7"], "integer", [0, -7]),
        (["N/A", "1 200"], "integer", [0, 1200]),
        (["1.125", "2"], "float", [1.125, 2]),
        (["1,125", "0,5"], "float", [1.125, 0.5]),
        (["yes", ""], "boolean", [True, False]),
        (["#ff0000", ""], "color", [0xFF0000, -1]),
        (["5%", ""], "density", [5, 0]),
        (["0 3", "1"], "directions", [0b1001, 0b10]),
        (["red", "Blue"], "choice", [2, 1]),
        (["Red", "RED"], "choice", [1, 1]),
        (["9007199254740993", "9007199254740992"], "choice", [2, 1]),
    ],
)
def test_an_unknown_column_becomes_the_fitting_kind(read, entries, kind, values):
    hex_map = read("a.csv", "q;r;Owner\n0;0;{}\n1;0;{}\n".format(*entries))
    assert hex_map.layers["Owner"].kind == kind and kind in read.said
    assert hex_map.get([(0, 0), (1, 0)], "Owner").tolist() == values


def test_columns_that_no_layer_holds_are_reported(read):
    hex_map = read("a.csv", 'q,r,s,gold,\n0,0,0,"1,200",x\n')
    assert len(hex_map.layers) == len(STANDARD_LAYERS)
    assert all(left_out in read.warned for left_out in ("thousands", "column 5"))


def test_walkable_has_three_states(read):
    hex_map = read("a.csv", "q,r,walkable\n0,0,true\n1,0,false\n2,0,\n")
    assert hex_map.get(hex_map.cells(), "walkable").tolist() == [1, 0, -1]
    rows = csv.DictReader(io.StringIO("".join(write_csv(hex_map))))
    assert [row["walkable"] for row in rows] == ["true", "false", ""]


def test_an_edge_may_be_named_from_one_side_but_not_given_two_values(read):
    hex_map = read("a.csv", "q,r,cover[0],Cover[3]\n0,0,2,\n1,0,,\n")
    assert hex_map.get((1, 0), "cover").tolist() == [0, 0, 0, 2, 0, 0]
    refusal = read.refusal("a.csv", "q,r,cover[0],cover[3]\n0,0,2,\n1,0,,5\n")
    assert "cover: the edge between (0, 0) and (1, 0) has two values" in refusal


@pytest.mark.parametrize("seed", range(3))
def test_the_studios_layers_come_back_as_they_were(read, seed):
    hex_map = HexMap(shapes.hexagon(3))
    add_own_layers(hex_map, np.random.default_rng(seed))
    back, cells = read("a.csv", "".join(write_csv(hex_map))), hex_map.cells()
    for name, layer in hex_map.layers.items():
        if layer.kind not in (*STUDIO_KINDS, "density", "color", "directions"):
            continue
        assert (back.layers[name].kind, back.layers[name].on) == (layer.kind, layer.on)
        old, new = hex_map.get(cells, name), back.get(cells, name)
        if layer.kind == "choice":
            old = np.array([0, *(back.layers[name].choice(c.name).id for c in layer.choices)])[old]
        assert np.array_equal(old, new)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\n0,0", "no header row"),
        ("col,row\n0,0", "--offsets"),
        ("q,r,Q\n0,0,0", "two columns"),
        ("q,r,s\n0,0,0\n1,1,1", r"line 3: q \+ r \+ s"),
        ("T\n\nq,r,wall\n0,0,1\n\n0,0,0", r"line 6: cell \(0, 0\) was given on line 4.*wall"),
        ('q,r,note\n0,0,"a\nb"\n,1,c', "line 4, column q"),
        ("q,r,water\n0,0,1.5", "line 2, column water.*not a whole"),
        ("q;r;elevation\n0;0;1.000", "thousands"),
        ("q,r,elevation\n0,0,1,0", "line 2 has 4 values for 3"),
        ("q,r,elevation\n0,0,99999", "not from -10,000 to 10,000"),
        ("q,r,elevation\n0,0,1\n1,0", "cut short"),
        ('q,r,terrain\n0,0,"Sand\n1,0,Mud\n', "line 2: a quote is never closed"),
        ("q;r;road\n0;0;3,0", "one direction or two"),
        ("q,r,river\n0,0,03-Jan", "directions"),
        ("q,r,wall\n0,0,maybe", "true or false"),
        ("q,r\n1e99,0", "beyond the limit"),
        (b"PK\x03\x04abc", "save the sheet as CSV"),
        (b"q,r\n\0\1\xff", "not a text file"),
    ],
)
def test_a_bad_or_doubtful_table_is_refused_with_its_line(read, text, cause):
    with pytest.raises(HexTerrainError, match=f"bad.csv: .*{cause}"):
        read("bad.csv", text)
