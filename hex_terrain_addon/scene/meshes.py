"""Puts the mesher's arrays into Blender meshes, by the fastest route that Blender has."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import bpy
import numpy as np
from numpy.typing import NDArray

from ..meshing.parts import Part
from .materials import COLOR_ATTRIBUTE, material_for

UV_MAP = "UVMap"

_ATTRIBUTE_KINDS: dict[tuple[str, tuple[int, ...]], tuple[str, str]] = {
    ("int32", ()): ("INT", "value"),
    ("float32", ()): ("FLOAT", "value"),
    ("float32", (2,)): ("FLOAT2", "vector"),
    ("float32", (3,)): ("FLOAT_VECTOR", "vector"),
}


def fill_mesh(mesh: bpy.types.Mesh, parts: Mapping[str, Part], slots: Sequence[str] = ()) -> None:
    """Replace a mesh's geometry with ``parts``, joined and flat shaded.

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
    starts = np.cumsum([0, *(len(part.positions) for part in pieces)]).tolist()
    corners = _joined(p.triangles + start for p, start in zip(pieces, starts, strict=False))
    face_count = len(corners) // 3
    mesh.vertices.add(starts[-1])
    mesh.loops.add(len(corners))
    mesh.polygons.add(face_count)
    _values(mesh, "position", "FLOAT_VECTOR", "POINT").foreach_set(
        "vector", _joined(part.positions for part in pieces)
    )
    _values(mesh, ".corner_vert", "INT", "CORNER").foreach_set("value", corners)
    loop_starts: Any = np.arange(0, len(corners), 3, dtype=np.int32)
    mesh.polygons.foreach_set("loop_start", loop_starts)
    _values(mesh, "sharp_face", "BOOLEAN", "FACE").foreach_set("value", np.ones(face_count, bool))

    slot_numbers = np.array(
        [slots.index(name) if len(part.triangles) else 0 for name, part in parts.items()], np.int32
    )
    if slot_numbers.any():
        _values(mesh, "material_index", "INT", "FACE").foreach_set(
            "value", slot_numbers.repeat([len(part.triangles) for part in pieces])
        )
    if any(part.uvs is not None for part in pieces):
        _values(mesh, UV_MAP, "FLOAT2", "CORNER").foreach_set(
            "vector", _joined(map(_corner_uvs, pieces))
        )
        mesh.uv_layers.active_index = 0
        mesh.uv_layers[0].active_render = True
    _values(mesh, COLOR_ATTRIBUTE, "FLOAT_COLOR", "POINT").foreach_set(
        "color", _joined(part.colors for part in pieces)
    )
    for name, sample in {n: v for part in pieces for n, v in part.attributes.items()}.items():
        kind, member = _ATTRIBUTE_KINDS[sample.dtype.name, sample.shape[1:]]
        columns = (
            part.attributes[name]
            if name in part.attributes
            else np.zeros((len(part.positions), *sample.shape[1:]), sample.dtype)
            for part in pieces
        )
        _values(mesh, name, kind, "POINT").foreach_set(member, _joined(columns))
    colors: Any = mesh.color_attributes
    colors.active_color_name = colors.default_color_name = COLOR_ATTRIBUTE
    mesh.update(calc_edges=True)


def recolor_mesh(mesh: bpy.types.Mesh, colors: Mapping[str, NDArray[np.float32]]) -> bool:
    """Give a filled mesh new colours. False if they do not fit: it was edited by hand."""
    attribute: Any = mesh.attributes.get(COLOR_ATTRIBUTE)
    if (
        attribute is None
        or (attribute.data_type, attribute.domain) != ("FLOAT_COLOR", "POINT")
        or len(attribute.data) != sum(map(len, colors.values()))
    ):
        return False
    attribute.data.foreach_set("color", _joined(colors.values()))
    mesh.update_tag()
    return True


def _values(mesh: bpy.types.Mesh, name: str, kind: Any, domain: Any) -> Any:
    attribute: Any = mesh.attributes.get(name) or mesh.attributes.new(name, kind, domain)
    return attribute.data


def _corner_uvs(part: Part) -> NDArray[np.float32]:
    if part.uvs is None:
        return np.zeros((part.triangles.size, 2), np.float32)
    return part.uvs.take(part.triangles.ravel(), axis=0)


def _joined(arrays: Iterable[NDArray]) -> NDArray:
    flat = [array.ravel() for array in arrays]
    return flat[0] if len(flat) == 1 else np.concatenate(flat)
