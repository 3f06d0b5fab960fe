"""Averages an image over the cells of a map, whose bounds the image exactly covers."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ...model.grid import hexes
from ...model.grid.hexes import Cells
from ...model.grid.layout import Layout

_POINTS_AT_ONCE = 1 << 18
_FEWEST_PIXELS = 2  # from a cell's centre to a corner; with fewer, pixels are interpolated
_ENOUGH_PIXELS = 16  # with more, pixels are first merged into blocks

Floats = NDArray[np.float64]


def average_over(values: NDArray, cells: Cells, layout: Layout) -> Floats:
    """A mean for each of (N, 2) cells; NaN where most of the cell is NaN."""
    centres, corners = layout.to_world(cells), layout.corners((0, 0))
    top_left, pixel = _frame(values, centres, corners)
    known = ~np.isnan(values)
    planes = np.where(known, values, 0), known
    if np.abs(pixel).max() * _FEWEST_PIXELS <= layout.size:
        total, weight, area = _binned(planes, top_left, pixel, cells, layout)
    else:
        spots = np.concatenate([[(0, 0)], corners * 0.65]) / pixel
        total, weight = _interpolated(planes, (centres - top_left) / pixel - 0.5, spots)
        area = np.full(len(centres), len(spots))
    return np.where(weight * 2 >= area, total / np.maximum(weight, 1e-9), np.nan)


def pixels_in_cells(
    values: NDArray, cells: Cells, layout: Layout, at_once: int
) -> Iterator[NDArray]:
    """(at_once, 19) pixels spread evenly over each cell, the middle one first."""
    centres = layout.to_world(cells)
    top_left, pixel = _frame(values, centres, layout.corners((0, 0)))
    spots = layout.to_world(np.concatenate([hexes.ring((0, 0), n) for n in range(3)])) / 4.5
    for start in range(0, len(cells), at_once):
        places = (centres[start : start + at_once, None] + spots - top_left) / pixel
        yield values[places[..., 1].astype(np.intp), places[..., 0].astype(np.intp)]


def _frame(values: NDArray, centres: Floats, corners: Floats) -> tuple[Floats, Floats]:
    """In map space: the image's top left corner, and the step from one pixel to the next."""
    low, high = centres.min(axis=0) + corners.min(axis=0), centres.max(axis=0) + corners.max(axis=0)
    return np.array([low[0], high[1]]), (high - low) / values.shape[::-1] * (1, -1)


def _binned(
    planes: tuple[NDArray, ...],
    top_left: Floats,
    pixel: Floats,
    cells: Cells,
    layout: Layout,
) -> Floats:
    """(3, N): for each cell, the sum of its pixels in each plane, and their number."""
    rows, columns = planes[0].shape
    block = np.maximum(layout.size / np.abs(pixel) // _ENOUGH_PIXELS, 1).astype(int)
    xs, ys = np.arange(0, columns, block[0]), np.arange(0, rows, block[1])
    widths, heights = np.diff(xs, append=columns), np.diff(ys, append=rows)
    keys = hexes.sort_keys(cells)
    ordered, sums = np.sort(keys), np.zeros((3, len(cells)))
    band = max(_POINTS_AT_ONCE // (columns * block[1]), 1)
    for start in range(0, len(ys), band):
        tops, talls = ys[start : start + band], heights[start : start + band]
        middles = np.stack(np.meshgrid(xs + widths / 2, tops + talls / 2), axis=-1)
        under = hexes.sort_keys(layout.to_cell(top_left + middles * pixel)).ravel()
        index = np.searchsorted(ordered, under).clip(max=len(cells) - 1)
        inside = ordered[index] == under
        if not inside.any():
            continue
        index = index[inside]
        first = index.min()
        strips = [plane[tops[0] : tops[-1] + talls[-1]].astype(np.float64) for plane in planes]
        blocks = [np.add.reduceat(np.add.reduceat(s, tops - tops[0]), xs, axis=1) for s in strips]
        for running, amounts in zip(sums, [*blocks, np.outer(talls, widths)], strict=True):
            part = np.bincount(index - first, amounts.ravel()[inside])
            running[first : first + len(part)] += part
    return sums[:, np.searchsorted(ordered, keys)]


def _interpolated(planes: tuple[NDArray, ...], centres: Floats, spots: Floats) -> Floats:
    """(2, N): each plane, summed over the ``spots`` round (N, 2) ``centres``, both in pixels."""
    last = np.array(planes[0].shape[::-1]) - 1
    sums = np.zeros((len(planes), len(centres)))
    for spot in spots:
        points = np.clip(centres + spot, 0, last)
        before = points.astype(np.intp)
        after, beyond = np.minimum(before + 1, last), points - before
        sides = (before, 1 - beyond), (after, beyond)
        for x, x_share in sides:
            for y, y_share in sides:
                for running, plane in zip(sums, planes, strict=True):
                    running += plane[y[:, 1], x[:, 0]] * (x_share[:, 0] * y_share[:, 1])
    return sums
