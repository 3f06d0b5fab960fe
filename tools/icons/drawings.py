"""The icons of the tools and of the brush's modes: pale grey, and a colour for each job."""

from .figures import Drawing, arrow, box, curve, disc, hexagon, line, polygon, ring

WHITE, GREY, DARK = "#e9e9e9", "#a9a9a9", "#4a4a4a"
GREEN, BLUE, SAND, RED = "#8fd17a", "#6fb9f2", "#eccb85", "#f0857d"
ORANGE, VIOLET = "#ffb13d", "#c9a4f0"


def _tile(color: str) -> Drawing:
    """A cell, seen from the side, on which a tool's emblem stands."""
    side = polygon("#8a8a8a", 0, 9, 0, 6, 8, 0, 24, 0, 32, 6, 32, 9)
    return side + polygon(color, 0, 9, 8, 3, 24, 3, 32, 9, 24, 15, 8, 15)


def _peak(x: float, base: float, half: float, top: float) -> Drawing:
    lit = polygon(WHITE, x - half, base + 1.5, x + 1, base - 1, x, top)
    return lit + polygon(GREY, x + 1, base - 1, x + half, base + 1.5, x, top)


def _battlements(color: str, left: float, right: float, base: float, top: float) -> Drawing:
    width = (right - left) / 5
    drawing = box(color, left, base, right, top - 4)
    for x in (left, left + 2 * width, left + 4 * width):
        drawing += box(color, x, top - 4, x + width, top)
    return drawing


def _drop(color: str, x: float, y: float, radius: float) -> Drawing:
    reach, shoulder = radius * 0.87, y + radius / 2
    tip = polygon(color, x - reach, shoulder, x + reach, shoulder, x, y + 2 * radius)
    return disc(color, x, y, radius) + tip


def _dashed_hexagon(color: str) -> Drawing:
    corners, drawing = ring(16, 16, 15), []
    for index, corner in enumerate(corners):
        before, after = (corner * 0.72 + corners[(index + way) % 6] * 0.28 for way in (-1, 1))
        drawing += line(color, 2, *before, *corner, *after)
    return drawing


def _wave(y: float) -> Drawing:
    return line(BLUE, 4, *curve(3, y - 1, 8, y + 4, 16, y - 4, 24, y + 4, 29, y - 1))


_PLUS_BAR = box(DARK, 8, 14, 24, 18)
_EDGED = hexagon(GREY, 15, 16, 14)

# fmt: off
TOOLS: dict[str, Drawing] = {
    "shape": _tile(GREEN) + _peak(22, 9, 7, 23) + _peak(13, 7, 10, 31),
    "paint": _tile(GREEN) + polygon(SAND, 0, 9, 8, 3, *curve(17, 3, 21, 7, 14, 11, 17, 15), 8, 15)
    + polygon(WHITE, 14, 19, 18, 15.5, 31, 30, 29, 32)
    + polygon("#d9683f", *curve(13.3, 18.3, 8, 16, 9, 11, 5, 8), *curve(6, 8, 16, 8, 17.3, 14.7)),
    "water": _tile(BLUE) + _drop(WHITE, 16, 16.5, 7.5),
    "build": _tile(SAND) + box(WHITE, 10, 7, 22, 22) + _battlements(WHITE, 8, 24, 21, 31)
    + box(DARK, 14, 7, 18, 12) + disc(DARK, 16, 12, 2) + box(GREY, 10, 19.5, 22, 21),
    "game": _tile(VIOLET) + polygon(WHITE, 9, 7, 23, 7, 23, 10, 19.5, 12, 18, 22, 14, 22, 12.5, 12,
                                    9, 10)
    + box(WHITE, 11, 20, 21, 22) + disc(WHITE, 16, 26.5, 4.8),
    "select": _dashed_hexagon(ORANGE) + polygon(WHITE, 12, 25, 12, 8, 16.5, 12.5, 23.5, 12.5),
    "entity": _tile(VIOLET) + _drop(WHITE, 16, 23.5, -8) + disc(DARK, 16, 23.5, 3.2),
    "path": line(WHITE, 2.6, *curve(7, 7, 28, 8, 26, 16, 6, 16, 4, 24, 25, 25))
    + hexagon(VIOLET, 7, 7, 7) + hexagon(VIOLET, 25, 25, 7),
    "tag": hexagon(WHITE, 15, 16, 15) + line(ORANGE, 4.5, 28, 8.5, 28, 23.5)
    + line(DARK, 3, 15, 16, 24, 16) + disc(DARK, 15, 16, 3),
    "pin": _tile(SAND) + polygon(WHITE, 16, 7, 17.3, 18, 14.7, 18)
    + polygon(RED, 9, 17, 23, 17, 19.5, 22, 19, 28, 21.5, 31, 10.5, 31, 13, 28, 12.5, 22),
}

