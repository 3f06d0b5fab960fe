"""The objects that a picture is made of: one for each part of each chunk, in map space."""

import bpy
import numpy as np
from mathutils import Matrix

from ...meshing.core.chunks import chunks_of
from ...meshing.core.instances import Instances
from ...meshing.streaming.overview import Patch, Patchwork, mesh_patch
from ...meshing.streaming.ranges import bounds_of
from ...model.cells.pages import PRESENT
from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ...model.notices import progress
from ...scene.chunks.meshes import fill_mesh
from ...scene.chunks.objects import Journal
from ...scene.chunks.part_materials import material_for
from ...scene.looks.resolving import add_modifiers, materials_of
from ...scene.props.instancing import show_instances
from ...scene.props.sources import PropSources
from ..contents.batch_meshing import meshed
from ..temporary_scene import Stage

_MOST_SAMPLES = 1024  # of an overview, along a side
_SEEN_FROM_AFAR = ("elevation", "terrain", "water", "color", "plants")


def add_nodes(stage: Stage, hex_map: HexMap) -> list[bpy.types.Object]:
    """Mesh the map onto the stage, as objects named ``<part>_<i>_<j>``, and return those."""
    sources = PropSources(hex_map)
    sources.warn_of_problems()
    materials, nodes = materials_of(hex_map, living_water=True), []
    for window, chunk in meshed(sources.hex_map, chunks_of(hex_map)):
        for part_name, part in chunk.parts.items():
            name = "{}_{}_{}".format(part_name, *window.key)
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


def add_overview(stage: Stage, hex_map: HexMap) -> list[bpy.types.Object]:
    """The map as streaming shows it from afar, in a bounded number of triangles."""
    bounds = bounds_of(hex_map)
    patchwork, keys = Patchwork(hex_map.settings, bounds, 0), np.array(chunks_of(hex_map))
    across, level = np.ptp(keys, axis=0).max() + 1, 0
    while across * patchwork.quads > _MOST_SAMPLES * patchwork.side(level):
        level += 1
    nodes = []
    for i, j in progress(np.unique(keys // patchwork.side(level), axis=0).tolist(), "Meshing"):
        patch = Patch(level, i, j)
        values = hex_map.read(patchwork.cells(patch), [PRESENT, *_SEEN_FROM_AFAR])
        relief = patchwork.relief(patch, hex_map, values)
        if relief.solid.any():
            mesh = stage.new(bpy.data.meshes, f"overview_{i}_{j}")
            mesh.materials.append(material_for("overview"))
            fill_mesh(mesh, {"overview": mesh_patch(relief, patchwork.cover(patch, keys[:0], []))})
            nodes.append(stage.new(bpy.data.objects, mesh.name, mesh))
            nodes[-1].location = relief.origin
            stage.scene.collection.objects.link(nodes[-1])
    if not nodes:
        raise HexTerrainError("the cells are too scattered to be seen from afar: name a region")
    return nodes
