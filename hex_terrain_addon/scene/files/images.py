"""Decodes image files with Blender, and leaves nothing of them in the open file."""

from pathlib import Path
from typing import Any

import bpy
import numpy as np
from numpy.typing import NDArray

from ...model.errors import HexTerrainError


def read_pixels(path: Path) -> NDArray[np.float32]:
    """(rows, columns, 4) RGBA as it is stored, with the top row first."""
    try:
        image: Any = bpy.data.images.load(str(path.absolute()), check_existing=False)
    except RuntimeError:
        raise HexTerrainError("Blender cannot open the image") from None
    try:
        image.colorspace_settings.is_data = True  # or else 16-bit files are gamma-decoded
        image.alpha_mode = "CHANNEL_PACKED"  # or else colours are multiplied by alpha
        width, height = image.size
        if not width * height:
            raise HexTerrainError(
                "Blender cannot decode the image: it is damaged, or of an unusual kind. "
                "Save it as a 16-bit PNG or a single-layer OpenEXR"
            )
        pixels = np.empty((height, width, 4), np.float32)
        image.pixels.foreach_get(pixels.ravel())
        return pixels[::-1]
    finally:
        bpy.data.images.remove(image)
