"""a full rebuild of 160x160 hilly cells, against the floor"""

import bpy

from hex_terrain_addon.meshing.core.chunks import chunks_of, in_batches
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.mesher import mesh_chunks
from hex_terrain_addon.model.hexmap import HexMap

from .floor import Floor
from .maps import Staged, hilly, with_every_layer
from .measure import Report, medians
from .plain_mesher import PlainMesher
from .steps import report_steps

SIDE = 160


def run(report: Report) -> None:
    against_floor(report, "bare ground", hilly(SIDE))
    against_floor(report, "every layer", with_every_layer(SIDE))
    hex_map = hilly(72)
    plain, stencils = medians(lambda: PlainMesher(hex_map), lambda: mesh_all(hex_map), rounds=5)
    report.ratio("72x72: a plain cell-by-cell mesher / meshing alone", plain, stencils, at_least=30)


def mesh_all(hex_map: HexMap) -> None:
    for batch in in_batches(hex_map.settings, chunks_of(hex_map)):
        mesh_chunks(Window.of_each(hex_map, batch))


def against_floor(report: Report, what: str, hex_map: HexMap) -> None:
    bpy.ops.wm.read_homefile(use_empty=True)
    staged = Staged(hex_map)
    chunks = [child for child in staged.live.root.children if child.type == "MESH"]
    works = bpy.ops.hex_terrain.rebuild, Floor(chunks)
    with staged.current():
        rebuild, floor, meshing = medians(*works, lambda: mesh_all(hex_map), rounds=15)
        report.ratio(f"{what}: rebuild / floor", rebuild, floor)
        report_steps(report, *works, rounds=4)
    given, found = medians(Floor(chunks, with_edges=True), works[1], rounds=3)
    report.ratio(f"{what}: the floor if it were given the edges too / floor", given, found)
    triangles = sum(len(chunk.data.polygons) for chunk in chunks) / len(hex_map)
    report.figure(
        f"{what}: meshing alone",
        f"{len(hex_map) / meshing:,.0f} cells a second, {triangles:.0f} triangles a cell",
    )
