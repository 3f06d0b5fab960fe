"""Turns what the layers below say into Blender's reports and progress cursor."""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import bpy

from ..model.errors import HexTerrainError
from ..model.notices import collecting, showing_progress
from ..scene.undo_steps import note_if_scripted

Method = TypeVar("Method", bound=Callable[..., Any])
_SHORTEST_LOOP_SHOWN = 32  # below this, the cursor would only flicker


def reports_errors(method: Method) -> Method:
    """Decorate ``execute``, ``invoke`` or ``modal``.

    A ``HexTerrainError`` becomes an error report and cancels the operator, notices become
    reports, and long loops show their progress.
    """

    def run(operator: bpy.types.Operator, context: bpy.types.Context, *event: Any) -> Any:
        refusal = None
        with collecting() as notices, _progress_cursor(context.window_manager):
            try:
                result = method(operator, context, *event)
            except HexTerrainError as error:
                refusal, result = str(error), {"CANCELLED"}
        # The status bar shows only the last report, so the gravest goes last.
        for notice in sorted(notices, key=lambda notice: notice.is_warning):
            operator.report({"WARNING" if notice.is_warning else "INFO"}, notice.message)
        if refusal is not None:
            operator.report({"ERROR"}, refusal)
        return result

    # Blender counts a method's arguments when it registers the class.
    def without_event(self: Any, context: Any) -> Any:
        note_if_scripted()
        return run(self, context)

    def with_event(self: Any, context: Any, event: Any) -> Any:
        note_if_scripted()
        return run(self, context, event)

    wrapper: Any = with_event if method.__code__.co_argcount == 3 else without_event
    return cast(Method, functools.wraps(method)(wrapper))


@contextmanager
def _progress_cursor(window_manager: Any) -> Iterator[None]:
    shown = None

    def show(_label: str, done: int, total: int) -> None:
        nonlocal shown
        if total < _SHORTEST_LOOP_SHOWN or (percent := 100 * done // total) == shown:
            return
        if shown is None:
            window_manager.progress_begin(0, 100)
        window_manager.progress_update(percent)
        shown = percent

    try:
        with showing_progress(show):
            yield
    finally:
        if shown is not None:
            window_manager.progress_end()
