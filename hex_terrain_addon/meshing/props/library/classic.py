"""The classic props: one set for all terrains. Stored maps show them, so they may not change."""

from functools import partial

from .model import BuiltInModel
from .shapes import Shape, block, lathe, panel, ridge

_BARK, _TIMBER, _WINDOW, _SOIL = "#6b4a30", "#5d3f2a", "#3b4a5c", "#7d5a3a"
_PLASTER, _OCHRE, _STONE = "#f4ead5", "#e9cf9c", "#d3cdc0"
_TILE, _SLATE, _THATCH = "#c65a3a", "#5c7390", "#c9a04e"


def _trunk(height: float, color: str = _BARK) -> Shape:
    return lathe(4, [(0.03, 0, color), (0.018, height, color)], twist=0)


def _conifer(radius: float, height: float, tiers: int, dark: str, light: str) -> Shape:
    tree = _trunk(0.16)
    rise = (height - 0.09) / (tiers + 0.8)
    for tier in range(tiers):
        foot, spread = 0.09 + tier * rise, radius * (1 - 0.75 * tier / tiers)
        tree += lathe(6, [(spread, foot, dark), (0, foot + 1.8 * rise, light)]).turned(30 * tier)
    return tree


def _crown(radius: float, height: float, dark: str, light: str, sides: int = 6) -> Shape:
    rings = [(0, 0, dark), (radius, 0.27 * height, dark), (0.85 * radius, 0.75 * height, light)]
    return lathe(sides, [*rings, (0, height, light)], rough=0.1)


def _broadleaf(radius: float, height: float, dark: str, light: str, bark: str = _BARK) -> Shape:
    return _trunk(0.2, bark) + _crown(radius, height - 0.12, dark, light).moved(z=0.12)


def _oak() -> Shape:
    colors = "#3f7d33", "#78b23f"
    return _broadleaf(0.17, 0.44, *colors) + _crown(0.1, 0.17, *colors, 5).moved(0.11, 0.04, 0.13)


def _bush() -> Shape:
    def clump(radius: float) -> Shape:
        rings = [(0.8 * radius, 0, "#3c7434"), (radius, 0.8 * radius, "#589a3e")]
        return lathe(5, [*rings, (0, 1.5 * radius, "#7db84c")], rough=0.12)

    return clump(0.085).moved(-0.02) + clump(0.055).moved(0.06, 0.03)


def _field(crop: str, height: float, rows: int = 5, soil: str = _SOIL) -> Shape:
    length, width = 0.41, 0.35
    field = block(length, width, 0.012, _SOIL, soil)
    pitch = (width - 0.02) / rows
    furrow = ridge(length - 0.03, pitch * 0.82, height, crop, crop)
    for row in range(rows):
        field += furrow.moved(0, (row - (rows - 1) / 2) * pitch, 0.012)
    return field


def _haystacks() -> Shape:
    def stack(radius: float) -> Shape:
        rings = [(radius, 0, "#c79a3c"), (0.9 * radius, 1.1 * radius, "#e2bb55")]
        return lathe(6, [*rings, (0, 2.1 * radius, "#f0d478")])

    stubble = block(0.41, 0.35, 0.012, _SOIL, "#c9bb6c")
    return stubble + stack(0.08).moved(-0.07, 0.04) + stack(0.06).moved(0.1, -0.06)


def _house(length: float, width: float, eaves: float, wall: str, roof: str) -> Shape:
    pitch, overhang = 0.6 * width, 0.016
    house = block(length, width, eaves, wall)
    house += ridge(length, width, pitch, wall, wall).moved(z=eaves)
    cover = ridge(length + 2 * overhang, width + 2 * overhang, pitch + 1.2 * overhang, roof)
    house += cover.moved(z=eaves - 1.2 * overhang + 0.006)
    batch, front = panel(0.034, 0.036, _WINDOW), -width / 2 - 0.002
    house += panel(0.044, 0.08, _TIMBER).moved(-0.2 * length, front)
    house += batch.moved(0.22 * length, front, 0.045)
    for side in (-1, 1):
        house += batch.moved(0.22 * length * side, front, eaves - 0.08).turned(180)
        house += batch.moved(0, -length / 2 - 0.002, eaves - 0.04).turned(90 * side)
        if eaves > 0.17:
            house += batch.moved(0.22 * length * side, front, eaves - 0.07)
    return house


def _home(length: float, width: float, eaves: float, wall: str, roof: str) -> Shape:
    chimney = block(0.032, 0.032, 0.6 * width + 0.03, "#a08f80", "#3d3531")
    return _house(length, width, eaves, wall, roof) + chimney.moved(0.28 * length, 0.025, eaves)


