"""What icons are drawn with, on a square of 32 units with y up, and the two kinds of file."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Drawing = list[tuple[str, NDArray]]  # polygons with their colours, from back to front

SIDE = 32
_TOOLBAR_SHARE = 0.8  # of its square that one of Blender's own icons fills
BUTTON_SHIFT = -24  # of 255: outside the toolbar, Blender draws these icons too far to the right
_PIXELS, _OVERSAMPLING = 64, 8
_OUTLINE = (30, 30, 30, 150)


def polygon(color: str, *xy: float) -> Drawing:
    return [(color, np.reshape(xy, (-1, 2)).astype(float))]


def box(color: str, left: float, bottom: float, right: float, top: float) -> Drawing:
    return polygon(color, left, bottom, right, bottom, right, top, left, top)


def ring(x: float, y: float, radius: float, sides: int = 6, squash: float = 1) -> NDArray:
    """The corners of a regular polygon, the first of them at the top."""
    angles = np.arange(sides) * 2 * np.pi / sides
    return np.column_stack([x - radius * np.sin(angles), y + radius * squash * np.cos(angles)])


def hexagon(color: str, x: float, y: float, radius: float) -> Drawing:
    return [(color, ring(x, y, radius))]


def disc(color: str, x: float, y: float, radius: float) -> Drawing:
    return [(color, ring(x, y, radius, 20))]


def line(color: str, width: float, *xy: float) -> Drawing:
    points, drawing = np.reshape(xy, (-1, 2)).astype(float), []
    for start, end in pairwise(points):
        side = (end - start)[::-1] * (1, -1) / np.linalg.norm(end - start) * width / 2
        drawing.append((color, np.array([start + side, end + side, end - side, start - side])))
    return drawing + [(color, ring(x, y, width / 2, 10)) for x, y in points]


def curve(*xy: float) -> list[float]:
    """The points of a smooth line that cuts the corners of this one."""
    points = np.reshape(xy, (-1, 2)).astype(float)
    for _ in range(3):
        cuts = [points[:-1] * share + points[1:] * (1 - share) for share in (0.75, 0.25)]
        points = np.vstack([points[:1], np.stack(cuts, axis=1).reshape(-1, 2), points[-1:]])
    return points.ravel().tolist()


def arrow(color: str, x: float, tail: float, tip: float) -> Drawing:
    neck = tip - 8 * np.sign(tip - tail)
    head = polygon(color, x - 8, neck, x + 8, neck, x, tip)
    return box(color, x - 2.5, tail, x + 2.5, neck) + head


def toolbar_file(drawing: Drawing, shift: int = 0) -> bytes:
    """Blender's .dat: a header, the triangles' corners as bytes, then each corner's RGBA."""
    import bpy  # noqa: F401  (it brings mathutils)
    from mathutils.geometry import tessellate_polygon

    corners, colors = b"", b""
    for color, points in drawing:
        placed = np.rint(((points / SIDE - 0.5) * _TOOLBAR_SHARE + 0.5) * 255 + 1e-6)
        placed[:, 0] += shift
        triangles: Any = tessellate_polygon([[(x, y, 0) for x, y in points.round(4)]])
        corners += placed[np.array(triangles)].astype(np.uint8).tobytes()
        colors += bytes.fromhex(f"{color[1:]}ff") * 3 * len(triangles)
    return b"VCO\0\xff\xff\0\0" + corners + colors


def button_picture(drawing: Drawing) -> Any:
    """It has a dark outline, since Blender does not adapt a picture to a light theme."""
    from PIL import Image, ImageDraw

    size = _PIXELS * _OVERSAMPLING
    picture = Image.new("RGBA", (size, size))
    pen = ImageDraw.Draw(picture)
    placed = [(color, (points * (1, -1) + (0, SIDE)) * size / SIDE) for color, points in drawing]
    for _, points in placed:
        outline = [tuple(point) for point in np.vstack([points, points[:2]])]
        pen.line(outline, _OUTLINE, width=size // 14, joint="curve")
    for color, points in placed:
        pen.polygon(points.ravel().tolist(), color)
    return picture.resize((_PIXELS, _PIXELS), Image.Resampling.BOX)
