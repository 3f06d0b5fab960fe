"""Bakes a submesh's material to images with Cycles. The stage must be the current scene."""

from dataclasses import replace
from math import log2, sqrt
from typing import Any

import bpy
import numpy as np
from numpy.typing import NDArray

from ...scene.chunks.part_materials import COLOR_ATTRIBUTE
from ..meshes.submeshes import Submesh, discard, object_of
from ..temporary_scene import Stage, require_addon, run_operator
from .material_kinds import output_of, principled_of
from .uv_unwrapping import most_islands

_LAYER = "Baked"
_SIDES = (5, 12)  # powers of two
_FILLED = 0.6  # about how much of an image the islands cover
_MARGIN = 4  # pixels
_ISLAND = 12  # pixels along the least room that an island needs
_SAMPLES = 4
_AS_EMISSION = ("Base Color", "Alpha", "Roughness", "Metallic", "Emission Color")


def image_side(submesh: Submesh, density: float) -> int:
    """Pixels along an image that gives the submesh about ``density`` of them to a unit."""
    a, b, c = submesh.part.positions[submesh.part.triangles.T]
    area = float(np.linalg.norm(np.cross(b - a, c - a), axis=1).sum()) / 2
    side = max(sqrt(area / _FILLED) * density, sqrt(most_islands([submesh])) * _ISLAND)
    return 2 ** int(np.clip(round(log2(side)), *_SIDES))


def bake_gap(side: int) -> float:
    return _MARGIN / side


def bake(
    stage: Stage, submesh: Submesh, origin: Any, uvs: NDArray, side: int
) -> dict[str, NDArray]:
    """(side, side, 4) pixels for each input of a Principled BSDF that varies over the submesh."""
    require_addon("cycles", "Cycles")
    scene: Any = stage.scene
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.use_denoising = _SAMPLES, False
    material = submesh.material.copy()
    # Materials read the first UV set, and baking writes by the active one.
    sets = {**(submesh.uvs or {"UVMap": uvs}), _LAYER: uvs}
    item = object_of([replace(submesh, material=material, uvs=sets)], scene, origin)
    item.data.uv_layers.active_index = len(sets) - 1
    stage.select(item)
    tree, shader = material.node_tree, principled_of(material)
    for node in tree.nodes:
        if node.type == "VERTEX_COLOR":  # a submesh has one set of colours, whatever its name was
            node.layer_name = COLOR_ATTRIBUTE
    target = tree.nodes.active = tree.nodes.new("ShaderNodeTexImage")

    def run(kind: str, is_color: bool, **details: Any) -> NDArray[np.float32]:
        image: Any = bpy.data.images.new(_LAYER, side, side, is_data=not is_color)
        target.image = image
        run_operator(bpy.ops.object.bake, type=kind, margin=side, margin_type="EXTEND", **details)
        pixels = np.empty((side, side, 4), np.float32)
        image.pixels.foreach_get(pixels.ravel())
        bpy.data.images.remove(image)
        return pixels

    found = {}
    if shader is None:
        passes = run("DIFFUSE", True, pass_filter={"COLOR"}), run("EMIT", True)
        found["Base Color"] = np.maximum(*passes)
    else:
        if shader.inputs["Normal"].is_linked:
            found["Normal"] = run("NORMAL", False)
        # As light given off, a value is baked as it is, whatever the rest of the shader does.
        emission = tree.nodes.new("ShaderNodeEmission")
        emission.inputs[0].default_value = shader.inputs["Base Color"].default_value
        tree.links.new(emission.outputs[0], output_of(material).inputs["Surface"])
        for name in _AS_EMISSION:
            if shader.inputs[name].is_linked:
                tree.links.new(shader.inputs[name].links[0].from_socket, emission.inputs[0])
            if shader.inputs[name].is_linked or name == "Base Color":
                found[name] = run("EMIT", name.endswith("Color"))
    discard(item)
    bpy.data.materials.remove(material)
    return found