MODES: dict[str, Drawing] = {
    "raise": polygon(GREEN, 1, 2, 31, 2, *curve(31, 5, 24, 5, 16, 15, 8, 5, 1, 5))
    + arrow(WHITE, 16, 15, 31),
    "lower": polygon(GREEN, 1, 2, 31, 2, *curve(31, 13, 25, 13, 16, 2, 7, 13, 1, 13))
    + arrow(WHITE, 16, 30, 13),
    "set": polygon(GREEN, 1, 2, 31, 2, 31, 7, 25, 7, 25, 19, 7, 19, 7, 7, 1, 7)
    + box(WHITE, 1, 23, 9, 27) + box(WHITE, 12, 23, 20, 27) + box(WHITE, 23, 23, 31, 27),
    "flatten": polygon(GREEN, 1, 2, 31, 2, 26, 13, 6, 13) + box(WHITE, 1, 15, 31, 20)
    + box(WHITE, 13.5, 20, 18.5, 30),
    "smooth": polygon(GREEN, 1, 2, 31, 2, *curve(31, 8, 22, 6, 11, 21, 1, 12))
    + line(WHITE, 3.5, *curve(29, 17, 22, 16, 11, 31, 3, 22)),
    "roughen": polygon(GREEN, 1, 2, 31, 2, 31, 12, 27, 22, 22, 10, 16, 28, 11, 9, 6, 21, 1, 11),
    "ramp": polygon(GREEN, 1, 2, 31, 2, 31, 21) + line(WHITE, 3.5, 3, 11, 28, 27),
    "landform": _peak(23, 3, 8, 21) + _peak(13, 3, 12, 30),
    "fine_height": polygon(GREEN, 1, 2, 17, 2, 17, 20, 9, 20, 9, 11, 1, 11)
    + box(WHITE, 27, 2, 31, 30)
    + [part for y in (2, 10, 18, 26) for part in box(WHITE, 21, y, 27, y + 4)],
    "paint": hexagon(GREEN, 8.5, 9.5, 8) + hexagon(SAND, 23.5, 9.5, 8)
    + hexagon(WHITE, 16, 22.5, 8),
    "color": disc(BLUE, 9.5, 10, 8) + disc(ORANGE, 22.5, 10, 8) + disc(RED, 16, 21.5, 8),
    "density": box(SAND, 14, 1, 18, 8) + polygon(GREEN, 3, 7, 29, 7, 21, 17, 25, 17, 16, 31, 7, 17,
                                                 11, 17),
    "water": _wave(7) + _wave(16) + _wave(25),
    "basin": box(BLUE, 3, 6, 29, 21)
    + polygon(WHITE, 1, 3, 31, 3, *curve(31, 27, 26, 27, 24, 7, 8, 7, 6, 27, 1, 27)),
    "river": line(BLUE, 6.5, *curve(22, 28, 2, 23, 16, 16, 30, 9, 9, 4)),
    "edge_river": hexagon(GREY, 9, 12, 8.5) + hexagon(GREY, 23.5, 21, 8.5)
    + line(BLUE, 4.5, 3, 28, 13, 22, 13, 17, 19, 14, 19, 9, 29, 4),
    "road": polygon(SAND, 2, 2, 30, 2, 21, 30, 11, 30) + box(DARK, 14, 4, 18, 13)
    + box(DARK, 14.5, 18, 17.5, 26),
    "wall": _battlements(WHITE, 1, 31, 5, 25) + box(GREY, 1, 12, 31, 14),
    "landmark": box(WHITE, 9, 1, 23, 19) + polygon(RED, 5, 19, 27, 19, 16, 31)
    + box(DARK, 13.5, 1, 18.5, 10),
    "add": hexagon(GREEN, 16, 16, 15) + _PLUS_BAR + box(DARK, 14, 8, 18, 24),
    "erase": hexagon(RED, 16, 16, 15) + _PLUS_BAR,
    "walkable": disc(WHITE, 17, 27, 4) + line(WHITE, 4, 16, 20, 14, 13, 20, 8, 21, 3)
    + line(WHITE, 4, 14, 13, 8, 3) + line(VIOLET, 3.5, 7, 15, 10, 20, 16, 21, 20, 17, 26, 16),
    "layer": polygon(WHITE, 1, 11, 16, 2, 31, 11, 16, 20) + polygon(DARK, 3, 17, 16, 9, 29, 17)
    + polygon(VIOLET, 1, 21, 16, 12, 31, 21, 16, 30),
    "edge": _EDGED + line(VIOLET, 6, 26, 9, 26, 23) + line(DARK, 3, 10, 16, 20, 16),
}
# fmt: on
