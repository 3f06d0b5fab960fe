r"""A crossing: the small humped stone bridge that carries a road over a river.

 _         _
| |_______| |    Its section, swept along each arm from a landing to the middle.
|___________|
"""

from collections.abc import Sequence

from .courses import Mouth, arms
from .points import Face, Frame, weave

_HUMP = (0.006, 0.07, 0.105, 0.115)  # the deck's height at each row, in cell sizes
_UNDERSIDE = (-0.2, -0.04, 0.04, 0.06)  # an arch, whose feet are in the banks
_PARAPET = 0.06
_OUTSIDE = 1.4  # the parapets' outer faces, in half widths of the road


def draw_crossing(frame: Frame, landings: Sequence[Mouth], paving: int, stone: int) -> list[Face]:
    """A crossing between landings that face the river, in two shades."""
    wide = [Mouth(at.middle, at.inward, at.half_width * _OUTSIDE) for at in landings]
    faces: list[Face] = []
    for inner_arm, outer_arm in zip(arms(landings), arms(wide), strict=True):
        decks, shells = [], []
        for inner, outer, deck, under in zip(inner_arm, outer_arm, _HUMP, _UNDERSIDE, strict=True):
            right, middle, left, far_right, far_left = (
                frame.inside(spot, river=1) for spot in (*inner, outer[0], outer[2])
            )
            decks.append([point.lifted(deck).painted(paving) for point in (right, middle, left)])
            rail = deck + _PARAPET
            shell = [
                (left, deck),
                (left, rail),
                (far_left, rail),
                (far_left, under),
                (middle, under),
            ]
            shell += [(far_right, under), (far_right, rail), (right, rail), (right, deck)]
            shells.append([point.lifted(lift).painted(stone) for point, lift in shell])
        faces += weave(decks) + weave(shells)
        for a, b, c, d in (shells[0][:4], shells[0][-4:]):  # the ends of the parapets
            faces += [(a, b, c), (a, c, d)]
    return faces
