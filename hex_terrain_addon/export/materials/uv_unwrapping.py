"""UVs that do not overlap, for baked images and lightmaps. The stage must be current.

Smart UV Project would make an island of every terrace, too narrow to hold a pixel. Here the ground
stays one island, seen from above, and only what is really steep is seen from the side.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import cos, pi, radians, sqrt

import bpy
import numpy as np
from numpy.typing import NDArray

from ...meshing.core.parts import Part
from ...scene.chunks.meshes import UV_MAP
from ..meshes.submeshes import Submesh, discard, object_of, read
from ..temporary_scene import Stage, run_operator

_STEEP = cos(radians(64))
_SIDES = 4


def unwrapped(stage: Stage, submeshes: Sequence[Submesh], gap: float) -> list[NDArray[np.float32]]:
    """(T, 3, 2) for each submesh: islands that share the unit square, about ``gap`` apart."""
    size = max(max(float(np.abs(s.part.positions).max()) for s in submeshes), 1e-9)
    seen = [replace(s, uvs={UV_MAP: _projected(s.part, size)}) for s in submeshes]
    gap = min(gap, 0.3 / sqrt(most_islands(submeshes)))  # or the gaps would leave no room
    item = object_of(seen, stage.scene)
    stage.select(item)
    run_operator(bpy.ops.object.mode_set, mode="EDIT")
    try:
        run_operator(bpy.ops.mesh.select_all, action="SELECT")
        run_operator(bpy.ops.uv.select_all, action="SELECT")
        run_operator(
            bpy.ops.uv.pack_islands,
            udim_source="ACTIVE_UDIM",
            rotate_method="CARDINAL",
            margin_method="FRACTION",
            margin=gap / 2,
            shape_method="AABB",
        )
    finally:
        run_operator(bpy.ops.object.mode_set, mode="OBJECT")
    uvs = read(item.data.uv_layers[0].uv, "vector", 2).reshape(-1, 3, 2)
    discard(item)
    return np.split(uvs, np.cumsum([len(submesh) for submesh in submeshes])[:-1])


def most_islands(submeshes: Sequence[Submesh]) -> int:
    return 1 + sum(int(_is_steep(_normals(s.part)).sum()) for s in submeshes)


def _normals(part: Part) -> NDArray[np.float64]:
    a, b, c = part.positions[part.triangles.T].astype(np.float64)
    return np.cross(b - a, c - a)


def _is_steep(normals: NDArray) -> NDArray[np.bool_]:
    return np.abs(normals[:, 2]) < _STEEP * np.linalg.norm(normals, axis=1)


def _projected(part: Part, size: float) -> NDArray[np.float32]:
    """(T, 3, 2): each face from above, below or one of the sides. The views lie side by side."""
    corners = part.positions[part.triangles].astype(np.float64) / size
    normals = _normals(part)
    steep, below = _is_steep(normals), normals[:, 2] < 0
    side = np.rint(np.arctan2(normals[:, 1], normals[:, 0]) / (2 * pi) * _SIDES) % _SIDES
    x, y, z = corners.transpose(2, 0, 1)
    angle = side[:, None] * (2 * pi / _SIDES)
    from_side = np.stack([y * np.cos(angle) - x * np.sin(angle), z], axis=-1)
    from_above = np.stack([np.where(below[:, None], -x, x), y], axis=-1)
    uvs = np.where(steep[:, None, None], from_side, from_above)
    uvs[..., 0] += 3 * np.where(steep, side + 2, below)[:, None]
    return uvs.astype(np.float32)
