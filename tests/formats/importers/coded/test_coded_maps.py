import base64
import gzip
import json

import numpy as np
import pytest

from hex_terrain_addon.editing.entities.labels import labels_of
from hex_terrain_addon.formats.importers.coded import unciv
from hex_terrain_addon.model.cells.landforms import HILLS, MOUNTAIN
from hex_terrain_addon.model.cells.landmarks import CASTLE

WESNOTH = """border_size=1
usage=map

Xu, Xu, Xu, Xu, Xu
Xu, 1 Kh , Rr, Wo, Xu
Xu, Gs^Fp, Re, Mm, Xu
Xu, Zz, well Gg^Vh, Hh, Xu
Xu, Xu, Xu, Xu, Xu
"""
UNCIV = """{mapParameters:{name:Two Words},tileList:[
{baseTerrain:Plains,terrainFeatures:[Hill,Forest],hasBottomRiver:true},
{position:{x:-1,y:-1},baseTerrain:Mountain,naturalWonder:Mount Kailash},
{position:{y:1},baseTerrain:Ocean,resource:Fish}],
startingLocations:[{nation:The Hill Folk}]}"""
TEXT_MAPPER = """# A valley
glass attributes fill="#102030"
0101 light-green fir-hill "Old Wood" 20
0201 soil keep
0301 water
0102 glass
0301-0101 river "Run"
0101-0201 trail
0101-0102 border
"""
HEXJSON = {"a": {"q": 0, "r": 0, "n": "Home", "colour": "#f00"}, "b": {"q": 0, "r": 1, "pop": 7}}


def packed(text):
    return base64.b64encode(gzip.compress(text.encode(), mtime=0)).decode()


def hexjson(layout="odd-r", hexes=HEXJSON):
    return json.dumps({"layout": layout, "hexes": hexes}, indent=1)


def cell_of(hex_map, code):
    cells = hex_map.cells()
    return cells[hex_map.get(cells, "code") == hex_map.layers["code"].choice(code).id][0]


def is_wet(hex_map, cell):
    return hex_map.get(cell, "water") > hex_map.get(cell, "elevation")


def test_wesnoth(read):
    hex_map = read("a.map", WESNOTH)
    assert len(hex_map) == 9 and "border ring" in read.said
    keep, road, sea = (hex_map.layout.to_world(cell_of(hex_map, c)) for c in ("Kh", "Rr", "Wo"))
    assert keep[1] == sea[1] > road[1] and keep[0] < road[0] < sea[0]
    assert is_wet(hex_map, cell_of(hex_map, "Wo"))
    expected = {"Kh": ("landmark", CASTLE), "Mm": ("landform", MOUNTAIN), "Rr": ("road", 1 << 5)}
    for code, (layer, value) in (expected | {"Gs^Fp": ("plants", 85)}).items():
        assert hex_map.get(cell_of(hex_map, code), layer) == value
    assert len(hex_map.cells_with("Zz")) == 1 and "Zz" in read.warned
    assert [(e.type, e.name) for e in hex_map.entities] == [("spawn", "Side 1"), ("label", "well")]


def test_a_legend_extends_and_overrides_the_built_in_one(read, tmp_path):
    legend = tmp_path / "legend.csv"
    legend.write_text("code,terrain,colour,landform\nZ*;Mm,Ash,#404040,mesa\n")
    hex_map = read("a.map", WESNOTH, legend=str(legend))
    assert len(hex_map.cells_with("Ash")) == 2 and not read.warned
    assert hex_map.palette.find("Ash").color == "#404040"
    legend.write_text("code,landform\nZz,spire\n")
    assert "line 2: column landform" in read.refusal("a.map", WESNOTH, legend=str(legend))


@pytest.mark.parametrize("above", ["", "sep=;\r\n", "The code of each hex, by hand\n\n"])
def test_a_legend_may_have_a_title_and_notes(read, tmp_path, above):
    (legend := tmp_path / "legend.csv").write_text(f"{above}Notes;Code;Terrain\nhot, dry;Zz;Ash\n")
    assert len(read("a.map", WESNOTH, legend=str(legend)).cells_with("Ash")) == 1


