"""Small pictures for buttons and menus. Each is made when first asked for, and known by a number.

The number goes in ``icon_value`` or in an enum's item. With no window it is 0, which is no icon.
"""

from collections.abc import Callable, Hashable
from typing import Any

import bpy
import bpy.utils.previews
import numpy as np
from numpy.typing import NDArray

from ..package import FOLDER

ICONS = FOLDER / "icons"
_ICON_PIXELS = 32  # Blender keeps a small copy of each picture, for ordinary buttons

_collections: list[Any] = []  # one, while the add-on is registered
_drawn_from: dict[str, Hashable] = {}
_tool_icons: dict[str, int] = {}


def shipped(name: str) -> int:
    """The picture in this file of ``icons/``, as in ``shipped("styles/landscape.png")``."""
    previews = _collections[0]
    if name not in previews:
        preview = previews.load(name, str(ICONS / name), "IMAGE")
        if not bpy.app.background:
            # Asking reads the file now. Left to Blender's queue, buttons are blank at first.
            _ = preview.icon_size[0], preview.image_size[0]
    return int(previews[name].icon_id)


def tool_icon_path(name: str) -> str:
    """A tool's ``bl_icon``. Blender adds the suffix."""
    return str(ICONS / "tools" / name)


def of_tool(name: str) -> int:
    """A tool's icon, which is drawn at the toolbar's size on any button."""
    if name not in _tool_icons:
        # From a file: Blender 4.3 crashes as it frees an icon of ``new_triangles``.
        path = ICONS / "tool_buttons" / f"{name}.dat"
        _tool_icons[name] = bpy.app.icons.new_triangles_from_file(str(path))
    return _tool_icons[name]


def drawn(name: str, source: Hashable, draw: Callable[[], NDArray]) -> int:
    """A picture that is drawn again whenever its ``source`` differs.

    ``draw`` gives a square of premultiplied sRGBA from 0 to 1, (N, N, 4) with the bottom row
    first. N is a multiple of 32.
    """
    previews = _collections[0]
    preview = previews[name] if name in previews else previews.new(name)
    if name not in _drawn_from or _drawn_from[name] != source:
        pixels = draw().astype(np.float32)
        block = len(pixels) // _ICON_PIXELS
        small = pixels.reshape(_ICON_PIXELS, block, _ICON_PIXELS, block, 4).mean(axis=(1, 3))
        preview.image_size, preview.icon_size = pixels.shape[:2], small.shape[:2]
        preview.image_pixels_float.foreach_set(pixels.ravel())
        preview.icon_pixels_float.foreach_set(small.ravel())
        _drawn_from[name] = source
    return int(preview.icon_id)


def register() -> None:
    _collections.append(bpy.utils.previews.new())


def unregister() -> None:
    bpy.utils.previews.remove(_collections.pop())
    _drawn_from.clear()
    while _tool_icons:
        bpy.app.icons.release(_tool_icons.popitem()[1])
