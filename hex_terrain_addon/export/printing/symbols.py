"""The small drawings that stand on cells. Each is about a cell wide, and lit from the left."""

import numpy as np

from .contours import rounded
from .marks import INK, PAPER, Points, Shape

_STONE, _ROOF, _WOOD = "#efe7d6", "#b9533c", "#a87c4f"


def _points(text: str) -> Points:
    """From "x,y x,y", in hundredths of a cell size."""
    return np.array([pair.split(",") for pair in text.split()], float) / 100


def _solid(text: str, fill: str, stroke: str = INK, width: float = 0.05) -> Shape:
    return Shape([*map(_points, text.split(";"))], fill, stroke, width)


def _shade(text: str, fill: str, opacity: float = 1.0) -> Shape:
    return Shape([*map(_points, text.split(";"))], fill, opacity=opacity)


def _lines(text: str, color: str = INK, width: float = 0.05) -> Shape:
    return Shape([*map(_points, text.split(";"))], stroke=color, width=width, closed=False)


def _disc(x: float, y: float, radius: float) -> Points:
    turn = np.linspace(0, 2 * np.pi, 18, endpoint=False)
    return np.column_stack([x + radius * np.cos(turn), y + radius * np.sin(turn)])


def _peak(skyline: str, ridge: str, gullies: str, lit: str, shaded: str) -> list[Shape]:
    """``ridge`` runs from the summit, which is the skyline's highest point, to the foot."""
    outline = _points(skyline)
    right = outline[outline[:, 1].argmin() :]
    return [
        Shape([np.vstack([outline, (0.2, 0.62), (-0.4, 0.58)])], lit),
        Shape([np.vstack([right, _points(ridge)[::-1]])], shaded),
        _lines(f"{ridge};{gullies}", "#5d5048", 0.035),
        _lines(skyline, INK, 0.06),
    ]


_TALL = "-98,48 -62,0 -48,-8 -26,-58 -6,-92 16,-58 30,-48 54,-2 68,8 100,48"
_TALL_RIDGE = "-6,-92 -12,-48 6,-20 -4,14 20,60"
_TWIN = "-100,48 -70,-4 -46,-42 -28,-20 -6,-50 16,-82 40,-36 56,-22 74,16 100,48"
_TWIN_RIDGE = "16,-82 10,-40 26,-12 18,18 36,58"
_HILL = "-62,26 -46,0 -28,-20 -10,-29 8,-28 26,-17 44,3 62,26"
_CROWN = rounded(_points("-27,8 -34,-14 -20,-26 -14,-46 12,-48 20,-28 34,-16 27,9 0,14"))
_BATTLEMENTS = (
    "-22,50 -18,-28 -27,-34 -27,-62 -14,-62 -14,-50 -6,-50 -6,-62 6,-62"
    " 6,-50 14,-50 14,-62 27,-62 27,-34 18,-28 22,50"
)


def _tree(light: str, dark: str) -> list[Shape]:
    return [
        _lines("0,8 0,30", "#4d3b2a", 0.07),
        Shape([_CROWN], dark, "#2f4a2c", 0.045),
        Shape([_CROWN * 0.68 + (-0.06, -0.11)], light),
    ]


