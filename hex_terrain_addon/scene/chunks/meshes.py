"""Puts the mesher's arrays into Blender meshes, by the fastest route that Blender has."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

import bpy
import numpy as np
from numpy.typing import NDArray

from ...meshing.core.attribute_names import WEIGHTS
from ...meshing.core.corners import Corners, corners_of, joined
from ...meshing.core.parts import Paint, Part
from .part_materials import COLOR_ATTRIBUTE, material_for

UV_MAP = "UVMap"

_ATTRIBUTE_KINDS: dict[tuple[np.dtype, tuple[int, ...]], tuple[str, str]] = {
    (np.dtype("int32"), ()): ("INT", "value"),
    (np.dtype("float32"), ()): ("FLOAT", "value"),
    (np.dtype("float32"), (2,)): ("FLOAT2", "vector"),
    (np.dtype("float32"), (3,)): ("FLOAT_VECTOR", "vector"),
}


def fill_mesh(
    mesh: bpy.types.Mesh,
    parts: Mapping[str, Part],
    slots: Sequence[str] = (),
    corners: Corners | None = None,
) -> None:
    """Replace a mesh's geometry with ``parts``, joined. Their ``corners`` may be known already.

    ``slots`` names the part of each material slot; by default there is one for each of ``parts``.
    Slots that the mesh lacks get the part's material, and those that it has keep theirs.
    """
    slots = slots or list(parts)
    mesh.clear_geometry()
    if not parts:
        mesh.update()
        return
    for name in slots[len(mesh.materials) :]:
        mesh.materials.append(material_for(name))

    pieces = list(parts.values())
    starts = [*accumulate((len(part.positions) for part in pieces), initial=0)]
    sizes = [len(part.triangles) for part in pieces]
    corners = corners or corners_of(parts)
    mesh.vertices.add(starts[-1])
    mesh.edges.add(len(corners.edge_ends) // 2)
    mesh.loops.add(len(corners.vertices))
    mesh.polygons.add(sum(sizes))
    _values(mesh, "position", "FLOAT_VECTOR", "POINT").foreach_set(
        "vector", joined(part.positions for part in pieces)
    )
    _values(mesh, ".corner_vert", "INT", "CORNER").foreach_set("value", corners.vertices)
    if any(sizes):
        _values(mesh, ".corner_edge", "INT", "CORNER").foreach_set("value", corners.edges)
        _values(mesh, ".edge_verts", "INT32_2D", "EDGE").foreach_set("value", corners.edge_ends)
    # Unsigned, as the property is. Blender takes any other type a number at a time.
    loop_starts: Any = np.arange(0, len(corners.vertices), 3, dtype=np.uint32)
    mesh.polygons.foreach_set("loop_start", loop_starts)
    _values(mesh, "sharp_face", "BOOLEAN", "FACE").foreach_set(
        "value", _runs([part.normals is None for part in pieces], sizes, bool)
    )

    slot_numbers = [slots.index(name) if len(part.triangles) else 0 for name, part in parts.items()]
    if any(slot_numbers):
        _values(mesh, "material_index", "INT", "FACE").foreach_set(
            "value", _runs(slot_numbers, sizes, np.int32)
        )
    if corners.uvs is not None:
        _values(mesh, UV_MAP, "FLOAT2", "CORNER").foreach_set("vector", corners.uvs)
        mesh.uv_layers.active_index = 0
        mesh.uv_layers[0].active_render = True
    _values(mesh, COLOR_ATTRIBUTE, "FLOAT_COLOR", "POINT").foreach_set(
        "color", joined(part.colors for part in pieces)
    )
    _set_attributes(mesh, [part.attributes for part in pieces], starts)
    colors: Any = mesh.color_attributes
    colors.active_color_name = colors.default_color_name = COLOR_ATTRIBUTE
    mesh.update()
    if corners.normals is not None:
        _set_normals(mesh, corners.normals)


def drop_selection(mesh: bpy.types.Mesh) -> None:
    """Blender selects all that is added to a mesh, and saves a byte for each such flag."""
    for name in (".select_vert", ".select_edge", ".select_poly"):
        if flags := mesh.attributes.get(name):
            mesh.attributes.remove(flags)


def recolor_mesh(mesh: bpy.types.Mesh, paints: Mapping[str, Paint]) -> bool:
    """Give the first parts of a filled mesh new paint. False if that does not fit it."""
    if not paints:  # tiles have colours of their own
        return True
    attribute: Any = mesh.attributes.get(COLOR_ATTRIBUTE)
    if attribute is None or (attribute.data_type, attribute.domain) != ("FLOAT_COLOR", "POINT"):
        return False
    count = len(attribute.data)
    starts = [*accumulate((len(paint.colors) for paint in paints.values()), initial=0)]
    if starts[-1] > count:
        return False
    colors = joined(paint.colors for paint in paints.values())
    if starts[-1] < count:
        painted_colors, colors = colors, np.empty(4 * count, np.float32)
        attribute.data.foreach_get("color", colors)
        colors[: len(painted_colors)] = painted_colors
    attribute.data.foreach_set("color", colors)
    painted = [paint.attributes for paint in paints.values()]
    for name in [layer.name for layer in mesh.attributes if layer.name.startswith(WEIGHTS)]:
        if not any(name in own for own in painted):
            mesh.attributes.remove(mesh.attributes[name])
    _set_attributes(mesh, painted, starts)
    mesh.update_tag()
    return True


def _set_attributes(
    mesh: bpy.types.Mesh, by_part: Sequence[Mapping[str, NDArray]], starts: Sequence[int]
) -> None:
    """The vertices of a part that lacks an attribute get zeros."""
    count = len(mesh.vertices)
    for name, column in {n: values for own in by_part for n, values in own.items()}.items():
        if len(column) < count:
            column = np.zeros((count, *column.shape[1:]), column.dtype)
            for own, start in zip(by_part, starts, strict=False):
                if name in own:
                    column[start : start + len(own[name])] = own[name]
        kind, member = _ATTRIBUTE_KINDS[column.dtype, column.shape[1:]]
        _values(mesh, name, kind, "POINT").foreach_set(member, column.ravel())


def _runs(values: Sequence[int], lengths: Sequence[int], dtype: type) -> NDArray:
    """``np.repeat``, which before numpy 2 copies one value at a time."""
    runs: NDArray = np.empty(sum(lengths), dtype)
    for value, length, end in zip(values, lengths, accumulate(lengths), strict=True):
        runs[end - length : end] = value
    return runs


def _set_normals(mesh: Any, normals: NDArray[np.float32]) -> None:
    if bpy.app.version >= (4, 5):  # plain vectors, which are exact and many times faster
        _values(mesh, "custom_normal", "FLOAT_VECTOR", "CORNER").foreach_set("vector", normals)
    else:
        mesh.normals_split_custom_set(normals.reshape(-1, 3).tolist())


def _values(mesh: bpy.types.Mesh, name: str, kind: Any, domain: Any) -> Any:
    attributes = mesh.attributes
    attribute: Any = attributes.get(name) or attributes.new(name, kind, domain)
    return attribute.data
