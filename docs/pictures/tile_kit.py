"""A small tile kit made by code, and tile_kit.jpg: one map, generated and in those tiles.

Run it from the repository's root: ``python -m docs.pictures.tile_kit``.
"""

import tempfile
from pathlib import Path

import bpy
import numpy as np

from hex_terrain_addon.meshing.core.parts import Part
from hex_terrain_addon.model.cells.palette import DEFAULT_PALETTE
from hex_terrain_addon.model.colors import parse_color, to_linear
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.grid.hexes import DIRECTIONS
from hex_terrain_addon.model.grid.layout import AXIAL_CORNERS, Layout
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.kits.tables import Piece, edges_of
from hex_terrain_addon.model.tiling.switching import tiled
from hex_terrain_addon.scene.chunks.meshes import fill_mesh
from hex_terrain_addon.scene.kits.collections import kit_from

STEP, DEPTH, ROAD, RIVER, SEA = 0.3, 0.45, -0.03, -0.08, -0.12
_ALL_SEA = 64
_GRASS, _EARTH = "#8dbd4f", "#9a744c"
_SUNKEN = {ROAD: "#e2c48e", RIVER: "#4aa9d6", SEA: "#3b93c9"}
# Each of a tile's six sectors is cut into three rings of three slices. A course takes the middle.
_WIDTH = 0.42
_RINGS = (0, _WIDTH, 0.7, 1)
# One of each set of edges that differ only by a turn.
MASKS = sorted({min(Piece(road=mask).posed(t) for t in range(6)).road for mask in range(1, 64)})


def make_kit(orientation: str = "pointy", name: str = "Block Tiles") -> bpy.types.Collection:
    """A collection of tiles of size 1, named so that all their tags can be guessed."""
    tiles = {terrain.name.lower(): {"color": terrain.color} for terrain in DEFAULT_PALETTE}
    tiles |= {"grass": {}, "bottom": {"color": _EARTH}, "water": {"coast": _ALL_SEA}}
    tiles |= {"grass_dark": {"color": "#7fb148"}, "grass_light": {"color": "#9bc658"}}
    tiles |= {"slope": {"ramp": True}, "road_slope": {"road": 0b1001, "ramp": True}}
    for mask in MASKS:
        tiles |= {f"road_{mask}": {"road": mask}, f"river_{mask}": {"river": mask}}
    tiles |= {f"coast_{mask}": {"coast": mask} for mask in MASKS}
    tiles |= {f"river_crossing_{mask}": {"river": 0b1001, "road": mask} for mask in (18, 36)}
    collection = bpy.data.collections.new(name)
    for tile, features in tiles.items():
        mesh = bpy.data.meshes.new(tile)
        fill_mesh(mesh, {"props": _model(Layout(orientation), **features)})
        collection.objects.link(bpy.data.objects.new(tile, mesh))
    return collection


def in_tiles(hex_map: HexMap) -> HexMap:
    """A map's tiled version. The kit is added to the open file, where ``build`` finds it."""
    return tiled(hex_map, kit_from(bpy.data.collections.get("Block Tiles") or make_kit(), hex_map))


