"""Decodes a PNG to 8-bit RGBA, so that a tileset has the same colours with Blender or without.

No library serves both: Blender has no Pillow, OpenImageIO comes only with Blender, and the
pure-Python pypng takes five times as long.
"""

import struct
import zlib

import numpy as np
from numpy.typing import NDArray

from ...model.errors import HexTerrainError

PNG_START = b"\x89PNG\r\n\x1a\n"
MAX_SIDE = 32_768

_CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}  # by colour type
_INDEXED = 3
# Each pass of an interlaced image: its first column and row, and its steps across and down.
_PASSES = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2)]
_PASSES += [(0, 1, 1, 2)]


def decode_png(data: bytes) -> NDArray[np.uint8]:
    """(rows, columns, 4), top row first. The caller has checked the header's size."""
    try:
        return _decode(data)
    except HexTerrainError:
        raise
    except (struct.error, zlib.error, LookupError, ValueError):
        raise HexTerrainError("the image is damaged or was cut short") from None


def _decode(data: bytes) -> NDArray[np.uint8]:
    width, height, bits, color_type, interlaced = struct.unpack_from(">IIBB2xB", data, 16)
    if bits not in (1, 2, 4, 8, 16) or not width * height:
        raise ValueError
    if max(width, height) > MAX_SIDE:
        raise HexTerrainError(f"a side of it is longer than the limit of {MAX_SIDE:,} pixels")
    chunks, channels = _chunks(data), _CHANNELS[color_type]
    samples = np.zeros((height, width, channels), np.uint16 if bits == 16 else np.uint8)
    inflater, rest = zlib.decompressobj(), chunks[b"IDAT"]
    for left, top, across, down in _PASSES if interlaced else [(0, 0, 1, 1)]:
        part = samples[top::down, left::across]
        if part.size:
            size = len(part) * (1 + (part[0].size * bits + 7) // 8)
            lines = np.frombuffer(inflater.decompress(rest, size), np.uint8, size)
            rest = inflater.unconsumed_tail
            rows = _unfiltered(lines.reshape(len(part), -1), max(channels * bits // 8, 1))
            part[:] = _samples(rows, bits)[:, : part[0].size].reshape(part.shape)
    return _rgba(samples, bits, color_type, chunks)


def _chunks(data: bytes) -> dict[bytes, bytes]:
    found: dict[bytes, list[bytes]] = {}
    position = len(PNG_START)
    while b"IEND" not in found:
        length, name = struct.unpack_from(">I4s", data, position)
        found.setdefault(name, []).append(data[position + 8 : position + 8 + length])
        position += length + 12
    return {name: b"".join(pieces) for name, pieces in found.items()}


def _unfiltered(lines: NDArray[np.uint8], pixel_bytes: int) -> NDArray[np.uint8]:
    """A pixel follows from those left of it and above it, so a whole diagonal is done at once."""
    filters, height = lines[:, :1], len(lines)
    if not filters.any():
        return lines[:, 1:]
    width = (lines.shape[1] - 1) // pixel_bytes
    padded = np.pad(lines[:, 1:].reshape(height, width, -1), ((1, 0), (1, 0), (0, 0)))
    flat = padded.reshape(-1, pixel_bytes)  # in which a diagonal is every width-th pixel
    for diagonal in range(height + width - 1):
        first, stop = max(diagonal - width + 1, 0), min(diagonal + 1, height)
        start = (first + 1) * width + diagonal + 2
        end = start + (stop - first - 1) * width + 1
        left, up, corner = (
            flat[start - back : end - back : width].astype(np.int16)
            for back in (1, width + 1, width + 2)
        )
        to_left, to_up, to_corner = (
            abs(up - corner),
            abs(left - corner),
            abs(left + up - 2 * corner),
        )
        paeth = np.where(to_up <= to_corner, up, corner)
        paeth = np.where((to_left <= to_up) & (to_left <= to_corner), left, paeth)
        guess = np.choose(filters[first:stop], [0, left, up, (left + up) >> 1, paeth])
        flat[start:end:width] += guess.astype(np.uint8)
    return padded[1:, 1:].reshape(height, -1)


def _samples(rows: NDArray[np.uint8], bits: int) -> NDArray:
    if bits >= 8:
        return np.ascontiguousarray(rows).view(f">u{bits // 8}")
    shifts = np.arange(8 - bits, -1, -bits, dtype=np.uint8)
    return (rows[..., None] >> shifts & (1 << bits) - 1).reshape(len(rows), -1)


def _rgba(samples: NDArray, bits: int, color_type: int, chunks: dict) -> NDArray[np.uint8]:
    clear = chunks.get(b"tRNS", b"")
    if color_type == _INDEXED:
        table = np.full((256, 4), 255, np.uint8)
        colors = np.frombuffer(chunks[b"PLTE"], np.uint8).reshape(-1, 3)
        table[: len(colors), :3], table[: len(clear), 3] = colors, list(clear)
        return table[samples[..., 0]]
    scaled = samples >> 8 if bits == 16 else samples * np.uint8(255 // ((1 << bits) - 1))
    rgba = np.full((*samples.shape[:2], 4), 255, np.uint8)
    rgba[..., :3] = scaled[..., : 3 if samples.shape[2] >= 3 else 1]
    if samples.shape[2] in (2, 4):
        rgba[..., 3] = scaled[..., -1]
    elif clear:
        rgba[(samples == np.frombuffer(clear, ">u2")).all(axis=-1), 3] = 0
    return rgba
