"""a generated 1000x1000 map and an endless one, streamed within the default budget"""

import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from itertools import count, cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import bpy
import numpy as np

import hex_terrain_addon
from hex_terrain_addon.generate.endless import endless_map, freeze
from hex_terrain_addon.generate.world import WorldSettings, generate
from hex_terrain_addon.meshing.streaming.ranges import ChunkSpace
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.scene.live import LiveMap, active_map, create_map
from hex_terrain_addon.scene.undo_steps import note_all_pushed

from .measure import Report, medians, megabytes, ms, peak_memory

WORLD = WorldSettings(preset="highlands", seed=1)  # nearly all land, which is the costly kind
SIDE, FLOWN_CHUNKS, GIGABYTE = 1000, 10_000, 2**30
_SPOTS = np.random.default_rng(0).integers(-15, 15, (50, 2))


def run(report: Report) -> None:
    big = generate(shapes.rectangle(SIDE, SIDE), WORLD)
    middle = big.layout.from_offset((SIDE // 2, SIDE // 2))
    with TemporaryDirectory() as folder:
        paths = [str(Path(folder, f"{name}.blend")) for name in ("big", "live", "hundred")]
        live = _saved(big, middle, paths[0])
        stored = sum(4 * len(text["values"]) for text in bpy.data.texts if "values" in text)
        report.ratio("bytes stored / cells", stored, len(big), 32, unit="{:,}".format)
        chunks = np.array(list(live.stream.near.pool.held))
        side = big.settings.chunk_size
        offsets = chunks[:, None] * side + list(np.ndindex(side, side))
        _saved(freeze(big, big.layout.from_offset(offsets)), middle, paths[1])
        offsets = np.add(list(np.ndindex(100, 100)), SIDE // 2 - 50)
        _saved(freeze(big, big.layout.from_offset(offsets)), middle, paths[2])

        costs = np.median([[_dab_and_undo(p, middle) for p in paths[:2]] for _ in range(9)], axis=0)
        for what, (on_big, on_small) in zip(("dab", "undo"), costs.T, strict=True):
            report.ratio(f"{what} / on a map of only its live chunks", on_big, on_small, 1.5)
        openings = (partial(_open_and_edit, path, middle) for path in paths[::2])
        report.ratio("opening to the first dab / for 100x100", *medians(*openings, rounds=5), 2)
        for what, spread, most in (("in one area", 20, 2), ("far apart", SIDE // 2 - 10, 4)):
            command = [sys.executable, "-m", __name__, paths[0], str(spread)]
            if peak := int(subprocess.check_output(command).splitlines()[-1]):
                what = f"memory after 100 strokes {what} / 1 GB"
                report.ratio(what, peak, GIGABYTE, most, unit=megabytes)
    _fly(report)


def _look_at(point: Any) -> None:
    (area,) = (area for area in bpy.context.screen.areas if area.type == "VIEW_3D")
    view = area.spaces.active.region_3d
    view.view_location, view.view_rotation = (*point, 0), (1, 0, 0, 0)


def _saved(hex_map: HexMap, cell: Any, path: str) -> LiveMap:
    bpy.ops.wm.read_homefile(use_empty=True)
    _look_at(hex_map.layout.to_world(cell))
    live = create_map(bpy.context, hex_map)
    bpy.ops.wm.save_as_mainfile(filepath=path)
    return live


def _dabs(middle: Any) -> Callable[[], None]:
    turns, modes = count(), cycle(["RAISE", "LOWER"])

    def dab() -> None:
        cell = middle + _SPOTS[next(turns) // 2 % len(_SPOTS)]
        bpy.ops.hex_terrain.brush(cell=cell.tolist(), mode=next(modes), radius=3)
        bpy.context.view_layer.update()

    return dab


def _dab_and_undo(path: str, middle: Any) -> tuple[float, float]:
    bpy.ops.wm.open_mainfile(filepath=path)
    dab = _dabs(middle)
    (dabbing,) = medians(dab, rounds=59)
    for _ in range(14):
        dab()
        bpy.ops.ed.undo_push()
    note_all_pushed()  # as after clicks; a script's undo must read the whole file

    def undo() -> None:
        bpy.ops.ed.undo()
        bpy.context.view_layer.update()

    return dabbing, *medians(undo, rounds=11)


def _open_and_edit(path: str, middle: Any) -> None:
    bpy.ops.wm.open_mainfile(filepath=path)
    bpy.context.view_layer.update()
    _dabs(middle)()


def _fly(report: Report) -> None:
    """In slices as the timer makes them, each with the depsgraph update that follows it."""
    bpy.ops.wm.read_homefile(use_empty=True)
    _look_at((0, 0))
    live = create_map(bpy.context, endless_map(WORLD))
    stream, space = live.stream, ChunkSpace.of(live.read().settings)
    bpy.ops.hex_terrain.brush(mode="RAISE", radius=40)  # or each dab would make or free a page
    (dab,) = medians(_dabs(np.zeros(2, int)), rounds=99)
    slices, visited, levels = [], set(), []
    for place in count(0, 0.5):
        _look_at(space.to_map((place, place / 3)))
        stream.is_loading = True
        while stream.is_loading:
            start = perf_counter()
            stream.follow(live.root, bpy.context.scene)
            stream.load_slice(live.root)
            bpy.context.view_layer.update()
            slices.append(perf_counter() - start)
        visited.update(stream.near.pool.held)
        if len(visited) >= FLOWN_CHUNKS * (1 + len(levels)) / 2:
            levels.append((_resident(), len(bpy.data.objects), len(bpy.data.meshes)))
            if len(levels) == 2:
                break
    for what, half, whole in zip(("memory", "objects", "meshes"), *levels, strict=True):
        if half:
            unit, most = (megabytes, 1.1) if what == "memory" else (str, 1)
            what = f"flight: {what} after {FLOWN_CHUNKS:,} chunks / halfway"
            report.ratio(what, whole, half, most, unit=unit)
    report.ratio(f"flight: the longest of {len(slices):,} slices / a dab", max(slices), dab, 3)
    spread = np.percentile(slices, [50, 99, 99.9])
    report.figure("flight: median, 99th and 99.9th percentile", ", ".join(map(ms, spread)))


def _resident() -> int:
    """Not the peak, which earlier work has set. 0 where the system does not tell."""
    status = Path("/proc/self/status")
    return int(status.read_text().split("VmRSS:")[1].split()[0]) * 1024 if status.exists() else 0


def _strokes(path: str, spread: int) -> int:
    """Each is made where the view has gone, and has an undo step."""
    hex_terrain_addon.register()
    bpy.ops.wm.open_mainfile(filepath=path)
    layout = active_map(bpy.context).read().layout
    offsets = SIDE // 2 + np.random.default_rng(1).integers(-spread, spread, (100, 2))
    for q, r in layout.from_offset(offsets).tolist():
        _look_at(layout.to_world((q, r)))
        bpy.ops.hex_terrain.stroke(path=f"{q},{r} {q + 8},{r}", mode="RAISE", radius=3)
        bpy.context.view_layer.update()
        bpy.ops.ed.undo_push()
    return peak_memory()


if __name__ == "__main__":
    print(_strokes(sys.argv[1], int(sys.argv[2])), flush=True)
    os._exit(0)
