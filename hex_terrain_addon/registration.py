"""Registers every module of the packages that face Blender.

A module takes part by having any of: a ``classes`` tuple, ``handlers`` (functions by the name of
their list in ``bpy.app.handlers``), and ``register()`` with ``unregister()``.
"""

import atexit
import importlib
import pkgutil
from contextlib import ExitStack, suppress

import bpy

_PACKAGES = ("scene", "viewport", "operators", "panels")
_undo_steps: list[ExitStack] = []


def register() -> None:
    if _undo_steps:
        return
    # If a step fails, the stack takes back those before it and the error goes on to Blender.
    with ExitStack() as undo:
        for name in _module_names():
            module = importlib.import_module(name)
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


def _module_names() -> list[str]:
    packages = [importlib.import_module(f".{name}", __package__) for name in _PACKAGES]
    return [
        f"{package.__name__}.{module.name}"
        for package in packages
        for module in pkgutil.iter_modules(package.__path__)
    ]