def _church() -> Shape:
    tower = block(0.11, 0.11, 0.38, _STONE) + panel(0.05, 0.1, _TIMBER).moved(0, -0.057)
    tower += lathe(4, [(0.095, 0.375, _SLATE), (0, 0.62, "#7d93ad")], twist=0)
    for side in range(4):
        tower += panel(0.034, 0.06, _WINDOW).moved(0, -0.057, 0.29).turned(90 * side)
    return _house(0.19, 0.16, 0.16, _STONE, _SLATE).turned(90).moved(0, 0.04) + tower.moved(
        0, -0.09
    )


def _windmill() -> Shape:
    mill = lathe(6, [(0.11, 0, _STONE), (0.07, 0.33, _PLASTER)], twist=0).turned(30)
    mill += lathe(6, [(0.09, 0.325, _TILE), (0, 0.44, _TILE)]).turned(30)
    mill += block(0.044, 0.03, 0.085, _TIMBER, _TIMBER).moved(0, -0.085)
    mill += block(0.02, 0.06, 0.02, _TIMBER, _TIMBER).moved(0, -0.085, 0.32)
    sail = panel(0.012, 0.18, _TIMBER) + panel(0.05, 0.135, "#fbf6e8").moved(0.031, 0, 0.045)
    sail += Shape(sail.corners[:, ::-1], sail.colors).moved(0, 0.002)
    for blade in range(4):
        mill += sail.turned(35 + 90 * blade, axes=(0, 2)).moved(0, -0.11, 0.33)
    return mill


def _rock(radius: float, height: float) -> Shape:
    rings = [(radius, 0, "#77736e"), (0.75 * radius, 0.7 * height, "#9c9892")]
    return lathe(5, [*rings, (0, height, "#b3afa8")], rough=0.2)


# Each list is in the order of its names, which is how Blender numbers a collection's objects.
CLASSIC_MODELS = {
    "plants": (
        BuiltInModel("Beech", 4, partial(_broadleaf, 0.17, 0.48, "#4b8d35", "#93c548"), 0.01),
        BuiltInModel(
            "Birch", 2, partial(_broadleaf, 0.125, 0.5, "#7aa53a", "#c2d65c", "#e6e1d3"), 0.03
        ),
        BuiltInModel("Bush", 1.5, _bush, 0.1),
        BuiltInModel("Fir", 1, partial(_conifer, 0.18, 0.6, 3, "#245c3c", "#4b9352"), 4),
        BuiltInModel("Maple", 0.4, partial(_broadleaf, 0.155, 0.42, "#c9772b", "#f0b53f"), 0.01),
        BuiltInModel("Oak", 4, _oak, 0.01),
        BuiltInModel("Pine", 0.5, partial(_conifer, 0.17, 0.46, 2, "#34703c", "#69a64e"), 4),
        BuiltInModel("Spruce", 0.5, partial(_conifer, 0.15, 0.7, 4, "#1f5244", "#3f8563"), 6),
    ),
    "farms": (
        BuiltInModel("Cabbages", 2, partial(_field, "#69b04a", 0.035, 4)),
        BuiltInModel("Flax", 0.5, partial(_field, "#9b8fd0", 0.035, 5, "#6d8c48")),
        BuiltInModel("Furrows", 1.2, partial(_field, "#99704a", 0.02, 6)),
        BuiltInModel("Haystacks", 1, _haystacks),
        BuiltInModel("Wheat", 4, partial(_field, "#ecc653", 0.04, 6, "#c29a3e")),
    ),
    "buildings": (
        BuiltInModel("Church", 0.5, _church),
        BuiltInModel("Cottage", 5, partial(_home, 0.23, 0.17, 0.13, _PLASTER, _TILE)),
        BuiltInModel("Hall", 1.5, partial(_home, 0.24, 0.18, 0.2, _STONE, _SLATE)),
        BuiltInModel("Hut", 2, partial(_house, 0.2, 0.17, 0.115, _PLASTER, _THATCH)),
        BuiltInModel("Townhouse", 4, partial(_home, 0.19, 0.18, 0.23, _OCHRE, "#a9452f")),
        BuiltInModel("Windmill", 0.25, _windmill),
    ),
    "rocks": (
        BuiltInModel("Boulder", 1, partial(_rock, 0.105, 0.14)),
        BuiltInModel("Stones", 1, lambda: _rock(0.07, 0.08) + _rock(0.04, 0.05).moved(0.08, 0.04)),
    ),
}
