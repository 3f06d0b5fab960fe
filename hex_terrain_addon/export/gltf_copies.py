"""Repeats a node of a glTF file for each prop or tile that it stands in for.

Blender's time to make, export and free objects grows with the square of their number, so its
exporter is given only one of each kind in a chunk.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .gltf_document import GltfDocument

_INSTANCING = "EXT_mesh_gpu_instancing"


class Copy(NamedTuple):
    """One node, placed in its parent's space."""

    name: str
    translation: list[float]
    rotation: list[float]  # x, y, z, w
    scale: list[float]
    extras: dict[str, Any]


Copies = Mapping[str, Sequence[Copy]]  # by the name of their stand-in


def add_as_nodes(document: GltfDocument, copies: Copies) -> None:
    """The first copy takes the stand-in's place, and the others become its siblings."""
    nodes = document.json["nodes"]
    families = [scene.get("nodes", []) for scene in document.json["scenes"]]
    families += [node.get("children", []) for node in nodes]
    for family in families:
        for index in [index for index in family if nodes[index]["name"] in copies]:
            first, *others = copies[nodes[index]["name"]]
            nodes[index] |= first._asdict()
            family.extend(_repeat(nodes, nodes[index], copy) for copy in others)


def _repeat(nodes: list[dict[str, Any]], original: dict[str, Any], copy: Copy) -> int:
    """Add a node, with children for the pieces of a model that was cut, and return its index."""
    node = original | copy._asdict()
    if pieces := [nodes[child] for child in original.get("children", ())]:
        node["children"] = [*range(len(nodes), len(nodes) + len(pieces))]
        for piece in pieces:
            nodes.append(piece | {"name": piece["name"].replace(original["name"], copy.name)})
    nodes.append(node)
    return len(nodes) - 1


def add_as_instances(document: GltfDocument, copies: Copies) -> None:
    """Each stand-in, and each piece of it, is drawn once for each copy."""
    nodes = document.json["nodes"]
    for stand_in in (node for node in nodes if node["name"] in copies):
        attributes = {
            name.upper(): document.add_vectors([getattr(c, name) for c in copies[stand_in["name"]]])
            for name in ("translation", "rotation", "scale")
        }
        for node in (stand_in, *(nodes[child] for child in stand_in.get("children", ()))):
            node.setdefault("extensions", {})[_INSTANCING] = {"attributes": attributes}
    document.json.setdefault("extensionsUsed", []).append(_INSTANCING)
