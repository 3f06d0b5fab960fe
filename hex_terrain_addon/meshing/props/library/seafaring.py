"""The landmarks on the water: the harbour and the ship."""

from itertools import pairwise

from .houses import DARK, PLASTER, SLATE, TILE, TIMBER, house
from .masonry import BANNER, GOLD, PALE, WALL, flag
from .shapes import Shape, block, box, joined, panel, polygon, round_tower

_PLANK, _DECK, _HULL, _SAIL = "#a57c4e", "#d2ac74", "#70452b", "#fdf8ea"
# From bow to stern: the place along a hull of length 1, half its beam, and the height of its rail.
_RIBS = (
    (-0.56, 0.004, 0.2),
    (-0.34, 0.115, 0.145),
    (0, 0.16, 0.12),
    (0.3, 0.145, 0.135),
    (0.44, 0.1, 0.17),
)


def _hull(stripe: str) -> Shape:
    """Its waterline is at z = 0."""

    def section(side: int, y: float, half: float, rail: float) -> list[tuple[float, float, float]]:
        x = side * half
        outside = [(0.55 * x, 0.8 * y, -0.06), (x, y, rail - 0.04), (x, y, rail)]
        return [*outside, (0.82 * x, 0.97 * y, rail - 0.025), (0, 0.97 * y, rail - 0.025)]

    faces = []
    for side in (1, -1):
        for fore, aft in pairwise(section(side, *rib) for rib in _RIBS):
            for k, color in enumerate((_HULL, stripe, _PLANK, _DECK)):
                faces.append(polygon([fore[k], aft[k], aft[k + 1], fore[k + 1]][::side], color))
    right, left = (section(side, *_RIBS[-1])[:3] for side in (1, -1))
    return joined([*faces, polygon([*left, *right[::-1]], _HULL)])


def _mast(height: float) -> Shape:
    return round_tower(4, (0.014, 0.08, TIMBER), (0.008, height, TIMBER))


def _square_sail(width: float, foot: float, head: float) -> Shape:
    rows = [(0.5, -0.03, foot), (0.52, -0.085, (foot + head) / 2), (0.44, -0.02, head)]
    cloths = [
        polygon(
            [(a * w0, y0, z0), (b * w0, y0, z0), (b * w1, y1, z1), (a * w1, y1, z1)], color
        ).scaled(width, 1, 1)
        for (w0, y0, z0), (w1, y1, z1) in pairwise(rows)
        for a, b, color in ((-1, -0.25, _SAIL), (-0.25, 0.25, BANNER), (0.25, 1, _SAIL))
    ]
    return joined(cloths).two_sided() + box(width, 0.014, 0.014, TIMBER).moved(0, -0.015, head)


def ship() -> Shape:
    cabin = block(0.22, 0.2, 0.11, _HULL, _DECK) + block(0.226, 0.206, 0.02, GOLD).moved(z=0.075)
    cabin += panel(0.05, 0.065, DARK).moved(0, -0.102)
    main = _mast(0.82) + _square_sail(0.42, 0.24, 0.52) + _square_sail(0.29, 0.56, 0.74)
    fore = _mast(0.6) + _square_sail(0.3, 0.25, 0.52)
    jib = polygon([(0, -0.7, 0.25), (0.03, -0.42, 0.24), (0, -0.31, 0.58)], _SAIL).two_sided()
    bowsprit = box(0.014, 0.24, 0.014, TIMBER).turned(-17, (1, 2)).moved(0, -0.6, 0.205)
    pennant = flag(0.1).turned(-60).moved(0, 0.05, 0.8)
    rig = main.moved(0, 0.05) + fore.moved(0, -0.28) + jib + bowsprit + pennant
    return (_hull(SLATE) + cabin.moved(0, 0.32, 0.11) + rig).moved(0, 0.1)


def _fishing_boat(stripe: str) -> Shape:
    sail = polygon([(0, -0.1, 0.24), (0.1, 0.42, 0.26), (0, -0.1, 0.85)], _SAIL).two_sided()
    return (_hull(stripe) + _mast(0.9).moved(0, -0.1) + sail).scaled(0.6, 0.5, 0.55)


def harbour(drop: float) -> Shape:
    """Its pier reaches into the next cell, whose water lies ``drop`` below the quay."""
    quay = block(0.78, 0.56, 0.72, WALL, "#c4bba8").moved(0, -0.52, -0.7)
    quay += box(0.8, 0.04, 0.03, PALE).moved(0, -0.79)
    low = 0.1 - drop  # the height of the pier's deck
    planks = joined(
        box(0.15, 0.088, 0.018, (_PLANK, "#b88e5c")[k % 2]).moved(0, -0.845 - 0.095 * k)
        for k in range(8)
    )
    planks += box(0.46, 0.13, 0.018, _PLANK).moved(0.1, -1.62)
    post = round_tower(4, (0.017, -0.4, "#3f2f24"), (0.017, 0.06, TIMBER), (0, 0.065, _DECK))
    posts = [(x, -1.0 - 0.26 * k) for x in (-0.08, 0.08) for k in range(3)]
    posts += [(x, -1.68) for x in (-0.12, 0.32)]
    pier = planks + joined(post.moved(x, y) for x, y in posts)
    stairs = [
        box(0.13, 0.05 * (k + 1), -low / 4, PALE).moved(
            0, -0.8 - 0.025 * (k + 1), low * (k + 1) / 4
        )
        for k in range(4 * (low < -0.05))
    ]
    crane = box(0.035, 0.035, 0.34, TIMBER)
    crane += box(0.024, 0.32, 0.024, _PLANK).turned(-20, (1, 2)).moved(0, -0.09, 0.33)
    crane += block(0.005, 0.005, 0.15, DARK).moved(0, -0.22, 0.23)
    crate = box(0.06, 0.06, 0.06, _DECK)
    crane += crate.moved(0, -0.22, 0.17)
    crates = [(-0.3, -0.68, 0.02), (-0.22, -0.7, 0.02), (-0.26, -0.69, 0.08), (0.16, -0.52, 0.02)]
    return joined(
        [
            quay,
            pier.moved(z=low),
            *stairs,
            _fishing_boat(BANNER).turned(6).moved(-0.23, -1.3, -drop),
            _fishing_boat(SLATE).scaled(0.8).turned(172).moved(0.23, -1.26, -drop),
            crane.turned(20).moved(0.28, -0.68),
            *(crate.moved(*place) for place in crates),
            house(0.34, 0.22, 0.22, PLASTER, TILE).moved(-0.28, -0.12),
            house(0.28, 0.2, 0.18, "#a9805a", SLATE).turned(-90).moved(0.3, -0.1),
            house(0.22, 0.17, 0.13, "#f0d49c", "#b2452e").turned(70).moved(-0.3, 0.24),
            flag(0.3).moved(-0.35, -0.42),
        ]
    )
