"""What a screenshot in an engine shows. Places are in the file's axes: east, up and south."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class View:
    eye: tuple[float, float, float]
    target: tuple[float, float, float]
    size: tuple[int, int] = (640, 400)
    fov: float = 30.0  # degrees, from top to bottom
    sun: bool = True  # without it the light is even, and each surface shows in its own colour
    level: int | None = 0  # the one level of detail to show. None leaves the scene as it loads

    def pixels_of(self, points):
        """The rows and the columns at which (N, 3) points are seen."""
        ahead = np.subtract(self.target, self.eye, dtype=float)
        ahead /= np.linalg.norm(ahead)
        right = np.cross(ahead, (0, 1, 0))
        right /= np.linalg.norm(right)
        x, y, z = np.array([right, np.cross(right, ahead), ahead]) @ np.subtract(points, self.eye).T
        width, height = self.size
        focal = height / 2 / np.tan(np.radians(self.fov) / 2)
        return (height / 2 - focal * y / z).astype(int), (width / 2 + focal * x / z).astype(int)
