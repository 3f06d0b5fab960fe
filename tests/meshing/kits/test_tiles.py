import numpy as np
from hypothesis import given, settings

from hex_terrain_addon.meshing.core.chunks import chunks_of
from hex_terrain_addon.meshing.core.instances import MODEL, TURN
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.mesher import mesh_chunk
from hex_terrain_addon.model.cells.landforms import DUNES, HILLS, MOUNTAIN
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.kits.kit import Kit, Tile
from hex_terrain_addon.model.tiling.switching import tiled
from tests.strategies import maps

KIT = Kit(
    "Kit",
    mirror=True,
    tiles=(
        *(Tile("a"), Tile("b"), Tile("sea", role="water"), Tile("below", role="filler")),
        *(Tile("end", road=(0,)), Tile("spring", river=(1,)), Tile("bay", coast=(2,))),
        Tile("slope", ramp=(0,)),
    ),
)


def placed(hex_map, chunk_size):
    hex_map.settings = hex_map.settings.replace(chunk_size=chunk_size)
    parts = [mesh_chunk(Window(hex_map, key)).parts["tiles"] for key in chunks_of(hex_map)]
    columns = [(p.cells, p.positions[:, 2], p.attributes[MODEL], p.attributes[TURN]) for p in parts]
    return np.array(sorted(np.vstack([np.column_stack(part) for part in columns]).tolist()))


@settings(max_examples=12)
@given(maps())
def test_each_cell_has_one_tile_whatever_the_chunk_size(hex_map):
    hex_map = tiled(hex_map, KIT)
    if len(hex_map):
        rows = placed(hex_map, 16)
        assert np.array_equal(rows, placed(hex_map, 3))
        standing = rows[rows[:, 3] != KIT.numbers["below"], :2]
        assert len(standing) == len(hex_map)
        assert np.array_equal(hexes.unique(standing), hex_map.cells())


def test_a_landform_shows_a_tile_named_for_it_unless_a_road_needs_its_own():
    named = Tile("grass-hill", weight=0), Tile("stoneMountains_A", weight=0)
    kit = Kit("Kit", tiles=(Tile("plain"), Tile("end", road=(0,)), *named))
    hex_map = tiled(HexMap(shapes.rectangle(5, 1)), kit)
    before = Window(hex_map, (0, 0)).shape_stamp
    hex_map.set(hex_map.cells(), landform=[HILLS, MOUNTAIN, DUNES, HILLS, 0])
    assert Window(hex_map, (0, 0)).shape_stamp != before
    hex_map.set((3, 0), road=1)
    shown = [kit.tiles[int(number)].name for number in placed(hex_map, 16)[:, 3]]
    assert shown == ["grass-hill", "stoneMountains_A", "plain", "end", "end"]
