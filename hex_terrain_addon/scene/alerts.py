"""Tells the artist things from setters and handlers, which have no operator to report through."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy

from ..model.errors import HexTerrainError
from ..model.notices import collecting, warn
from ..translation.messages import report
from ..translation.wrapping import wrapped
from .progress_cursor import progress_cursor


@contextmanager
def alerting() -> Iterator[None]:
    """Show a block's warnings, and its ``HexTerrainError``, in a popup and in the log.

    Long work, such as the rebuild after a setting is changed, shows its progress.
    """
    with collecting() as notices, progress_cursor():
        try:
            yield
        except HexTerrainError as error:
            warn(str(error))
    messages = [notice.message for notice in notices if notice.is_warning]
    for message in messages:
        warn(message)
    if messages and not bpy.app.background:
        # A timer waits until the load, save or edit is over, and there is a window to show it in.
        bpy.app.timers.register(lambda: _pop_up(messages))


def _pop_up(messages: list[str]) -> None:
    def draw(menu: Any, _context: Any) -> None:
        for message in map(report, messages[:8]):
            for line in wrapped(message, 90):
                menu.layout.label(text=line, translate=False)

    context: Any = bpy.context
    for window in context.window_manager.windows[:1]:
        with context.temp_override(window=window):
            context.window_manager.popup_menu(draw, title="Hex Terrain", icon="ERROR")
