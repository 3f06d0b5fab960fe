"""The trees and shrubs of all biomes. Woods hold thousands, so each has few triangles."""

from functools import partial
from typing import Any

from .model import BuiltInModel
from .shapes import Shape, joined, lathe, polygon, round_tower

_BARK, _PALE_BARK, _DEAD_WOOD, _SNOW = "#65462f", "#e9e4d6", "#6d6152", "#f3f8fc"


def _trunk(height: float, color: str = _BARK, radius: float = 0.036) -> Shape:
    """It starts below the ground, for slopes, and its tip is hidden in the crown."""
    return lathe(3, [(radius, -0.04, color), (0, height, color)])


def _crown(radius: float, foot: float, top: float, dark: str, light: str) -> Shape:
    rise = top - foot
    rings = [(radius, foot + 0.3 * rise, dark), (0.82 * radius, foot + 0.78 * rise, light)]
    return lathe(5, [(0, foot, dark), *rings, (0, top, light)], rough=0.1)


def _broadleaf(radius: float, height: float, dark: str, light: str, bark: str = _BARK) -> Shape:
    return _trunk(0.9 * height, bark) + _crown(radius, 0.09, height, dark, light)


def _conifer(radius: float, height: float, tiers: int, dark: str, light: str) -> Shape:
    rise = (height - 0.07) / (tiers + 0.9)
    tree = _trunk(0.5 * height)
    for tier in range(tiers):
        foot, spread = 0.07 + tier * rise, radius * (1 - 0.78 * tier / tiers)
        tree += lathe(5, [(spread, foot, dark), (0, foot + 1.9 * rise, light)]).turned(36 * tier)
    return tree


def _shrub(radius: float, dark: str, light: str) -> Shape:
    rings = [(radius, -0.02, dark), (0.85 * radius, 0.75 * radius, light)]
    return lathe(4, [*rings, (0, 1.15 * radius, light)], rough=0.14)


def _umbrella(radius: float, height: float, dark: str, light: str, bark: str = _BARK) -> Shape:
    rings = [(0, 0.7 * height, dark), (radius, 0.76 * height, dark)]
    crown = lathe(
        5, [*rings, (0.66 * radius, 0.95 * height, light), (0, height, light)], rough=0.06
    )
    return (_trunk(height, bark, 0.04) + crown).turned(5, axes=(0, 2))


def _fronds(count: int, length: float, dark: str, light: str) -> Shape:
    """Leaves that arch out from the origin."""
    left, right = (0.55, 0.2, 0.22), (0.55, -0.2, 0.22)
    leaf = polygon([(0, 0, 0), right, left], dark, light, light)
    leaf += polygon([right, (1, 0, -0.16), left], light, dark, light)
    return joined(
        leaf.scaled(length).turned(14 * (k % 2), axes=(0, 2)).turned(360 * k / count)
        for k in range(count)
    )


def _palm(height: float, lean: float, dark: str, light: str) -> Shape:
    stem = round_tower(3, (0.028, -0.04, "#7d5c3b"), (0.015, height, "#b08d5c"))
    return (stem + _fronds(7, 0.25, dark, light).moved(z=height - 0.005)).turned(lean, axes=(0, 2))


def _cactus() -> Shape:
    def column(radius: float, height: float) -> Shape:
        rings = (0.7 * radius, 0, "#3f7a4a"), (radius, height - radius, "#6fae62")
        return round_tower(3, *rings, (0, height, "#8cc474"))

    arm = lathe(3, [(0, 0, "#3f7a4a"), (0.032, 0.07, "#5a9a55"), (0, 0.17, "#8cc474")], twist=0)
    arms = arm.turned(-32, (0, 2)).moved(0.01, 0, 0.09) + arm.turned(36, (0, 2)).moved(0, 0, 0.14)
    return column(0.042, 0.36).moved(z=-0.03) + arms


def _dead_tree() -> Shape:
    def limb(length: float, lean: float, turn: float, foot: float) -> Shape:
        spike = lathe(3, [(0.016, 0, _DEAD_WOOD), (0, length, "#a39885")])
        return spike.turned(lean, axes=(0, 2)).turned(turn).moved(z=foot)

    limbs = [(0.22, 42, 0, 0.12), (0.19, 48, 140, 0.18), (0.15, 38, 250, 0.25)]
    return joined([_trunk(0.47, _DEAD_WOOD, 0.042), *(limb(*each) for each in limbs)])