def test_unciv(read):
    hex_map = read("No Suffix v1.2", packed(UNCIV))
    hill = cell_of(hex_map, "Plains+Hill+Forest")
    assert (cell_of(hex_map, "Mountain+Mount Kailash") - hill).tolist() == [0, 1]  # south
    assert (cell_of(hex_map, "Ocean") - hill).tolist() == [1, -1]  # north-east
    assert is_wet(hex_map, cell_of(hex_map, "Ocean")) and not read.warned
    assert (hex_map.get(hill, "landform"), hex_map.get(hill, "edge_river")) == (HILLS, 1 << 5)
    assert [entity.name for entity in hex_map.entities] == ["The Hill Folk", "Mount Kailash"]
    assert read("a.json", UNCIV) == hex_map


def test_unciv_is_not_unpacked_past_the_limit(read, monkeypatch):
    monkeypatch.setattr(unciv, "MAX_UNPACKED_BYTES", 100)
    assert "limit of 100 bytes" in read.refusal("a.txt", packed(UNCIV))


def test_text_mapper(read):
    hex_map = read("a.txt", TEXT_MAPPER)
    wood, keep = cell_of(hex_map, "light-green fir-hill"), cell_of(hex_map, "soil keep")
    assert (keep - wood).tolist() == [1, 0]  # lower, as even columns are
    assert hex_map.get([wood, keep], "river").tolist() == [1 << 0, 1 << 1]
    assert hex_map.get([wood, keep], "road").tolist() == [1 << 0, 1 << 3]
    assert hex_map.palette.find("glass").color == "#102030" and '"border"' in read.said
    assert [(n.text, n.kind) for n in labels_of(hex_map)] == [
        ("Old Wood", "place"),
        ("Run", "river"),
    ]


@pytest.mark.parametrize(
    ("layout", "other", "signs"),
    [
        ("odd-r", {"q": 0, "r": 1}, [1, 1]),
        ("even-r", {"q": 0, "r": -1}, [-1, -1]),
        ("odd-q", {"q": -1, "r": 0}, [-1, 1]),
        ("even-q", {"q": 1, "r": 0}, [1, -1]),
    ],
)
def test_hexjson_counts_rows_northwards(read, layout, other, signs):
    hexes = {"a": {"q": 0, "r": 0, "terrain": "forest"}, "b": other | {"terrain": "sea"}}
    hex_map = read("a.hexjson", hexjson(layout, hexes))
    step = cell_of(hex_map, "sea") - cell_of(hex_map, "forest")
    assert np.sign(hex_map.layout.to_world(step)).tolist() == signs
    assert is_wet(hex_map, cell_of(hex_map, "sea"))


def test_hexjson_keeps_its_fields(read):
    hex_map = read("a.json", hexjson())
    assert hex_map.get((0, 0), "color") == 0xFF0000 and labels_of(hex_map)[0].text == "Home"
    assert sorted(hex_map.get(hex_map.cells(), "pop")) == [0, 7]


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.map", WESNOTH), ("a.txt", packed(UNCIV)), ("a.txt", TEXT_MAPPER), ("a.json", hexjson())],
    ids=["wesnoth", "unciv", "text mapper", "hexjson"],
)
def test_a_file_reads_the_same_however_it_was_saved(read, name, text):
    expected = read(name, text)
    for saved in (
        text.replace("\n", "\r\n").encode("utf-8-sig"),
        text.replace("\n", "\r").encode("utf-16"),
        "\n\n  " + text.replace("\n", " \t\n  ").rstrip("=") + "\n\n",
    ):
        assert read(name, saved) == expected


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.map", WESNOTH.replace("Re, ", ""), "line 6 has 4 codes"),
        ("a.map", WESNOTH.replace("Re", "R?"), "line 6, column 3"),
        ("a.txt", packed(UNCIV)[:-20], "cut short"),
        ("a.txt", packed(UNCIV[:-1]), "cut short"),
        ("a.txt", packed("[" * 99), "nested"),
        ("a.txt", packed(UNCIV.replace("y:1}", "y:up}")), "tile 3: y"),
        ("a.hexjson", hexjson("spiral"), "layout"),
        ("a.hexjson", hexjson(hexes={"a": {"q": 1}}), 'hex "a"'),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused_with_the_place(read, name, text, cause):
    assert cause in read.refusal(name, text)


