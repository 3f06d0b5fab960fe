"""The Hex Map menu of the viewport's header. Blender's search (F3) finds only what is in a menu."""

from typing import Any

import bpy

from ..scene.live import active_map


class _CommandMenu(bpy.types.Menu):
    commands: tuple[str, ...]  # operators, with "" for a separator

    def draw(self: Any, _context: Any) -> None:
        self.layout.operator_context = "INVOKE_REGION_WIN"
        for name in self.commands:
            if name:
                self.layout.operator(f"hex_terrain.{name}")
            else:
                self.layout.separator()


class HEX_TERRAIN_MT_ground(_CommandMenu):
    bl_label = "Ground"
    commands = (
        *("sea_level", "resize_map", "regenerate", ""),
        *("toggle_wrap", "freeze", "set_chunk_size", ""),
        *("import_kit", "use_kit", "use_generated", "", "rebuild"),
    )


class HEX_TERRAIN_MT_palette(_CommandMenu):
    bl_label = "Palette and Props"
    commands = (
        *("add_terrain", "remove_terrain", "open_texture", ""),
        *("add_prop_layer", "rename_prop_layer", "remove_prop_layer", ""),
        *("edit_modifiers", "update_look", "color_models"),
    )


class HEX_TERRAIN_MT_game(_CommandMenu):
    bl_label = "Game"
    commands = (
        *("drop_entities", "flag_obstacle", "add_label", "import_catalog", "export_catalog", ""),
        *("add_layer", "remove_layer", "", "add_navmesh", "check_map"),
    )


class HEX_TERRAIN_MT_master_copy(_CommandMenu):
    bl_label = "Master Copy"
    commands = ("link_master", "reload_master", "write_master", "merge_master", "unlink_master")


class HEX_TERRAIN_MT_export(_CommandMenu):
    bl_label = "Export"
    commands = ("export_again", "export_scene", "export_map", "", "set_up_shot")

    def draw(self: Any, context: Any) -> None:
        super().draw(context)
        self.layout.operator_menu_enum("hex_terrain.install_runtime", "kit")


class HEX_TERRAIN_MT_commands(bpy.types.Menu):
    bl_label = "Hex Map"

    def draw(self: Any, _context: Any) -> None:
        self.layout.menu("HEX_TERRAIN_MT_modes")
        for name in ("ground", "cells", "artwork", "palette", "looks", "game", "master_copy"):
            self.layout.menu(f"HEX_TERRAIN_MT_{name}")
        self.layout.menu("HEX_TERRAIN_MT_export")
        self.layout.separator()
        self.layout.operator_context = "INVOKE_REGION_WIN"
        self.layout.operator("hex_terrain.recover_map")
        self.layout.operator("hex_terrain.purge_map")


classes = (
    HEX_TERRAIN_MT_ground,
    HEX_TERRAIN_MT_palette,
    HEX_TERRAIN_MT_game,
    HEX_TERRAIN_MT_master_copy,
    HEX_TERRAIN_MT_export,
    HEX_TERRAIN_MT_commands,
)


def _draw_in_header(menus: Any, context: Any) -> None:
    if context.mode == "OBJECT" and active_map(context):
        menus.layout.menu("HEX_TERRAIN_MT_commands")


def register() -> None:
    bpy.types.VIEW3D_MT_editor_menus.append(_draw_in_header)


def unregister() -> None:
    bpy.types.VIEW3D_MT_editor_menus.remove(_draw_in_header)
