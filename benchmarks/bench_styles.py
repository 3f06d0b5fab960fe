"""rebuilding 96x96 cells with every layer in each style and with textures, against the default"""

from collections.abc import Callable

import bpy

from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.styles import STYLES, styled

from .maps import Staged, with_every_layer
from .measure import Report, medians

SIDE = 96


def run(report: Report) -> None:
    bpy.ops.wm.read_homefile(use_empty=True)
    maps = {style: with_every_layer(SIDE) for style in STYLES}
    for style, hex_map in maps.items():
        hex_map.settings = styled(hex_map.settings, style)
    maps["textured"] = textured(maps["terraced"])
    staged = {name: Staged(hex_map) for name, hex_map in maps.items()}
    times = medians(*map(rebuilding, staged.values()), rounds=3)
    for (name, each), time in zip(staged.items(), times, strict=True):
        meshes = [chunk.data for chunk in each.live.root.children]
        triangles = sum(len(mesh.polygons) for mesh in meshes) / SIDE**2
        report.ratio(f"{name} ({triangles:.0f} triangles a cell) / terraced", time, times[0])


def textured(hex_map: HexMap) -> HexMap:
    result = hex_map.copy()
    for terrain in hex_map.palette:
        image = bpy.data.images.new(terrain.name, 8, 8)
        result.palette = result.palette.edited(terrain.id, texture=image.name)
    return result


def rebuilding(staged: Staged) -> Callable[[], None]:
    def rebuild() -> None:
        staged.live.rebuild()
        staged.update()

    return rebuild
