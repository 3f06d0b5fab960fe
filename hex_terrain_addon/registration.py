"""Lists the modules that face Blender, and registers them all."""

import atexit
import importlib
from contextlib import ExitStack

import bpy

from .scene.registering import register_modules

# In order: handlers run in it, a sub-panel needs its parent, and a keymap its operators.
MODULES = (
    "translation.catalogues",
    *("scene.file_loading", "scene.handlers.maps", "scene.handlers.props"),
    *("scene.handlers.streaming", "scene.handlers.without_meshes", "scene.undo_steps"),
    "scene.handlers.rehearsal",
    *("properties.maps", "properties.entities", "properties.kits", "properties.props"),
    *("properties.streaming", "properties.movement", "properties.saving"),
    *("viewport.entity_boxes", "viewport.kit_edges", "viewport.overlays"),
    *("properties.borders", "viewport.labels", "viewport.previews"),
    *("viewport.path_preview", "viewport.tool_settings"),
    *("operators.command", "operators.maps", "operators.brush.layer_properties"),
    *("operators.brush.scripted", "operators.brush.drag", "operators.brush.layers"),
    *("operators.brush.region", "operators.brush.region_drag", "operators.brush.water"),
    *("operators.brush.region_moving", "operators.brush.tools", "operators.artwork.from_objects"),
    *("operators.looks.hand_edits", "panels.editing_menus"),
    *("operators.entities.catalog", "operators.entities.catalog_files"),
    *("operators.entities.placing", "operators.entities.drag"),
    "operators.entities.labels",
    *("operators.files.export_scene", "operators.files.file_formats"),
    *("operators.files.master_copy", "operators.files.runtime_kits"),
    *("operators.gameplay.findings", "operators.gameplay.navmesh", "operators.gameplay.path"),
    *("operators.kits.tiles", "operators.kits.choosing", "operators.looks.materials"),
    *("operators.looks.styles", "operators.looks.palette", "operators.looks.props"),
    *("operators.looks.shots", "operators.looks.viewing"),
    *("operators.worlds.big_worlds", "operators.worlds.generate"),
    *("panels.map", "panels.big_world", "panels.brush", "panels.palette"),
    *("panels.tools.menus", "panels.tools.toolbar"),
    "panels.style_choice",
    *("panels.look", "panels.settings", "panels.kits", "panels.props", "panels.gameplay.game"),
    *("panels.gameplay.entities", "panels.gameplay.entity_catalog", "panels.gameplay.layers"),
    *("panels.gameplay.borders", "panels.gameplay.walking", "panels.gameplay.findings"),
    *("panels.export", "panels.master_copy", "panels.commands", "panels.manual"),
)
_registered: list[ExitStack] = []


def register() -> None:
    if _registered:
        return
    modules = (importlib.import_module(f".{name}", __package__) for name in MODULES)
    _registered.append(register_modules(modules))
    if not bpy.app.binary_path:  # the bpy module crashes or hangs at exit if classes are left
        atexit.register(unregister)


def unregister() -> None:
    while _registered:
        _registered.pop().close()
