"""Writes a map's labels over a finished render, so that no haze, blur or hill hides them."""

from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy_extras.object_utils import world_to_camera_view
from mathutils import Vector
from numpy.typing import NDArray

from ...editing.entities.labels import LABEL_KINDS, labels_of
from ...formats.images.png_writing import encode_png
from ...model.colors import parse_color, to_srgb
from ...model.hexmap import HexMap
from ..printing.glyphs import outlines_of
from ..printing.lettering import Wish, placed
from ..printing.marks import Text

# By kind: the size in picture widths, the colour, and the room left for the thing itself, in sizes.
_STYLES = {
    "place": (0.0135, "#ffffff", 1.0),
    "region": (0.023, "#fff1c4", 0.0),
    "river": (0.012, "#cdeeff", 0.0),
}
_SMALLEST = 10  # pixels
_SAMPLES = 4  # along a side of a pixel
_WEIGHT, _HALO = 0.012, 0.1  # how far letters and their dark edge spread, in sizes
_HALO_COLOR, _HALO_OPACITY = "#16191c", 0.8


def write_labels(scene: Any, hex_map: HexMap, origin: NDArray, picture: Path) -> None:
    """``picture`` is the render of ``scene``, in which the map was moved by minus ``origin``."""
    labels = sorted(labels_of(hex_map), key=lambda label: list(LABEL_KINDS).index(label.kind))
    if not labels:
        return
    scene.view_layers[0].update()
    size = np.array([scene.render.resolution_x, scene.render.resolution_y])
    wishes = []
    for label in labels:
        seen = world_to_camera_view(scene, scene.camera, Vector(label.position - origin))
        x, y, depth = seen.x, seen.y, seen.z
        if 0 <= x <= 1 and 0 <= y <= 1 and depth > 0:
            share, color, clearance = _STYLES[label.kind]
            letters = max(share * size[0] * label.scale, _SMALLEST)
            text = Text(label.text, x * size[0], (1 - y) * size[1], letters, color=color)
            wishes.append(Wish(text, clearance * letters))
    names = [wish.text.text for wish in wishes]
    drawn = dict(zip(names, outlines_of(names), strict=True))
    pixels = _read(picture)
    for text in placed(wishes, np.array([(0, 0), size]), (), lambda t: drawn[t.text][1] * t.size):
        _write(pixels, text, *drawn[text.text])
    channels = 4 if scene.render.film_transparent else 3
    picture.write_bytes(encode_png(np.rint(pixels[..., :channels] * 255).astype(np.uint8)))


def _read(picture: Path) -> NDArray[np.float32]:
    """(rows, columns, 4) as stored, top row first."""
    image: Any = bpy.data.images.load(str(picture))
    try:
        pixels = np.empty((image.size[1], image.size[0], 4), np.float32)
        image.pixels.foreach_get(pixels.ravel())
    finally:
        bpy.data.images.remove(image)
    return pixels[::-1]


def _write(pixels: NDArray, text: Text, loops: list[NDArray], width: float) -> None:
    if not loops:
        return
    loops = [(loop - (width / 2, 0)) * (text.size, -text.size) + (text.x, text.y) for loop in loops]
    points, rim = np.concatenate(loops), 2 + _HALO * text.size
    left, top = np.maximum(points.min(axis=0) - rim, 0).astype(int)
    right, bottom = (points.max(axis=0) + rim).astype(int) + 1
    patch = pixels[top:bottom, left:right]
    rows, columns, _ = patch.shape
    inside = _filled(
        [(loop - (left, top)) * _SAMPLES for loop in loops], rows * _SAMPLES, columns * _SAMPLES
    )
    for spread, color, opacity in ((_HALO, _HALO_COLOR, _HALO_OPACITY), (_WEIGHT, text.color, 1)):
        covered = _grown(inside, round(spread * text.size * _SAMPLES))
        alpha = opacity * covered.reshape(rows, _SAMPLES, columns, _SAMPLES).mean(axis=(1, 3))
        patch += (np.append(to_srgb(parse_color(color)), 1) - patch) * alpha[..., None]


def _filled(loops: list[NDArray], rows: int, columns: int) -> NDArray[np.bool_]:
    """The samples that the loops wind round."""
    starts, ends = np.concatenate(loops), np.concatenate([np.roll(p, -1, axis=0) for p in loops])
    y = np.arange(rows)[:, None] + 0.5
    row, edge = np.nonzero((starts[:, 1] <= y) != (ends[:, 1] <= y))
    run = ends[edge] - starts[edge]
    x = starts[edge, 0] + run[:, 0] * (y[row, 0] - starts[edge, 1]) / run[:, 1]
    crossings = np.zeros((rows, columns + 1))
    np.add.at(crossings, (row, np.rint(x).clip(0, columns).astype(int)), np.sign(run[:, 1]))
    return crossings.cumsum(axis=1)[:, :-1] != 0


def _grown(flags: NDArray[np.bool_], steps: int) -> NDArray[np.bool_]:
    """By turns in a cross and in a square, which comes near to a disc."""
    for step in range(steps):
        tall = flags | np.roll(flags, 1, axis=0) | np.roll(flags, -1, axis=0)
        source = tall if step % 2 else flags
        flags = tall | np.roll(source, 1, axis=1) | np.roll(source, -1, axis=1)
    return flags
