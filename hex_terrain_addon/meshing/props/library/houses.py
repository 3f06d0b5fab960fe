"""The houses of all biomes, and the parts that landmarks share with them."""

from functools import partial

from .model import BuiltInModel
from .shapes import Shape, block, box, joined, lathe, panel, polygon, ridge, round_tower

TIMBER, DARK, PLASTER, STONE = "#654530", "#2f3542", "#f6ecd6", "#cfc8ba"
TILE, SLATE, THATCH = "#cc5a38", "#4f74a3", "#cfa652"
_CLAY, _LOGS, _SNOW = "#ecd0a0", "#8f6440", "#f3f8fc"
_FOOTING = 0.05  # below the ground, for slopes


def gabled(
    length: float, width: float, eaves: float, wall: str, roof: str, pitch: float = 0.62
) -> Shape:
    """Walls and a roof whose ridge runs along X."""
    rise, overhang = pitch * width, 0.018
    walls = block(length, width, eaves + _FOOTING, wall).moved(z=-_FOOTING).shaded(eaves, 0.72)
    gable = [(length / 2, -width / 2, 0), (length / 2, width / 2, 0), (length / 2, 0, rise)]
    gables = polygon(gable, wall) + polygon(gable, wall).turned(180)
    drop = 2 * pitch * overhang
    cover = ridge(length + 2 * overhang, width + 2 * overhang, rise + drop, roof).shaded(rise, 0.72)
    return walls + gables.moved(z=eaves) + cover.moved(z=eaves - drop + 0.004)


def house(
    length: float, width: float, eaves: float, wall: str, roof: str, pitch: float = 0.62
) -> Shape:
    """With a door and windows."""
    window, front = panel(0.032, 0.036, DARK), -width / 2 - 0.002
    parts = [
        gabled(length, width, eaves, wall, roof, pitch),
        panel(0.044, 0.078, TIMBER).moved(-0.2 * length, front),
        window.moved(0.22 * length, front, 0.04),
        window.moved(0, front, eaves - 0.075).turned(180),
    ]
    for side in (-1, 1):
        parts.append(window.moved(0, -length / 2 - 0.002, eaves - 0.03).turned(90 * side))
        if eaves > 0.17:
            parts.append(window.moved(0.22 * length * side, front, eaves - 0.075))
    return joined(parts)


def _home(
    length: float, width: float, eaves: float, wall: str, roof: str, pitch: float = 0.62
) -> Shape:
    chimney = round_tower(4, (0.024, 0, "#94867a"), (0.022, pitch * width + 0.03, "#b5a89a"))
    chimney += panel(0.031, 0.031, DARK).turned(90, (2, 1)).moved(0, -0.0155, pitch * width + 0.03)
    return house(length, width, eaves, wall, roof, pitch) + chimney.moved(
        0.28 * length, 0.02, eaves
    )


def _townhouse(wall: str, roof: str) -> Shape:
    beam = block(0.186, 0.176, 0.012, TIMBER).moved(z=0.105)
    return _home(0.18, 0.17, 0.22, wall, roof) + beam


def _chapel() -> Shape:
    tower = block(0.1, 0.1, 0.4, STONE).moved(z=-_FOOTING).shaded(0.2)
    tower += panel(0.046, 0.09, TIMBER).moved(0, -0.052)
    tower += round_tower(4, (0.088, 0.345, SLATE), (0, 0.56, "#7f9fc6"))
    tower += joined(
        panel(0.03, 0.055, DARK).moved(0, -0.052, 0.27).turned(90 * k) for k in range(4)
    )
    return gabled(0.19, 0.15, 0.15, STONE, SLATE).turned(90).moved(0, 0.04) + tower.moved(0, -0.08)


