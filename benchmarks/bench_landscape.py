"""the Landscape against the same cells in terraces: dabs, their refinement and rebuilds"""

from collections.abc import Callable
from itertools import count

import bpy
import numpy as np

from hex_terrain_addon import Settings, WorldSettings, generate_world, shapes
from hex_terrain_addon.editing.brush.settings import Brush
from hex_terrain_addon.editing.brush.stroke import apply_brush
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.styles import styled

from .bench_styles import rebuilding
from .maps import Staged, hilly, with_every_layer
from .measure import Report, medians, ms, seconds

ROUNDS = 40


def generated() -> HexMap:
    settings = styled(Settings(), "landscape")
    return generate_world(shapes.rectangle(64, 40), WorldSettings(seed=7), settings)


def strokes(staged: Staged, *modes: dict) -> Callable[[], tuple[float, float]]:
    """Each call is a stroke of one dab on dry land, and gives the times of dab and end."""
    turns, hex_map = count(), staged.live.read()
    cells = hex_map.cells()
    dry = cells[hex_map.get(cells, "water") <= hex_map.get(cells, "elevation")]
    spots = np.random.default_rng(0).permutation(dry).tolist()

    def stroke() -> tuple[float, float]:
        turn = next(turns)
        with staged.current():
            draft, edited = staged.live.begin(), staged.live.read()

            def dab() -> None:
                apply_brush(edited, tuple(spots[turn // 2]), Brush(radius=3, **modes[turn % 2]))
                draft.show(edited)
                staged.update()

            def finish() -> None:
                draft.commit()
                staged.update()

            return seconds(dab), seconds(finish)

    return stroke


def run(report: Report) -> None:
    raising = {"mode": "RAISE"}, {"mode": "LOWER"}
    painting = ({"mode": "PAINT", "terrain": name} for name in ("Sand", "Snow"))
    brushes = {"raising": raising, "painting": tuple(painting)}
    maps = {"generated": generated(), "bare hills": hilly(64), "every layer": with_every_layer(64)}
    for what, hex_map in maps.items():
        bpy.ops.wm.read_homefile(use_empty=True)
        pair = [Staged(in_style(hex_map, style)) for style in ("landscape", "terraced")]
        report.ratio(f"{what}: rebuild / terraced", *medians(*map(rebuilding, pair), rounds=3), 6)
        for name, modes in brushes.items():
            works = [strokes(staged, *modes) for staged in pair]
            times = np.array([[work() for work in works] for _ in range(ROUNDS)])
            dabs, wholes = np.median(times[..., 0], axis=0), np.median(times.sum(axis=2), axis=0)
            has_target = name == "raising"  # terraces are only recoloured by paint
            report.ratio(f"{what}: {name} dab / terraced", *dabs, 2 if has_target else None)
            report.ratio(
                f"{what}: with its refinement / terraced", *wholes, 5 if has_target else None
            )
            report.figure(f"{what}: {name} dab", ms(dabs[0]))


def in_style(hex_map: HexMap, style: str) -> HexMap:
    result = hex_map.copy()
    result.settings = styled(result.settings, style)
    return result
