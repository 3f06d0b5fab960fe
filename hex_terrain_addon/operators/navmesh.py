"""The navmesh as an object in the scene."""

from typing import Any

import bpy

from ..meshing.chunks import chunks_of
from ..meshing.navmesh import mesh_navmesh, welded
from ..model.errors import HexTerrainError
from ..model.notices import inform, progress
from ..scene.live import leave_edit_mode
from ..scene.meshes import fill_mesh
from .maps import MapOperator, required_map
from .reporting import reports_errors

_MARK = "hex_terrain_navmesh"
_NAME = "Hex Navmesh"


class HEX_TERRAIN_OT_add_navmesh(MapOperator):
    """Add the walkable ground as one light mesh, or bring the one that was added up to date"""

    bl_idname = "hex_terrain.add_navmesh"
    bl_label = "Add Navmesh"

    @reports_errors
    def execute(self, context: Any) -> set:
        live = required_map(context)
        live.check_editable()
        hex_map = live.read()
        keys = progress(chunks_of(hex_map), "Meshing")
        whole = welded(mesh_navmesh(hex_map, key) for key in keys)
        if not whole.parts:
            raise HexTerrainError(f"{live.root.name} has no walkable cell")
        leave_edit_mode(context)
        navmesh = _navmesh_of(live.root) or _new_navmesh(live.root)
        if navmesh.data.library or navmesh.data.users > 1:  # a linked duplicate stays as it is
            navmesh.data = bpy.data.meshes.new(_NAME)
        fill_mesh(navmesh.data, whole.parts)
        navmesh.location = whole.origin
        inform(f"{navmesh.name} has {len(navmesh.data.polygons):,} triangles")
        return {"FINISHED"}


def _navmesh_of(root: Any) -> Any:
    """The first by name, which is not one of the artist's copies of it."""
    marked = [child for child in root.children if _MARK in child and child.type == "MESH"]
    return min((child for child in marked if child.users), key=lambda c: c.name, default=None)


def _new_navmesh(root: Any) -> Any:
    navmesh = bpy.data.objects.new(_NAME, bpy.data.meshes.new(_NAME))
    navmesh[_MARK], navmesh.parent = True, root
    navmesh.show_wire = navmesh.show_all_edges = navmesh.hide_render = True
    for collection in root.users_collection:
        if not collection.library and not collection.override_library:
            collection.objects.link(navmesh)
    return navmesh


classes = (HEX_TERRAIN_OT_add_navmesh,)
