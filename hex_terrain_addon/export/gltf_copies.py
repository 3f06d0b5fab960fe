"""Puts the copies that they stand in for in the place of a glTF file's stand-ins."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from .copies import Copy, StandIns
from .gltf_document import GltfDocument

_INSTANCING = "EXT_mesh_gpu_instancing"


def replace_stand_ins(path: Path, stand_ins: StandIns) -> None:
    if stand_ins.nodes or stand_ins.instances:
        document = GltfDocument(path)
        _add_instances(document, stand_ins.instances)
        _add_nodes(document, stand_ins.nodes)
        document.save()


def _add_nodes(document: GltfDocument, copies: Mapping[str, Sequence[Copy]]) -> None:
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


def _add_instances(document: GltfDocument, copies: Mapping[str, Sequence[Copy]]) -> None:
    """Each stand-in, and each piece of it, is drawn once for each copy."""
    nodes = document.json["nodes"]
    for stand_in in (node for node in nodes if node["name"] in copies and "mesh" in node):
        attributes = {
            name.upper(): document.add_vectors([getattr(c, name) for c in copies[stand_in["name"]]])
            for name in ("translation", "rotation", "scale")
        }
        for node in (stand_in, *(nodes[child] for child in stand_in.get("children", ()))):
            node.setdefault("extensions", {})[_INSTANCING] = {"attributes": attributes}
        if _INSTANCING not in (used := document.json.setdefault("extensionsUsed", [])):
            used.append(_INSTANCING)
