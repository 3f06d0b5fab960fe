import re
import subprocess
import sys
import zlib
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hex_terrain_addon as ht
from hex_terrain_addon import HexMap, HexTerrainError, Layer, shapes
from hex_terrain_addon.export.options import BuildOptions
from hex_terrain_addon.export.printing.contours import Plane, outlines
from hex_terrain_addon.export.printing.lettering import Wish, placed, width_of
from hex_terrain_addon.export.printing.marks import Text
from hex_terrain_addon.export.printing.sheet import sheet_of
from hex_terrain_addon.gameplay.graph import CellGraph
from tests.strategies import maps

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(scope="module")
def world():
    wish, look = ht.WorldSettings(realms=2, players=2), ht.styled(ht.Settings(), "landscape")
    return ht.generate_world(shapes.rectangle(30, 22), wish, look)


def texts_in(path, group):
    root = ElementTree.parse(path).getroot()
    return [text.text for text in root.find(f"{SVG}g[@id='{group}']").iter(f"{SVG}text")]


def pages_of(path):
    """The size of each page in points, and all the drawing commands."""
    data = path.read_bytes()
    sizes = [tuple(map(float, s)) for s in re.findall(rb"MediaBox \[0 0 (\S+) (\S+)\]", data)]
    streams = re.findall(rb">>\nstream\n(.*?)\nendstream", data, re.DOTALL)
    return sizes, b"".join(map(zlib.decompress, streams))


def test_an_svg_has_every_name_every_number_and_a_legend(world, tmp_path):
    ht.build(world, path := tmp_path / "map.svg")
    assert {e.name for e in ht.find_entities(world, type="label")} <= {*texts_in(path, "labels")}
    numbers = {f"{column:02}{row:02}" for column in range(1, 31) for row in range(1, 23)}
    assert set(texts_in(path, "hex-numbers")) == numbers
    realms = {choice.name for choice in world.layers["realm"].choices}
    assert {"Grass", "Water", "Road", "Wall", "Start", *realms} <= {*texts_in(path, "legend")}


@pytest.mark.parametrize(("size", "millimetres"), [("1in", 25.4), ("2,5 cm", 25), ("9MM", 9)])
def test_a_hex_has_the_size_that_was_asked_for(tmp_path, size, millimetres):
    ht.build(HexMap(shapes.hexagon(2)), path := tmp_path / "map.svg", hex_size=size)
    root = ElementTree.parse(path).getroot()
    scale = float(root.get("width")[:-2]) / float(root.get("viewBox").split()[2])
    assert scale * 3**0.5 == pytest.approx(millimetres, rel=1e-3)


@pytest.mark.parametrize(
    "text", ["<script>&amp;", "(a) \\ ) Tj", "Café", "東京", "القاهرة", "\u200b"]
)
def test_a_labels_text_stays_text(bpy, tmp_path, text):
    hex_map = HexMap(shapes.hexagon(6))
    ht.add_label(hex_map, text, (0, 0))
    ht.build(hex_map, tmp_path / "map.svg")
    assert texts_in(tmp_path / "map.svg", "labels") == [text]
    objects = len(bpy.data.objects)
    ht.build(hex_map, tmp_path / "map.pdf")
    encoded = text.encode("cp1252" if max(text) <= "ÿ" else "utf-16-be").hex()
    assert encoded.encode() + b">" in pages_of(tmp_path / "map.pdf")[1]
    assert len(bpy.data.objects) == objects


@pytest.mark.parametrize(("paper", "size"), [("a4", (595.28, 841.89)), ("letter", (612, 792))])
def test_a_large_map_is_tiled_and_no_hex_falls_between_pages(world, tmp_path, paper, size):
    ht.build(world, path := tmp_path / "map.pdf", hex_size="1in", paper=paper)
    sizes, commands = pages_of(path)
    assert len(sizes) > 9 and {tuple(sorted(each)) for each in sizes} == {size}
    assert len(set(re.findall(rb"<((?:3\d){4})> Tj", commands))) == len(world)
    ht.build(world, path, hex_size="5mm", paper=paper)
    assert len(pages_of(path)[0]) == 1


def test_the_players_copy_is_the_same_whatever_the_hidden_cells_hold(tmp_path):
    plain, secret = HexMap(shapes.hexagon(6)), ht.hexes.within((2, 0), 2)
    plain.add_layer(Layer("fog", "boolean"))
    plain.set(secret, fog=True)
    rich = plain.copy()
    rich.set(secret, terrain="Snow", elevation=9, plants=100, landform="mountain", wall=True)
    rich.set((2, 0), landmark="castle")
    rich.set((0, 0), elevation=0)  # so that its wall is built
    ht.add_label(rich, "Lair", (2, 0))
    ht.add_entity(rich, "spawn", (2, 0))
    ht.build(plain, tmp_path / "plain.svg", hide="Fog")
    ht.build(rich, tmp_path / "rich.svg", hide="Fog")
    assert (tmp_path / "plain.svg").read_bytes() == (tmp_path / "rich.svg").read_bytes()


