"""Styles, textures, the map's modifiers, and making a map editable."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import bpy
from bl_operators.presets import AddPresetBase
from bpy.props import BoolProperty, StringProperty

from ...model.errors import HexTerrainError
from ...model.names import fold
from ...model.notices import inform
from ...model.styles import STYLE_SETTINGS, STYLES
from ...properties.style_presets import PRESET_FOLDER, in_style, label_of
from ...scene.chunks.part_materials import show_shading
from ...scene.looks.resolving import LookSources, with_present_names
from ...scene.roots import collection_for_roots, leave_edit_mode
from ...scene.storage.known_names import choose
from ...viewport.selection import selected
from ..maps import MapOperator, required_map
from ..reporting import reports_errors


class HEX_TERRAIN_OT_set_style(MapOperator):
    """Give the map this style's shape. Its cells stay as they are"""

    bl_idname = "hex_terrain.set_style"
    bl_label = "Set Style"
    bl_options = {"UNDO"}
    __annotations__ = {
        "style": StringProperty(
            name="Style", description="The name of a built-in or saved style", default="terraced"
        )
    }

    @reports_errors
    def execute(self: Any, context: bpy.types.Context) -> set[Any]:
        live = required_map(context)
        hex_map = live.read()
        if hex_map.kit.enabled:
            raise HexTerrainError("a tiled map takes its shape from its kit, and has no style")
        hex_map.settings = in_style(hex_map.settings, self.style)
        live.write(hex_map)
        return {"FINISHED"}


class HEX_TERRAIN_OT_save_style(AddPresetBase, MapOperator):  # type: ignore[misc]
    """Save the map's style as a preset, or remove a saved one"""

    bl_idname = "hex_terrain.save_style"
    bl_label = "Save Style"
    preset_menu = "HEX_TERRAIN_MT_styles"
    preset_subdir = PRESET_FOLDER
    preset_defines = ["style = bpy.context.object.hex_terrain"]
    preset_values = [f"style.{name}" for name in STYLE_SETTINGS]

    @reports_errors
    def execute(self: Any, context: Any) -> Any:
        is_built_in = fold(self.name.replace("_", " ").strip()) in map(fold, map(label_of, STYLES))
        if is_built_in and not self.remove_name:
            raise HexTerrainError(f"{self.name} is a built-in style: choose another name")
        with context.temp_override(object=required_map(context).root):
            return super().execute(context)


class HEX_TERRAIN_OT_open_texture(MapOperator):
    """Open an image as the texture of the active terrain"""

    bl_idname = "hex_terrain.open_texture"
    bl_label = "Open Texture"
    bl_options = {"UNDO", "INTERNAL"}
    __annotations__ = {
        "filepath": StringProperty(name="File", description="The image", subtype="FILE_PATH"),
        **{
            name: BoolProperty(name="Filter", description="List", default=True, options={"HIDDEN"})
            for name in ("filter_image", "filter_folder")
        },
    }

    def invoke(self, context: Any, event: bpy.types.Event) -> set[Any]:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    @reports_errors
    def execute(self: Any, context: bpy.types.Context) -> set[Any]:
        live = required_map(context)
        live.check_editable()
        hex_map, image = live.read(), _opened(self.filepath)
        with_present_names(hex_map)
        choose(bpy.data.images, image.name)
        hex_map.palette = hex_map.palette.edited(live.active_terrain.id, texture=image.name)
        live.write(hex_map)
        show_shading(context)
        return {"FINISHED"}


def _opened(filepath: str) -> Any:
    if not Path(bpy.path.abspath(filepath)).is_file():
        raise HexTerrainError(f"{filepath}: there is no such file")
    image: Any = bpy.data.images.load(filepath, check_existing=True)
    if not image.size[0]:
        if image.users == 0:
            bpy.data.images.remove(image)
        raise HexTerrainError(f"{filepath}: it is not an image that Blender can read")
    return image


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
        from ...export.editable_mesh import editable_objects  # not while Blender starts

        live, collection = required_map(context), collection_for_roots(context)
        hex_map = live.read()
        cells = selected(live) if self.only_selected else hex_map.cells()
        objects = editable_objects(hex_map, cells, f"{live.root.name} Mesh")
        objects[0].matrix_world = live.root.matrix_world
        for item in objects:
            collection.objects.link(item)
        _select_only(context, *objects)
        inform(f"Made {objects[0].name}, in the same place as the map")
        return {"FINISHED"}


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
    HEX_TERRAIN_OT_open_texture,
    HEX_TERRAIN_OT_show_shading,
    HEX_TERRAIN_OT_edit_modifiers,
    HEX_TERRAIN_OT_update_look,
    HEX_TERRAIN_OT_make_editable,
)
