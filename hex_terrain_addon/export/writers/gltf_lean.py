"""Writes lean meshes into a glTF file, each attribute in the smallest type that the target reads.

Blender's exporter writes only floats, and a normal for every corner. So it is given one triangle of
each submesh, from which it makes the nodes and materials, and the geometry is put in afterwards.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...meshing.lod.welding import equal_rows
from ..meshes.submeshes import Submesh
from ..options import BuildOptions
from ..presets import PRESETS, Preset
from .gltf_document import INDICES, VERTICES, GltfDocument

_QUANTIZATION = "KHR_mesh_quantization"
_SHORT_INDICES = 65_535  # the index with all bits set means "restart"


def put_geometry(
    document: GltfDocument, meshes: Mapping[str, Sequence[Submesh]], options: BuildOptions
) -> None:
    """``meshes`` are by name, in the file's axes and units."""
    document.drop_geometry()
    preset = PRESETS[options.preset]
    for mesh in document.json.get("meshes", ()):
        for primitive, submesh in zip(mesh["primitives"], meshes[mesh["name"]], strict=True):
            attributes, indices = _vertices(submesh, preset)
            if "NORMAL" in attributes and preset.reads_quantized:
                document.use_extension(_QUANTIZATION, is_required=True)
            _put(document, primitive, attributes, indices)


def _put(
    document: GltfDocument, primitive: dict[str, Any], attributes: dict, indices: NDArray
) -> None:
    primitive["indices"] = document.add_accessor(indices, INDICES)
    primitive["attributes"] = {
        name: document.add_accessor(values, VERTICES, has_bounds=name == "POSITION")
        for name, values in attributes.items()
    }


def _vertices(submesh: Submesh, preset: Preset) -> tuple[dict[str, NDArray], NDArray]:
    """Attributes by their glTF names, with no vertex twice, and the (3T,) indices."""
    part = submesh.part
    of_vertices = {"POSITION": part.positions.astype(np.float32)}
    of_corners = {
        f"TEXCOORD_{number}": (uvs.reshape(-1, 2) * (1, -1) + (0, 1)).astype(np.float32)
        for number, uvs in enumerate(submesh.uvs.values())
    }
    if submesh.has_colors:
        of_vertices["COLOR_0"] = np.rint(part.colors.clip(0, 1) * 255).astype(np.uint8)
    if part.normals is not None:
        of_vertices["NORMAL"] = _normals(part.normals, preset)
    elif not preset.shades_flat:
        a, b, c = part.positions[part.triangles.T].astype(np.float64)
        of_corners["NORMAL"] = _normals(np.cross(b - a, c - a), preset).repeat(3, axis=0)

    corners = part.triangles.ravel()
    alike = equal_rows(*of_vertices.values())[1].take(corners)
    # Numbered in the order of their use, which a GPU's cache and a zip both like.
    chosen, indices = equal_rows(alike, *of_corners.values())
    attributes = {name: own.take(corners[chosen], axis=0) for name, own in of_vertices.items()}
    attributes |= {name: own.take(chosen, axis=0) for name, own in of_corners.items()}
    for name in attributes:
        values = attributes[name]
        if name.startswith("TEXCOORD") and values.min() >= 0 and values.max() <= 1:
            attributes[name] = np.rint(values * 65_535).astype(np.uint16)
    return attributes, indices.astype(np.uint16 if len(chosen) <= _SHORT_INDICES else np.uint32)


def _normals(vectors: NDArray, preset: Preset) -> NDArray:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    units = np.where(lengths > 0, vectors / np.maximum(lengths, 1e-30), (0, 1, 0))
    if preset.reads_quantized:
        return np.rint(units * 127).astype(np.int8)
    return units.round(4).astype(np.float32)  # so that faces in one plane share their vertices
