"""one dab through the operator, depsgraph update included"""

from collections.abc import Callable
from functools import cache, partial
from itertools import count

import bpy
import numpy as np

from hex_terrain_addon.editing.picking import Picker
from hex_terrain_addon.meshing.core.chunks import chunks_reached
from hex_terrain_addon.meshing.stepped.dab_caches import forget_last_dabs
from hex_terrain_addon.model.grid import hexes
from hex_terrain_addon.model.settings import Settings

from .floor import Floor
from .maps import Staged, hilly, with_every_layer
from .measure import FRAME, Report, medians, ms, seconds, take_turns
from .steps import report_steps

ROUNDS = 200
# The same spots on every map, so that each dab reaches as many chunks on one as on another.
_SPOTS = np.random.default_rng(0).integers(5, 27, (ROUNDS // 2, 2))


def dabs(staged: Staged, radius: int = 3, paint: bool = False, shift: int = 0) -> Callable:
    """Each call is a dab that changes something. Every second one undoes the one before."""
    turns, layout = count(), staged.live.read().layout

    def dab() -> None:
        turn = next(turns)
        cell = layout.from_offset(_SPOTS[turn // 2 % len(_SPOTS)] + shift).tolist()
        raising = {"mode": ("RAISE", "LOWER")[turn % 2]}
        painting = {"mode": "PAINT", "terrain": ("Sand", "Snow")[turn % 2]}
        _dab(staged, cell, radius=radius, **painting if paint else raising)

    return dab


def afresh(dab: Callable) -> Callable:
    """As on chunks that the stroke has just reached."""
    return lambda: (forget_last_dabs(), dab())


def along_strokes(staged: Staged) -> list[float]:
    """The median dab of raising, and of painting, in strokes of 20 cells that take turns."""
    layout, times = staged.live.read().layout, ([], [])
    for turn, (column, row) in enumerate(_SPOTS[:6].repeat(2, axis=0) * 4):
        cells = hexes.line(*layout.from_offset([(column, row), (column + 17, row + 6)])).tolist()
        raising = {"mode": ("RAISE", "LOWER")[turn % 2]}
        painting = {"mode": "PAINT", "terrain": ("Sand", "Snow")[turn % 2]}
        for spent, settings in zip(times, (raising, painting), strict=True):
            forget_last_dabs()
            spent += [seconds(partial(_dab, staged, cell, radius=3, **settings)) for cell in cells]
    return [np.median(spent) for spent in times]


def _dab(staged: Staged, cell: list[int], **settings: object) -> None:
    with staged.current():
        bpy.ops.hex_terrain.brush(cell=cell, **settings)
    staged.update()


def floors(staged: Staged) -> Callable:
    """Each call is the floor of the chunks that the same call of ``dabs`` refills."""
    turns, settings = count(), staged.live.read().settings
    children = staged.live.root.children
    chunks = {tuple(child["hex_terrain_chunk"]): child for child in children}
    floor_of = cache(lambda key: Floor([chunks[key]]))
    areas = (hexes.within(settings.layout.from_offset(spot), 3) for spot in _SPOTS)
    touched = [[floor_of(key) for key in chunks_reached(settings, area)] for area in areas]
    return lambda: [floor() for floor in touched[next(turns) // 2 % len(touched)]]


def picks(staged: Staged) -> Callable:
    """Slanting rays that follow one another over the ground, as a pointer's do."""
    picker, turns = Picker(staged.live.read()), count()

    def pick() -> None:
        along = next(turns) % 200 * 0.2
        assert picker.pick((5 + along, -70 + along / 2, 40), (0, 1, -1))

    return pick


def run(report: Report) -> None:
    for what, make in (("bare ground", hilly), ("every layer", with_every_layer)):
        bpy.ops.wm.read_homefile(use_empty=True)
        small, large = Staged(make(32)), Staged(make(160))
        raising, its_floor = dabs(large), floors(large)
        times = take_turns(
            dabs(small), raising, its_floor, picks(small), picks(large), rounds=ROUNDS
        )
        on_small, on_large, floor, *picking = np.median(times, axis=1)
        report.ratio(f"{what}: radius 3 on 160x160 / on 32x32", on_large, on_small, 1.5)
        report.ratio(
            f"{what}: radius 3 / a 60 Hz frame", on_large, FRAME, 1 if make is hilly else None
        )
        report.ratio(f"{what}: radius 3 / the floor of its chunks", on_large, floor)
        report_steps(report, raising, its_floor, rounds=ROUNDS // 2 + 1)  # ends on a lowering
        report.figure(f"{what}: 99th percentile", ms(np.percentile(times[1], 99)))
        report.ratio(f"{what}: painting / raising, along strokes", *along_strokes(large)[::-1], 0.5)
        new = medians(afresh(dabs(large, paint=True)), afresh(dabs(large)), rounds=ROUNDS // 2 - 1)
        report.ratio(f"{what}: painting / raising, with nothing kept between dabs", *new)
        report.ratio(
            f"{what}: pick / dab, on the map where it is worse", max(picking), on_small, 0.1
        )

    radii = (3, 12, 48)
    costs = medians(*(dabs(large, radius, shift=64) for radius in radii), rounds=6)
    per_cell = [cost / (3 * n * (n + 1) + 1) for cost, n in zip(costs, radii, strict=True)]
    for k in (1, 2):
        what = f"cost a cell at radius {radii[k]} / at radius {radii[k - 1]}"
        report.ratio(what, per_cell[k], per_cell[k - 1], 1)

    bpy.ops.wm.read_homefile(use_empty=True)
    sizes = sorted({6, 8, 12, 16, 24, 32, Settings().chunk_size})
    works = [dabs(Staged(hilly(160, chunk_size=size)), shift=50) for size in sizes]
    for size, times in zip(sizes, take_turns(*works, rounds=60), strict=True):
        spread = f"median {ms(np.median(times))}, 90th percentile {ms(np.percentile(times, 90))}"
        report.figure(f"radius 3 on 160x160 at chunk size {size}", spread)
