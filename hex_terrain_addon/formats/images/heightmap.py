"""Turns a grid of heights into a map: averaged over each cell, in steps, with terrain by height."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...model.cells.layers import NO_WATER
from ...model.errors import HexTerrainError
from ...model.grid import shapes
from ...model.grid.layout import SQRT3
from ...model.hexmap import HexMap
from ...model.limits import MAX_ELEVATION
from ...model.notices import inform, warn
from ...model.settings import Settings
from ..messages import counted
from ..options import AUTO, ImportOptions, parse_size
from .cell_averages import average_over
from .height_tiles import check_not_encoded
from .spikes import without_spikes

MAX_PIXELS = 100_000_000
USUAL_SIDE = 44  # cells along the longer side, when no size is given

_LEVELS_A_CELL = 0.65  # relief then looks the same at any size: about a ninth of the map's width
_MOST_SUITED_LEVELS = 128
_MOST_ASPECT = 1000  # of a pixel. At the poles, one of degrees reaches 100
_USUAL_NO_DATA = (-32768, -32767, -9999, -99999)  # elevation models often use these unannounced
_CHANNELS = ("red", "green", "blue", "alpha")
_LUMINANCE = np.array([0.2126, 0.7152, 0.0722], np.float32)
_DITHER = 0.02  # channels that differ by less than this share of the range are one grey
# Each terrain, and the share of the land's height at which it ends.
_BANDS = {"Sand": 0.06, "Grass": 0.42, "Forest": 0.7, "Stone": 0.9, "Snow": np.inf}


@dataclass(frozen=True)
class Heights:
    values: NDArray[np.float32]  # (rows, columns), top row first, in the file's units; NaN: a hole
    depth: str  # as in "16-bit"
    no_data: float | None = None  # the value that the file itself calls a hole
    white: float = 1  # the greatest value that the file is meant to hold
    pixel_aspect: float = 1  # a pixel's width over its height, on the ground


def check_pixel_count(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise HexTerrainError(f"{width}x{height} pixels is more than the limit of {MAX_PIXELS:,}")


def pick_channel(pixels: NDArray[np.float32], channel: str) -> NDArray[np.float32]:
    """(rows, columns) heights from (rows, columns, 4) pixels, with NaN where transparent."""
    if channel == "alpha":
        return pixels[..., 3].copy()
    if channel == AUTO:
        channel = _likely_channel(pixels)
    if channel == "luminance":
        values = sum(pixels[..., index] * share for index, share in enumerate(_LUMINANCE))
    else:
        values = pixels[..., _CHANNELS.index(channel)]
    return np.where(pixels[..., 3] < 0.5, np.float32("nan"), values)


def map_from_heights(heights: Heights, options: ImportOptions) -> HexMap:
    values = flipped(with_holes(heights, options), options)
    settings = Settings(orientation=options.orientation_or("pointy"))
    aspect = heights.pixel_aspect
    if not 1 / _MOST_ASPECT <= aspect <= _MOST_ASPECT:
        warn("the size that it gives its pixels cannot be right, so they were taken to be square")
        aspect = 1
    width, height = map_size(values.shape, options.size, settings.orientation, aspect)
    if not options.levels:
        options = options.replace(levels=suited_levels(max(width, height)))
    cells = shapes.rectangle(width, height, settings.orientation)
    means = average_over(values, cells, settings.layout)
    if not options.value_range:
        means = without_spikes(values, means, cells, settings.layout)
    cells, means = cells[~np.isnan(means)], means[~np.isnan(means)]
    if not len(cells):
        raise HexTerrainError("every cell would be a hole: too little of the image has data")

    low, high = options.fixed_range() or (means.min(), means.max())
    if outside := np.count_nonzero((means < low) | (means > high)):
        warn(f"{counted(outside, 'cell')} lay outside the value range, and got its nearest end")
    span = high - low
    if span <= 1e-9 * max(abs(low), abs(high)):  # no more than the rounding of an average
        warn("the image has the same height everywhere, so the map is flat")
        span = np.inf
    shares = np.clip((means - low) / span, 0, 1)
    elevation = np.rint(shares * (options.levels - 1))
    flooded, water = np.zeros(len(cells), bool), 0
    if options.sea_level:
        sea = options.sea_between(low, high)
        flooded = means < sea
        # Rounding must not move the coast, so each side of it is kept on its side of the level.
        level = np.rint((sea - low) / span * (options.levels - 1))
        water = int(np.clip(level, int(sea > low), MAX_ELEVATION))
        elevation = np.where(flooded, elevation.clip(max=water - 1), elevation.clip(min=water))

    hex_map = HexMap(settings=settings)
    ids = np.array([hex_map.palette.find(name).id for name in _BANDS])
    bands = _bands(np.maximum(elevation - water, 0), water, options)
    terrain = ids[bands] if np.isfinite(span) else None
    hex_map.add(
        cells, elevation=elevation, terrain=terrain, water=np.where(flooded, water, NO_WATER)
    )
    if options.fine_heights:
        rest = shares * (options.levels - 1) - elevation
        hex_map.set(cells, fine_height=rest.clip(-0.5, 0.5).round(3))
    inform(f"made {width}x{height} cells, with {low:.6g} to {high:.6g} as {options.levels} levels")
    return hex_map


def flipped(image: NDArray, options: ImportOptions) -> NDArray:
    return image[:: -1 if options.flip_y else 1, :: -1 if options.flip_x else 1]


def suited_levels(side: int) -> int:
    """For a map with this many cells along its longer side."""
    return min(max(round(side * _LEVELS_A_CELL), 2), _MOST_SUITED_LEVELS)


def _bands(altitudes: NDArray, sea: int, options: ImportOptions) -> NDArray[np.intp]:
    """Each cell's place in ``_BANDS``, from its steps above the sea."""
    shares = altitudes / max(options.levels - 1 - sea, 1)
    if not options.value_range:  # with one, every tile must be painted by the same rule
        # Going half by area keeps a high plateau from being all snow, and a plain all sand.
        lower = np.searchsorted(np.sort(altitudes[altitudes > 0]), altitudes, side="right")
        shares = (shares + lower / max(lower.max(), 1)) / 2
    return np.searchsorted(list(_BANDS.values()), shares)


