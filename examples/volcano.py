"""Sculpts a volcano with arrays and the brush, and saves it. Needs no Blender."""

import numpy as np

from hex_terrain_addon import HexMap, apply_brush, hexes, save, set_sea_level, shapes

volcano = HexMap(shapes.hexagon(12))
cells = volcano.cells()
away = hexes.distance(cells, (0, 0))

volcano.set(cells, elevation=np.maximum(10 - away, 12 - 2 * away))
volcano.set(cells, terrain=np.select([away < 5, away < 9], ["Stone", "Grass"], "Sand"))
volcano.set(cells[(away > 5) & (away < 8)], plants=70)
apply_brush(volcano, (0, 0), mode="roughen", radius=8, scatter=40)
volcano.set(hexes.within((0, 0), 1), elevation=5, color="#e8501e")
set_sea_level(volcano, 1)
apply_brush(volcano, (0, 4), mode="river", carve=True)

save(volcano, "volcano.json")
