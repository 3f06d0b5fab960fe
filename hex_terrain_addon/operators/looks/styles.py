"""Giving a map a style or a saved look, and saving its own."""

from pathlib import Path
from typing import Any

import bpy
from bl_operators.presets import AddPresetBase
from bpy.props import BoolProperty, StringProperty

from ...formats.writing.atomic import replacing, writing
from ...model.errors import HexTerrainError
from ...properties.style_presets import (
    PRESET_FOLDER,
    built_in_style,
    in_style,
    look_file_of,
    note_style,
    preset_file_of,
    preset_text,
)
from ...scene.files.look_files import apply_look, save_look
from ..file_browser import OpensFileBrowser
from ..maps import MapOperator, edit_active_map, required_map
from ..reporting import reports_errors


class HEX_TERRAIN_OT_set_style(MapOperator):
    """Give the map this style's shape, and all of a saved look. Its cells stay as they are"""

    bl_idname = "hex_terrain.set_style"
    bl_label = "Set Style"
    bl_options = {"UNDO"}
    __annotations__ = {
        "style": StringProperty(
            name="Style", description="The name of a built-in or saved style", default="terraced"
        ),
        "shape_only": BoolProperty(
            name="Shape Only",
            description="Leave the palette, props, grid lines and materials as they are",
            options={"SKIP_SAVE"},
        ),
    }

    @reports_errors
    def execute(self: Any, context: bpy.types.Context) -> set[Any]:
        live = required_map(context)
        live.check_editable()
        hex_map = live.read()
        if hex_map.kit.enabled:
            raise HexTerrainError("a tiled map takes its shape from its kit, and has no style")
        hex_map.settings = in_style(hex_map.settings, self.style)
        if not self.shape_only and (look := look_file_of(self.style)):
            apply_look(hex_map, look)
            hex_map.settings = in_style(hex_map.settings, self.style)  # a preset can be edited
        live.write(hex_map)
        note_style(live.root, self.style)
        return {"FINISHED"}


class HEX_TERRAIN_OT_save_style(AddPresetBase, MapOperator):  # type: ignore[misc]
    """Save the map's shape, palette, props, grid lines and materials, or remove a saved look"""

    bl_idname = "hex_terrain.save_style"
    bl_label = "Save Style"
    preset_menu = "HEX_TERRAIN_MT_styles"
    preset_subdir = PRESET_FOLDER

    @reports_errors
    def execute(self: Any, context: Any) -> Any:
        name = self.name.strip()
        if self.remove_name or self.remove_active:
            return self._remove(context, name)
        if built_in_style(name):
            raise HexTerrainError(f"{name} is a built-in style: choose another name")
        if not self.as_filename(name):
            raise HexTerrainError("give the look a name, with a letter or a digit in it")
        folder = bpy.utils.user_resource("SCRIPTS", path=f"presets/{PRESET_FOLDER}", create=True)
        if not folder:
            raise HexTerrainError("Blender could not make its folder of presets")
        live: Any = required_map(context)
        path = Path(folder, f"{self.as_filename(name)}.py")
        # Blender's own writer of presets fails where an older Blender runs on Python 3.13.
        with replacing(path) as preset:
            preset.write_text(preset_text(live.root.hex_terrain), encoding="utf-8")
            save_look(live.read_terrain(), path.with_suffix(".blend"))
        note_style(live.root, name)
        return {"FINISHED"}

    def _remove(self: Any, context: Any, name: str) -> Any:
        """Blender removes the preset, and knows nothing of the look beside it."""
        if preset := preset_file_of(name):
            self.name = preset.stem
        look, result = look_file_of(name), super().execute(context)
        if look and not look.with_suffix(".py").exists():
            with writing(look):
                look.unlink()
        return result


class HEX_TERRAIN_OT_open_look(OpensFileBrowser, MapOperator):
    """Give the map the look that was saved in a file. Its cells stay as they are"""

    bl_idname = "hex_terrain.open_look"
    bl_label = "Open Look"
    bl_options = {"UNDO"}
    __annotations__ = {
        "filepath": StringProperty(name="File", description="A saved look", subtype="FILE_PATH"),
        "filter_glob": StringProperty(
            name="Filter", description="The files to list", default="*.blend", options={"HIDDEN"}
        ),
    }

    @reports_errors
    def execute(self: Any, context: Any) -> set[Any]:
        path = Path(bpy.path.abspath(self.filepath))
        return edit_active_map(context, lambda hex_map: apply_look(hex_map, path))


classes = (HEX_TERRAIN_OT_set_style, HEX_TERRAIN_OT_save_style, HEX_TERRAIN_OT_open_look)
