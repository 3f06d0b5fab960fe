"""Styles, textures, the map's modifiers, and making a map editable."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import bpy
from bl_operators.presets import AddPresetBase
from bpy.props import BoolProperty, StringProperty

from ...formats.writing.atomic import replacing, writing
from ...model.errors import HexTerrainError
from ...model.names import fold
from ...model.notices import inform
from ...model.styles import STYLES
from ...properties.style_presets import PRESET_FOLDER, in_style, label_of, look_file_of, preset_text
from ...scene.chunks.part_materials import show_shading
from ...scene.files.look_files import apply_look, save_look
from ...scene.live import LiveMap
from ...scene.looks.resolving import LookSources, with_present_names
from ...scene.roots import collection_for_roots, leave_edit_mode
from ...scene.storage.known_names import choose
from ...viewport.selection import selected
from ..image_files import IMAGE_FILE, open_image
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
        return {"FINISHED"}


class HEX_TERRAIN_OT_save_style(AddPresetBase, MapOperator):  # type: ignore[misc]
    """Save the map's shape, palette, props, grid lines and materials, or remove a saved look"""

    bl_idname = "hex_terrain.save_style"
    bl_label = "Save Style"
    preset_menu = "HEX_TERRAIN_MT_styles"
    preset_subdir = PRESET_FOLDER

    @reports_errors
    def execute(self: Any, context: Any) -> Any:
        is_built_in = fold(self.name.replace("_", " ").strip()) in map(fold, map(label_of, STYLES))
        if is_built_in and not self.remove_name:
            raise HexTerrainError(f"{self.name} is a built-in style: choose another name")
        name = self.name.strip()
        if self.remove_name or self.remove_active:
            look, result = look_file_of(name), super().execute(context)
            if look and not look.with_suffix(".py").exists():
                with writing(look):
                    look.unlink()
            return result
        if not name:
            return {"CANCELLED"}
        folder = bpy.utils.user_resource("SCRIPTS", path=f"presets/{PRESET_FOLDER}", create=True)
        if not folder:
            raise HexTerrainError("Blender could not make its folder of presets")
        live: Any = required_map(context)
        path = Path(folder, f"{self.as_filename(name)}.py")
        # Blender's own writer of presets fails where an older Blender runs on Python 3.13.
        with replacing(path) as preset:
            preset.write_text(preset_text(live.root.hex_terrain), encoding="utf-8")
            save_look(live.read_terrain(), path.with_suffix(".blend"))
        return {"FINISHED"}


class HEX_TERRAIN_OT_open_look(MapOperator):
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

    def invoke(self, context: Any, event: bpy.types.Event) -> set[Any]:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    @reports_errors
    def execute(self: Any, context: Any) -> set[Any]:
        path = Path(bpy.path.abspath(self.filepath))
        return edit_active_map(context, lambda hex_map: apply_look(hex_map, path))


class HEX_TERRAIN_OT_open_texture(MapOperator):
    """Open an image as the texture of the active terrain"""

    bl_idname = "hex_terrain.open_texture"
    bl_label = "Open Texture"
    bl_options = {"UNDO", "INTERNAL"}
    __annotations__ = dict(IMAGE_FILE)

    def invoke(self, context: Any, event: bpy.types.Event) -> set[Any]:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    @reports_errors
    def execute(self: Any, context: bpy.types.Context) -> set[Any]:
        live = required_map(context)
        live.check_editable()
        hex_map, image = live.read(), open_image(self.filepath)
        with_present_names(hex_map)
        choose(bpy.data.images, image.name)
        hex_map.palette = hex_map.palette.edited(live.active_terrain.id, texture=image.name)
        live.write(hex_map)
        show_shading(context)
        return {"FINISHED"}


