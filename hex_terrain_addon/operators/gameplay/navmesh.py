"""The navmesh as an object in the scene."""

from typing import Any

from ...model.errors import HexTerrainError
from ...model.notices import inform
from ...scene.chunks.navmesh_object import show_navmesh, whole_navmesh
from ...scene.roots import leave_edit_mode
from ..maps import MapOperator, required_map
from ..reporting import reports_errors


class HEX_TERRAIN_OT_add_navmesh(MapOperator):
    """Add the walkable ground as one light mesh, or bring the one that was added up to date"""

    bl_idname = "hex_terrain.add_navmesh"
    bl_label = "Add Navmesh"

    @reports_errors
    def execute(self, context: Any) -> set:
        live = required_map(context)
        live.check_editable()
        whole = whole_navmesh(live.read())
        if not whole.parts:
            raise HexTerrainError(f"{live.root.name} has no walkable cell")
        leave_edit_mode(context)
        navmesh = show_navmesh(live.root, whole)
        inform(f"{navmesh.name} has {len(navmesh.data.polygons):,} triangles")
        return {"FINISHED"}


classes = (HEX_TERRAIN_OT_add_navmesh,)
