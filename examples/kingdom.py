"""Draws a small kingdom from text, and saves it in the Landscape and the Terraced style.

It has a snowy range, rolling hills, an oasis, a swamp, a harbour town with a castle, a border
river and a winding road. Needs no Blender.
"""

import numpy as np

from hex_terrain_addon import HexMap, Settings, apply_brush, hexes, save, set_sea_level, styled

# A letter for each cell, and a digit for its elevation. Every other row is shifted east.
PLAN = """
~0 ~0 ~0 ~1 ~1 ~1 ~1 ~1 ~1 ~1 ~1 ~1 ~1 ~1 ~1 ~1 ~1 ~1 ~1 ~1 ~1 ~0 ~0 ~0
 ~0 ~1 ~1 t3 t3 S4 S4 M5 M5 S5 M5 M5 M4 t3 ,3 ,3 ,2 ~1 ~1 d2 ~1 ~1 ~1 ~0
~0 ~1 t3 T3 T4 S5 M5 M6 M6 M6 M6 M6 M5 M4 ,4 ,3 m3 m3 d3 D2 d2 d2 ~1 ~0
 ~1 t2 T3 T4 M4 M5 M5 S5 s5 M5 M5 M5 M4 ,4 ,3 d3 m3 D3 D3 D3 m3 d2 ~1 ~0
~1 ~1 T3 T3 T4 M4 S4 S4 s4 T4 T4 t4 h4 .4 ,3 ,3 d3 D3 D3 d3 m3 m3 d2 ~1
 ~0 ~1 A3 A3 T3 T4 T4 T4 .4 T4 h4 h3 .3 ,3 ,3 d3 d2 p2 p2 d2 D3 D2 ~1 ~0
~0 ~1 A2 A3 A3 A3 h3 h3 .3 h3 h3 F3 F3 ,3 ,3 d2 p2 o1 o1 p2 D2 D2 d2 ~1
 ~1 A2 A2 A3 a3 h3 h3 .3 .3 h3 F3 F3 .3 ,3 ,2 d2 p2 o1 p2 v2 D2 d2 ~1 ~0
~1 ~1 F2 F2 F3 .3 h3 .3 h3 .3 F3 .3 .2 .2 ,2 ,2 d2 v2 v2 d2 D2 d2 ~1 ~0
 ~0 ~1 F2 F2 .2 f3 f3 .3 .3 f3 f2 .2 .2 ,2 ,2 ,2 d2 d2 d2 d2 d2 ~1 ~1 ~0
~0 ~1 F2 F2 f2 f2 f3 W3 W3 f3 f2 f2 .2 .2 w2 w2 w2 ,2 ,2 J2 J2 J2 ~1 ~0
 ~1 .2 .2 F2 f2 f2 W3 W3 W3 f2 f2 F2 .2 w2 b1 w2 b1 w2 J2 J2 J3 J2 ~1 ~0
~1 .3 .2 ~1 .2 .2 W2 W2 W2 c2 .2 F2 F2 w2 w2 b1 b1 w2 w2 J2 J2 J2 ~1 ~0
 ~1 .3 ~1 ~1 ~1 c2 c2 .2 c2 ~1 .2 F2 .2 w2 b1 w2 w2 b1 w2 J2 J2 ~1 ~1 ~0
~0 ~1 ~1 ~0 ~1 ~1 ~1 ~1 ~1 ~1 ~1 .2 .2 ~1 w2 w2 w2 w2 w2 ~1 ~1 ~1 ~0 ~0
 ~0 ~0 ~0 ~0 ~0 ~0 ~0 ~0 ~0 ~1 ~1 .2 ~1 ~1 ~1 ~1 ~1 ~1 ~1 ~0 ~0 ~0 ~0 ~0
~0 ~0 ~0 ~0 ~0 ~0 ~0 ~0 ~0 ~0 ~0 ~1 ~1 ~0 ~0 ~0 ~0 ~0 ~0 ~0 ~0 ~0 ~0 ~0
"""
KEY = {
    "~": {"terrain": "Sand"},
    ".": {"terrain": "Grass", "plants": 4},
    "h": {"terrain": "Grass", "landform": "hills", "plants": 6},
    "f": {"terrain": "Grass", "farms": 100},
    "c": {"terrain": "Grass", "buildings": 60},
    "W": {"terrain": "Grass", "buildings": 100, "wall": True},
    "F": {"terrain": "Forest", "plants": 95},
    "A": {"terrain": "Autumn", "plants": 90},
    "a": {"terrain": "Autumn", "plants": 40},
    "T": {"terrain": "Taiga", "plants": 85},
    "t": {"terrain": "Tundra", "plants": 25},
    "S": {"terrain": "Snow", "plants": 55},
    "s": {"terrain": "Snow", "plants": 20, "buildings": 25},
    "M": {"terrain": "Stone", "landform": "mountain"},
    ",": {"terrain": "Steppe", "plants": 18},
    "d": {"terrain": "Desert", "plants": 14},
    "D": {"terrain": "Desert", "landform": "dunes"},
    "m": {"terrain": "Desert", "landform": "mesa"},
    "o": {"terrain": "Oasis"},
    "p": {"terrain": "Oasis", "plants": 80},
    "v": {"terrain": "Desert", "buildings": 65, "plants": 35},
    "w": {"terrain": "Marsh", "plants": 52},
    "b": {"terrain": "Marsh"},
    "J": {"terrain": "Jungle", "plants": 100},
}
# A terrain's name chooses its biome, and so its props.
TERRAINS = {
    "Autumn": "#a8a04a",
    "Taiga": "#4f7d56",
    "Tundra": "#98a37c",
    "Steppe": "#b9b862",
    "Desert": "#e6bf7a",
    "Oasis": "#a9b658",
    "Marsh": "#7c9450",
    "Jungle": "#3a8544",
}
# Places are a column and a row of the plan.
LANDMARKS = {
    (7, 11): "castle",
    (7, 13): "harbour",
    (5, 14): "ship",
    (1, 13): "lighthouse",
    (4, 10): "mill",
    (11, 4): "mine",
    (11, 8): "tower",
    (19, 9): "temple",
    (16, 13): "ruin",
    (14, 5): "camp",
}
ROADS = [
    [(7, 13), (8, 12), (7, 11)],
    [(8, 12), (9, 12), (10, 12), (10, 11), (11, 10), (11, 9), (13, 9), (15, 8), (18, 8), (19, 9)],
    [(11, 9), (9, 8), (8, 7), (7, 7), (8, 6), (8, 5), (8, 4), (8, 3)],
    [(8, 5), (10, 5), (11, 4)],
]
# The border river runs between each of these cells and those of its neighbours that lie east.
WEST_BANK = {3: 12, 4: 13, 5: 12, 6: 12, 7: 12, 8: 13, 9: 12, 10: 13, 11: 12, 12: 12, 13: 12}

