"""Colours are stored as 8-bit sRGB, ``0xRRGGBB``, so that every format holds them exactly."""

import re

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import HexTerrainError

_SRGB = np.arange(256) / 255
_LINEAR = np.where(_SRGB <= 0.04045, _SRGB / 12.92, ((_SRGB + 0.055) / 1.055) ** 2.4).astype("f4")
_SHIFTS = np.array([16, 8, 0], np.int32)


def parse_color(text: str) -> int:
    """The colour written as ``#rrggbb``."""
    if not isinstance(text, str) or not re.fullmatch(r"#?[0-9a-fA-F]{6}", text):
        raise HexTerrainError(f"{text!r} is not a colour like #7fb24a")
    return int(text.lstrip("#"), 16)


def format_color(color: int) -> str:
    return f"#{color:06x}"


def to_srgb(colors: ArrayLike) -> NDArray[np.float64]:
    """(..., 3) from 0 to 1, as Blender's ``COLOR_GAMMA`` properties hold them."""
    return _channels(colors) / 255


def from_srgb(rgb: ArrayLike) -> NDArray[np.int32]:
    """The nearest colours to (..., 3) sRGB values from 0 to 1."""
    channels = np.rint(np.asarray(rgb).clip(0, 1) * 255).astype(np.int32)
    return (channels << _SHIFTS).sum(axis=-1, dtype=np.int32)


def to_linear(colors: ArrayLike) -> NDArray[np.float32]:
    """(..., 4) opaque linear RGBA, as meshes and shaders hold them."""
    rgba = np.ones((*np.shape(colors), 4), np.float32)
    rgba[..., :3] = _LINEAR[_channels(colors)]
    return rgba


def srgb_of_linear(light: ArrayLike) -> NDArray[np.floating]:
    """sRGB values from 0 to 1, for amounts of light."""
    light = np.clip(light, 0, 1)
    return np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)


def _channels(colors: ArrayLike) -> NDArray[np.int32]:
    return (np.asarray(colors)[..., None] >> _SHIFTS) & 255
