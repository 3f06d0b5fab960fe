"""The elevation tiles of web maps, whose red, green and blue are the digits of one number."""

import numpy as np
from numpy.typing import NDArray

from ...model.errors import HexTerrainError
from ...model.notices import warn

# Metres for each unit of the 24-bit number, and at zero.
_ENCODINGS = {"terrain-rgb": (0.1, -10_000), "terrarium": (1 / 256, -32_768)}
_ON_EARTH = (-11_500, 9_000)  # metres


def decode_heights(pixels: NDArray[np.float32], depth: str, encoding: str) -> NDArray[np.float32]:
    """(rows, columns) metres from (rows, columns, 4) pixels, with NaN where transparent."""
    if depth != "8-bit":
        raise HexTerrainError(f"a {encoding} tile has 8-bit colours, and this image is {depth}")
    metres = _metres(pixels, encoding)
    if not _is_earthly(metres):
        warn(
            f"as {encoding} it has heights that no place on Earth has; is --height-encoding right?"
        )
    return metres


def check_not_encoded(pixels: NDArray[np.float32]) -> None:
    """Refuse a colour image that is plainly such a tile: its brightness would be noise."""
    sample = pixels[:: len(pixels) // 64 + 1]
    red, green, blue = (np.rint(sample[..., k] * 255) for k in range(3))
    for encoding in _ENCODINGS:
        if not red.min() or not _is_earthly(_metres(sample, encoding)):
            continue
        # Where one digit steps up, the next wraps round.
        for digit, lesser in ((red, green), (green, blue)):
            steps, jumps = np.diff(digit), np.diff(lesser)
            carries = np.abs(steps) == 1
            if carries.sum() >= 4 and (jumps * steps < -96)[carries].mean() > 0.75:
                raise HexTerrainError(
                    f"its colours seem to encode heights: give --height-encoding {encoding}, "
                    "or a --channel if they do not"
                )
        if not np.ptp(red) and red[0, 0] in (1, 128):
            warn(f"if its colours encode heights, give --height-encoding {encoding}")


def _metres(pixels: NDArray[np.float32], encoding: str) -> NDArray[np.float32]:
    unit, zero = _ENCODINGS[encoding]
    number = np.rint(pixels[..., :3] * 255) @ np.array([65_536.0, 256, 1])
    known = (pixels[..., 3] >= 0.5) & (number > 0)  # black is how both mark a void
    return np.where(known, number * unit + zero, np.nan).astype(np.float32)


def _is_earthly(metres: NDArray[np.float32]) -> bool:
    return not ((metres < _ON_EARTH[0]) | (metres > _ON_EARTH[1])).any()
