r"""A crossing: the small humped stone bridge that carries a road over a river.

 _         _
| |_______| |    Its section, swept along each arm from a landing to the middle.
|___________|
"""

from collections.abc import Sequence

from ..points import Face, Frame, Point, weave
from .courses import Mouth, arms

_HUMP = (0.006, 0.07, 0.105, 0.115)  # the deck's height at each row, in cell sizes
_UNDERSIDE = (-0.2, -0.04, 0.04, 0.06)  # an arch, whose feet are in the banks
_PARAPET = 0.06
_OUTSIDE = 1.4  # the parapets' outer faces, in half widths of the road


def draw_deck(frame: Frame, landings: Sequence[Mouth], paving: int = 0) -> list[Face]:
    """What is walked on, between landings that face the river."""
    faces = []
    for arm in arms(landings):
        rows = zip(arm, _HUMP, strict=True)
        faces += weave([[_at(frame, spot, lift, paving) for spot in row] for row, lift in rows])
    return faces


def draw_crossing(frame: Frame, landings: Sequence[Mouth], paving: int, stone: int) -> list[Face]:
    """The deck with its parapets and arch, in two shades."""
    wide = [Mouth(at.middle, at.inward, at.half_width * _OUTSIDE) for at in landings]
    faces = draw_deck(frame, landings, paving)
    for inner_arm, outer_arm in zip(arms(landings), arms(wide), strict=True):
        shells = []
        for inner, outer, deck, under in zip(inner_arm, outer_arm, _HUMP, _UNDERSIDE, strict=True):
            (right, middle, left), (far_right, _, far_left), rail = inner, outer, deck + _PARAPET
            shell = [(left, deck), (left, rail), (far_left, rail), (far_left, under)]
            shell += [(middle, under)]
            shell += [(far_right, under), (far_right, rail), (right, rail), (right, deck)]
            shells.append([_at(frame, spot, lift, stone) for spot, lift in shell])
        faces += weave(shells)
        for a, b, c, d in (shells[0][:4], shells[0][-4:]):  # the ends of the parapets
            faces += [(a, b, c), (a, c, d)]
    return faces


def _at(frame: Frame, spot: complex, lift: float, shade: int) -> Point:
    return frame.inside(spot, river=1).lifted(lift).painted(shade)
