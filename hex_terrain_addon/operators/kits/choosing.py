"""Giving a map a tile kit, and switching between tiles and generated ground."""

from pathlib import Path
from typing import Any

import bpy

from ...model.errors import HexTerrainError
from ...model.kits.kit import Kit
from ...model.notices import inform, warn
from ...model.tiling.matching import missing_pieces
from ...model.tiling.switching import generated, tiled
from ...scene.kits.collections import kit_from
from ...scene.kits.importing import importing_kit
from ...scene.live import LiveMap
from ...scene.roots import leave_edit_mode
from ..brush.scripted import FORGOTTEN
from ..file_browser import OpensFileBrowser
from ..maps import MapOperator, required_map
from ..reporting import reports_errors


def _show_tiles(live: LiveMap, kit: Kit) -> set:
    hex_map = tiled(live.read(), kit)
    live.write(hex_map)
    inform(
        f"{len(kit.tiles):,} {kit.orientation}-top tiles of size {kit.size:g}, step {kit.step:g}"
    )
    for missing in missing_pieces(hex_map):
        warn(missing.message)
    return {"FINISHED"}


class HEX_TERRAIN_OT_import_kit(OpensFileBrowser, MapOperator):
    """Import a folder of modelled hex tiles, guess their tags, and show the active map in them"""

    bl_idname = "hex_terrain.import_kit"
    bl_label = "Import Tile Kit"
    bl_options = {"UNDO"}
    __annotations__ = {
        "directory": bpy.props.StringProperty(
            name="Folder",
            description="Holds .gltf, .glb, .fbx or .obj files, in subfolders too",
            subtype="DIR_PATH",
        )
    }

    @reports_errors
    def execute(self: Any, context: Any) -> set:
        live = required_map(context)
        live.check_editable()
        if not self.directory:
            raise HexTerrainError("name the folder that holds the tiles")
        leave_edit_mode(context)
        folder, at = Path(bpy.path.abspath(self.directory)), live.root.matrix_world.translation[:]
        with importing_kit(context, folder, live.read(), at) as kit:
            return _show_tiles(live, kit)


def _collection_names(_operator: Any, _context: Any, _text: str) -> list[str]:
    return [collection.name for collection in bpy.data.collections]


class HEX_TERRAIN_OT_use_kit(MapOperator):
    """Show the active map in modelled tiles. Tags that its tiles already have are kept"""

    bl_idname = "hex_terrain.use_kit"
    bl_label = "Use Tile Kit"
    __annotations__ = {
        "collection": bpy.props.StringProperty(
            name="Collection",
            description="Each of its hexagonal objects becomes a tile. Empty: the map's last kit",
            options=FORGOTTEN,
            search=_collection_names,
        )
    }

    def invoke(self, context: Any, _event: Any) -> set:
        return context.window_manager.invoke_props_dialog(self)

    @reports_errors
    def execute(self: Any, context: Any) -> set:
        live = required_map(context)
        kit = live.read_terrain().kit
        if self.collection:
            if (collection := bpy.data.collections.get(self.collection)) is None:
                raise HexTerrainError(f"there is no collection named {self.collection!r}")
            kit = kit_from(collection, live.read_terrain())
        elif not kit.tiles:
            raise HexTerrainError("the map has no kit yet; name a collection of tiles")
        return _show_tiles(live, kit)


class HEX_TERRAIN_OT_use_generated(MapOperator):
    """Show the active map as generated ground again. It keeps its kit and its pins"""

    bl_idname = "hex_terrain.use_generated"
    bl_label = "Use Generated Ground"

    @reports_errors
    def execute(self, context: Any) -> set:
        live = required_map(context)
        live.write(generated(live.read()))
        return {"FINISHED"}


classes = (HEX_TERRAIN_OT_import_kit, HEX_TERRAIN_OT_use_kit, HEX_TERRAIN_OT_use_generated)
