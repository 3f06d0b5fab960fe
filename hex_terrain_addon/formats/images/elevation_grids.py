"""Elevation models that are no images: SRTM's .hgt, and the ESRI ASCII grid."""

import math
import re

import numpy as np
from numpy.typing import NDArray

from ...model.errors import HexTerrainError
from ...model.notices import inform, warn
from ..messages import brief
from .heightmap import Heights, check_pixel_count

_SRTM_VOID = -32_768
_HEADER_LINE = re.compile(r"\s*(?!nan\b|inf\b)([a-z_]+)[ \t]+(\S+)[ \t]*\n", re.IGNORECASE)
_WIDEST_DEGREES = 0.05  # a pixel that is smaller than this is not measured in metres
_BLOCK = 1 << 20  # characters that are split into words at once


def east_west_scale(latitude: float) -> float:
    """The length of a degree of longitude, over that of a degree of latitude."""
    return max(math.cos(math.radians(latitude)), 0.01)


def read_srtm(data: bytes, name: str) -> Heights:
    """One degree square. Only the file's name, as in N44W072, says where."""
    side = math.isqrt(len(data) // 2)
    shape = (3601, 1801) if len(data) == 2 * 3601 * 1801 else (side, side)  # so, beyond 50 degrees
    if 2 * shape[0] * shape[1] != len(data) or side < 2:
        raise HexTerrainError(
            f"its {len(data):,} bytes are not a square of 16-bit heights; was it cut short?"
        )
    check_pixel_count(*shape)
    aspect = (shape[0] - 1) / (shape[1] - 1)
    if place := re.search(r"([NS])([0-8]\d|90)_?[EW]\d{3}", name.upper()):
        aspect *= east_west_scale(int(place[2]) * (1 if place[1] == "N" else -1) + 0.5)
    else:
        warn("its name gives no latitude, as N44W072 does, so it was taken to be square")
    values = np.frombuffer(data, ">i2").reshape(shape).astype(np.float32)
    return Heights(values, "16-bit signed", _SRTM_VOID, 32_767, aspect)


def read_esri_ascii(text: str) -> Heights:
    header, start = {}, 0
    while line := _HEADER_LINE.match(text, start):
        try:
            header[line[1].lower()], start = float(line[2].replace(",", ".")), line.end()
        except ValueError:
            raise HexTerrainError(f"{line[1]} must be a number, not {brief(line[2])}") from None
    if not header.keys() >= {"ncols", "nrows"}:
        raise HexTerrainError("it is not an ESRI ASCII grid, which starts with ncols and nrows")
    if not all(header[key].is_integer() and header[key] >= 1 for key in ("ncols", "nrows")):
        raise HexTerrainError("ncols and nrows must be whole numbers above 0")
    columns, rows = int(header["ncols"]), int(header["nrows"])
    check_pixel_count(columns, rows)
    values = _numbers(text, start)
    if len(values) != rows * columns:
        raise HexTerrainError(
            f"it has {len(values):,} heights, where {columns}x{rows} needs {rows * columns:,}"
        )
    white = max(float(np.nan_to_num(values).max()), 1)
    no_data = header.get("nodata_value", header.get("nodata"))
    return Heights(values.reshape(rows, columns), "text", no_data, white, _pixel_aspect(header))


def _numbers(text: str, start: int) -> NDArray[np.float32]:
    blocks = [np.empty(0, np.float32)]
    while start < len(text):
        space = re.compile(r"\s|$").search(text, min(start + _BLOCK, len(text)))
        end = space.end() if space else len(text)
        try:
            with np.errstate(over="ignore"):
                words = text[start:end].replace(",", ".").split()
                blocks.append(np.array(words, np.float64).astype(np.float32))
        except ValueError as error:
            word = str(error).rpartition(": ")[2].strip("'")
            line = text.count("\n", 0, max(text.find(word, start), start)) + 1
            raise HexTerrainError(f"line {line}: {brief(word)} is not a number") from None
        start = end
    return np.concatenate(blocks)


def _pixel_aspect(header: dict[str, float]) -> float:
    """The file does not name its units, but degrees give themselves away."""
    width, height = (header.get(key, header.get("cellsize", 1)) for key in ("dx", "dy"))
    if not (0 < width < math.inf and 0 < height < math.inf):
        raise HexTerrainError("its cellsize must be above 0")
    west, south = (header.get(f"{a}llcorner", header.get(f"{a}llcenter", 0)) for a in "xy")
    north = south + height * header["nrows"]
    if height < _WIDEST_DEGREES and south and abs(west) <= 360 and -91 < south < north < 91:
        inform(f"its pixels were taken to be degrees, at latitude {(south + north) / 2:.1f}")
        return width / height * east_west_scale((south + north) / 2)
    return width / height
