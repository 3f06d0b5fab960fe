"""Where mountain ranges run. The relief swells along them, and landforms stand on the swell."""

from dataclasses import dataclass

import numpy as np

from ...gameplay.paths import steps_from
from ...model.surroundings import Flags
from ..canvas import Canvas, ramp
from ..ranking import ranks

_CREST_SHARE = 0.15  # of the land, when mountains are at their most
_SHORTEST = 4  # cells
_PASS_GAP = 5  # cells; passes are about twice as far apart


@dataclass(frozen=True)
class Ranges:
    peaks: Flags
    passes: Flags  # gaps in a range, one cell wide


def find_ranges(canvas: Canvas, land: Flags, amount: float) -> Ranges:
    """Chains one to three cells wide, along the lines where a smooth field passes its median."""
    length = min(max(canvas.span * 0.3, 9), 14)
    bends = canvas.waves("range bends", 5, 1)
    fold, massif = canvas.waves("range lines", length, 1, bends[:2].T * 1.2, count=2)
    inland = steps_from(canvas.graph, ~land | canvas.border, 7)
    # The median of the interior, so that a line crosses even a small island.
    interior = np.sort(fold[inland >= min(3, inland.max())])
    above = fold > interior[len(interior) // 2]
    line = above & canvas.beside(~above)
    line &= inland >= 2

    merit = canvas.blurred(0.16 * inland + 0.55 * massif, 2)
    share = min(amount * _CREST_SHARE * land.sum() / max(line.sum(), 1), 1)
    crest = line & (ranks(merit, line) > 1 - share)
    chain = canvas.bodies(crest)
    crest &= np.bincount(chain)[chain] >= _SHORTEST

    # A range tapers at its ends, and narrows to its crest at a pass.
    middle = crest & (canvas.around(crest).sum(axis=0) >= 2)
    inner = crest & ~canvas.beside(crest & ~middle)
    far_from_ends = crest & ~canvas.beside(canvas.beside(crest & ~middle))
    passes = canvas.local_peaks((1 + canvas.random("passes")) * far_from_ends, _PASS_GAP)
    girth = bends[2] + 0.3 * canvas.random("girth") + amount * ramp(inland, 1, 5)
    flanks = canvas.beside(inner) & ~canvas.beside(passes) & (inland >= 2) & ~line
    flanks &= girth > np.where(above, 0.95, 0.4)
    return Ranges((crest | flanks) & ~passes, passes)
