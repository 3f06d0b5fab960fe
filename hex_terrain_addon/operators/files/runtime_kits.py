"""Installing a runtime kit in a game's folder."""

from typing import Any

import bpy
from bpy.props import EnumProperty, StringProperty

from ...model.errors import HexTerrainError
from ...properties.from_specs import PATH_OPTIONS
from ...runtime.installing import KITS, install
from ..file_browser import OpensFileBrowser
from ..reporting import reports_errors


class HEX_TERRAIN_OT_install_runtime(OpensFileBrowser, bpy.types.Operator):
    """Give a game the code that loads and plays a build. Files that you have changed are kept"""

    bl_idname = "hex_terrain.install_runtime"
    bl_label = "Install Game Kit"
    __annotations__ = {
        "kit": EnumProperty(
            name="Kit",
            description="What the game is made with",
            items=[(name.upper(), kit.label, kit.description) for name, kit in KITS.items()],
        ),
        "directory": StringProperty(
            name="Folder",
            description="Where the kit goes. For Godot, the project's folder",
            subtype="DIR_PATH",
            options=PATH_OPTIONS,
        ),
    }

    @reports_errors
    def execute(self: Any, context: bpy.types.Context) -> set[Any]:
        if not self.directory:
            raise HexTerrainError("choose a folder for the kit")
        install(self.kit.lower(), bpy.path.abspath(self.directory))
        return {"FINISHED"}


classes = (HEX_TERRAIN_OT_install_runtime,)
