"""What happens at undo, redo, load and save. No handler makes or frees a data-block."""

from typing import Any

import bpy
from bpy.app.handlers import persistent

from . import master_copy, storage
from .alerts import alerting
from .display import forget_displays
from .live import local_maps
from .storage import Store


@persistent
def _after_undo(*_: Any) -> None:
    storage.distrust_cache()
    forget_displays()
    for live in local_maps():
        if live.is_readable:
            live.resync()


@persistent
def _after_load(*_: Any) -> None:
    _forget_everything()
    for live in local_maps():
        with alerting():
            live.resync()
            master_copy.warn_if_changed(live)


@persistent
def _before_save(filepath: str = "", *_: Any) -> None:
    for store in Store.all_local():
        if store.is_known_format:
            store.index.use_fake_user = True  # or an appended map would die with its root
            for root in store.roots()[:1]:
                store.remember(root)
    for live in local_maps():
        with alerting():
            master_copy.write_if_safe(live)
    master_copy.rebase_links(filepath)


@persistent
def _after_save(*_: Any) -> None:
    """Saving a copy, or failing to save, leaves the open file where it was."""
    master_copy.rebase_links(bpy.data.filepath)


def _forget_everything() -> None:
    storage.clear_cache()
    forget_displays()
    master_copy.forget_files()


def _after_enabling() -> None:
    _after_undo()


_HANDLERS = (
    ("undo_post", _after_undo),
    ("redo_post", _after_undo),
    ("load_post", _after_load),
    ("save_pre", _before_save),
    ("save_post", _after_save),
    ("save_post_fail", _after_save),
)


def register() -> None:
    _forget_everything()
    for event, handler in _HANDLERS:
        getattr(bpy.app.handlers, event).append(handler)
    # The open file cannot be read while an add-on is being enabled.
    if not bpy.app.background:  # where timers never run, and a dropped one hangs the exit
        bpy.app.timers.register(_after_enabling)


def unregister() -> None:
    if bpy.app.timers.is_registered(_after_enabling):
        bpy.app.timers.unregister(_after_enabling)
    for event, handler in _HANDLERS:
        getattr(bpy.app.handlers, event).remove(handler)
    _forget_everything()
