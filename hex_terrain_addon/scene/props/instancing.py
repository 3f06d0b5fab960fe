"""The Geometry Nodes modifier that stands a model on each instance point of a mesh.

A set of models is a collection. Each of its objects and child collections is one model, which keeps
its rotation and scale but not its location. It needs no add-on, so a saved file shows them too.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cmp_to_key, lru_cache
from typing import Any

import bpy

from ...meshing.core.instances import MODEL, SCALE, SET, TURN
from ..chunks.objects import Journal
from ..references import Reference

_NAME = "Hex Instances"
_MARK = "hex_terrain_instancer"


def models_in(collection: Any) -> list[Any]:
    """A set's objects and child collections, in the order in which the modifier numbers them."""
    return sorted([*collection.children, *collection.objects], key=cmp_to_key(_compare_names))


def has_instances(mesh: Any) -> bool:
    return SET in mesh.attributes


def show_instances(item: Any, sets: Sequence[Any], journal: Journal | None) -> bool:
    """Make an object draw from ``sets``. With no journal, only say whether it does already."""
    modifier = _modifier_of(item)
    if modifier and _draws_from(modifier.node_group, sets):
        return True
    if journal is None:
        return False
    before = modifier and modifier.node_group and Reference("node_groups", modifier.node_group)
    if modifier is None:
        modifier = item.modifiers.new(_NAME, "NODES")
        modifier.show_in_editmode = False
    modifier.node_group = _tree_for(sets, journal)
    journal.replaced_trees.append((Reference("objects", item), modifier.name, before))
    return True


def show_instances_on_all(
    items: Iterable[Any], sets: Sequence[Any], journal: Journal | None
) -> bool:
    """As ``show_instances``, but it looks into each tree only once."""
    trees = [tree for tree in bpy.data.node_groups if _draws_from(tree, sets)]
    lacking = (i for i in items if getattr(_modifier_of(i), "node_group", None) not in trees)
    fitted = [show_instances(item, sets, journal) for item in lacking]
    return all(fitted)


def _modifier_of(item: Any) -> Any:
    return next(filter(_is_ours, item.modifiers), None)


def _is_ours(modifier: Any) -> bool:
    if modifier.type != "NODES":
        return False
    return _MARK in modifier.node_group if modifier.node_group else modifier.name == _NAME


def _draws_from(tree: Any, sets: Sequence[Any]) -> bool:
    if tree is None or tree.get(_MARK) != len(sets):
        return False
    nodes = (tree.nodes.get(f"Set {number}") for number in range(1, len(sets) + 1))
    return [node and node.inputs["Collection"].default_value for node in nodes] == list(sets)


def _tree_for(sets: Sequence[Any], journal: Journal) -> Any:
    """All objects with the same sets share one tree."""
    for tree in bpy.data.node_groups:
        if not tree.library and _draws_from(tree, sets):
            return tree
    new: Any = bpy.data.node_groups.new(_NAME, "GeometryNodeTree")
    journal.made.append(Reference("node_groups", new))
    new[_MARK] = len(sets)
    for side in ("INPUT", "OUTPUT"):
        new.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    _add_nodes(new, sets)
    return new


def _add_nodes(tree: Any, sets: Sequence[Any]) -> None:
    def add(kind: str, column: int, row: int, inputs: dict[Any, Any], **properties: Any) -> Any:
        node = tree.nodes.new(kind)
        node.location = 220 * column, -260 * row
        for name, value in properties.items():
            setattr(node, name, value)
        for name, value in inputs.items():
            if isinstance(value, bpy.types.NodeSocket):
                tree.links.new(value, node.inputs[name])
            else:
                node.inputs[name].default_value = value
        return node.outputs[0] if node.outputs else None

    which, model, turn, scale = (
        add("GeometryNodeInputNamedAttribute", 0, row, {"Name": name}, data_type=kind)
        for row, (name, kind) in enumerate(
            [(SET, "INT"), (MODEL, "INT"), (TURN, "FLOAT"), (SCALE, "FLOAT_VECTOR")], 1
        )
    )
    mesh = add("NodeGroupInput", 0, 0, {})
    # Instancing on the whole mesh, or Mesh to Points, would first interpolate every attribute.
    points = add("GeometryNodeSeparateGeometry", 1, 0, {0: mesh, "Selection": which})
    rotation = add("ShaderNodeCombineXYZ", 1, 3, {"Z": turn})
    origin = add("FunctionNodeInputVector", 1, 1, {})
    # The viewport draws the vertices of a mesh with no edges as dots, so it is left out.
    edges = add("GeometryNodeAttributeDomainSize", 2, -1, {0: mesh}).node.outputs["Edge Count"]
    kept = add("GeometryNodeSwitch", 3, -1, {"Switch": edges, "True": mesh}, input_type="GEOMETRY")
    joined = add("GeometryNodeJoinGeometry", 6, 0, {0: kept})
    for number, collection in enumerate(sets, 1):
        source = {"Collection": collection, "Separate Children": True}
        models = add("GeometryNodeCollectionInfo", 2, number, source, name=f"Set {number}")
        models = add("GeometryNodeSetPosition", 3, number, {0: models, "Position": origin})
        chosen = add("ShaderNodeMath", 4, number, {0: which, 1: number}, operation="COMPARE")
        placing = {"Points": points, "Selection": chosen, "Rotation": rotation, "Scale": scale}
        placing |= {"Instance": models, "Pick Instance": True, "Instance Index": model}
        tree.links.new(
            add("GeometryNodeInstanceOnPoints", 5, number, placing), joined.node.inputs[0]
        )
    add("NodeGroupOutput", 7, 0, {0: joined})


def _compare_names(first: Any, second: Any) -> int:
    """Blender's order: blind to case until one name ends, numbers by value, full stops first."""
    (a, a_widths), (b, b_widths) = _pieces(first.name), _pieces(second.name)
    shared = min(len(a), len(b))
    left = a[:shared], a_widths[:shared], first.name.encode()
    right = b[:shared], b_widths[:shared], second.name.encode()
    return (left > right) - (left < right)


@lru_cache(maxsize=4096)
def _pieces(name: str) -> tuple[list[tuple[int, int]], list[int]]:
    """The rank and the width of each number and each other byte."""
    pieces = re.findall(rb"\d+|.", name.encode().lower(), re.DOTALL)
    ranks = [
        (ord("0"), int(piece)) if piece.isdigit() else (0 if piece == b"." else piece[0], 0)
        for piece in pieces
    ]
    return ranks, [len(piece) for piece in pieces]
