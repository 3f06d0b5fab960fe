"""A terrain's texture, and the materials and modifiers that every chunk gets."""

from contextlib import suppress
from typing import Any

import bpy

from ...scene.chunks.part_materials import show_shading
from ...scene.looks.resolving import LookSources, with_present_names
from ...scene.roots import collection_for_roots, leave_edit_mode, select_only
from ...scene.storage.known_names import choose
from ..file_browser import IMAGE_FILE, OpensFileBrowser, open_image
from ..maps import MapOperator, required_map
from ..reporting import reports_errors


class HEX_TERRAIN_OT_open_texture(OpensFileBrowser, MapOperator):
    """Open an image as the texture of the active terrain"""

    bl_idname = "hex_terrain.open_texture"
    bl_label = "Open Texture"
    bl_options = {"UNDO", "INTERNAL"}
    __annotations__ = dict(IMAGE_FILE)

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
        leave_edit_mode(context)
        select_only(context, holder)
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


classes = (
    HEX_TERRAIN_OT_open_texture,
    HEX_TERRAIN_OT_show_shading,
    HEX_TERRAIN_OT_edit_modifiers,
    HEX_TERRAIN_OT_update_look,
)
