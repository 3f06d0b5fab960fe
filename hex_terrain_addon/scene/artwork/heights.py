"""Gives a map the heights and colours of a mesh, as seen from above."""

from typing import Any

import numpy as np
from mathutils import Matrix
from mathutils.bvhtree import BVHTree
from numpy.typing import NDArray

from ...editing.brush.footprints import rectangle
from ...model.cells.layers import NO_COLOR
from ...model.colors import from_srgb, srgb_of_linear
from ...model.errors import HexTerrainError
from ...model.grid import hexes
from ...model.grid.hexes import Cells
from ...model.hexmap import HexMap
from ...model.limits import MAX_COORDINATE, MAX_ELEVATION
from ...model.notices import progress
from ..chunks.objects import is_chunk
from .geometry import mesh_of, read, transformed
from .material_colors import base_color, texels

# In cell sizes. A ray exactly along an edge can pass between its two triangles.
_NUDGE = np.array([1.3e-4, 0.7e-4])


def take_heights(
    hex_map: HexMap, item: Any, depsgraph: Any, to_map: Matrix, colors: bool = True
) -> Cells:
    """Set the cells whose centres lie under or over an object's faces, and say which they are."""
    if item.type not in ("MESH", "SURFACE", "META", "FONT", "CURVE"):
        raise HexTerrainError("it is not a mesh")
    if is_chunk(item):
        raise HexTerrainError("it is a chunk of a map: use Make Editable, and take the copy")
    shown = item.evaluated_get(depsgraph)
    with mesh_of(shown) as mesh:
        if not mesh or not mesh.polygons:
            raise HexTerrainError("it has no faces")
        points = transformed(read(mesh.vertices, "co", 3), to_map @ shown.matrix_world)
        if not np.isfinite(points).all():
            raise HexTerrainError("some of its vertices have no position")
        triangles = read(mesh.loop_triangles, "vertices", 3, np.int32)
        cells = _cells_around(hex_map, points)
        centres = hex_map.layout.to_world(cells)
        hit = _topmost(points, triangles, centres + _NUDGE * hex_map.settings.cell_size)
        cells, centres, hit = cells[hit >= 0], centres[hit >= 0], hit[hit >= 0]
        if not len(cells):
            raise HexTerrainError("it covers no cell of the map, as seen from above")
        corners = points[triangles[hit]]
        shares = _barycentric(corners[..., :2], centres)
        _set_heights(hex_map, cells, (corners[..., 2] * shares).sum(axis=1))
        if colors:
            found = _colors(shown, mesh, hit, shares)
            hex_map.set(cells[found != NO_COLOR], color=found[found != NO_COLOR])
    return cells


def _cells_around(hex_map: HexMap, points: NDArray) -> Cells:
    """The map's cells within the bounds of (N, 3) points."""
    layout, low, high = hex_map.layout, points[:, :2].min(axis=0), points[:, :2].max(axis=0)
    if hex_map.is_endless:
        ends = layout.to_axial([low, high]).clip(-MAX_COORDINATE, MAX_COORDINATE)
        cells = rectangle(layout, hexes.within(hexes.round_cells(ends), 1).reshape(-1, 2))
        return cells[hex_map.contains(cells)]
    cells = hex_map.cells()
    centres = layout.to_world(cells)
    return cells[((centres >= low - layout.size) & (centres <= high + layout.size)).all(axis=1)]


def _topmost(points: NDArray, triangles: NDArray, places: NDArray) -> NDArray[np.int64]:
    """The highest triangle over each of (N, 2) places, or -1."""
    middle = points.mean(axis=0)  # the tree holds 32-bit floats
    tree: Any = BVHTree.FromPolygons((points - middle).tolist(), triangles.tolist())
    top = float(np.ptp(points[:, 2])) + 1
    rays = progress((places - middle[:2]).tolist(), "Reading heights")
    hits = (tree.ray_cast((x, y, top), (0, 0, -1))[2] for x, y in rays)
    return np.array([-1 if hit is None else hit for hit in hits], np.int64)


def _barycentric(corners: NDArray, places: NDArray) -> NDArray:
    """(N, 3) shares of (N, 3, 2) corners."""
    offsets = corners - places[:, None]
    a, b = np.roll(offsets, -1, axis=1), np.roll(offsets, -2, axis=1)
    areas = np.abs(a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]) + 1e-30
    return areas / areas.sum(axis=1, keepdims=True)


def _set_heights(hex_map: HexMap, cells: Cells, heights: NDArray) -> None:
    steps = heights / hex_map.settings.step_height
    if np.abs(steps).max() > MAX_ELEVATION:
        raise HexTerrainError(
            f"it reaches {np.abs(steps).max():,.0f} steps from the map's level, "
            f"and the limit is {MAX_ELEVATION:,}: scale it down, or raise the map's Step"
        )
    is_fine = hex_map.settings.is_landscape or hex_map.uses("fine_height")
    hex_map.set(cells, elevation=np.rint(steps))
    if is_fine and hex_map.has_built_in("fine_height"):
        hex_map.set(cells, fine_height=(steps - np.rint(steps)).round(3))


def _colors(item: Any, mesh: Any, hit: NDArray, shares: NDArray) -> NDArray[np.int32]:
    """From the colour attribute, else from the materials. ``NO_COLOR`` where there is none."""
    loops = read(mesh.loop_triangles, "loops", 3, np.int32)[hit]
    if (layer := mesh.color_attributes.active_color) or len(mesh.color_attributes):
        layer = layer or mesh.color_attributes[0]
        vertices = read(mesh.loops, "vertex_index", 1, np.int32)[loops, 0]
        light = read(layer.data, "color", 4)[vertices if layer.domain == "POINT" else loops, :3]
        return from_srgb(srgb_of_linear((light * shares[..., None]).sum(axis=1)))
    colors = np.full(len(hit), NO_COLOR, np.int32)
    slots = read(mesh.loop_triangles, "material_index", 1, np.int32)[hit, 0]
    for number, slot in enumerate(item.material_slots):
        chosen = slots == number
        if slot.material is None or not chosen.any():
            continue
        image, light = base_color(slot.material.original)
        if image and image.size[0] and mesh.uv_layers.active:
            uvs = read(mesh.uv_layers.active.uv, "vector", 2)[loops[chosen]]
            colors[chosen] = texels(image, (uvs * shares[chosen, :, None]).sum(axis=1))
        elif len(item.material_slots) > 1:  # one plain material would only hide the terrains
            colors[chosen] = from_srgb(srgb_of_linear(light[:3]))
    return colors
