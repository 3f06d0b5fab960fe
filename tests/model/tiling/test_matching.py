import numpy as np
import pytest
from hypothesis import given, settings

from hex_terrain_addon.editing.pinning import pin, unpin
from hex_terrain_addon.formats.document.header import header_from_plain, header_to_plain
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.kits.kit import Kit, Tile
from hex_terrain_addon.model.tiling.matching import Tiling, missing_pieces
from hex_terrain_addon.model.tiling.switching import generated, tiled
from tests.strategies import maps

PLAIN = Tile("plain")


def in_kit(hex_map, *tiles, **details):
    return tiled(hex_map, Kit("Kit", tiles=tiles, size=2, step=0.5, **details))


def shown(hex_map, cells):
    return [hex_map.kit.tiles[number].name for number in Tiling.of(hex_map, cells).tiles]


def test_variants_follow_their_weights_and_the_seed_but_not_their_order():
    flat, tiles = HexMap(shapes.hexagon(20)), (PLAIN, Tile("a", weight=3), Tile("b", weight=0))
    names = shown(in_kit(flat, *tiles), flat.cells())
    assert names.count("a") / len(names) == pytest.approx(0.75, abs=0.04)
    assert "b" not in names
    assert names == shown(in_kit(flat, *tiles[::-1]), flat.cells())
    assert names != shown(in_kit(flat, *tiles, seed=1), flat.cells())


def test_a_tile_of_the_cells_terrain_beats_one_for_any():
    hex_map = HexMap([(0, 0), (1, 0)])
    hex_map.set((1, 0), terrain="Sand")
    hex_map = in_kit(hex_map, PLAIN, Tile("dune", terrain="sand"))
    assert shown(hex_map, hex_map.cells()) == ["plain", "dune"]


@pytest.mark.parametrize(("stand_ins", "expected"), [(False, "dirt"), (True, "stone")])
def test_a_similar_terrain_stands_in_only_where_the_kit_asks_for_it(stand_ins, expected):
    hex_map = HexMap([(0, 0)])
    hex_map.set((0, 0), terrain="Snow")
    tiles = Tile("dirt", terrain="Mud"), Tile("stone", terrain="Stone")
    assert shown(in_kit(hex_map, *tiles, stand_ins=stand_ins), [(0, 0)]) == [expected]


def test_a_kit_of_format_1_fills_in_below_a_lacking_terrain_with_any_plain_tile():
    hex_map = HexMap(shapes.hexagon(3))
    hex_map.set(cells := hex_map.cells(), terrain="Snow")
    tall = Tile("stone", terrain="Stone", heights=(1,) * 7)
    hex_map = in_kit(hex_map, Tile("dirt", terrain="Mud"), tall)
    assert set(Tiling.of(hex_map, cells).fillers(np.arange(len(cells)))[0]) == {0, 1}


def test_a_missing_piece_is_plain_and_is_reported_once_for_all_its_turns():
    hex_map = HexMap(shapes.hexagon(2))
    hex_map.set([(-1, 0), (0, 0)], road=1)
    hex_map = in_kit(hex_map, PLAIN, Tile("straight", road=(0, 3)))
    assert shown(hex_map, [(-1, 0), (0, 0), (1, 0)]) == ["plain", "straight", "plain"]
    [missing] = missing_pieces(hex_map)
    assert (missing.cell, missing.count) == ((-1, 0), 2)
    assert "a road at 0" in missing.message
    assert missing_pieces(generated(hex_map)) == []


def test_a_pin_beats_the_match_until_it_is_removed():
    hex_map = in_kit(HexMap([(0, 0)]), PLAIN, Tile("well", weight=0))
    pin(hex_map, (0, 0), "well", 4)
    assert (shown(hex_map, (0, 0)), Tiling.of(hex_map, (0, 0)).poses[0]) == (["well"], 4)
    assert shown(in_kit(hex_map, PLAIN), (0, 0)) == ["plain"]
    unpin(hex_map, (0, 0))
    assert shown(hex_map, (0, 0)) == ["plain"]


@pytest.mark.parametrize("tags", [{"road": (6,)}, {"road": 3}, {"ramp": "0"}, {"heights": (1,)}])
def test_bad_tags_are_refused(tags):
    with pytest.raises(HexTerrainError, match="bend"):
        Tile("bend", **tags)


@settings(max_examples=10)
@given(maps())
def test_switching_back_loses_nothing_even_through_a_file(hex_map):
    as_tiles = in_kit(in_kit(hex_map, PLAIN), PLAIN, Tile("end", road=np.array([0])))
    stored = header_from_plain(header_to_plain(as_tiles)).with_pages(as_tiles.pages)
    back = generated(stored)
    assert back.kit.tiles == as_tiles.kit.tiles
    back.kit = hex_map.kit
    assert back == hex_map
