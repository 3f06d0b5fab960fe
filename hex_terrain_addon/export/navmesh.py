"""The navmesh in a build: a node ``navmesh_<i>_<j>`` for each chunk that has walkable ground."""

from collections.abc import Callable
from typing import Any

import bpy
from mathutils import Matrix

from ..meshing.chunks import chunks_of
from ..meshing.navmesh import NAVMESH, mesh_navmesh
from ..model.hexmap import HexMap
from ..model.notices import progress, warn
from ..scene.meshes import fill_mesh
from .nodes import add_nodes
from .options import BuildOptions
from .stage import Stage, run_operator


def add_navmesh_nodes(stage: Stage, hex_map: HexMap) -> list[bpy.types.Object]:
    nodes = []
    for i, j in progress(chunks_of(hex_map), "Meshing the navmesh"):
        if (chunk := mesh_navmesh(hex_map, (i, j))).parts:
            mesh = stage.new(bpy.data.meshes, f"{NAVMESH}_{i}_{j}")
            fill_mesh(mesh, chunk.parts)
            nodes.append(stage.new(bpy.data.objects, mesh.name, mesh))
            nodes[-1].matrix_world = Matrix.Translation(chunk.origin)
            stage.scene.collection.objects.link(nodes[-1])
    if not nodes:
        warn("there is no navmesh, as the map has no walkable cell")
    return nodes


def export_with_navmesh(
    hex_map: HexMap, options: BuildOptions, exporter: Callable[..., Any], **properties: Any
) -> None:
    """Run one of Blender's exporters on the map's nodes, and the navmesh's if it is asked for."""
    with Stage() as stage:
        add_nodes(stage, hex_map)
        if options.navmesh:
            add_navmesh_nodes(stage, hex_map)
        with stage.in_front():
            run_operator(exporter, **properties)