class HEX_TERRAIN_OT_show_shading(bpy.types.Operator):
    """Switch this view to Material Preview, as Solid view shows only colours"""

    bl_idname = "hex_terrain.show_shading"
    bl_label = "Show in Material Preview"
    bl_options = {"INTERNAL"}

    def execute(self, context: bpy.types.Context) -> set[Any]:
        show_shading(context)
        return {"FINISHED"}


class HEX_TERRAIN_OT_edit_modifiers(MapOperator):
    """Select the object whose modifiers every chunk gets. It is made if there is none"""

    bl_idname = "hex_terrain.edit_modifiers"
    bl_label = "Edit Modifiers"
    bl_options = {"UNDO", "INTERNAL"}

    @reports_errors
    def execute(self, context: Any) -> set[Any]:
        live = required_map(context)
        live.check_editable()
        hex_map, collection = live.read(), collection_for_roots(context)
        holder = LookSources(hex_map).modifiers
        if holder is None:
            name = f"{live.root.name} Modifiers"
            holder = bpy.data.objects.new(name, bpy.data.meshes.new(name))
            holder.hide_render = True
            choose(bpy.data.objects, holder.name)
            hex_map.look = hex_map.look.replace(modifiers=holder.name)
            live.write(hex_map)
        if holder.name not in context.view_layer.objects and holder.name not in collection.objects:
            collection.objects.link(holder)
        _select_only(context, holder)
        for area in context.screen.areas if context.screen else ():
            if area.type == "PROPERTIES":
                with suppress(TypeError):  # it offers the tab only once it has drawn a mesh
                    area.spaces.active.context = "MODIFIER"
        return {"FINISHED"}


class HEX_TERRAIN_OT_update_look(MapOperator):
    """Give every chunk the material or modifiers that you changed. The next edit does it too"""

    bl_idname = "hex_terrain.update_look"
    bl_label = "Apply to Whole Map"
    bl_options = {"UNDO", "INTERNAL"}

    @reports_errors
    def execute(self, context: bpy.types.Context) -> set[Any]:
        live = required_map(context)
        live.write(live.read())
        return {"FINISHED"}


class HEX_TERRAIN_OT_make_editable(MapOperator):
    """Copy the map, or its selected cells, into one ordinary welded mesh. The map stays as it is"""

    bl_idname = "hex_terrain.make_editable"
    bl_label = "Make Editable"
    __annotations__ = {
        "only_selected": BoolProperty(
            name="Only Selected",
            description="Take only the selected cells",
            options={"SKIP_SAVE"},
        )
    }

    @reports_errors
    def execute(self: Any, context: Any) -> set[Any]:
        copy = make_editable(context, required_map(context), self.only_selected)
        inform(f"Made {copy.name}, in the same place as the map")
        return {"FINISHED"}


def make_editable(context: Any, live: LiveMap, only_selected: bool) -> Any:
    """Add an ordinary mesh that looks like the map, and make it the active object."""
    from ...export.editable_mesh import editable_objects  # not while Blender starts

    hex_map, collection = live.read(), collection_for_roots(context)
    cells = selected(live) if only_selected else hex_map.cells()
    objects = editable_objects(hex_map, cells, f"{live.root.name} Mesh")
    objects[0].matrix_world = live.root.matrix_world
    for item in objects:
        collection.objects.link(item)
    _select_only(context, *objects)
    return objects[0]


def _select_only(context: Any, *objects: Any) -> None:
    leave_edit_mode(context)
    for item in list(context.view_layer.objects.selected):
        item.select_set(False)
    for item in objects:
        item.select_set(True)
    context.view_layer.objects.active = objects[0]


classes = (
    HEX_TERRAIN_OT_set_style,
    HEX_TERRAIN_OT_save_style,
    HEX_TERRAIN_OT_open_look,
    HEX_TERRAIN_OT_open_texture,
    HEX_TERRAIN_OT_show_shading,
    HEX_TERRAIN_OT_edit_modifiers,
    HEX_TERRAIN_OT_update_look,
    HEX_TERRAIN_OT_make_editable,
)
