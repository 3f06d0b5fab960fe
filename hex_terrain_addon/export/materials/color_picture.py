"""Vertex colours as one picture from above, for sheets on which they change at every vertex.

Such a sheet would need a swatch for each triangle, and could share no vertex (``color_texture``).
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...meshing.core.parts import Part
from .color_texture import to_bytes

_PIXELS_IN_A_TRIANGLE = 4
_FINE_TRIANGLES = 25  # the percentile of area that the pixels are sized for
_SIDES = (4, 11)  # powers of two
_MARGIN = 2  # pixels, so that the filter does not wrap round
_TRIANGLES_AT_ONCE = 1 << 14


@dataclass(frozen=True)
class Picture:
    pixels: NDArray[np.uint8]  # (H, W, 4) sRGB, with the bottom row first
    corner: NDArray[np.float64]  # (2,) where u and v are 0
    size: NDArray[np.float64]  # (2,) in map units

    def uvs_of(self, part: Part) -> NDArray[np.float32]:
        """(T, 3, 2), for the part that was drawn or a lower level of it."""
        uvs = (part.positions[:, :2] - self.corner) / self.size
        return uvs.astype(np.float32)[part.triangles]


def picture_of(part: Part) -> Picture:
    places = part.positions[:, :2].astype(np.float64)
    low, extent = places.min(axis=0), np.maximum(np.ptp(places, axis=0), 1e-9)
    a, b, c = places[part.triangles.T]
    areas = _cross(b - a, c - a) / 2
    seen = areas > 0  # a wall takes the colours of its upper edge
    areas = areas[seen] if seen.any() else extent.prod(keepdims=True)
    fine = max(np.percentile(areas, _FINE_TRIANGLES), areas.mean() / 2)  # slivers count little
    sides = extent / np.sqrt(fine / _PIXELS_IN_A_TRIANGLE) + 2 * _MARGIN
    width, height = sides = 2 ** np.rint(np.log2(sides)).clip(*_SIDES).astype(np.int64)
    pixel = extent / (sides - 2 * _MARGIN)
    corner = low - _MARGIN * pixel

    places = (places - corner) / pixel - 0.5  # pixels' centres are whole numbers
    canvas = np.zeros((height, width, 5), np.float32)  # linear RGBA, and 1 where it is drawn
    colors = np.pad(part.colors, ((0, 0), (0, 1)), constant_values=1)
    canvas[tuple(np.rint(places).astype(np.int64).T[::-1])] = colors  # for slivers, and the rim
    triangles = part.triangles[seen]
    triangles = triangles[part.positions[triangles, 2].sum(axis=1).argsort(kind="stable")]
    for start in range(0, len(triangles), _TRIANGLES_AT_ONCE):  # upwards, so the highest shows
        some = triangles[start : start + _TRIANGLES_AT_ONCE]
        _draw(canvas, places[some], colors[some])
    return Picture(to_bytes(_filled(_grown(canvas))[..., :4]), corner, pixel * sides)


def _cross(a: NDArray, b: NDArray) -> NDArray:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def _draw(canvas: NDArray, corners: NDArray, colors: NDArray) -> None:
    """Draw (T, 3, 2) triangles with (T, 3, 5) colours, by trying each pixel of their boxes."""
    first = np.ceil(corners.min(axis=1)).astype(np.int64)
    boxes = np.floor(corners.max(axis=1)).astype(np.int64) - first + 1
    counts = boxes.prod(axis=1)
    owners = np.arange(len(corners)).repeat(counts)
    in_box = np.arange(len(owners)) - (counts.cumsum() - counts)[owners]
    pixels = first[owners] + np.column_stack(np.divmod(in_box, boxes[owners, 0])[::-1])
    spokes = corners[owners] - pixels[:, None]
    weights = _cross(spokes[:, [1, 2, 0]], spokes[:, [2, 0, 1]])
    weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1e-30)
    inside = weights.min(axis=1) > -1e-9
    x, y = pixels[inside].T
    canvas[y, x] = np.einsum("pc,pck->pk", weights[inside], colors[owners[inside]])


def _grown(canvas: NDArray) -> NDArray:
    """With one more ring of pixels drawn, which the filter reads at the sheet's outline."""
    rows = canvas + np.roll(canvas, 1, 0) + np.roll(canvas, -1, 0)
    around = rows + np.roll(rows, 1, 1) + np.roll(rows, -1, 1)
    return np.where(canvas[..., 4:] > 0, canvas, _mean(around))


def _filled(canvas: NDArray) -> NDArray:
    """Blank pixels take the colours nearby, or mipmaps would darken the outline."""
    if canvas[..., 4].all() or min(canvas.shape[:2]) == 1:
        return np.where(canvas[..., 4:] > 0, canvas, _mean(canvas.sum(axis=(0, 1))))
    rows = canvas[::2] + canvas[1::2]
    coarse = _filled(_mean(rows[:, ::2] + rows[:, 1::2]))
    return np.where(canvas[..., 4:] > 0, canvas, coarse.repeat(2, axis=0).repeat(2, axis=1))


def _mean(sums: NDArray) -> NDArray:
    return sums / np.maximum(sums[..., 4:], 1e-6)
