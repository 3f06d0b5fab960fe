"""Sheets that people made for themselves, and not for the add-on."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hex_terrain_addon.formats.implied_links import neighbour_rows, river_masks, road_masks
from hex_terrain_addon.model.grid import hexes, shapes


def column(hex_map, name):
    return hex_map.get(hex_map.cells(), name).tolist()


@pytest.mark.parametrize(
    "text",
    [
        "q,r,terrain\n3,4,Sand\n10,10,Mud",
        "Hex crawl\nHex,,\n\nX;Y;Biome\n03;04;Sand\n10;10;Mud",
        "Hex #,Terrain\n0304,Sand\n1010,Mud",
        "Hex,\nHex,terrain\n# north first\n0304,Sand\n1010,Mud",
        "hex,terrain\n304,Sand\n1010,Mud",
        "hex,terrain\n3.04,Sand\n10.1,Mud",
        'Coords,terrain\n"(3, 4)",Sand\n"(10, 10)",Mud',
        "hex terrain\n003004 Sand\n010010 Mud",
    ],
)
def test_every_way_to_number_hexes_gives_the_same_cells(read, text):
    expected = read("a.csv", "col,row,terrain\n3,4,Sand\n10,10,Mud", offsets="even-q")
    assert read("b.csv", text, offsets="even-q") == expected


def test_x_and_y_may_be_axial_or_cubes(read):
    assert read("a.csv", "x,y\n1,2", offsets="axial").cells().tolist() == [[1, 2]]
    assert read("a.csv", "x,y,z\n1,-3,2").cells().tolist() == [[1, 2]]


def test_a_sheet_with_no_header_is_told_its_columns(read):
    text = "0101;Sand;2\n0102;Mud;1\n"
    assert "--columns" in read.refusal("a.csv", text)
    expected = read("a.csv", f"hex;terrain;height\n{text}", offsets="odd-q")
    for top in ("", "Feld;Land;Stufe\n"):
        assert read("a.csv", top + text, columns="hex,terrain,height", offsets="odd-q") == expected


def test_repeated_hexes_take_their_first_or_last_filled_entries(read):
    text = "q,r,elevation,plants\n0,0,1,\n0,0,2,30\n0,0,,60\n"
    assert "--repeats" in read.refusal("a.csv", text)
    for winner, expected in (("first", [[1], [30]]), ("last", [[2], [60]])):
        hex_map = read("a.csv", text, repeats=winner)
        assert [column(hex_map, name) for name in ("elevation", "plants")] == expected


def test_one_bad_height_is_refused_and_does_not_leave_the_map_flat(read):
    assert "line 4, column height" in read.refusal("a.csv", "q,r,height\n0,0,1\n1,0,2\n2,0,#REF!\n")


def test_fractional_heights_keep_their_fractions(read):
    hex_map = read("a.csv", "q,r,height\n0,0,2.25\n1,0,-0.75\n")
    assert column(hex_map, "elevation") == [2, -1]
    assert column(hex_map, "fine_height") == [0.25, 0.25]


@pytest.mark.parametrize("color", ['"rgb(17, 34, 255)"', "RGBA(17 34 255 / 0.5)", "#12f"])
def test_colours_may_be_spelled_as_in_css(read, color):
    assert column(read("a.csv", f"q,r,colour\n0,0,{color}\n"), "color") == [0x1122FF]


def test_words_in_a_column_of_numbers_are_kept_as_choices(read):
    hex_map = read("a.csv", "q,r,water\n0,0,salt\n1,0,well\n")
    assert [choice.name for choice in hex_map.layers["water_text"].choices] == ["salt", "well"]
    assert "holds words" in read.warned
    assert "line 4" in read.refusal("a.csv", "q,r,water\n0,0,1\n1,0,2\n2,0,oops\n")


def test_long_notes_are_kept_whole(read):
    notes = ["A tower.\nIts door, of oak, is shut.", "word " * 30_000 + "end"]
    hex_map = read("a.csv", 'q,r,Notes\n0,0,"{}"\n1,0,{}\n2,0,\n'.format(*notes))
    texts = [hex_map.catalog.values_of(entity)["note"]["text"] for entity in hex_map.entities]
    assert [texts[0], "".join(texts[1:])] == notes and not read.warned


@pytest.mark.parametrize(("no", "yes"), [("0", "1"), ("", "x"), ("FALSE", "TRUE")])
def test_flags_for_roads_join_the_cells_that_have_them(read, no, yes):
    hex_map = read("a.csv", f"q,r,road\n0,0,{no}\n0,1,{yes}\n1,1,{yes}\n")
    assert column(hex_map, "road") == [0, 1 << 0, 1 << 3]
    assert bool(read.warned) == (yes == "1")


@given(st.sets(st.integers(0, 36), min_size=1))
def test_links_keep_touching_cells_connected(chosen):
    cells = shapes.hexagon(3)[sorted(chosen)]
    rows = neighbour_rows(cells)

    def reach(links):
        joined = np.eye(len(cells))
        joined[np.nonzero(links)[0], rows[links]] = 1
        return np.linalg.matrix_power(joined + joined.T, len(cells)) > 0

    for masks in (road_masks(cells), river_masks(cells, cells[:, 0])):
        assert np.array_equal(reach(hexes.unpack_directions(masks)), reach(rows >= 0))


def test_points_that_may_part_thousands_are_not_taken_for_decimals(read):
    assert "thousands" in read.refusal("a.csv", "q;r;gold\n0;0;1.200\n1;0;35\n")
    assert column(read("a.csv", "q;r;gold\n0;0;1.200\n1;0;2.000.000\n"), "gold") == [1200, 2e6]
    assert column(read("a.csv", "q,r,gold\n0,0,1.500\n1,0,2.250\n"), "gold") == [1.5, 2.25]


def test_a_row_that_lacks_a_separator_is_a_warning(read):
    read("a.csv", "q,r,elevation,water,plants\n0,0,2,,50\n1,0,1,50\n2,0,1,,50\n")
    assert "line 3 has 4 values for 5" in read.warned


def test_entries_that_are_laid_out_with_spaces_go_by_the_name_above(read):
    hex_map = read("a.txt", "q r water elevation\n0 0       3\n1 0 1     0\n")
    assert column(hex_map, "elevation") == [3, 0]


def test_an_open_quote_is_refused_even_if_a_later_one_closes_it(read):
    text = 'q,r,note\n0,0,"Big hill\n1,0,plain\n3,0,"Old fort"\n'
    assert "line 2: a quote" in read.refusal("a.csv", text)


def test_a_layer_may_be_named_column(read):
    assert column(read("a.csv", "q,r,column\n0,0,7\n"), "column") == [7]


def test_spaces_that_look_alike_make_one_choice(read):
    assert column(read("a.csv", "q,r,owner\n0,0,Old Realm\n1,0,Old\xa0Realm\n"), "owner") == [1, 1]


def test_a_grid_from_qgis_has_its_columns_and_rows(read):
    rows = "\n0,1,3\n2,0,4\n"
    from_qgis = read("a.csv", "row_index,col_index,height" + rows, offsets="odd-q")
    assert from_qgis == read("b.csv", "row,col,height" + rows, offsets="odd-q")
