"""Replaces each placeholder in a written glTF file with its many nodes or GPU instances."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..contents.json_rows import Rows, compact, rows_of
from .gltf_document import GltfDocument
from .repeated_nodes import Copies, Placeholders

_INSTANCING = "EXT_mesh_gpu_instancing"


def replace_placeholders(document: GltfDocument, placeholders: Placeholders) -> None:
    _add_instances(document, placeholders.instances)
    _add_nodes(document, placeholders.nodes)


def _add_nodes(document: GltfDocument, copies: Mapping[str, Sequence[Copies]]) -> None:
    """The first copy takes the placeholder's place, and the others become its siblings."""
    nodes = document.json["nodes"]
    families = [scene.get("nodes", []) for scene in document.json["scenes"]]
    families += [node.get("children", []) for node in nodes]
    rows = Rows([""] * len(nodes))  # blank until written
    for family in families:
        for index in [index for index in family if nodes[index]["name"] in copies]:
            for batch in copies[nodes[index]["name"]]:
                family += _repeat(rows, nodes, index, batch)
    rows[: len(nodes)] = [row or compact(node) for row, node in zip(rows, nodes, strict=False)]
    document.json["nodes"] = rows


def _repeat(rows: Rows, nodes: list[dict[str, Any]], index: int, copies: Copies) -> list[int]:
    """Write copies of a node, with children for the pieces of a model that was cut.

    Returns the indices of the copies that were added at the end.
    """
    original, pieces = nodes[index], nodes[index].get("children", [])
    reused = [] if rows[index] else [*pieces, index]
    added = range(len(rows), len(rows) + len(copies.name) * (len(pieces) + 1) - len(reused))
    rows += [""] * len(added)
    places = np.array([*reused, *added]).reshape(len(copies.name), -1)
    shapes = []
    for piece in (nodes[child] for child in pieces):
        names = [piece["name"].replace(original["name"], name) for name in copies.name]
        shapes.append(piece | {"name": np.array(names, object)})
    shapes.append(original | copies._asdict() | ({"children": places[:, :-1]} if pieces else {}))
    for shape, own in zip(shapes, places.T.tolist(), strict=True):
        for place, row in zip(own, rows_of(shape), strict=True):
            rows[place] = row
    return [*added[len(pieces) :: len(pieces) + 1]]


def _add_instances(document: GltfDocument, copies: Mapping[str, Sequence[Copies]]) -> None:
    """Each placeholder, and each piece of it, is drawn once for each copy."""
    nodes = document.json["nodes"]
    for placeholder in (node for node in nodes if node["name"] in copies and "mesh" in node):
        batches = copies[placeholder["name"]]
        attributes = {
            name.upper(): document.add_vectors(np.vstack([getattr(b, name) for b in batches]))
            for name in ("translation", "rotation", "scale")
        }
        for node in (placeholder, *(nodes[child] for child in placeholder.get("children", ()))):
            node.setdefault("extensions", {})[_INSTANCING] = {"attributes": attributes}
        document.use_extension(_INSTANCING)
