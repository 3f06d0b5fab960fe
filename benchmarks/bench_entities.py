"""what entities add to a dab, depsgraph update included"""

from collections.abc import Callable
from time import perf_counter

import bpy
import numpy as np

from hex_terrain_addon.model.entities.entity import Entity, numbered
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.surface import top_heights

from .bench_brush import dabs
from .maps import Staged, hilly
from .measure import Report, medians, ms

COUNTS = (0, 500, 5_000)
PASSES = 7


def peopled(count: int) -> HexMap:
    """Entities on random cells of a 70x70 map."""
    hex_map = hilly(70)
    cells = np.random.default_rng(0).choice(hex_map.cells(), count)
    positions = np.column_stack([hex_map.layout.to_world(cells), top_heights(hex_map, cells)])
    hex_map.entities = numbered(Entity(type="monster", position=p) for p in positions.tolist())
    return hex_map


def moves(staged: Staged) -> Callable:
    item, _ = staged.live.roster.pairs()[0]

    def move() -> None:
        item.location.x += 0.01
        staged.update()
        staged.live.read()

    return move


def touches(staged: Staged) -> Callable:
    """The least that any dab costs: Blender goes through every object of the scene."""
    mesh = next(child.data for child in staged.live.root.children if child.type == "MESH")
    return lambda: (mesh.update_tag(), staged.update())


def run(report: Report) -> None:
    # Reading surveys every object in the file, so rivals cannot share one. They take turns by file.
    dab_times: dict[int, list[float]] = {count: [] for count in COUNTS}
    for turn in range(PASSES):
        for count in COUNTS if turn == PASSES - 1 else COUNTS[:2]:
            bpy.ops.wm.read_homefile(use_empty=True)
            hex_map, start = peopled(count), perf_counter()
            staged = Staged(hex_map)
            opening = perf_counter() - start
            dab_times[count] += medians(dabs(staged), rounds=10 if count > 1_000 else 40)
            if count and turn == PASSES - 1:
                read, move = medians(staged.live.read, moves(staged), rounds=6)
                figures = f"read {ms(read)}, move one {ms(move)}, import {ms(opening)}"
                report.figure(f"{count:,} entities", figures)
                (alone,) = medians(touches(staged), rounds=6)
                report.figure(
                    f"{count:,} entities: Blender alone, once a mesh is touched", ms(alone)
                )
    none, some, many = (float(np.median(dab_times[count])) for count in COUNTS)
    report.ratio("radius 3 with 500 entities / with none", some, none, 1.5)
    report.ratio("radius 3 with 5,000 entities / with none", many, none, 2)
