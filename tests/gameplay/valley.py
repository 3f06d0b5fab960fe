"""A small level with one of each barrier."""

from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings

EAST, SOUTH_WEST, SOUTH_EAST = 1, 16, 32
CROSSING, GATE, TOWN, MESA = (4, 4), (8, 4), (9, 4), (0, 7)


def valley():
    """Six chunks. A river from north to south with one crossing, a town with one gate, a mesa
    with cliffs all round, and a hill."""
    hex_map = HexMap(shapes.rectangle(15, 10), Settings(chunk_size=5))
    river = hex_map.layout.from_offset([(6, row) for row in range(10)])
    hex_map.set(river[:-1], river=[SOUTH_EAST, SOUTH_WEST] * 4 + [SOUTH_EAST])
    hex_map.set(hexes.line((0, 4), GATE), road=EAST)
    hex_map.set(hexes.within(TOWN, 1), wall=True)
    hex_map.set(hexes.within(MESA, 1), elevation=3, terrain="Stone")
    hex_map.set(hexes.within((2, 1), 1), elevation=1)
    return hex_map
