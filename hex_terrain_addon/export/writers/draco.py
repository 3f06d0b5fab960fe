"""Compresses a primitive with the Draco encoder of Blender's glTF exporter, and opens no crack.

Draco rounds positions to a grid that it fits to each mesh's bounds, so neighbours round a shared
vertex differently. Here two unused vertices set the bounds, so that its grid is the map's own.
"""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from types import SimpleNamespace
from typing import Any

import bpy
import numpy as np
from numpy.typing import NDArray

from ...model.errors import HexTerrainError
from .gltf_document import GltfDocument, accessor_of

_DRACO = "KHR_draco_mesh_compression"
_MOST_BITS = 23  # float32 holds every step of such a grid, and each half step
_SETTINGS = {
    "log": logging.getLogger(__name__),
    "gltf_draco_mesh_compression_level": 7,
    "gltf_draco_normal_quantization": 8,
    "gltf_draco_texcoord_quantization": 16,
    "gltf_draco_color_quantization": 10,
    "gltf_draco_generic_quantization": 12,
}


@dataclass(eq=False)
class _Primitive:
    """As much of the exporter's own class as its encoder reads."""

    attributes: dict[str, Any]
    indices: Any
    extensions: Any = None
    mode: Any = None
    targets: Any = None


def check_encoder() -> None:
    """Some builds of Blender have the exporter, but not the library that it compresses with."""
    try:
        _encode([], _MOST_BITS)
    except OSError as error:
        raise HexTerrainError(
            "this Blender has no Draco encoder: build without compression, or with a Blender "
            f"from blender.org or bpy 4.5 ({error})"
        ) from None


def compressed(
    document: GltfDocument, attributes: Mapping[str, NDArray], indices: NDArray, step: float
) -> dict[str, Any]:
    """The members of a primitive. Positions that are multiples of ``step`` come back exactly."""
    positions = attributes["POSITION"]
    while np.ptp(positions, axis=0).max() / step >= 2**_MOST_BITS - 2:  # only a vast model
        step *= 2
    positions = (np.rint(positions / step) * step + 0.0).astype(np.float32)
    bits = max(round(float(np.ptp(positions, axis=0).max()) / step).bit_length(), 1)
    low = positions.min(axis=0)
    padded = {name: np.concatenate([own, own[:2]]) for name, own in attributes.items()}
    padded["POSITION"] = np.vstack([positions, low, low + (2**bits - 1) * step]).astype("f4")

    given = _Primitive(
        {name: _for_encoder(own) for name, own in padded.items()},
        _for_encoder(indices.astype("u4")),
    )
    _encode([given], bits)
    found = given.extensions[_DRACO]
    if not found["bufferView"].data:
        raise HexTerrainError("Draco could not compress a mesh; build without compression")
    document.use_extension(_DRACO, is_required=True)

    def described(values: NDArray, encoded: Any, has_bounds: bool = False) -> int:
        document.json["accessors"].append(
            accessor_of(values, has_bounds) | {"count": encoded.count}
        )
        return len(document.json["accessors"]) - 1

    vertices = given.attributes["POSITION"].count
    return {
        "indices": described(indices.astype("u2" if vertices < 65_535 else "u4"), given.indices),
        "attributes": {
            name: described(own, given.attributes[name], name == "POSITION")
            for name, own in {**attributes, "POSITION": positions}.items()
        },
        "extensions": {_DRACO: found | {"bufferView": document.add_view(found["bufferView"].data)}},
    }


def _for_encoder(values: NDArray) -> SimpleNamespace:
    accessor = accessor_of(values)
    return SimpleNamespace(
        buffer_view=SimpleNamespace(data=values.tobytes()),
        component_type=accessor["componentType"],
        count=accessor["count"],
        normalized=accessor.get("normalized", False),
        type=accessor["type"],
    )


def _encode(primitives: list[_Primitive], bits: int) -> None:
    name = "draco" if bpy.app.version >= (4, 3) else "gltf2_io_draco_compression_extension"
    mesh = SimpleNamespace(primitives=primitives)
    scene = SimpleNamespace(nodes=[SimpleNamespace(name="", mesh=mesh, children=None)])
    encoder = import_module(f"io_scene_gltf2.io.exp.{name}")
    encoder.encode_scene_primitives([scene], _SETTINGS | {"gltf_draco_position_quantization": bits})
