"""Makes a three-player arena, and shows that it is fair. Needs no Blender."""

from hex_terrain_addon import HexMap, add_entity, apply_brush, find_path, hexes, save, shapes

arena = HexMap(shapes.hexagon(9))
apply_brush(arena, (0, 0), mode="raise", radius=3, strength=2, falloff="linear")
apply_brush(arena, [(3, 3), (1, 7)], mode="raise", strength=3, folds="three")
apply_brush(arena, (7, 0), mode="wall", radius=1, folds="three")
apply_brush(arena, [(7, 0), (0, 0)], mode="road", folds="three")

bases = [hexes.rotate((7, 0), turns) for turns in (0, 2, 4)]
for base in bases:
    add_entity(arena, "spawn", base)
print("cost to the middle:", *(find_path(arena, base, (0, 0)).cost for base in bases))

save(arena, "arena.json")
