"""Towers, battlements and flags, which the landmarks are built from."""

from .houses import DARK, SLATE
from .shapes import Shape, block, box, joined, panel, polygon, round_tower

WALL, PALE, BANNER, GOLD = "#b9b4ab", "#dcd7cb", "#d8432f", "#f2c340"
DEEP = -0.3  # how far foundations reach down, for where the ground falls away


def flag(height: float = 0.15, color: str = BANNER) -> Shape:
    pole = round_tower(3, (0.006, 0, "#4a3a2c"), (0.005, height, "#4a3a2c"))
    cloth = polygon([(0, 0, height - 0.06), (0.12, 0.02, height - 0.035), (0, 0, height)], color)
    return pole + cloth.two_sided()


def arch(width: float, height: float, color: str) -> Shape:
    """An upright face with a rounded top, that looks along -Y."""
    x, spring = width / 2, height - width / 2
    top = [(0.55 * x, 0, height - 0.15 * x), (0, 0, height), (-0.55 * x, 0, height - 0.15 * x)]
    return polygon([(-x, 0, 0), (x, 0, 0), (x, 0, spring), *top, (-x, 0, spring)], color)


def windows(distance: float, height: float, size: float = 0.026) -> Shape:
    """One to each of the four sides."""
    window = panel(size, 2 * size, DARK).moved(0, -distance - 0.002, height)
    return joined(window.turned(90 * side) for side in range(4))


def merlons(length: float, count: int, color: str = PALE) -> Shape:
    """A row along X."""
    merlon = box(length / (2 * count - 1), 0.02, 0.032, color)
    pitch = 2 * length / (2 * count - 1)
    return joined(merlon.moved((k - (count - 1) / 2) * pitch) for k in range(count))


def shaft(radius: float, height: float) -> Shape:
    """A round tower with a flared top, as wide as 1.2 times its radius."""
    rings = [(1.15 * radius, DEEP, WALL), (radius, 0.06, WALL), (radius, height - 0.08, PALE)]
    rings += [(1.2 * radius, height - 0.05, WALL), (1.2 * radius, height, PALE)]
    return round_tower(8, *rings).shaded(0.25) + windows(0.924 * radius, height - 0.17)


def turret(radius: float, height: float, roof: str = SLATE, tip: str = "#86aede") -> Shape:
    rings = (1.42 * radius, height - 0.005, roof), (0.62 * radius, height + 1.1 * radius, roof)
    return shaft(radius, height) + round_tower(8, *rings, (0, height + 2.7 * radius, tip))


def keep(length: float, width: float, height: float) -> Shape:
    """A square tower with battlements."""
    body = block(length, width, height - DEEP, WALL).moved(z=DEEP).shaded(0.3)
    crown = block(length + 0.03, width + 0.03, 0.04, PALE, "#9a948a").moved(z=height - 0.04)
    row = merlons(length + 0.03, 3 if length < 0.25 else 4).moved(0, -width / 2 - 0.005, height)
    ends = merlons(0.02, 1).moved(length / 2 + 0.005, 0, height)
    return body + crown + row + ends + (row + ends).turned(180)
