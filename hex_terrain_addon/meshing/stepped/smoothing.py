"""Smooth normals that agree across chunk borders, as the faces beyond them are counted too."""

import numpy as np
from numpy.typing import NDArray

from .stencils import Stamped


def smooth_normals(own: Stamped, wider: Stamped, positions: NDArray) -> NDArray[np.float32]:
    """(V, 3) for the vertices of ``own``, from the (V', 4) grid ``positions`` of ``wider``."""
    # On the grid every product and sum is exact, so their order cannot change a bit.
    (x, y, z), faces = positions[:, :3].T.astype(np.float64), wider.faces.T
    (ax, bx), (ay, by), (az, bz) = (axis[faces[1:]] - axis[faces[0]] for axis in (x, y, z))
    areas = (ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx)
    corners, chosen = faces.ravel(), own.places_in(wider)
    sums = np.stack([np.bincount(corners, np.tile(area, 3))[chosen] for area in areas], axis=1)
    return (sums / np.sqrt((sums * sums).sum(axis=1, keepdims=True))).astype(np.float32)
