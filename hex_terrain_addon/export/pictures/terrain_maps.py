"""A heightmap and terrain weights, for an engine's own terrain system. No renderer is used."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...formats.images.png_writing import encode_png
from ...model.cells.pages import PRESENT
from ...model.errors import HexTerrainError
from ...model.grid import hexes
from ...model.hexmap import HexMap
from ...model.notices import progress
from ...model.surface import surface_of
from ..options import BuildOptions
from .pixel_grid import PixelGrid

MAX_WEIGHTED_TERRAINS = 32
_PIXELS_AT_ONCE = 100_000
_BLEND = 0.45  # the width over which two terrains mix, in cell sizes


def write_heights(hex_map: HexMap, path: Path, options: BuildOptions) -> None:
    """16-bit grey, from the lowest ground to the highest. Under water, it is the bed."""
    grid, surface = PixelGrid.of(hex_map, options.width), surface_of(hex_map)
    heights = np.full((grid.height, grid.width), np.nan, np.float32)
    for rows, points in _strips(grid):
        on_map = hex_map.contains(hex_map.layout.to_cell(points))
        if on_map.any():
            heights[rows][on_map] = surface.ground_heights(points[on_map])
    if np.isnan(heights).all():
        raise HexTerrainError(
            "no cell is as large as a pixel: use a greater width, or name a region"
        )
    low, high = float(np.nanmin(heights)), float(np.nanmax(heights))
    shares = np.nan_to_num((heights - low) / (high - low or 1))
    path.write_bytes(encode_png(np.rint(shares * 65_535).astype(np.uint16)[..., None]))
    grid.describe(hex_map, path, lowest=low, highest=high)


def write_weights(hex_map: HexMap, path: Path, options: BuildOptions) -> None:
    """Four terrains to a picture, one a channel. On the map, a pixel's weights add up to 255."""
    grid, layout = PixelGrid.of(hex_map, options.width), hex_map.layout
    used = np.unique(hex_map.get(hex_map.cells(), "terrain"))
    if len(used) > MAX_WEIGHTED_TERRAINS:
        raise HexTerrainError(
            f"{len(used):,} terrains is more than the limit of {MAX_WEIGHTED_TERRAINS} for weights"
        )
    weights = np.zeros((grid.height, grid.width, -(-len(used) // 4) * 4), np.uint8)
    for rows, points in _strips(grid):
        cells = hexes.within(layout.to_cell(points), 1)
        found = hex_map.read(cells, [PRESENT, "terrain"])
        away = np.linalg.norm(layout.to_world(cells) - points[:, :, None], axis=-1) / layout.size
        shares = (
            np.maximum(1 - (away - away.min(axis=-1, keepdims=True)) / _BLEND, 0) * found[PRESENT]
        )
        running = np.dstack([(shares * (found["terrain"] <= n)).sum(axis=-1) for n in used])
        # Rounding the running totals leaves no pixel one short or one over.
        running = np.rint(255 * running / np.maximum(running[..., -1:], 1e-9))
        weights[rows, :, : len(used)] = np.diff(running, prepend=0)
    pictures = []
    for number, first in enumerate(range(0, len(used), 4)):
        file = path.with_name(f"{path.stem}.{number}{path.suffix}") if number else path
        file.write_bytes(encode_png(weights[..., first : first + 4]))
        names = [hex_map.palette.find(n).name for n in used[first : first + 4].tolist()]
        pictures.append({"image": file.name, "terrains": names})
    grid.describe(hex_map, path, weights=pictures)


def _strips(grid: PixelGrid) -> Iterator[tuple[slice, NDArray[np.float64]]]:
    step = max(_PIXELS_AT_ONCE // grid.width, 1)
    for first in progress(range(0, grid.height, step), "Sampling"):
        rows = slice(first, first + step)
        yield rows, grid.points(range(grid.height)[rows])