def test_a_table_with_the_same_suffix_is_still_a_table(read):
    assert read("a.txt", "id name q r\n1000 moor 0 0\n").get((0, 0), "id") == 1000


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("wesnoth/gen1.1.map", 1600),
        ("unciv/Philippines - M", 2250),
        ("hexjson/wards-leeds.hexjson", 33),
        ("text-mapper/gnomeyland-example.txt", 57),
    ],
)
def test_real_maps_are_read_with_no_warning(corpus, read, name, count):
    assert len(read(name.partition("/")[2], (corpus / name).read_bytes())) == count
    assert not read.warned


@pytest.mark.parametrize("name", ["Earth: 1914", "see a:b {old", "Rivers [2"])
def test_unciv_leaves_values_with_colons_and_open_brackets_unquoted(read, name):
    hex_map = read("a.txt", packed(UNCIV.replace("The Hill Folk", name)))
    assert len(hex_map) == 3 and hex_map.entities[0].name == name


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", '{"description": "x", "tileList": [{"baseTerrain": "Ocean"}]}'),
        ("a", packed('{tiles:{"(0.0,0.0)":{position:{},baseTerrain:Ocean}}}')),
    ],
)
def test_unciv_in_another_order_and_in_its_oldest_form(read, name, text):
    assert is_wet(read(name, text), (0, 0))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", (1, -1)),
        ("option swap-even-odd", (1, 1)),
        ("option horizontal", (1, -1)),
        ("option horizontal\noption swap-even-odd", (-1, -1)),
    ],
)
def test_text_mappers_options_say_which_hexes_are_shifted(read, options, expected):
    second = "0102" if "horizontal" in options else "0201"
    hex_map = read("a.txt", f"0101 sand\n{second} snow\n{options}\n")
    start, end = (hex_map.layout.to_world(cell_of(hex_map, code)) for code in ("sand", "snow"))
    assert hex_map.settings.orientation == ("pointy" if "horizontal" in options else "flat")
    assert tuple(np.sign((end - start).round(3))) == expected


def test_text_mapper_with_drawings_links_and_islands(read):
    text = '<path d="M x y"/>\n0101 ocean island "Notes/Skye|Skye"\n0102 apoc-sea\n'
    hex_map = read("a.txt", text)
    assert not read.warned and hex_map.entities[0].name == "Skye"
    assert is_wet(hex_map, cell_of(hex_map, "apoc-sea"))
    assert not is_wet(hex_map, cell_of(hex_map, "ocean island"))


def test_a_colour_by_name_costs_a_hexjson_only_that_colour(read):
    hex_map = read("a.hexjson", hexjson(hexes=HEXJSON | {"c": {"q": 1, "r": 0, "colour": "teal"}}))
    assert len(hex_map) == 3 and hex_map.get((0, 0), "color") == 0xFF0000
    assert "teal" in read.warned


def test_a_trail_passes_the_hexes_that_text_mapper_draws_it_through(read):
    hex_map = read("a.txt", "0106 sand\n0206 sand\n0306 keep\n0406 town\n0005-0506 trail\n")
    assert hex_map.get(hex_map.cells(), "road").all()


@pytest.mark.parametrize("shape", ["", "option horizontal"])
@pytest.mark.parametrize("shift", ["", "option swap-even-odd"])
def test_a_trail_has_no_gap_in_any_layout(read, shape, shift):
    lines = [f"0{x}0{y} sand" for x in range(1, 8) for y in range(1, 8)]
    hex_map = read("a.txt", "\n".join([*lines, shape, shift, "0102-0403-0706 trail"]))
    links = [mask.bit_count() for mask in hex_map.get(hex_map.cells(), "road").tolist() if mask]
    assert len(links) > 6 and links.count(1) == 2
