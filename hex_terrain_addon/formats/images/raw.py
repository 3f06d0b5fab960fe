"""Heightmaps with no header. Of the ways to read the bytes, the right one is the smooth one."""

import math

import numpy as np
from numpy.typing import NDArray

from ...model.errors import HexTerrainError
from ..options import AUTO, ImportOptions, parse_size
from .heightmap import Heights, check_pixel_count

TYPES_BY_SUFFIX = {
    ".raw": ("uint16", "uint8", "float32"),
    ".r8": ("uint8",),
    ".r16": ("uint16",),
    ".r32": ("float32",),
}
_ORDERS = {"little": "<", "big": ">"}
_SMOOTH = 0.3  # noise has a roughness above 1
_CLEARLY = 0.7  # a reading wins if it has at most this share of the next one's roughness


def read_raw(data: bytes, suffix: str, options: ImportOptions) -> Heights:
    types = TYPES_BY_SUFFIX[suffix] if options.raw_type == AUTO else (options.raw_type,)
    readings = {}
    for name in types:
        dtype = np.dtype(name)
        if shape := _shape(len(data), dtype.itemsize, options.raw_size):
            check_pixel_count(*shape[::-1])
            orders = list(_ORDERS) if options.byte_order == AUTO else [options.byte_order]
            for order in orders if dtype.itemsize > 1 else ["little"]:
                grid = np.frombuffer(data, _ORDERS[order] + dtype.char).reshape(shape)
                readings[name, order] = grid
    if not readings:
        pixels = f"{options.raw_size} pixels" if options.raw_size else "a square"
        raise HexTerrainError(
            f"its {len(data):,} bytes are not {pixels} of {' or '.join(types)}; "
            "unless it was cut short, give its --raw-size and --raw-type"
        )
    name, order = _smoothest(readings)
    grid = readings[name, order]
    if not options.raw_size:
        _check_rows_line_up(grid)
    if options.raw_type == AUTO and name == "uint16" and _dips_below_zero(grid):
        name, grid = "int16", grid.astype(np.int16)
    depth = f"{8 * grid.itemsize}-bit" + {"f": " float", "i": " signed"}.get(name[0], "")
    depth += f" {order}-endian" * (grid.itemsize > 1)
    white = 1 if name == "float32" else np.iinfo(name).max
    return Heights(grid.astype(np.float32), depth, white=white)


def _shape(byte_count: int, pixel_bytes: int, size: str) -> tuple[int, int] | None:
    pixels = byte_count // pixel_bytes
    width, height = parse_size(size, "raw_size") if size else (math.isqrt(pixels),) * 2
    height = pixels // width if height is None else height
    return (height, width) if width * height * pixel_bytes == byte_count else None


def _smoothest(readings: dict[tuple[str, str], NDArray]) -> tuple[str, str]:
    scores = {key: max(_roughness(grid)) for key, grid in readings.items()}
    best = min(scores.values())
    close = [key for key, score in scores.items() if score * _CLEARLY <= best]
    types = {name for name, _ in close}
    if len(types) > 1 and best > 0:
        raise HexTerrainError(f"it could be {' or '.join(sorted(types))}; give its --raw-type")
    # Where both byte orders are smooth, or alike, one byte carries all and they give one shape.
    if len(close) > 1 and best > _SMOOTH and not math.isclose(scores[close[0]], scores[close[1]]):
        raise HexTerrainError("its byte order cannot be worked out; give --byte-order")
    return close[0]


def _roughness(grid: NDArray) -> tuple[float, float]:
    """Down and across: the usual step between neighbours, over the spread of all values."""
    starts = np.arange(0, max(len(grid) - 1, 1), len(grid) // 128 + 1)
    with np.errstate(invalid="ignore"):
        pairs = grid[np.stack([starts, np.minimum(starts + 1, len(grid) - 1)])].astype(np.float64)
    if grid.dtype.kind == "f":
        # Floats read wrongly have wild exponents, which their ranks bring down to plain noise.
        pairs = np.unique(pairs, return_inverse=True)[1].reshape(pairs.shape).astype(np.float64)
    spread = np.abs(pairs - pairs.mean()).mean() or 1
    across = np.abs(np.diff(pairs)).mean() if grid.shape[1] > 1 else 0
    return float(np.abs(pairs[0] - pairs[1]).mean() / spread), float(across / spread)


def _check_rows_line_up(grid: NDArray) -> None:
    """An oblong can have as many bytes as a square, but its rows do not follow on as one."""
    down, across = _roughness(grid)
    if len(grid) >= 16 and max(down, across) > _SMOOTH and not 0.25 < down / (across + 1e-9) < 4:
        raise HexTerrainError("it does not seem to be square; give its --raw-size and --raw-type")


def _dips_below_zero(grid: NDArray) -> bool:
    """Signed heights read as unsigned crowd both ends of the range, and leave its middle empty."""
    signed = grid.astype(np.int16)
    signed = signed[signed > -32767]  # these two mark holes
    return bool(signed.size and -12_000 < signed.min() < -1 and 0 < signed.max() < 12_000)
