"""Loading and saving the catalog as a file of its own."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, StringProperty

from ...formats.document.catalog import load_catalog, save_catalog
from ...formats.messages import counted
from ...model.errors import HexTerrainError
from ...model.notices import inform, warn
from ...properties.from_specs import PATH_OPTIONS
from ..maps import MapOperator, required_map
from ..reporting import reports_errors

_PATH_OPTIONS: Any = {"HIDDEN", "SKIP_SAVE", *PATH_OPTIONS}
_FILE = {
    "filepath": StringProperty(name="File Path", subtype="FILE_PATH", options=_PATH_OPTIONS),
    "filter_glob": StringProperty(default="*.json", options={"HIDDEN"}),
}


class _CatalogFile(MapOperator):
    def invoke(self: Any, context: Any, event: Any) -> set[Any]:
        self.filepath = self.filepath or "catalog.json"
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def path(self: Any) -> Path:
        if not self.filepath:
            raise HexTerrainError("choose a file")
        return Path(bpy.path.abspath(self.filepath))


class HEX_TERRAIN_OT_import_catalog(_CatalogFile):
    """Replace the active map's catalog with that of a file. Every entity is kept"""

    bl_idname = "hex_terrain.import_catalog"
    bl_label = "Load Catalog"
    bl_options = {"UNDO"}
    __annotations__ = dict(_FILE)

    @reports_errors
    def execute(self, context: Any) -> set[Any]:
        live = required_map(context)
        hex_map = live.read()
        hex_map.catalog = catalog = load_catalog(self.path())
        live.write(hex_map)
        inform(f"Loaded {counted(len(catalog.types), 'type')}")
        if unknown := {e.type for e in hex_map.entities if not catalog.find(e.type)}:
            warn(f"the map uses types that this catalog lacks: {', '.join(sorted(unknown)[:10])}")
        return {"FINISHED"}


class HEX_TERRAIN_OT_export_catalog(_CatalogFile):
    """Save the active map's catalog, for other maps and for the game"""

    bl_idname = "hex_terrain.export_catalog"
    bl_label = "Save Catalog"
    bl_options = set()
    __annotations__ = _FILE | {"check_existing": BoolProperty(default=True, options={"HIDDEN"})}

    def check(self: Any, context: Any) -> bool:
        """Complete the name while the browser is open, so that it can warn of overwriting."""
        typed = self.filepath
        if bpy.path.basename(typed):
            self.filepath = bpy.path.ensure_ext(typed, ".json")
        return self.filepath != typed

    @reports_errors
    def execute(self, context: Any) -> set[Any]:
        save_catalog(required_map(context).read_terrain().catalog, self.path())
        inform(f"Saved {self.path().name}")
        return {"FINISHED"}


classes = (HEX_TERRAIN_OT_import_catalog, HEX_TERRAIN_OT_export_catalog)