def _willow(dark: str, light: str) -> Shape:
    rings = [(0.21, 0.15, dark), (0.16, 0.36, light), (0, 0.45, light)]
    return _trunk(0.4, "#4d3d2e", 0.055) + lathe(6, rings, rough=0.2)


def _broadleaf_tree(name: str, *shape: Any, thirst: float = 1) -> BuiltInModel:
    return BuiltInModel(name, 0, partial(_broadleaf, *shape), 0.03, thirst)


def _conifer_tree(name: str, *shape: Any) -> BuiltInModel:
    return BuiltInModel(name, 0, partial(_conifer, *shape), hardiness=4, thirst=0.5)


def _low_shrub(name: str, *shape: Any) -> BuiltInModel:
    return BuiltInModel(name, 0, partial(_shrub, *shape), hardiness=0.3, is_shrub=True)


PLANTS = (
    BuiltInModel("Acacia", 0, partial(_umbrella, 0.24, 0.4, "#5c7f2f", "#a3b649")),
    _broadleaf_tree("Aspen", 0.15, 0.5, "#c58a1e", "#f7d04a", _PALE_BARK),
    _broadleaf_tree("Beech", 0.2, 0.47, "#3c7d2f", "#8cc043"),
    _broadleaf_tree("Birch", 0.15, 0.5, "#6b9c34", "#bcd65a", _PALE_BARK),
    _low_shrub("Bush", 0.12, "#356e30", "#79b247"),
    BuiltInModel("Cactus", 0, _cactus, thirst=0.01, is_shrub=True),
    BuiltInModel("Coconut Palm", 0, partial(_palm, 0.5, 14, "#35853a", "#9bd14c"), thirst=5),
    BuiltInModel("Cypress", 0, partial(_umbrella, 0.2, 0.5, "#2b4f31", "#638a43", "#4d3d2e")),
    BuiltInModel("Date Palm", 0, partial(_palm, 0.4, -7, "#2a7040", "#78b648"), thirst=100),
    BuiltInModel("Dead Tree", 0, _dead_tree),
    BuiltInModel(
        "Fern", 0, lambda: _fronds(5, 0.19, "#23773a", "#7fd04e").moved(z=0.04), 1, 1, True
    ),
    _conifer_tree("Fir", 0.2, 0.6, 3, "#1d5238", "#4c9450"),
    _conifer_tree("Frosted Fir", 0.19, 0.56, 3, "#3f7464", _SNOW),
    _low_shrub("Heather", 0.11, "#5c5a44", "#a87892"),
    _low_shrub("Juniper", 0.11, "#27513c", "#57875c"),
    BuiltInModel("Kapok", 0, partial(_umbrella, 0.29, 0.68, "#1d6a38", "#6cbc45", "#a08e6e")),
    _conifer_tree("Larch", 0.17, 0.54, 3, "#9a7423", "#e3b944"),
    _broadleaf_tree("Mahogany", 0.23, 0.48, "#14552f", "#369a44"),
    _broadleaf_tree("Maple", 0.19, 0.44, "#b3521f", "#f09a35"),
    _broadleaf_tree("Oak", 0.22, 0.43, "#2c682f", "#68a63b"),
    _conifer_tree("Pine", 0.19, 0.47, 2, "#2b6438", "#6aa64c"),
    _broadleaf_tree("Poplar", 0.1, 0.62, "#437f33", "#9cc64e", thirst=6),
    _broadleaf_tree("Rowan", 0.17, 0.4, "#8c2a22", "#d9553a"),
    _low_shrub("Sagebrush", 0.09, "#74794a", "#b1b878"),
    _conifer_tree("Snowy Spruce", 0.16, 0.68, 3, "#9fc0bd", _SNOW),
    _conifer_tree("Spruce", 0.16, 0.7, 3, "#17463c", "#3a8062"),
    BuiltInModel("Willow", 0, partial(_willow, "#456f39", "#94b35a"), 0.03, 5),
)
