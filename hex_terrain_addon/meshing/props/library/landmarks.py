"""The landmarks on land. Each fits within the top of one cell."""

from .houses import DARK, PLASTER, SLATE, STONE, THATCH, TILE, TIMBER, gabled, house
from .masonry import (
    BANNER,
    DEEP,
    GOLD,
    PALE,
    WALL,
    arch,
    flag,
    keep,
    merlons,
    shaft,
    turret,
    windows,
)
from .scatter import boulder
from .shapes import Shape, block, box, joined, lathe, panel, polygon, ridge, round_tower

_MARBLE, _MOSSY, _PLANK, _CANVAS = "#f3eee0", "#8fa06a", "#a57c4e", "#f4ead2"


def castle() -> Shape:
    half = 0.39
    curtain = block(2 * half, 0.06, 0.24 - DEEP, WALL, "#9a948a").moved(z=DEEP).shaded(0.24)
    curtain = (curtain + merlons(0.56, 7).moved(0, -0.02, 0.24)).moved(0, -half)
    corner = turret(0.095, 0.4).moved(half, half)
    gate = keep(0.22, 0.15, 0.34) + arch(0.13, 0.19, PALE).moved(0, -0.077)
    gate += arch(0.095, 0.17, TIMBER).moved(0, -0.079)
    gate += joined(panel(0.034, 0.1, BANNER).moved(x, -0.078, 0.19) for x in (-0.07, 0.07))
    donjon = keep(0.3, 0.28, 0.6) + windows(0.14, 0.42, 0.034).scaled(1.075, 1, 1)
    donjon += turret(0.085, 0.88) + flag().moved(z=1.09)
    return joined(
        [
            *((curtain + corner).turned(90 * side) for side in range(4)),
            box(2 * half, 2 * half, 0.02, "#b3a487"),
            gate.moved(0, -half - 0.02),
            donjon.moved(0.07, 0.14),
            turret(0.06, 0.68).moved(0.23, -0.01),
            house(0.42, 0.19, 0.33, PLASTER, SLATE, 0.8).turned(90).moved(-0.2, 0.06),
            *(flag(0.12).moved(x, -half, 0.64) for x in (-half, half)),
        ]
    )


def tower() -> Shape:
    crown = joined(merlons(0.06, 1).moved(0, -0.157, 0.62).turned(45 * k) for k in range(8))
    floor = round_tower(8, (0.18, 0.619, "#9a948a"), (0, 0.62, "#9a948a"))
    top = round_tower(8, (0.1, 0.62, WALL), (0.1, 0.74, PALE)) + windows(0.093, 0.66)
    top += round_tower(8, (0.14, 0.735, TILE), (0, 0.95, "#ee8a58")) + flag().moved(z=0.93)
    door = arch(0.075, 0.13, TIMBER).moved(0, -0.146)
    shed = gabled(0.2, 0.15, 0.12, PLASTER, TILE).moved(0.2, 0.03)
    return joined([shaft(0.15, 0.62), windows(0.139, 0.26), crown, floor, top, door, shed])


def _column(height: float, color: str = _MARBLE) -> Shape:
    return round_tower(6, (0.03, 0, color), (0.025, height, color), (0, height, color))


def temple() -> Shape:
    parts = [box(0.68, 0.88, 0.03 - DEEP, STONE).moved(z=DEEP)]
    parts += [
        box(0.62 - 0.06 * k, 0.82 - 0.06 * k, 0.03, PALE).moved(z=0.03 + 0.03 * k) for k in (0, 1)
    ]
    spots = [(x, y * 0.125 - 0.3125) for x in (-0.22, 0.22) for y in range(6)]
    spots += [(x, y) for x in (-0.08, 0.08) for y in (-0.3125, 0.3125)]
    parts += [_column(0.26).moved(x, y, 0.09) for x, y in spots]
    cella = block(0.28, 0.44, 0.26, "#d9cdb4") + panel(0.1, 0.18, DARK).moved(0, -0.222)
    roof = ridge(0.74, 0.56, 0.15, TILE, _MARBLE).shaded(0.1, 0.75).turned(90)
    frieze = polygon([(-0.19, 0, 0.02), (0.19, 0, 0.02), (0, 0, 0.12)], SLATE).moved(0, -0.372)
    finial = lathe(4, [(0, 0, GOLD), (0.025, 0.03, GOLD), (0, 0.08, GOLD)]).moved(0, -0.35, 0.14)
    parts += [cella.moved(z=0.09), box(0.53, 0.71, 0.045, _MARBLE).moved(z=0.35)]
    return joined([*parts, (roof + frieze + finial).moved(z=0.395)])


