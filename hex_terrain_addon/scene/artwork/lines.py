"""The lines of a curve or Grease Pencil object."""

from collections.abc import Iterator
from typing import Any

import bpy
import numpy as np
from mathutils import Euler, Matrix
from numpy.typing import NDArray

from ...model.errors import HexTerrainError
from .geometry import mesh_of, read, transformed


def lines_of(item: Any, depsgraph: Any, to_map: Matrix) -> list[NDArray[np.float64]]:
    """(N, 2) points in map space for each spline or stroke. A closed one ends where it starts."""
    if item.type not in _READERS:
        raise HexTerrainError("it is not a curve or a Grease Pencil object")
    matrix = to_map @ item.evaluated_get(depsgraph).matrix_world
    found = (points for points in _READERS[item.type](item, depsgraph) if len(points) > 1)
    if not (lines := [transformed(points, matrix)[:, :2] for points in found]):
        raise HexTerrainError("it has no line of two or more points")
    return lines


def _splines(item: Any, depsgraph: Any) -> list[NDArray]:
    with mesh_of(item.evaluated_get(depsgraph)) as mesh:
        if mesh and mesh.edges and not mesh.polygons:
            return _chains(mesh)
    # It is bevelled, extruded or filled, and only a bare copy shows its middle line.
    curve = item.data.copy()
    bare = bpy.data.objects.new(item.name, curve)
    try:
        curve.dimensions, curve.bevel_mode = "3D", "ROUND"
        curve.bevel_depth = curve.extrude = curve.offset = 0
        with mesh_of(bare) as mesh:
            return _chains(mesh) if mesh and mesh.edges else []
    finally:
        bpy.data.batch_remove([bare, curve])


def _chains(mesh: Any) -> list[NDArray]:
    """A curve's mesh lists the edges of each spline in a row."""
    points, edges = read(mesh.vertices, "co", 3), read(mesh.edges, "vertices", 2, np.int32)
    runs = np.split(edges, np.flatnonzero(edges[1:, 0] != edges[:-1, 1]) + 1)
    return [points[np.append(run[:, 0], run[-1, 1])] for run in runs]


def _strokes(item: Any, _depsgraph: Any) -> Iterator[NDArray]:
    for layer in item.data.layers:
        frame = layer.current_frame()
        if layer.hide or not frame or not frame.drawing or not len(frame.drawing.strokes):
            continue
        matrix = Matrix.LocRotScale(layer.translation, Euler(layer.rotation), layer.scale)
        points = transformed(read(frame.drawing.attributes["position"].data, "vector", 3), matrix)
        ends = np.cumsum([len(stroke.points) for stroke in frame.drawing.strokes])
        for stroke, own in zip(frame.drawing.strokes, np.split(points, ends[:-1]), strict=True):
            yield _closed(own) if stroke.cyclic else own


def _legacy_strokes(item: Any, _depsgraph: Any) -> Iterator[NDArray]:
    """Grease Pencil as it is in Blender 4.2."""
    for layer in item.data.layers:
        for stroke in layer.active_frame.strokes if layer.active_frame and not layer.hide else ():
            points = transformed(read(stroke.points, "co", 3), layer.matrix_layer)
            yield _closed(points) if stroke.use_cyclic else points


def _closed(points: NDArray) -> NDArray:
    return np.concatenate([points, points[:1]])


_READERS: dict[str, Any] = {"CURVE": _splines, "GREASEPENCIL": _strokes, "GPENCIL": _legacy_strokes}
