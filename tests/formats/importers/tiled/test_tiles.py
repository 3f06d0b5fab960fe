import gzip
import json
import sys
import zlib

import numpy as np
import pytest

from hex_terrain_addon.files import load, save
from hex_terrain_addon.gameplay.checks import check
from hex_terrain_addon.model.cells.layers import Layer
from hex_terrain_addon.model.hexmap import HexMap

from ....meshing.sheet import assert_one_sheet
from ...images.test_headers import png
from .maps import csv, layer, packed, properties, terrains, tmj, tmx

ROWS = np.array([[1, 0, 2], [3, 0x80000001, 0xF0000002]], "<u4")
PLAIN = tmx(layer(ROWS))


def test_real_maps_have_the_cells_and_objects_that_tiled_finds(corpus):
    for name, expected in json.loads((corpus / "tiled/expected.json").read_text()).items():
        hex_map = load(corpus / "tiled" / name)
        cells = hex_map.cells()
        assert sorted((cells - cells.min(axis=0)).tolist()) == sorted(expected["cells"]), name
        assert hex_map.settings.orientation == expected["orientation"]
        assert len(hex_map.entities) == expected["objects"]
        assert not [finding for finding in check(hex_map) if "type" in finding.code]
        assert_one_sheet(hex_map)


def test_every_encoding_gives_the_same_map(read):
    elements = "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in ROWS.flat)
    expected = read("a.tmx", PLAIN)
    assert terrains(expected) == ["land 0", "land 1", "land 2", "land 0", "land 1"]
    assert "flips" in read.said and not read.warned
    for data in (
        f"<data>{elements}</data>",
        packed(ROWS.tobytes()),
        packed(zlib.compress(ROWS.tobytes()), "zlib"),
        packed(gzip.compress(ROWS.tobytes(), mtime=0), "gzip"),
    ):
        assert read("a.tmx", tmx(layer(ROWS, data=data))) == expected
    as_json = tmj([{"type": "tilelayer", "width": 3, "height": 2, "data": ROWS.ravel().tolist()}])
    assert read("a.tmj", as_json) == read("a.json", as_json) == expected


def test_zstd_is_read_or_else_the_message_says_how_to_save_again(read, monkeypatch):
    zstandard = pytest.importorskip("zstandard")  # bpy brings it
    text = tmx(layer(ROWS, data=packed(zstandard.compress(ROWS.tobytes()), "zstd")))
    assert read("a.tmx", text) == read("b.tmx", PLAIN)
    for name in ("zstandard", "compression.zstd"):
        monkeypatch.setitem(sys.modules, name, None)
    assert "Tile Layer Format" in read.refusal("a.tmx", text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "iso-8859-1"])
def test_a_map_saved_by_another_editor_reads_the_same(read, encoding):
    text = tmx(layer([[1]]), '<tile id="0" class="Forêt"/>').replace("\n", "\r\n")
    text = text.replace("UTF-8", encoding.removesuffix("-sig"))
    assert terrains(read("a.TMX", f"\r\n{text}".encode(encoding))) == ["Forêt"]


def test_a_map_of_our_own_that_mentions_tilewidth_is_not_taken_for_tiled(tmp_path):
    hex_map = HexMap([(0, 0)])
    hex_map.add_layer(Layer("tilewidth", "integer"))
    save(hex_map, tmp_path / "a.json")
    assert load(tmp_path / "a.json") == hex_map


def test_upper_layers_cover_lower_ones_and_hidden_groups_are_left_out(read):
    hidden = f'<group visible="0"><group>{layer([[3, 3, 3]])}</group></group>'
    empty = '<layer width="9" height="9"><data encoding="csv"/></layer>'
    body = layer([[1, 1, 0]]) + f"<group>{layer([[0, 2, 0]])}</group>" + hidden + empty
    assert terrains(read("a.tmx", tmx(body))) == ["land 0", "land 1"]
    assert "1 hidden tile layer" in read.said and "1 tile under others" in read.said


def test_a_layer_moves_only_by_whole_cells(read):
    moved = read("a.tmx", tmx(layer([[1]]) + layer([[2]], offsetx=-14, offsety=24)))
    assert moved.cells().tolist() == [[0, 0], [-1, 1]] and not read.warned
    assert len(read("a.tmx", tmx(layer([[1]]) + layer([[2]], offsety=-10)))) == 1
    assert "offset" in read.warned


