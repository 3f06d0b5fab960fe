"""A picture of a map from straight above, north up: which point lies under each pixel."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap

PIXELS_SUFFIX = ".pixels.json"
MAX_HEIGHT = 16_384


@dataclass(frozen=True)
class PixelGrid:
    """Square pixels, over the box round the map's cells."""

    width: int
    height: int
    left: float  # in map space
    top: float
    pixel_size: float

    @classmethod
    def of(cls, hex_map: HexMap, width: int) -> Self:
        centres = hex_map.layout.to_world(hex_map.cells())
        reach = hex_map.layout.corners((0, 0)).max(axis=0)
        (left, bottom), (right, top) = centres.min(axis=0) - reach, centres.max(axis=0) + reach
        size = float(right - left) / width
        height = max(round((top - bottom) / size), 4)  # Blender renders no fewer
        if height > MAX_HEIGHT:
            raise HexTerrainError(
                f"the picture would be {height:,} pixels high, and the limit is {MAX_HEIGHT:,}: "
                "use a smaller width"
            )
        return cls(width, height, float(left), float(top + bottom + height * size) / 2, size)

    def points(self, rows: range) -> NDArray[np.float64]:
        """(rows, width, 2): the middles of pixels, in map space."""
        x, y = np.meshgrid(np.arange(self.width) + 0.5, np.array(rows) + 0.5)
        return np.dstack([self.left + x * self.pixel_size, self.top - y * self.pixel_size])

    def describe(self, hex_map: HexMap, picture: Path, **more: Any) -> None:
        """Write the JSON beside a picture. Pixel (0, 0) is the picture's top left corner."""
        layout, size = hex_map.layout, self.pixel_size
        to_map = np.array([(size, 0), (0, -size), (self.left, self.top)])
        to_pixel = (layout.to_world([(1, 0), (0, 1), (0, 0)]) - [(0, 0), (0, 0), to_map[2]]) / (
            size,
            -size,
        )
        document = {
            "version": 1,
            "image": picture.name,
            "width": self.width,
            "height": self.height,
            "orientation": layout.orientation,
            "cell_size": layout.size,
            "pixel_size": size,
            # Each has a row for each result, to multiply with (x, y, 1) or (q, r, 1).
            "pixel_to_map": to_map.T.tolist(),
            "pixel_to_cell": layout.to_axial(to_map).T.tolist(),
            "cell_to_pixel": to_pixel.T.tolist(),
            **more,
        }
        text = json.dumps(document, indent=2, ensure_ascii=False) + "\n"
        picture.with_name(picture.stem + PIXELS_SUFFIX).write_text(text, "utf-8", newline="")
