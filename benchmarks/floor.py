"""The floor: Blender only taking finished positions, faces and attributes, with no add-on code."""

from collections.abc import Iterable
from typing import Any

import bpy
import numpy as np

_FIELDS = {
    "BOOLEAN": ("value", bool, 1),
    "INT": ("value", np.int32, 1),
    "INT32_2D": ("value", np.int32, 2),
    "FLOAT": ("value", np.float32, 1),
    "FLOAT2": ("vector", np.float32, 2),
    "FLOAT_VECTOR": ("vector", np.float32, 3),
    "FLOAT_COLOR": ("color", np.float32, 4),
    "QUATERNION": ("value", np.float32, 4),
}


class Floor:
    """Refills scratch meshes with the positions, faces and attributes that some chunks hold.

    Blender finds the edges, which is most of its work, unless it is given them ``with_edges``.
    """

    def __init__(self, chunks: Iterable[Any], with_edges: bool = False) -> None:
        self._jobs = [
            (bpy.data.meshes.new("Floor"), *_arrays_of(chunk.data, with_edges)) for chunk in chunks
        ]

    def __call__(self) -> None:
        for mesh, (points, edges, corners), starts, attributes in self._jobs:
            mesh.clear_geometry()
            mesh.vertices.add(points)
            mesh.edges.add(edges)
            mesh.loops.add(corners)
            mesh.polygons.add(len(starts))
            for name, kind, domain, values in attributes:
                attribute = mesh.attributes.get(name) or mesh.attributes.new(name, kind, domain)
                attribute.data.foreach_set(_FIELDS[kind][0], values)
            mesh.polygons.foreach_set("loop_start", starts)
            mesh.update(calc_edges=not edges)


def _arrays_of(mesh: Any, with_edges: bool) -> tuple:
    attributes, hidden = [], [".corner_vert", *(".corner_edge", ".edge_verts") * with_edges]
    for attribute in mesh.attributes:
        if attribute.name in hidden or not attribute.name.startswith("."):
            field, dtype, width = _FIELDS[attribute.data_type]
            values = np.empty(len(attribute.data) * width, dtype)
            attribute.data.foreach_get(field, values)
            attributes.append((attribute.name, attribute.data_type, attribute.domain, values))
    starts = np.arange(0, len(mesh.loops), 3, dtype=np.uint32)
    return (len(mesh.vertices), len(mesh.edges) * with_edges, len(mesh.loops)), starts, attributes
