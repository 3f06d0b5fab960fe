"""Keeps the artist's own work in colour, in a Solid view that shows colour attributes.

There, a mesh that has none takes its object's colour. In Blender 4.3 an instance is white.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ...model.colors import to_linear
from ..chunks.part_materials import SOLID_COLOR_ATTRIBUTE
from .geometry import read
from .material_colors import base_color, texels

_WHITE = (1.0, 1.0, 1.0, 1.0)


def color_objects_like_their_materials(scene: Any) -> None:
    """Only where the object's colour was never set, and no material could be reading it."""
    for item in scene.objects:
        materials = [slot.material for slot in item.material_slots if slot.material]
        if not materials or item.library or tuple(item.color) != _WHITE:
            continue
        is_colored = item.type == "MESH" and item.data.color_attributes
        if not is_colored and not any(_may_read_object(each.node_tree) for each in materials):
            item.color = (*materials[0].diffuse_color[:3], 1)


def _may_read_object(tree: Any) -> bool:
    return tree is not None and any(
        node.type in ("OBJECT_INFO", "ATTRIBUTE")
        or (node.type == "GROUP" and _may_read_object(node.node_tree))
        for node in tree.nodes
    )


def lacks_colors(item: Any) -> bool:
    """Whether ``copy_material_colors`` would give an object its first colour attribute."""
    return _takes_colors(item) and not item.data.color_attributes


def copy_material_colors(items: Iterable[Any]) -> int:
    """Put the materials' colours in an attribute of each mesh. Returns how many meshes got it."""
    owners = {item.data: item for item in items if _takes_colors(item)}
    for mesh, item in owners.items():
        sides = read(mesh.polygons, "loop_total", 1, np.int32)[:, 0]
        slots = read(mesh.polygons, "material_index", 1, np.int32)[:, 0].repeat(sides)
        colors = np.ones((len(slots), 4), np.float32)
        for number, slot in enumerate(item.material_slots):
            if slot.material is None:
                continue
            chosen, (image, light) = slots == number, base_color(slot.material)
            if image and image.size[0] and mesh.uv_layers.active:
                uvs = read(mesh.uv_layers.active.uv, "vector", 2)
                colors[chosen, :3] = to_linear(texels(image, uvs[chosen]))[:, :3]
            else:
                shown = slot.material.diffuse_color
                is_unset = np.allclose(shown[:3], 0.8)
                colors[chosen, :3] = (light if is_unset else shown)[:3]
        layers = mesh.color_attributes
        if not layers:
            layers.new(SOLID_COLOR_ATTRIBUTE, "BYTE_COLOR", "CORNER")
        layers[0].data.foreach_set("color", colors.ravel())
        layers.active_color_name = layers.default_color_name = SOLID_COLOR_ATTRIBUTE
        mesh.update()
    return len(owners)


def _takes_colors(item: Any) -> bool:
    if item.type != "MESH" or item.data.library or item.data.is_editmode:
        return False
    has_none_of_its_own = all(
        layer.name == SOLID_COLOR_ATTRIBUTE for layer in item.data.color_attributes
    )
    return has_none_of_its_own and any(slot.material for slot in item.material_slots)
