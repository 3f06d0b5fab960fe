"""Shows long work on the mouse cursor, which is all that Blender redraws while Python runs."""

import threading
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import bpy

from ..model.notices import UNCOUNTED
from ..progress_meter import progress_meter


def progress_cursor() -> AbstractContextManager[None]:
    """A loop shows how far it has come, and a long step the waiting cursor."""
    is_rendering = threading.current_thread() is not threading.main_thread()
    return nullcontext() if bpy.app.background or is_rendering else progress_meter(_show, _hide)


def _show(_label: str, done: int, total: int) -> None:
    manager: Any = bpy.context.window_manager
    manager.progress_begin(0, 100)  # each time, as Blender's exporters end it with their own
    if total == UNCOUNTED:
        for window in manager.windows:
            window.cursor_modal_set("WAIT")
    else:
        manager.progress_update(100 * done // total)


def _hide() -> None:
    manager: Any = bpy.context.window_manager
    manager.progress_end()
    for window in manager.windows:
        window.cursor_modal_restore()