def _model(
    layout: Layout,
    color: str = _GRASS,
    road: int = 0,
    river: int = 0,
    coast: int = 0,
    ramp: bool = False,
) -> Part:
    east = layout.to_world(DIRECTIONS[0]) / 1.5
    faces = []
    for edge in range(6):
        start, end = layout.to_world(AXIAL_CORNERS[[edge - 1, edge]])
        for ring, piece in np.ndindex(3, 3):
            plan = np.array(
                [
                    start * _RINGS[ring + out] + (end - start) * _cuts(ring + out)[piece + along]
                    for out, along in ((0, 0), (1, 0), (1, 1), (0, 1))
                ]
            )
            sunk, shade = _sinking(edge, ring, piece, road, river, coast)
            heights = sunk + ramp * STEP * np.minimum(plan @ east + 1, 1)
            top, foot = (np.column_stack([plan, z + 0 * heights]) for z in (heights, -DEPTH))
            faces.append((top, shade or color))
            rim = top - (0, 0, 0.008)  # or the sides would speckle the tops
            faces += [([rim[k], rim[k - 1], foot[k - 1], foot[k]], _EARTH) for k in range(4)]
    positions = np.concatenate([corners for corners, _ in faces]).astype(np.float32)
    triangles = (np.arange(len(faces))[:, None] * 4 + (0, 1, 2, 0, 2, 3)).reshape(-1, 3)
    a, b, c = positions[triangles.T]
    triangles = triangles[np.linalg.norm(np.cross(b - a, c - a), axis=1) > 1e-7]
    colors = to_linear(np.repeat([parse_color(shade) for _, shade in faces], 4))
    return Part(positions, triangles.astype(np.int32), colors)


def _cuts(ring: int) -> tuple[float, ...]:
    length = _RINGS[ring]
    margin = max(length - _WIDTH, 0) / 2
    return 0, margin, length - margin, length


def _sinking(
    edge: int, ring: int, piece: int, road: int, river: int, coast: int
) -> tuple[float, str]:
    """How far one block is below the top, and its colour if it is not the tile's."""
    by_sea = {edge, (edge + piece - 1) % 6} & set(edges_of(coast))
    if coast == _ALL_SEA or (ring == 2 and edge in by_sea):
        return SEA, _SUNKEN[SEA]
    if ring and by_sea:
        return SEA / 3, "#eedca4"
    for mask, depth in ((road, ROAD), (river, RIVER)):
        if (mask and ring == 0) or (mask >> edge & 1 and piece == 1):
            return depth, _SUNKEN[depth]
    return 0, ""


def village() -> HexMap:
    """An island with a hill, a river, roads, a crossing, a wall and props."""
    hex_map = HexMap(shapes.hexagon(6))
    hex_map.set(hex_map.cells(), water=1)
    hex_map.set(hexes.within((0, 0), 4), elevation=1)
    hex_map.set([(5, -3), (5, -2), (-2, 5), (-3, 5)], elevation=1)
    hex_map.set([(3, -4), (2, -4), (1, -4), (0, -3), (1, -3), (2, -3), (0, -4)], elevation=2)
    hex_map.set([(-1, -3), (-1, -2), (0, -2), (1, -2)], elevation=2)
    hex_map.set([(1, -4)], elevation=4)
    hex_map.set(hexes.line((-2, 1), (3, 1)), river=1)
    hex_map.set([(-2, 0)], river=1 << 5)
    hex_map.set([(0, -3), (0, -2), (0, -1), (0, 0), (0, 1), (0, 2)], road=1 << 5)
    hex_map.set([(1, 0), (2, 0), (-1, 3), (0, 3)], road=1 << 3)
    hex_map.set([(-2, 3), (-1, 2), (-2, 2), (-1, 3)], wall=True, buildings=80)
    hex_map.set([(-3, 0), (-2, -1), (-1, -1), (-1, -2), (2, -2), (-4, 1), (3, -3)], plants=70)
    hex_map.set([(2, -1), (1, 2)], farms=100)
    return hex_map


def main() -> None:
    from PIL import Image

    from hex_terrain_addon.export.build import build
    from hex_terrain_addon.export.options import BuildOptions

    pictures = []
    for hex_map in (village(), in_tiles(village())):
        with tempfile.TemporaryDirectory() as folder:
            build(hex_map, Path(folder, "map.png"), BuildOptions(width=640, turn=0))
            pictures.append(Image.open(Path(folder, "map.png")).convert("RGB"))
    sheet = Image.new("RGB", (1280, pictures[1].height))
    for place, picture in enumerate(pictures):
        sheet.paste(picture.resize(pictures[1].size), (640 * place, 0))
    sheet.save(Path(__file__).with_suffix(".jpg"), quality=85)


if __name__ == "__main__":
    main()
