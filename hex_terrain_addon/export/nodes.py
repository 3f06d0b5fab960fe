"""The objects that a picture is made of: one for each part of each chunk, in map space."""

import bpy
from mathutils import Matrix

from ..meshing.chunks import chunks_of
from ..meshing.mesher import mesh_chunk
from ..meshing.prop_instances import Instances
from ..meshing.window import Window
from ..model.hexmap import HexMap
from ..model.notices import progress
from ..scene.chunk_objects import Journal
from ..scene.instancing import show_instances
from ..scene.looks import add_modifiers, materials_of
from ..scene.meshes import fill_mesh
from ..scene.prop_sources import PropSources
from .stage import Stage


def add_nodes(stage: Stage, hex_map: HexMap) -> list[bpy.types.Object]:
    """Mesh the map onto the stage, as objects named ``<part>_<i>_<j>``, and return those."""
    sources = PropSources(hex_map)
    sources.warn_of_problems()
    materials, nodes = materials_of(hex_map), []
    for i, j in progress(chunks_of(hex_map), "Meshing"):
        chunk = mesh_chunk(Window(sources.hex_map, (i, j)))
        for part_name, part in chunk.parts.items():
            name = f"{part_name}_{i}_{j}"
            mesh = stage.new(bpy.data.meshes, name)
            if part_name in materials:
                mesh.materials.append(materials[part_name])
            fill_mesh(mesh, {part_name: part})
            node = stage.new(bpy.data.objects, name, mesh)
            node.matrix_world = Matrix.Translation(chunk.origin)
            stage.scene.collection.objects.link(node)
            if isinstance(part, Instances):
                show_instances(node, sources.sets(Journal()), Journal())
            else:
                add_modifiers(hex_map, node)
            nodes.append(node)
    return nodes