def _likely_channel(pixels: NDArray[np.float32]) -> str:
    planes = {name: pixels[..., index] for index, name in enumerate(_CHANNELS[:3])}
    if all(np.array_equal(planes["red"], planes[c], equal_nan=True) for c in ("green", "blue")):
        return "red"
    check_not_encoded(pixels)
    tint = max(np.abs(planes["red"] - planes[other]).max() for other in ("green", "blue"))
    if tint <= _DITHER * np.ptp(planes["red"]):
        return "luminance"
    varied = [name for name, plane in planes.items() if (plane != plane[0, 0]).any()]
    if len(varied) == 1:
        inform(f"only the {varied[0]} channel varies, so it gives the heights")
        return varied[0]
    warn(
        "the image is in colour, so its brightness was read; --channel chooses another, "
        "--layer terrain paints by colour, and --height-encoding reads a web map's tile"
    )
    return "luminance"


def with_holes(heights: Heights, options: ImportOptions) -> NDArray[np.float32]:
    """The values with NaN for every kind of hole. Says what was read."""
    marks = [heights.no_data, options.no_data_value(), *_USUAL_NO_DATA]
    holes = ~(np.abs(heights.values) < 1e30)
    for mark in marks:
        if mark is not None and abs(mark) < 1e30:
            holes |= heights.values == np.float32(mark)
    if holes.all():
        raise HexTerrainError("every pixel is transparent or has no data")
    values = np.where(holes, np.float32("nan"), heights.values)
    rows, columns = values.shape
    missing = f", {np.count_nonzero(holes):,} without data" if holes.any() else ""
    inform(
        f"read {columns}x{rows} pixels{missing}, {heights.depth}, "
        f"from {np.nanmin(values):.6g} to {np.nanmax(values):.6g}"
    )
    return values


def map_size(
    shape: tuple[int, ...], size: str, orientation: str, pixel_aspect: float = 1
) -> tuple[int, int]:
    """Columns and rows. What ``size`` leaves open keeps the image's shape on the ground."""
    rows, columns = shape
    rows_a_column = (
        rows / columns / pixel_aspect * (SQRT3 / 1.5) ** (1 if orientation == "pointy" else -1)
    )
    width, height = parse_size(size, "size") if size else (0, None)
    if not width and rows_a_column > 1:
        return max(round(USUAL_SIDE / rows_a_column), 1), USUAL_SIDE
    width = width or USUAL_SIDE
    return width, height or max(round(width * rows_a_column), 1)
