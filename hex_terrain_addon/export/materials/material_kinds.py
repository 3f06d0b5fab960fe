"""Tells which materials an engine can show as they are, and makes simple ones for the rest."""

from collections.abc import Mapping
from enum import Enum, auto
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from numpy.typing import NDArray

from ...formats.writing.truncated_files import check_not_truncated
from ...scene.chunks.part_materials import COLOR_ATTRIBUTE
from ..temporary_scene import Stage, run_operator

_KEPT_INPUTS = ("Base Color", "Roughness", "Metallic", "Alpha", "Emission Color")


class Shading(Enum):
    PLAIN = auto()  # values and UV-mapped images, which every format carries
    VERTEX = auto()  # values and the mesh's colours
    CUSTOM = auto()  # any other node tree, which has to be baked


def shading_of(material: Any) -> Shading:
    if not _has_nodes(material):
        return Shading.PLAIN
    if (shader := principled_of(material)) is None:
        return Shading.CUSTOM
    sources = {s.name: s.links[0].from_node for s in shader.inputs if s.is_linked}
    if all(map(_is_uv_image, sources.values())):
        return Shading.PLAIN
    colored = "Base Color" in sources and sources.keys() <= {"Base Color", "Alpha"}
    return Shading.VERTEX if colored and all(map(_is_color, sources.values())) else Shading.CUSTOM


def output_of(material: Any) -> Any:
    return material.node_tree.get_output_node("CYCLES") if _has_nodes(material) else None


def principled_of(material: Any) -> Any:
    """The Principled BSDF that is the material's whole surface, or None."""
    output = output_of(material)
    links = output.inputs["Surface"].links if output else ()
    return links[0].from_node if links and links[0].from_node.type == "BSDF_PRINCIPLED" else None


def is_see_through(material: Any) -> bool:
    shader = principled_of(material)
    return bool(shader) and shader.inputs["Alpha"].is_linked


def simple_material(stage: Stage, name: str, original: Any, images: Mapping[str, Any]) -> Any:
    """A material with the values of ``original``, and an image for some of its inputs.

    "Alpha" takes its image's alpha.
    """
    material, shader = _new_material(stage, name)
    material.use_backface_culling = original.use_backface_culling
    material.surface_render_method = original.surface_render_method
    if source := principled_of(original):
        for key in (*_KEPT_INPUTS, "Emission Strength"):
            shader.inputs[key].default_value = source.inputs[key].default_value
    shader.inputs["Base Color"].default_value = (1, 1, 1, 1)  # FBX importers multiply by it
    tree, nodes = material.node_tree, {}
    for key, image in images.items():
        if image.name not in nodes:
            nodes[image.name] = tree.nodes.new("ShaderNodeTexImage")
            nodes[image.name].image = image
        socket = nodes[image.name].outputs["Alpha" if key == "Alpha" else "Color"]
        if key == "Normal":
            decoder = tree.nodes.new("ShaderNodeNormalMap")
            tree.links.new(socket, decoder.inputs["Color"])
            socket = decoder.outputs[0]
        tree.links.new(socket, shader.inputs[key])
    return material


def invisible_material(stage: Stage) -> Any:
    """For colliders and the navmesh, which some importers would draw."""
    material, shader = _new_material(stage, "Hex Invisible")
    material.use_backface_culling = True
    material.surface_render_method = "BLENDED"
    shader.inputs["Alpha"].default_value = 0
    return material


def saved_image(path: Path, pixels: NDArray, is_color: bool = True) -> Any:
    """An image of (H, W, 4) ``pixels`` from 0 to 1, stored as they are in a PNG at ``path``."""
    height, width, _ = pixels.shape
    image: Any = bpy.data.images.new(path.stem, width, height, alpha=bool(pixels[..., 3].min() < 1))
    if not is_color:
        image.colorspace_settings.name = "Non-Color"
    image.pixels.foreach_set(pixels.astype(np.float32).ravel())
    image.filepath_raw, image.file_format = str(path), "PNG"
    run_operator(image.save)
    check_not_truncated(path)
    return image


def _new_material(stage: Stage, name: str) -> tuple[Any, Any]:
    material = stage.new(bpy.data.materials, name)
    if material.node_tree is None:  # before Blender 5
        material.use_nodes = True
    return material, principled_of(material)


def _has_nodes(material: Any) -> bool:
    return bool(material and material.node_tree and (bpy.app.version[0] > 4 or material.use_nodes))


def _is_color(node: Any) -> bool:
    is_named = node.type == "ATTRIBUTE" and node.attribute_name == COLOR_ATTRIBUTE
    return is_named or node.type == "VERTEX_COLOR"


def _is_uv_image(node: Any) -> bool:
    if node.type in ("NORMAL_MAP", "SEPARATE_COLOR"):
        return all(_is_uv_image(link.from_node) for link in node.inputs["Color"].links)
    if node.type != "TEX_IMAGE" or node.projection != "FLAT":
        return False
    return _reads_uvs(node)


def _reads_uvs(node: Any) -> bool:
    return all(
        _reads_uvs(link.from_node)
        if link.from_node.type == "MAPPING"
        else link.from_socket.name == "UV"
        for link in node.inputs["Vector"].links
    )
