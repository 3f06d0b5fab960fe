"""The objects that a build is made of: one for each part of each chunk, in map space."""

from collections.abc import Callable
from typing import Any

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
from ..scene.meshes import fill_mesh
from ..scene.prop_sources import PropSources
from .prop_nodes import PropNodes
from .stage import Stage, run_operator


def add_nodes(stage: Stage, hex_map: HexMap, for_render: bool = False) -> list[bpy.types.Object]:
    """Mesh the map onto the stage, as objects named ``<part>_<i>_<j>``, and return those.

    Each prop is an object too, since exporters need that. For a render they stay instances.
    """
    sources = PropSources(hex_map)
    sources.warn_of_problems()
    nodes, props = [], PropNodes(stage, sources)
    for i, j in progress(chunks_of(hex_map), "Meshing"):
        chunk = mesh_chunk(Window(sources.hex_map, (i, j)))
        for part_name, part in chunk.parts.items():
            if isinstance(part, Instances) and not for_render:
                props.add(part, chunk.origin)
                continue
            name = f"{part_name}_{i}_{j}"
            mesh = stage.new(bpy.data.meshes, name)
            fill_mesh(mesh, {part_name: part})
            node = stage.new(bpy.data.objects, name, mesh)
            node.matrix_world = Matrix.Translation(chunk.origin)  # exporters miss a new location
            stage.scene.collection.objects.link(node)
            if isinstance(part, Instances):
                show_instances(node, sources.sets(Journal()), Journal())
            nodes.append(node)
    return nodes


def export_nodes(hex_map: HexMap, exporter: Callable[..., Any], **properties: Any) -> None:
    """Run one of Blender's exporters on a scene that holds the map's nodes and nothing else."""
    with Stage() as stage:
        add_nodes(stage, hex_map)
        with stage.in_front():
            run_operator(exporter, **properties)
