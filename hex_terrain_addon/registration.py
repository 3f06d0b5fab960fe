"""Registers the modules that face Blender.

A module takes part by having any of: a ``classes`` tuple, ``handlers`` (functions by the name of
their list in ``bpy.app.handlers``), and ``register()`` with ``unregister()``.
"""

import atexit
import importlib
from contextlib import ExitStack, suppress

import bpy

# In order: handlers run in it, panels are drawn in it, and a keymap needs its operators first.
MODULES = (
    *("scene.file_loading", "scene.handlers.maps", "scene.handlers.props"),
    *("scene.handlers.streaming", "scene.undo_steps"),
    *("properties.maps", "properties.entities", "properties.kits", "properties.props"),
    *("properties.streaming", "properties.movement"),
    *("viewport.entity_boxes", "viewport.kit_edges", "viewport.overlays"),
    *("viewport.path_preview", "viewport.selection", "viewport.tool_settings"),
    *("operators.command", "operators.maps", "operators.brush.layer_properties"),
    *("operators.brush.scripted", "operators.brush.drag", "operators.brush.layers"),
    *("operators.brush.region", "operators.brush.region_drag", "operators.brush.water"),
    *("operators.entities.catalog", "operators.entities.catalog_files"),
    *("operators.entities.placing", "operators.entities.drag"),
    *("operators.files.export_scene", "operators.files.file_formats"),
    "operators.files.master_copy",
    *("operators.gameplay.findings", "operators.gameplay.navmesh", "operators.gameplay.path"),
    *("operators.kits.tiles", "operators.kits.choosing"),
    *("operators.looks.styles", "operators.looks.palette", "operators.looks.props"),
    *("operators.worlds.big_worlds", "operators.worlds.generate"),
    *("panels.big_world", "panels.brush", "panels.brush_tools"),
    *("panels.gameplay.entities", "panels.gameplay.entity_catalog", "panels.export"),
    *("panels.gameplay.findings", "panels.gameplay.walking", "panels.kits"),
    *("panels.gameplay.layers", "panels.look", "panels.map", "panels.master_copy"),
    *("panels.palette", "panels.props", "panels.settings"),
)
_undo_steps: list[ExitStack] = []


def register() -> None:
    if _undo_steps:
        return
    # If a step fails, the stack takes back those before it and the error goes on to Blender.
    with ExitStack() as undo:
        for name in MODULES:
            module = importlib.import_module(f".{name}", __package__)
            for cls in getattr(module, "classes", ()):
                bpy.utils.register_class(cls)
                undo.callback(bpy.utils.unregister_class, cls)
            for event, handler in getattr(module, "handlers", {}).items():
                getattr(bpy.app.handlers, event).append(handler)
                undo.callback(_remove_handler, event, handler)
            if hasattr(module, "register"):
                module.register()
                undo.callback(module.unregister)
        _undo_steps.append(undo.pop_all())
    if not bpy.app.binary_path:  # the bpy module crashes or hangs at exit if classes are left
        atexit.register(unregister)


def unregister() -> None:
    while _undo_steps:
        _undo_steps.pop().close()


def _remove_handler(event: str, handler: object) -> None:
    with suppress(ValueError):  # another script may have cleared the list
        getattr(bpy.app.handlers, event).remove(handler)