def _flat_roofed(length: float, width: float, height: float, wall: str) -> Shape:
    walls = (
        block(length, width, height + _FOOTING, wall, wall).moved(z=-_FOOTING).shaded(height, 0.7)
    )
    terrace = panel(length - 0.035, width - 0.035, "#c9a06c").turned(90, (2, 1))
    walls += terrace.moved(0, 0.0175 - width / 2, height + 0.002)
    walls += panel(0.04, 0.07, "#2f7f8c").moved(-0.2 * length, -width / 2 - 0.002)
    window = panel(0.024, 0.032, DARK).moved(0.04, 0, height - 0.065)
    depths = (width, length, width, length)
    return walls + joined(
        window.moved(0, -d / 2 - 0.002).turned(90 * k) for k, d in enumerate(depths)
    )


def _adobe() -> Shape:
    awning = [(-0.09, -0.15, 0.075), (0.02, -0.15, 0.075), (0.02, -0.09, 0.1), (-0.09, -0.09, 0.1)]
    upper = box(0.1, 0.1, 0.08, _CLAY).moved(0.058, 0.038, 0.125)
    return _flat_roofed(0.22, 0.18, 0.125, _CLAY) + upper + polygon(awning, "#cf4f3a")


def _domed_house() -> Shape:
    rings = [(0.078, 0.14, "#2f93a0"), (0.062, 0.2, "#4cbcc0"), (0, 0.24, "#86dcd6")]
    return _flat_roofed(0.19, 0.19, 0.14, PLASTER) + lathe(6, rings)


def _round_hut(wall: str, eaves: str, peak: str, height: float) -> Shape:
    walls = round_tower(8, (0.105, -_FOOTING, wall), (0.105, 0.085, wall)).shaded(0.08, 0.7)
    roof = round_tower(8, (0.128, 0.078, eaves), (0, height, peak))
    return walls + roof + panel(0.04, 0.065, "#a8452f").moved(0, -0.1)


def _stilt_house() -> Shape:
    stilt = round_tower(3, (0.012, -_FOOTING, TIMBER), (0.012, 0.07, TIMBER))
    stilts = joined(stilt.moved(x, y) for x in (-0.09, 0.09) for y in (-0.1, 0.07))
    cabin = block(0.17, 0.13, 0.09, "#a98653") + panel(0.04, 0.065, DARK).moved(0, -0.067)
    cabin += round_tower(4, (0.16, 0.075, "#a8843c"), (0, 0.22, "#e0c070")).scaled(1, 0.82, 1)
    return stilts + box(0.22, 0.21, 0.012, _LOGS).moved(0, -0.015, 0.06) + cabin.moved(z=0.072)


HOUSES = (
    BuiltInModel("Adobe House", 0, _adobe),
    BuiltInModel("Cabin", 0, partial(_home, 0.22, 0.16, 0.11, _LOGS, "#5b5550", 0.75)),
    BuiltInModel("Chapel", 0, _chapel),
    BuiltInModel("Cottage", 0, partial(_home, 0.23, 0.16, 0.125, PLASTER, TILE)),
    BuiltInModel("Domed House", 0, _domed_house),
    BuiltInModel("Farmhouse", 0, partial(house, 0.23, 0.17, 0.11, PLASTER, THATCH, 0.75)),
    BuiltInModel("Guildhall", 0, partial(_townhouse, PLASTER, SLATE)),
    BuiltInModel("Lodge", 0, partial(_home, 0.22, 0.17, 0.115, _LOGS, _SNOW, 0.8)),
    BuiltInModel("Round Hut", 0, partial(_round_hut, "#c08f5c", "#a8843c", "#e0c070", 0.22)),
    BuiltInModel("Stilt House", 0, _stilt_house),
    BuiltInModel("Tower House", 0, partial(_flat_roofed, 0.16, 0.16, 0.25, "#e2b680")),
    BuiltInModel("Townhouse", 0, partial(_townhouse, "#f0d49c", "#b2452e")),
    BuiltInModel("Turf House", 0, partial(house, 0.25, 0.17, 0.09, "#7a5a40", "#7c9a4a")),
    BuiltInModel("Yurt", 0, partial(_round_hut, "#e3d6ba", "#f6efdf", "#c9b48c", 0.15)),
)
