"""Draws the generated tileset: a hexagon for each terrain, and a mark for each other value."""

import struct
import zlib

import numpy as np
from numpy.typing import NDArray

from ....model.cells.layers import Layer
from ....model.colors import parse_color, to_srgb
from ....model.grid.hexes import DIRECTIONS
from ....model.grid.layout import SQRT3, Layout
from ...images.png import PNG_START

SIDE, ACROSS_FLATS = 24, 42  # pixels
COLUMNS = 16

_WATER = 0x2F7FD0
_COLORS = {"road": 0x6B4A2B, "river": _WATER, "edge_river": _WATER, "plants": 0x14501E}
_COLORS |= {"farms": 0xE8C93A, "buildings": 0xC23B2A, "wall": 0x33302C, "landform": 0x5A4632}

Picture = NDArray[np.uint8]


class Painter:
    def __init__(self, orientation: str) -> None:
        self.size = (ACROSS_FLATS, 2 * SIDE)[:: 1 if orientation == "pointy" else -1]
        x, y = np.meshgrid(*((np.arange(n) + 0.5 - n / 2) / (ACROSS_FLATS / 2) for n in self.size))
        self._points = x - 1j * y
        self._normals = Layout(orientation, 1 / SQRT3).to_world(DIRECTIONS) @ np.array([1, 1j])
        self._towards = self._points[..., None] / self._normals  # 1 is the middle of each edge
        self._reach = self._towards.real.max(axis=-1)

    def terrain(self, color: str) -> Picture:
        picture = self._filled(self._reach <= 1.02, parse_color(color))
        picture[self._reach > 0.95, :3] = picture[self._reach > 0.95, :3] * 0.85
        return picture

    def mark(self, layer: Layer, value: float, share: float, slot: int) -> Picture:
        """``share`` is the value's place in its layer's range; ``slot`` keeps layers apart."""
        whole, color = self._reach <= 1, _COLORS.get(layer.name, 0x7A2FA0)
        if layer.kind == "elevation":
            return self._filled(whole, 0xFFFFFF if value > 0 else 0, 0.05 + 0.5 * share)
        if layer.kind in ("level", "color"):
            return self._filled(whole, _WATER if layer.kind == "level" else int(value), 0.75)
        if layer.kind == "directions":
            along = self._towards[..., [way for way in range(6) if int(value) >> way & 1]]
            rim = (along.real > 0.84) & (np.abs(along.imag) < 0.6)
            spoke = (along.real > -0.05) & (np.abs(along.imag) < 0.11)
            lines = rim if layer.name == "edge_river" else spoke
            return self._filled(whole & lines.any(axis=-1), color)
        if layer.kind == "choice":
            color = parse_color(layer.choice(int(value)).color)
        centre = 0.55 * np.exp(1j * np.pi / 4 * slot)
        return self._filled(np.abs(self._points - centre) < 0.1 + 0.14 * share, color)

    def _filled(self, where: NDArray[np.bool_], color: int, opacity: float = 1) -> Picture:
        return np.rint(where[..., None] * np.append(to_srgb(color), opacity) * 255).astype(np.uint8)


def sheet_as_png(pictures: list[Picture]) -> tuple[bytes, int, int]:
    """The file, and its width and height."""
    padded = np.stack(pictures + [0 * pictures[0]] * (-len(pictures) % COLUMNS))
    rows = padded.reshape(-1, COLUMNS, *padded.shape[1:]).swapaxes(1, 2)
    height, width = len(rows) * rows.shape[1], COLUMNS * rows.shape[3]
    lines = np.pad(rows.reshape(height, -1), ((0, 0), (1, 0)))  # each starts with its filter, 0
    chunks = {
        b"IHDR": struct.pack(">IIBB3x", width, height, 8, 6),
        b"IDAT": zlib.compress(lines.tobytes()),
        b"IEND": b"",
    }
    packed = (
        struct.pack(f">I4s{len(data)}sI", len(data), name, data, zlib.crc32(name + data))
        for name, data in chunks.items()
    )
    return PNG_START + b"".join(packed), width, height
