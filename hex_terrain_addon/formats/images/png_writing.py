"""Encodes a PNG with no need of Blender, whose own writer would pass numbers through colours."""

import struct
import zlib

import numpy as np
from numpy.typing import NDArray

from .png import PNG_START

_COLOR_TYPES = {1: 0, 3: 2, 4: 6}  # by channels
_FROM_ABOVE = 2  # the filter that stores each byte as a difference from the row above


def encode_png(pixels: NDArray[np.uint8] | NDArray[np.uint16]) -> bytes:
    """(rows, columns, 1, 3 or 4) samples of 8 or 16 bits, top row first."""
    height, width, channels = pixels.shape
    rows = np.ascontiguousarray(pixels, f">u{pixels.itemsize}").reshape(height, -1).view(np.uint8)
    differences = np.diff(rows, axis=0, prepend=np.zeros_like(rows[:1]))
    lines = np.pad(differences, ((0, 0), (1, 0)), constant_values=_FROM_ABOVE)
    header = struct.pack(">IIBB3x", width, height, 8 * pixels.itemsize, _COLOR_TYPES[channels])
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(lines.tobytes()), b"IEND")
    return PNG_START + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