def ruin() -> Shape:
    def wall(*heights: float) -> Shape:
        """Broken off in steps, along X."""
        return joined(
            block(0.085, 0.06, h + 0.1, WALL, _MOSSY).moved(0.085 * k, 0, -0.1)
            for k, h in enumerate(heights)
        )

    stump = joined(
        block(0.125, 0.045, h + 0.1, WALL, _MOSSY).moved(0, -0.125, -0.1).turned(45 * k)
        for k, h in enumerate((0.2, 0.13, 0.3, 0.47, 0.56, 0.5, 0.41, 0.33))
    )
    gate = joined(box(0.07, 0.07, 0.34, PALE).moved(x, 0, -0.1) for x in (-0.1, 0.1))
    gate += block(0.3, 0.08, 0.055, PALE, _MOSSY).moved(z=0.24)
    fallen = _column(0.2, PALE).turned(88, (0, 2)).turned(30).moved(0.2, -0.08, 0.03)
    rubble = [(0.06, -0.12, -0.1), (0.045, 0.38, -0.3), (0.07, 0.05, 0.14), (0.04, -0.25, -0.4)]
    parts = [
        stump.moved(-0.24, 0.22),
        wall(0.3, 0.24, 0.12, 0.17, 0.21).moved(-0.06, 0.3),
        wall(0.05, 0.13, 0.09, 0.2).turned(90).moved(-0.34, -0.2),
        gate.moved(0, -0.32),
        fallen,
        *(
            _column(h, PALE).moved(0.33, y, -0.03)
            for h, y in ((0.3, 0.14), (0.14, 0), (0.22, -0.15))
        ),
        *(boulder(r, r).moved(x, y) for r, x, y in rubble),
    ]
    return joined(parts).shaded(0.25, 0.7)


def mine() -> Shape:
    def crag(radius: float, height: float) -> Shape:
        rings = [(1.1 * radius, -0.12, "#6f6a66"), (0.8 * radius, 0.55 * height, "#8d8780")]
        return lathe(
            6, [*rings, (0.4 * radius, 0.9 * height, "#aaa49b"), (0, height, "#b9b3aa")], rough=0.14
        )

    portal = block(0.17, 0.2, 0.17, "#7b756f", "#8d8780").moved(0, 0.1)
    portal += panel(0.14, 0.16, "#17151a").moved(0, -0.002)
    portal += joined(box(0.03, 0.04, 0.17, _PLANK).moved(x, -0.01) for x in (-0.08, 0.08))
    portal += box(0.24, 0.05, 0.035, _PLANK).moved(0, -0.01, 0.165)
    track = joined(box(0.01, 0.4, 0.02, "#4c4a50").moved(x, -0.33) for x in (-0.03, 0.03))
    track += joined(box(0.11, 0.022, 0.012, TIMBER).moved(0, -0.2 - 0.075 * k) for k in range(5))
    ore = boulder(0.045, 0.04, "#b8862a", GOLD)
    cart = block(0.085, 0.11, 0.055, TIMBER, DARK).moved(z=0.025) + ore.moved(z=0.085)
    leg = box(0.02, 0.02, 0.42, _PLANK).turned(9, (0, 2)).moved(0.085, 0, -0.03)
    hoist = joined(leg.turned(45 + 90 * k) for k in range(4)) + box(
        0.12, 0.12, 0.015, TIMBER
    ).moved(z=0.2)
    hoist += round_tower(4, (0.09, 0.37, TILE), (0, 0.46, TILE))
    return joined(
        [
            crag(0.33, 0.5).moved(0, 0.19),
            crag(0.2, 0.3).moved(-0.27, 0.08),
            crag(0.18, 0.24).moved(0.28, 0.2),
            portal.moved(0, -0.16),
            track,
            cart.moved(0, -0.36),
            hoist.moved(0.28, -0.17),
            gabled(0.17, 0.13, 0.1, _PLANK, "#5b5550").turned(60).moved(-0.29, -0.26),
            ore.scaled(1.5).moved(0.15, -0.4, 0.02),
        ]
    )


