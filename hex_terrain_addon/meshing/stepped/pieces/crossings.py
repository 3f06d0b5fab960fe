r"""A crossing: the small humped stone bridge that carries a road over a river.

 _         _
| |_______| |    Its section, swept along each arm from a landing to the middle.
|___________|
"""

from collections.abc import Sequence

from ..points import Face, Frame, Point, mix, weave
from .courses import Mouth, arms

_HUMP = (0.006, 0.07, 0.105, 0.115)  # the deck's height at each row, in cell sizes
_UNDERSIDE = (-0.2, -0.04, 0.04, 0.06)  # an arch, whose feet are in the banks
_PARAPET = 0.06
_OUTSIDE = 1.4  # the parapets' outer faces, in half widths of the road
# Over an edge river: the way from rim to rim, and the heights of the deck and the underside.
_SPAN = [(-0.22, 0.01, -0.05), (0, 0.05, -0.3), (0.25, 0.085, 0), (0.5, 0.095, 0.035)]
_SPAN += [(1 - across, deck, under) for across, deck, under in _SPAN[-2::-1]]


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


def draw_span_deck(frame: Frame, edge: int, half_width: float, paving: int = 0) -> list[Face]:
    """What is walked on, where a road crosses an edge river."""
    sides = (0.5 - half_width, 0.5 + half_width)
    return weave(
        [[_over(frame, edge, t, across, deck, paving) for t in sides] for across, deck, _ in _SPAN]
    )


def draw_span(frame: Frame, edge: int, half_width: float, paving: int, stone: int) -> list[Face]:
    """That deck with its parapets and arch."""
    shells = []
    for across, deck, under in _SPAN:
        half = [(1, deck), (1, deck + _PARAPET), (_OUTSIDE, deck + _PARAPET), (_OUTSIDE, under)]
        shell = half + [(-aside, lift) for aside, lift in half[::-1]]
        shells.append(
            [_over(frame, edge, 0.5 + aside * half_width, across, z, stone) for aside, z in shell]
        )
    faces = draw_span_deck(frame, edge, half_width, paving) + weave(shells)
    for a, b, c, d in (shells[0][:4], shells[0][4:], shells[-1][3::-1], shells[-1][:3:-1]):
        faces += [(a, b, c), (a, c, d)]
    return faces


def _over(frame: Frame, edge: int, along: float, across: float, lift: float, shade: int) -> Point:
    point = mix(frame.rim(edge, along), frame.facing(edge, along), across, min(max(across, 0), 1))
    return point.lifted(lift).painted(shade)


def _at(frame: Frame, spot: complex, lift: float, shade: int) -> Point:
    return frame.inside(spot, river=1).lifted(lift).painted(shade)
