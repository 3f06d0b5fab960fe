"""The few solids that the built-in props are put together from. None has an underside."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...core.parts import Part, linear

Ring = tuple[float, float, str]  # radius, height, colour


@dataclass(frozen=True)
class Shape:
    corners: NDArray[np.float64]  # (T, 3, 3)
    colors: NDArray[np.float32]  # (T, 3, 4)

    def __add__(self, other: "Shape") -> "Shape":
        corners = np.concatenate([self.corners, other.corners])
        return Shape(corners, np.concatenate([self.colors, other.colors]))

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> "Shape":
        return Shape(self.corners + np.array([x, y, z]), self.colors)

    def turned(self, degrees: float, axes: tuple[int, int] = (0, 1)) -> "Shape":
        corners, (a, b) = self.corners.copy(), axes
        flat = (corners[..., a] + 1j * corners[..., b]) * np.exp(1j * np.radians(degrees))
        corners[..., a], corners[..., b] = flat.real, flat.imag
        return Shape(corners, self.colors)

    def scaled(self, x: float, y: float = 0, z: float = 0) -> "Shape":
        """One factor scales all three axes."""
        return Shape(self.corners * np.array([x, y or x, z or x]), self.colors)

    def two_sided(self) -> "Shape":
        """For leaves, sails and flags, since engines draw only the front of a face."""
        normals = np.cross(*(self.corners[:, 1:] - self.corners[:, :1]).swapaxes(0, 1))
        gaps = normals / np.linalg.norm(normals, axis=1, keepdims=True) * 0.001
        return self + Shape(self.corners[:, ::-1] - gaps[:, None], self.colors[:, ::-1])

    def shaded(self, height: float, darkest: float = 0.6) -> "Shape":
        """Darker towards the ground, from ``height`` down, as if little light reached there."""
        light = darkest + (1 - darkest) * np.clip(self.corners[..., 2:] / height, 0, 1)
        colors = self.colors.copy()
        colors[..., :3] *= light.astype(np.float32)
        return Shape(self.corners, colors)

    def part(self) -> Part:
        rows = np.concatenate([self.corners.round(5) + 0.0, self.colors], axis=-1).reshape(-1, 7)
        rows = rows.astype(np.float32)
        order = np.lexsort(rows.T[::-1])  # as np.unique would, which is slow over rows
        is_new = np.append(True, (rows[order[1:]] != rows[order[:-1]]).any(axis=1))
        triangles = np.empty(len(rows), np.int32)
        triangles[order] = is_new.cumsum() - 1
        vertices = rows[order[is_new]]
        return Part(vertices[:, :3].copy(), triangles.reshape(-1, 3), vertices[:, 3:].copy())


def joined(shapes: Iterable[Shape]) -> Shape:
    corners, colors = zip(*((shape.corners, shape.colors) for shape in shapes), strict=True)
    return Shape(np.concatenate(corners), np.concatenate(colors))


def polygon(points: ArrayLike, *colors: str) -> Shape:
    """A convex face, counter-clockwise from its front. It has one colour, or one for each point."""
    corners = np.array(points, float)
    fan = np.array([(0, k, k + 1) for k in range(1, len(corners) - 1)])
    shades = np.broadcast_to([linear(color) for color in colors], (len(corners), 4))
    return Shape(corners[fan], shades[fan])


def lathe(sides: int, rings: Sequence[Ring], twist: float = 0.5, rough: float = 0) -> Shape:
    """A round solid, from the bottom up. ``twist`` is in sides a ring; ``rough`` dents it."""
    steps = np.arange(sides)
    loops = []
    for level, (radius, height, color) in enumerate(rings):
        dents = rough * radius * np.sin(steps * 2.4 + level * 1.7)
        flat = (radius + dents) * np.exp(2j * np.pi * (steps + 0.5 + level * twist) / sides)
        points = np.stack([flat.real, flat.imag, height + np.roll(dents, 2) * (height > 0)], axis=1)
        loops.append((radius, [(point, linear(color)) for point in points]))
    faces = []
    for (low_radius, low), (high_radius, high) in pairwise(loops):
        for k in range(sides):
            faces += [(low[k - 1], low[k], high[k - 1])] if low_radius else []
            faces += [(low[k], high[k], high[k - 1])] if high_radius else []
    corners = np.array([[point for point, _ in face] for face in faces])
    return Shape(corners, np.array([[color for _, color in face] for face in faces]))


def block(length: float, width: float, height: float, color: str, top: str = "") -> Shape:
    """Four walls, with a flat top if it is given a colour."""
    x, y = length / 2, width / 2
    plan = [(-x, -y), (x, -y), (x, y), (-x, y)]
    walls = [
        polygon([(*a, 0), (*b, 0), (*b, height), (*a, height)], color)
        for a, b in pairwise([*plan, plan[0]])
    ]
    lid = [polygon([(*corner, height) for corner in plan], top)] if top else []
    return sum(walls[1:] + lid, walls[0])


def ridge(length: float, width: float, height: float, color: str, ends: str = "") -> Shape:
    """Two slopes that meet along X, with gables if they are given a colour."""
    x, y = length / 2, width / 2
    half = polygon([(-x, -y, 0), (x, -y, 0), (x, 0, height), (-x, 0, height)], color)
    if ends:
        half += polygon([(x, -y, 0), (x, y, 0), (x, 0, height)], ends)
    return half + half.turned(180)


def panel(width: float, height: float, color: str) -> Shape:
    """An upright face that looks along -Y, such as a door."""
    x = width / 2
    return polygon([(-x, 0, 0), (x, 0, 0), (x, 0, height), (-x, 0, height)], color)


def box(length: float, width: float, height: float, color: str) -> Shape:
    """A block with a top of its own colour."""
    return block(length, width, height, color, color)


def round_tower(sides: int, *rings: Ring) -> Shape:
    """A lathe whose edges run straight up. With 4 or 8 sides, a face looks along -Y."""
    return lathe(sides, rings, twist=0)
