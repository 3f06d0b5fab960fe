"""dabs that change props: each biome's own, against the classic set on the same cells"""

import bpy
import numpy as np

from .bench_landscape import generated, in_style, strokes
from .maps import Staged
from .measure import Report, ms

ROUNDS = 48
_BRUSHES = {
    "density": ({"mode": "DENSITY", "density": 90}, {"mode": "DENSITY", "density": 40}),
    "raising": ({"mode": "RAISE"}, {"mode": "LOWER"}),
}


def run(report: Report) -> None:
    for style in ("landscape", "terraced"):
        bpy.ops.wm.read_homefile(use_empty=True)
        biomes = in_style(generated(), style)
        classic = biomes.copy()
        biomes.settings = biomes.settings.replace(prop_set="biomes")
        classic.settings = classic.settings.replace(prop_set="classic")
        classic.set(classic.cells(), landmark=None)
        pair = Staged(biomes), Staged(classic)
        for name, modes in _BRUSHES.items():
            works = [strokes(staged, *modes) for staged in pair]
            # Whichever goes first draws the pieces of ground that are new, so they take turns.
            orders = [1 if turn % 4 in (0, 3) else -1 for turn in range(ROUNDS)]
            times = [[work()[0] for work in works[::order]][::order] for order in orders]
            dabs = np.median(times, axis=0)
            report.ratio(f"{style}: {name} dab / classic props", *dabs, 1.3)
            report.figure(f"{style}: {name} dab", ms(dabs[0]))