SYMBOLS: dict[str, list[Shape]] = {
    "mountains": _peak(_TALL, _TALL_RIDGE, "-48,-8 -40,22;54,-2 44,26", "#ece5d6", "#9c9088"),
    "mountains 2": _peak(
        _TWIN, _TWIN_RIDGE, "-46,-42 -48,-8 -34,20;-28,-20 -16,4", "#e6dece", "#968a83"
    ),
    "snowy peaks": _peak(_TALL, _TALL_RIDGE, "-48,-8 -40,22;54,-2 44,26", "#ffffff", "#a9b6c9"),
    "hills": [
        _shade(_HILL, "#f4ecc8", 0.5),
        _shade("8,-28 26,-17 44,3 62,26 14,28 20,0", "#5c4d34", 0.3),
        _lines(_HILL, "#5c4d34", 0.05),
    ],
    "dunes": [
        _shade("0,-22 22,-2 58,16 10,14", "#a9793c", 0.45),
        _lines("-62,16 -34,6 -14,-8 0,-22 22,-2 58,16;-30,42 -10,34 4,26 22,38", "#8d6632", 0.04),
    ],
    "mesa": [
        _shade("-86,44 -56,14 -48,-40 44,-40 54,14 86,44 0,54", "#e5b483"),
        _shade("16,-40 44,-40 54,14 86,44 30,51 20,14", "#ad7650"),
        _lines("-86,44 -56,14 -48,-40 44,-40 54,14 86,44"),
        _lines("-48,-18 46,-18;-28,-18 -32,14;-4,-18 -4,20", "#7d5235", 0.03),
    ],
    "volcano": [
        _shade("-96,48 -52,6 -22,-58 22,-58 52,6 96,48 0,60", "#b5a69c"),
        _shade("6,-58 22,-58 52,6 96,48 26,57 20,0", "#72645f"),
        _shade("-22,-58 22,-58 14,-36 6,-44 0,-10 -8,-42 -18,-32", "#dd5429"),
        _lines("-96,48 -52,6 -22,-58 22,-58 52,6 96,48", INK, 0.06),
        _lines("0,-68 -8,-82 4,-94 22,-98", "#7e7671", 0.09),
    ],
    "woods": _tree("#93b865", "#5f8f4b"),
    "jungle": _tree("#5fae72", "#2f7d55"),
    "conifers": [
        _lines("0,14 0,30", "#4d3b2a", 0.07),
        _solid("0,-56 17,-20 10,-20 26,16 -26,16 -10,-20 -17,-20", "#47775a", "#27402f", 0.045),
        _shade("-1,-48 -1,13 -21,13 -6,-22 -12,-22", "#78a57c"),
    ],
    "marsh": [
        _lines("-34,14 34,14;-18,28 18,28;0,14 0,-22;-8,14 -20,-12;8,14 20,-12", "#3f6b63", 0.04)
    ],
    "fields": [
        _solid("-52,-22 2,-36 12,6 -42,20", "#ecd98c", "#a58d47", 0.025),
        _solid("8,-14 52,-8 44,38 0,32", "#d3d486", "#a58d47", 0.025),
        _lines(
            "-49,-11 4,-25;-47,-1 7,-15;-44,10 3,-3;19,-12 11,33;30,-11 22,35;41,-9 33,36",
            "#a58d47",
            0.025,
        ),
    ],
    "houses": [
        _solid("-20,22 -20,-4 20,-4 20,22", _STONE, INK, 0.04),
        _solid("-27,-3 -14,-26 14,-26 27,-3", _ROOF, INK, 0.04),
        _lines("0,20 0,10", INK, 0.07),
    ],
    "castle": [
        _lines("0,-48 0,-88"),
        _solid("0,-88 30,-78 0,-68", _ROOF, INK, 0.03),
        _solid("-20,0 -20,-48 20,-48 20,0", _STONE),
        _solid(
            "-62,46 -62,-36 -50,-36 -50,-26 -42,-26 -42,-36 -30,-36 -30,-8 30,-8"
            " 30,-36 42,-36 42,-26 50,-26 50,-36 62,-36 62,46",
            _STONE,
        ),
        _shade("-13,46 -13,20 0,10 13,20 13,46", INK),
    ],
    "tower": [_solid(_BATTLEMENTS, _STONE), _lines("0,-18 0,-6;0,46 0,32", INK, 0.1)],
    "temple": [
        _solid("-48,36 -48,-20 48,-20 48,36", "#8b8074"),
        _lines("-40,32 -40,-18;-14,32 -14,-18;14,32 14,-18;40,32 40,-18", _STONE, 0.13),
        _solid("-60,-20 0,-56 60,-20;-60,34 60,34 60,48 -60,48", _STONE),
    ],
    "ruin": [
        _solid(
            "-54,42 -54,-40 -38,-48 -30,-20 -16,-14 -10,10 4,14 4,42;20,42 20,-14"
            " 34,-26 42,-2 54,6 54,42",
            "#d5ccba",
        ),
        _lines("-38,0 -38,14", INK, 0.1),
    ],
    "mine": [
        Shape([_disc(0, 0, 0.6)], _STONE, INK),
        _lines("-32,34 26,-26;32,34 -26,-26", _WOOD, 0.09),
        _lines("4,-40 26,-28 40,-6;-4,-40 -26,-28 -40,-6", INK, 0.1),
    ],
    "mill": [
        _solid("-26,52 -15,-16 0,-30 15,-16 26,52", _STONE),
        _solid(
            "0,-16 -46,-48 -34,-62;0,-16 32,-62 46,-50;0,-16 46,16 34,30;0,-16 -32,30 -46,18",
            _WOOD,
            INK,
            0.04,
        ),
    ],
    "lighthouse": [
        _shade("0,-44 -66,-62 -66,-28;0,-44 66,-28 66,-62", "#f7d648", 0.85),
        _solid("-22,50 -12,-32 12,-32 22,50", _STONE),
        _solid("-18,20 -15,-4 15,-4 18,20;-14,-52 0,-68 14,-52", _ROOF, INK, 0.04),
        _solid("-10,-32 -10,-52 10,-52 10,-32", "#f7d648", INK, 0.04),
    ],
    "harbour": [
        Shape([_disc(0, 0, 0.6)], _STONE, INK),
        _lines("0,-26 0,42;-18,-14 18,-14;-36,12 -26,32 0,42 26,32 36,12", "#2c4f6e", 0.09),
        Shape([_disc(0, -0.36, 0.1)], "", "#2c4f6e", 0.06),
    ],
    "ship": [
        _lines("0,20 0,-66"),
        _solid("-58,12 -30,20 36,20 62,6 40,44 -42,44", _WOOD),
        _solid("6,-58 34,-30 42,8 6,10;-7,-44 -7,10 -42,6", PAPER, INK, 0.04),
    ],
    "camp": [
        _solid("-56,38 0,-42 56,38", _STONE),
        _shade("-16,38 0,0 16,38", INK),
        _lines("-10,-56 0,-42 10,-56"),
    ],
    "landmark": [
        _solid("0,-56 14,-18 54,-17 22,7 33,46 0,23 -33,46 -22,7 -54,-17 -14,-18", "#f2c744")
    ],
    "start": [
        Shape([_disc(0, 0, 0.72)], PAPER, INK, 0.06),
        Shape([_disc(0, 0, 0.58)], "#a32c26"),
    ],
}