rows = [line.split() for line in PLAN.strip().splitlines()]
places = np.array([(column, r) for r, row in enumerate(rows) for column in range(len(row))])
letters, elevations = np.array([tuple(entry) for row in rows for entry in row]).T
at = Settings().layout.from_offset
cells = at(places)

kingdom = HexMap(cells, Settings(prop_set="biomes", living_water="on"))
for name, color in TERRAINS.items():
    kingdom.palette = kingdom.palette.added(name, color)
kingdom.palette = kingdom.palette.edited("Marsh", water="murky").edited("Oasis", water="calm")
kingdom.set(cells, elevation=elevations.astype(int))
for letter, layers in KEY.items():
    kingdom.set(cells[letters == letter], **layers)
set_sea_level(kingdom, 2)

for road in ROADS:
    apply_brush(kingdom, at(road), mode="road")
is_west = places[:, 0] <= [WEST_BANK.get(row, -1) for row in places[:, 1]]
east = HexMap(cells[~is_west & np.isin(places[:, 1], list(WEST_BANK))])
border = east.contains(hexes.neighbours(cells[is_west]))
kingdom.set(cells[is_west], edge_river=border @ (1 << np.arange(6)))
kingdom.set(at(list(LANDMARKS)), landmark=list(LANDMARKS.values()), farms=0, buildings=0)

for style in ("landscape", "terraced"):
    kingdom.settings = styled(kingdom.settings, style)
    save(kingdom, f"kingdom_{style}.json")
