"""walkability and paths on a million cells, and the navmesh against the ground"""

from functools import partial

from hex_terrain_addon.gameplay.routes import connected_regions, find_path
from hex_terrain_addon.gameplay.walkability import walkability
from hex_terrain_addon.generate.world import WorldSettings, generate
from hex_terrain_addon.meshing.core.chunks import chunks_of
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.gameplay.navmesh import NAVMESH
from hex_terrain_addon.meshing.mesher import mesh_chunk, mesh_navmesh
from hex_terrain_addon.model.grid import hexes, shapes

from .measure import Report, medians, ms


def run(report: Report) -> None:
    world = WorldSettings(preset="highlands")
    small, large = (generate(shapes.rectangle(n, n), world) for n in (100, 1000))
    edges, regions = medians(
        partial(walkability, large, large.cells()), partial(connected_regions, large), rounds=1
    )
    report.figure("walkability of 1,000,000 cells", ms(edges))
    report.figure("connected regions of 1,000,000 cells", ms(regions))

    found = connected_regions(large)
    mainland = found.cells[found.labels == 0]
    start = mainland[len(mainland) // 2]
    steps = hexes.distance(mainland, start)
    for end in mainland[(steps == 20).argmax()], mainland[steps.argmax()]:
        (time,) = medians(partial(find_path, large, start, end), rounds=1)
        report.figure(f"path to a cell {hexes.distance(start, end)} steps away", ms(time))

    keys = chunks_of(small)
    works = (
        lambda: [mesh_navmesh(small, key) for key in keys],
        lambda: [mesh_chunk(Window(small, key)) for key in keys],
    )
    report.ratio("100x100: navmesh / all other parts", *medians(*works, rounds=3))
    triangles = (
        sum(len(chunk.parts[part].triangles) for chunk in work() if part in chunk.parts)
        for work, part in zip(works, (NAVMESH, "ground"), strict=True)
    )
    report.ratio("100x100: navmesh / ground, in triangles", *triangles, unit="{:,}".format)