def mill() -> Shape:
    body = round_tower(8, (0.19, -0.15, WALL), (0.17, 0.1, WALL)).shaded(0.1)
    body += round_tower(8, (0.17, 0.1, "#e2d6bc"), (0.11, 0.5, PLASTER))
    body += round_tower(8, (0.14, 0.49, TILE), (0.1, 0.59, TILE), (0, 0.67, "#ee8a58"))
    body += round_tower(8, (0.21, 0.17, TIMBER), (0.21, 0.19, _PLANK), (0.15, 0.19, _PLANK))
    body += arch(0.07, 0.12, TIMBER).moved(0, -0.168) + windows(0.128, 0.32)
    body += box(0.03, 0.14, 0.03, TIMBER).moved(0, -0.15, 0.515)
    sail = panel(0.018, 0.38, TIMBER) + panel(0.09, 0.29, "#fdf9ee").moved(0.054, 0, 0.09)
    sails = joined(
        sail.two_sided().turned(28 + 90 * k, (0, 2)).moved(0, 0.002 * k) for k in range(4)
    )
    stack = lathe(6, [(0.06, -0.02, "#c79a3c"), (0.055, 0.06, "#e2bb55"), (0, 0.13, "#f0d478")])
    barn = house(0.24, 0.17, 0.12, PLASTER, THATCH, 0.75).turned(-25).moved(0.32, 0.1)
    hay = stack.moved(-0.32, -0.1) + stack.scaled(0.8).moved(-0.3, 0.06)
    return body + sails.moved(0, -0.222, 0.53) + barn + hay


def lighthouse() -> Shape:
    bands = [
        round_tower(
            8,
            (0.13 - 0.011 * k, 0.06 + 0.13 * k, color),
            (0.119 - 0.011 * k, 0.19 + 0.13 * k, color),
        )
        for k, color in enumerate(("#fbf6ea", BANNER, "#fbf6ea", BANNER, "#fbf6ea"))
    ]
    base = round_tower(8, (0.24, DEEP, "#8d8780"), (0.19, 0.06, WALL), (0, 0.06, PALE))
    top = round_tower(
        8, (0.075, 0.69, DARK), (0.12, 0.72, DARK), (0.12, 0.74, "#566070"), (0, 0.74, "#566070")
    )
    top += round_tower(8, (0.06, 0.74, "#ffd94d"), (0.06, 0.83, "#fff7c2"))
    top += round_tower(8, (0.095, 0.825, BANNER), (0, 0.94, "#ee7a58"))
    door = arch(0.055, 0.1, TIMBER).moved(0, -0.122, 0.06).turned(180)
    cottage = house(0.22, 0.16, 0.12, PLASTER, SLATE).turned(90).moved(0.2, 0.24)
    rocks = [boulder(r, r).moved(x, y) for r, x, y in ((0.1, -0.22, -0.14), (0.07, 0.2, -0.2))]
    return joined([base, *bands, top, door, cottage, *rocks]).moved(0, -0.12)


def camp() -> Shape:
    def tent(color: str) -> Shape:
        flap = polygon([(-0.035, 0, 0), (0.035, 0, 0), (0, 0, 0.11)], DARK).moved(0, -0.102)
        return (
            ridge(0.2, 0.22, 0.17, color, color).turned(90).moved(z=-0.02).shaded(0.12, 0.75) + flap
        )

    pavilion = round_tower(8, (0.16, -0.04, _CANVAS), (0.14, 0.14, _CANVAS))
    pavilion += round_tower(8, (0.165, 0.13, BANNER), (0.06, 0.22, BANNER), (0, 0.31, "#ee7a58"))
    pavilion += panel(0.06, 0.11, DARK).moved(0, -0.147) + flag(0.14, GOLD).moved(z=0.29)
    fire = round_tower(6, (0.07, -0.01, "#76736f"), (0.055, 0.025, "#b4b0a8"), (0, 0.01, DARK))
    fire += lathe(4, [(0.035, 0.01, "#f0541e"), (0, 0.12, "#ffdd55")])
    stake = round_tower(3, (0.022, -0.06, TIMBER), (0.022, 0.1, _PLANK), (0, 0.14, "#d6b583"))
    colors = {55: _CANVAS, 110: "#d9b877", -55: _CANVAS, -110: "#7d9cc4"}
    return joined(
        [
            pavilion.moved(0, 0.27),
            fire.moved(0, -0.04),
            *(tent(color).moved(0, 0.35).turned(turn * 1.08) for turn, color in colors.items()),
            *(stake.moved(0, 0.53).turned(5 * k) for k in range(-12, 13)),
        ]
    )


def standing_stone() -> Shape:
    """It marks where one of the artist's own landmarks has no model."""
    stone = round_tower(4, (0.09, 0.04, WALL), (0.06, 0.5, PALE), (0, 0.58, GOLD))
    return box(0.26, 0.26, 0.15, WALL).moved(z=-0.1) + stone
