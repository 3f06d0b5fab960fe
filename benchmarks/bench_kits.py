"""meshing 160x160 cells in a tile kit, against generating their ground"""

from functools import partial

from hex_terrain_addon.meshing.core.chunks import chunks_of
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.mesher import mesh_chunk
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.kits.kit import Kit, Tile
from hex_terrain_addon.model.kits.tables import edges_of
from hex_terrain_addon.model.tiling.switching import tiled

from .maps import hilly, with_every_layer
from .measure import Report, medians

SIDE = 160


def run(report: Report) -> None:
    tiles = [Tile("plain"), Tile("water", role="water"), Tile("slope", ramp=(5, 0, 1))]
    for tag in ("road", "river", "coast"):
        tiles += [Tile(f"{tag} {mask}").replace(**{tag: edges_of(mask)}) for mask in range(1, 64)]
    kit = Kit("Kit", tiles=tuple(tiles))
    for what, hex_map in (("bare ground", hilly(SIDE)), ("every layer", with_every_layer(SIDE))):
        times = medians(partial(mesh, tiled(hex_map, kit)), partial(mesh, hex_map), rounds=3)
        report.ratio(f"{what}: tiled / generated", times[0], times[1], None)


def mesh(hex_map: HexMap) -> None:
    for key in chunks_of(hex_map):
        mesh_chunk(Window(hex_map, key))
