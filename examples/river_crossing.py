"""The level of the playable examples: a scout, a river with one bridge, and woods beyond it.

It saves river_crossing.json.
"""

import hex_terrain_addon as ht

EAST, SOUTH_WEST, SOUTH_EAST = 1, 16, 32
START, BRIDGE, FAR_BANK, WOODS = (2, 4), (4, 4), (7, 4), (9, 2)


def river_crossing() -> ht.HexMap:
    level = ht.HexMap(ht.shapes.rectangle(14, 9))
    level.set(level.cells(), elevation=1)
    river = level.layout.from_offset([(6, row) for row in range(8)])
    level.set(river, river=[SOUTH_EAST, SOUTH_WEST] * 4)
    level.set(ht.hexes.line((0, 4), (8, 4)), road=EAST)
    level.set(ht.hexes.within(WOODS, 1), plants=90)
    level.set(ht.hexes.within((2, 1), 1), elevation=2, plants=40)
    level.set([(5, 6), (6, 6), (7, 6)], landform="hills")
    level.set(ht.hexes.within((-1, 7), 1), elevation=0, water=1, terrain="Sand")
    ht.add_entity(level, "spawn", START, name="Scout")
    return level


if __name__ == "__main__":
    ht.save(river_crossing(), "river_crossing.json")
