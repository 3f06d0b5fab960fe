"""A set's models as plain meshes, for exporters that cannot read Geometry Nodes instances."""

from typing import Any

import bpy
import numpy as np

from ...meshing.core.instances import Instances
from ..chunks.meshes import fill_mesh
from ..chunks.objects import Journal
from .instancing import models_in, show_instances


def meshes_of(collection: Any, scene: Any) -> list[list[bpy.types.Mesh]]:
    """New meshes for each model, just as the modifier shows it: modifiers and transforms applied.

    It leaves data-blocks behind, so ``scene`` should be an export's stage.
    """
    zero, one = np.zeros(1), np.ones(1)
    probes = {}
    for number in range(len(models_in(collection))):
        point = Instances.of(
            np.zeros((1, 2), int), np.zeros((1, 3)), one, number * one, zero, np.ones((1, 3))
        )
        mesh = bpy.data.meshes.new("Probe")
        fill_mesh(mesh, {"probe": point}, ["props"])
        probe = bpy.data.objects.new(mesh.name, mesh)
        show_instances(probe, [collection], Journal())
        scene.collection.objects.link(probe)
        probes[probe] = number

    meshes: list[list[bpy.types.Mesh]] = [[] for _ in probes]
    view_layer = scene.view_layers[0]
    view_layer.update()
    for instance in view_layer.depsgraph.object_instances:
        shown = instance.object
        if not instance.is_instance or instance.parent.original not in probes:
            continue
        if shown.type == "MESH" and shown.data.polygons:
            meshes[probes[instance.parent.original]].append(_baked(shown, instance.matrix_world))
    for probe in probes:
        scene.collection.objects.unlink(probe)
    return meshes


def _baked(shown: Any, matrix: Any) -> bpy.types.Mesh:
    mesh = bpy.data.meshes.new_from_object(shown)
    for number, slot in enumerate(shown.material_slots):
        if number < len(mesh.materials):
            mesh.materials[number] = slot.material and slot.material.original
    mesh.transform(matrix)
    if matrix.is_negative:
        mesh.flip_normals()
    return mesh
