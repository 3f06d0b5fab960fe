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
from ..presets import PRESETS
from .draco import compressed
from .gltf_document import INDICES, VERTICES, GltfDocument, accessor_of

_QUANTIZATION = "KHR_mesh_quantization"
_RESTART = 65_535  # no 16-bit index may have this value


def put_geometry(
    document: GltfDocument,
    meshes: Mapping[str, Sequence[Submesh]],
    options: BuildOptions,
    step: float,
) -> None:
    """``meshes`` are by name, in the file's axes and units."""
    document.drop_geometry()
    preset = PRESETS[options.preset]
    for mesh in document.json.get("meshes", ()):
        for primitive, submesh in zip(mesh["primitives"], meshes[mesh["name"]], strict=True):
            attributes, indices = _vertices(submesh, preset.shades_flat)
            if options.compress:
                primitive |= compressed(document, attributes, indices, step)
            else:
                primitive |= _packed(document, attributes, indices, preset.reads_quantized)


def _packed(
    document: GltfDocument, attributes: Mapping[str, NDArray], indices: NDArray, quantizes: bool
) -> dict[str, Any]:
    """The members of a primitive."""
    accessors = {}
    for name, values in attributes.items():
        if name == "NORMAL" and quantizes:
            values = np.rint(values * 127).astype(np.int8)
            document.use_extension(_QUANTIZATION, is_required=True)
        elif name.startswith("TEXCOORD") and quantizes and (values == (0, 1)).all():
            # A blank set only holds a later one in its place. An accessor with no data is zeros.
            document.json["accessors"].append(accessor_of(values))
            accessors[name] = len(document.json["accessors"]) - 1
            continue
        elif name.startswith("TEXCOORD") and values.min() >= 0 and values.max() <= 1:
            values = np.rint(values * 65_535).astype(np.uint16)
        accessors[name] = document.add_accessor(values, VERTICES, has_bounds=name == "POSITION")
    kind = np.uint16 if indices.max() < _RESTART else np.uint32
    return {
        "attributes": accessors,
        "indices": document.add_accessor(indices.astype(kind), INDICES),
    }


def _vertices(submesh: Submesh, shades_flat: bool) -> tuple[dict[str, NDArray], NDArray]:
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
        of_vertices["NORMAL"] = _normals(part.normals)
    elif not shades_flat:
        a, b, c = part.positions[part.triangles.T].astype(np.float64)
        of_corners["NORMAL"] = _normals(np.cross(b - a, c - a)).repeat(3, axis=0)

    corners = part.triangles.ravel()
    alike = equal_rows(*of_vertices.values())[1].take(corners)
    chosen, indices = equal_rows(alike, *of_corners.values())
    attributes = {name: own.take(corners[chosen], axis=0) for name, own in of_vertices.items()}
    attributes |= {name: own.take(chosen, axis=0) for name, own in of_corners.items()}
    return attributes, indices


def _normals(vectors: NDArray) -> NDArray:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    units = np.where(lengths > 0, vectors / np.maximum(lengths, 1e-30), (0, 1, 0))
    return units.round(4).astype(np.float32)  # so that faces in one plane share their vertices