def test_properties_of_tiles_outrank_those_of_layers_and_groups(read):
    stats = f'<property name="stats" type="class">{properties(elevation=5, cost=2.5)}</property>'
    tiles = (
        f'<tile id="0" type="Sand">{properties(Elevation=3, owner="Red", cost=1, wall=True)}</tile>'
        f'<tile id="1" class="sand"><properties>{stats}</properties></tile>'
        f'<tile id="2">{properties(terrain="Lava", road="0 3", color="#ff102030")}</tile>'
    )
    body = layer([[1, 2, 3]], properties(elevation=1)) + layer([[0, 0, 3]])
    hex_map = read(
        "a.tmx", tmx(f"<group>{properties(plants=40, elevation=9)}</group>{body}", tiles)
    )
    values = hex_map.read(hex_map.cells(), hex_map.layers)
    assert terrains(hex_map) == ["Sand", "Sand", "Lava"] and not read.warned
    assert values["elevation"].tolist() == [3, 5, 1]
    assert values["cost"].tolist() == [1, 2.5, 0]
    assert values["owner"].tolist() == [hex_map.layers["owner"].choice("Red").id, 0, 0]
    assert (values["wall"][0], values["road"][2], values["color"][2]) == (True, 0b1001, 0x102030)
    hex_map = read("a.tmx", tmx(f"<group>{properties(plants=40)}{body}</group>", tiles))
    assert hex_map.get(hex_map.cells(), "plants").tolist() == [40] * 3


def test_a_property_that_does_not_fit_is_left_out_with_a_warning(read):
    hex_map = read("a.tmx", tmx(layer([[1]], properties(elevation=1.5, water=True, q=1, farms=9))))
    assert all(name in read.warned for name in ("elevation", "water", '"q"'))
    assert hex_map.get((0, 0), "farms") == 9


def test_json_from_before_tiled_1_2_has_its_properties_read(read):
    old = {"firstgid": 1, "tiles": {"0": {"type": "Mud"}}, "tileproperties": {"0": {"farms": "7"}}}
    text = tmj([{"type": "tilelayer", "width": 1, "height": 1, "data": [1]}], [old])
    hex_map = read("a.json", text)
    assert terrains(hex_map) == ["Mud"] and hex_map.get((0, 0), "farms") == 7


def test_colours_come_from_the_opaque_pixels_of_an_external_tilesets_image(read, tmp_path):
    pixels = np.full((7, 7, 4), (9, 9, 9, 255), np.uint8)
    pixels[1:3, 4:6], pixels[4:6, 1:3] = (200, 0, 0, 255), (0, 0, 200, 255)
    pixels[1, 4], pixels[4, 1] = (0, 255, 0, 0), (255, 0, 255, 255)
    (tmp_path / "art").mkdir()
    (tmp_path / "art/sheet.png").write_bytes(png(pixels))
    (tmp_path / "art/land.tsx").write_text(
        '<tileset name="land" tilewidth="2" tileheight="2" margin="1" spacing="1">'
        '<image source="C:\\Art\\sheet.png" trans="ff00ff"/><tile id="1" type="Grass"/></tileset>'
    )
    text = tmx(layer([[6, 7]]), tileset='<tileset firstgid="5" source="art/land.tsx"/>')
    palette = read("a.tmx", text).palette
    assert (palette.find("Grass").color, palette.find("land 2").color) == ("#c80000", "#0000c8")
    assert not read.warned
    (tmp_path / "art/sheet.png").write_bytes(png(pixels)[:-20])
    assert len(read("a.tmx", text)) == 2 and "colours were not read" in read.warned
    (tmp_path / "art/land.tsx").unlink()
    assert len(read("a.tmx", text)) == 2 and "'land.tsx' was not found" in read.warned


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (tmx(layer(ROWS), orientation="staggered"), "not a hexagonal map"),
        (tmj([], orientation="orthogonal"), "not a hexagonal map"),
        ('{"tilewidth": 8, "tilecount": 4}', "it is a tileset"),
        ("<html/>", "not a Tiled map"),
        (PLAIN[:-30], "cut short"),
        (tmx(layer(ROWS, visible=0)), "no tile in any visible layer"),
        (tmx(layer(ROWS, name="Top", width=4)), "layer 'Top': it has 6 tiles"),
        (tmx(layer([[1.5]])), "whole numbers"),
        (tmx(layer(ROWS), staggeraxis="z"), "staggeraxis must be"),
        (tmx(layer(ROWS), tileset=""), "none of the tilesets"),
        (tmx(layer(ROWS), tileset='<tileset source="notes.txt"/>'), "must end in .tsx"),
        (tmx(layer(ROWS, data=packed(zlib.compress(ROWS.tobytes())[:-4], "zlib"))), "damaged"),
        (
            tmx(
                layer(
                    ROWS,
                    data=f'<data><chunk x="9e8" width="3" height="2">{csv(ROWS)}</chunk></data>',
                )
            ),
            "beyond",
        ),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_a_refusal_names_its_cause(read, text, cause):
    assert cause in read.refusal("a.json" if text[0] == "{" else "a.tmx", text)