@pytest.mark.parametrize(
    ("cells", "options", "cause"),
    [
        (shapes.hexagon(2), {"hex_size": "12"}, "such as 12mm"),
        (shapes.hexagon(2), {"hex_size": "9in"}, "from 2mm to 200mm"),
        (shapes.hexagon(2), {"hide": "fog"}, "'fog' is not one"),
        (shapes.hexagon(2), {"borders": "terrain"}, "need a choice layer"),
        (shapes.hexagon(14), {"hex_size": "200mm"}, "pages is more than the limit"),
        (shapes.rectangle(300, 300), {}, "limit of 70,000"),
        ([(0, 0), (5000, 0)], {}, "at most 1,000 columns"),
    ],
)
def test_what_cannot_be_printed_is_refused(tmp_path, cells, options, cause):
    with pytest.raises(HexTerrainError, match=cause):
        ht.build(HexMap(cells), tmp_path / "map.pdf", **options)
    assert not list(tmp_path.iterdir())


def test_printing_needs_no_blender(world, tmp_path):
    ht.save(world, tmp_path / "map.json")
    script = (
        "import sys; sys.modules['bpy'] = None; from hex_terrain_addon.cli.main import main; "
        "sys.exit(main(['build', sys.argv[1], '-o', sys.argv[2]]))"
    )
    subprocess.run(
        [sys.executable, "-c", script, tmp_path / "map.json", tmp_path / "map.pdf"], check=True
    )


@settings(max_examples=12)
@given(maps().filter(len))
def test_any_map_can_be_drawn(hex_map):
    sheet = sheet_of(hex_map, BuildOptions())
    assert len([mark for mark in sheet.numbers if isinstance(mark, Text)]) == len(hex_map)


@given(st.lists(st.integers(0, 3), min_size=37, max_size=37))
def test_outlines_enclose_exactly_their_cells(areas):
    for number, loops in outlines(CellGraph(shapes.hexagon(3)), np.array(areas)).items():
        rings = [Plane("pointy", 0).at(loop) @ (1, 1j) for loop in loops]
        area = sum((ring * np.roll(ring, -1).conj()).imag.sum() for ring in rings) / 2
        assert area == pytest.approx(areas.count(number) * 1.5 * 3**0.5)


@given(st.lists(st.tuples(st.floats(0, 20), st.floats(0, 9), st.integers(1, 14)), max_size=12))
def test_no_label_covers_another(spots):
    wishes = [Wish(Text("M" * count, x, y, 1), 0.5) for x, y, count in spots]
    texts = placed(wishes, np.array([(-2, -2), (22, 11)]))
    assert bool(texts) == bool(spots)
    for a, b in combinations(texts, 2):
        beside = abs(a.x - b.x) >= (width_of(a) + width_of(b)) / 2
        assert beside or a.y <= b.y - 0.7 * b.size or b.y <= a.y - 0.7 * a.size


def test_a_title_loses_what_cannot_be_printed(tmp_path):
    hex_map, title = HexMap(shapes.hexagon(1)), "Old\x01\udc80\nMarch"
    ht.build(hex_map, tmp_path / "map.pdf", title=title)
    assert b"Old March".hex().encode() in pages_of(tmp_path / "map.pdf")[1]


@pytest.mark.parametrize("name", ["map.png", "map.glb", "map.blend"])
def test_a_file_that_would_show_the_hidden_cells_is_refused(tmp_path, name):
    hex_map = HexMap(shapes.hexagon(1))
    hex_map.add_layer(Layer("fog", "boolean"))
    with pytest.raises(HexTerrainError, match="can hide cells"):
        ht.build(hex_map, tmp_path / name, hide="fog")
    assert not list(tmp_path.iterdir())


def test_a_label_and_a_spawn_past_the_seam_are_printed_where_they_wrap_to(tmp_path):
    hex_map = HexMap(shapes.rectangle(8, 4))
    hex_map.wrap()
    entities = [ht.add_label(hex_map, "Seam", (1, 1)), ht.add_entity(hex_map, "spawn", (4, 2))]
    for entity, laps in zip(entities, (1, -1), strict=True):
        x, y, z = entity.position
        ht.change_entity(hex_map, entity.id, position=(x + laps * 8 * 3**0.5, y, z))
    ht.build(hex_map, tmp_path / "map.svg")
    assert texts_in(tmp_path / "map.svg", "labels") == ["1", "Seam"]
