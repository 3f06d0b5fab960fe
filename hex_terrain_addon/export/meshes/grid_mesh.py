"""A lean build's grid lines: a mesh of their own, which needs no image and can be switched off.

They are opaque, in the colour that the lines give the ground, as engines sort see-through meshes
wrongly against water.
"""

from dataclasses import replace
from typing import Any

import numpy as np
from mathutils.bvhtree import BVHTree

from ...meshing.core.parts import Part, linear
from ...meshing.lod.grid_lines import cell_borders, ribbons, straightened
from ...model.hexmap import HexMap
from .lean import depths_over

GRID = "grid"
# In cell sizes.
_TOLERANCE, _LIFT = 0.02, 0.022
_UNSEEN = 0.4  # the depth of water through which no line shows


def grid_on(full: Part, shown: Part, hex_map: HexMap) -> Part | None:
    """Along the cells' borders in the ``full`` ground, and just over the ground that is shown."""
    settings, size = hex_map.settings, hex_map.settings.cell_size
    is_seen = (depths_over(full, hex_map) < _UNSEEN).take(full.triangles.T).any(axis=0)
    points, segments = cell_borders(replace(full, triangles=full.triangles[is_seen]), size)
    segments = straightened(points[:, :3], segments, _TOLERANCE * size)
    if not len(segments):
        return None
    used, numbers = np.unique(segments, return_inverse=True)
    places, colors = points[used, :3], points[used, 3:]
    colors += (linear(settings.grid_color) - colors) * settings.grid_opacity
    tree: Any = BVHTree.FromPolygons(
        shown.positions.tolist(), shown.triangles.tolist(), all_triangles=True
    )
    nearest = np.array([[*hit[0], *hit[1]] for hit in map(tree.find_nearest, places.tolist())])
    normals = nearest[:, 3:] + (0, 0, 0.5)  # at a crease, either face may be the nearest
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    lifted = nearest[:, :3] + normals * _LIFT * size
    return ribbons(lifted, normals, colors, numbers.reshape(-1, 2), settings.grid_width * size)
