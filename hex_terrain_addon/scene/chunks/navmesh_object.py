"""A map's navmesh as one welded object under its root."""

from typing import Any

import bpy

from ...meshing.core.chunks import chunks_of
from ...meshing.core.parts import ChunkMesh
from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ...model.limits import MAX_NAVMESH_CELLS
from ...model.notices import progress
from .meshes import fill_mesh
from .objects import put_under

_MARK = "hex_terrain_navmesh"
_NAME = "Hex Navmesh"


def check_navmesh_size(hex_map: HexMap) -> None:
    hex_map.require_finite("a navmesh")
    if len(hex_map) > MAX_NAVMESH_CELLS:
        raise HexTerrainError(
            f"{len(hex_map):,} cells is more than the limit of {MAX_NAVMESH_CELLS:,} for a navmesh "
            "in one object: build a region, or a file a chunk"
        )


def whole_navmesh(hex_map: HexMap) -> ChunkMesh:
    """It has no parts if there is nowhere to walk."""
    from ...meshing.gameplay.navmesh import welded  # not while Blender starts
    from ...meshing.mesher import mesh_navmesh

    check_navmesh_size(hex_map)
    return welded(mesh_navmesh(hex_map, key) for key in progress(chunks_of(hex_map), "Meshing"))


def show_navmesh(root: Any, whole: ChunkMesh) -> Any:
    """Fill the root's navmesh object, which is made if there is none, and return it."""
    navmesh = _navmesh_of(root) or _new_navmesh(root)
    if navmesh.data.library or navmesh.data.users > 1:  # a linked duplicate stays as it is
        navmesh.data = bpy.data.meshes.new(_NAME)
    fill_mesh(navmesh.data, whole.parts)
    navmesh.location = whole.origin
    return navmesh


def _navmesh_of(root: Any) -> Any:
    """The first by name, which is not one of the artist's copies of it."""
    marked = [child for child in root.children if _MARK in child and child.type == "MESH"]
    return min((child for child in marked if child.users), key=lambda c: c.name, default=None)


def _new_navmesh(root: Any) -> Any:
    navmesh = bpy.data.objects.new(_NAME, bpy.data.meshes.new(_NAME))
    navmesh[_MARK] = True
    navmesh.show_wire = navmesh.show_all_edges = navmesh.hide_render = True
    put_under(root, navmesh)
    return navmesh
