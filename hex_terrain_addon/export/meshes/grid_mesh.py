"""A lean build's grid lines: a mesh of their own, which needs no image and can be switched off."""

from typing import Any

import numpy as np
from mathutils.bvhtree import BVHTree

from ...meshing.core.parts import Part
from ...meshing.lod.grid_lines import cell_borders, ribbons, straightened
from ...model.settings import Settings

GRID = "grid"
_TOLERANCE, _LIFT = 0.015, 0.02  # in cell sizes


def grid_on(full: Part, shown: Part, settings: Settings) -> Part | None:
    """Along the cells' borders in the ``full`` ground, and just over the ground that is shown."""
    points, segments = cell_borders(full, settings.cell_size)
    segments = straightened(points, segments, _TOLERANCE * settings.cell_size)
    if not len(segments):
        return None
    used, numbers = np.unique(segments, return_inverse=True)
    tree: Any = BVHTree.FromPolygons(
        shown.positions.tolist(), shown.triangles.tolist(), all_triangles=True
    )
    nearest = np.array(
        [[*hit[0], *hit[1]] for hit in map(tree.find_nearest, points[used].tolist())]
    )
    normals = nearest[:, 3:] + (0, 0, 0.5)  # at a crease, either face may be the nearest
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    lifted = nearest[:, :3] + normals * _LIFT * settings.cell_size
    return ribbons(
        lifted, normals, numbers.reshape(-1, 2), settings.grid_width * settings.cell_size
    )
