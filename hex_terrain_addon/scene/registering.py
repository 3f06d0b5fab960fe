"""Registers modules with Blender, and takes them away again.

A module takes part by having any of: a ``classes`` tuple, ``handlers`` (functions by the name of
their list in ``bpy.app.handlers``), ``drawers`` (functions that draw in the viewport, by the stage
at which they do), and ``register()`` with ``unregister()``.
"""

from collections.abc import Iterable
from contextlib import ExitStack, suppress
from types import ModuleType
from typing import Any

import bpy

from ..translation.classes import make_translatable


def register_modules(modules: Iterable[ModuleType]) -> ExitStack:
    """Closing the result unregisters them. If one fails, those before it are unregistered."""
    viewport: Any = bpy.types.SpaceView3D
    with ExitStack() as undo:
        for module in modules:
            for cls in getattr(module, "classes", ()):
                make_translatable(cls)
                bpy.utils.register_class(cls)
                undo.callback(bpy.utils.unregister_class, cls)
            for event, handler in getattr(module, "handlers", {}).items():
                getattr(bpy.app.handlers, event).append(handler)
                undo.callback(_remove_handler, event, handler)
            for stage, draw in getattr(module, "drawers", {}).items():
                handle = viewport.draw_handler_add(draw, (), "WINDOW", stage)
                undo.callback(viewport.draw_handler_remove, handle, "WINDOW")
            if hasattr(module, "register"):
                module.register()
                undo.callback(module.unregister)
        return undo.pop_all()


def _remove_handler(event: str, handler: object) -> None:
    with suppress(ValueError):  # another script may have cleared the list
        getattr(bpy.app.handlers, event).remove(handler)
