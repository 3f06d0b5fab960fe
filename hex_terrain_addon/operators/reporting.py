"""Turns what the layers below say into Blender's reports and progress cursor."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

import bpy

from ..model.errors import HexTerrainError
from ..model.notices import collecting
from ..scene.progress_cursor import progress_cursor
from ..scene.undo_steps import note_if_scripted
from ..translation.messages import report

Method = TypeVar("Method", bound=Callable[..., Any])


def reports_errors(method: Method) -> Method:
    """Decorate ``execute``, ``invoke`` or ``modal``.

    A ``HexTerrainError`` becomes an error report and cancels the operator, notices become
    reports, and long work shows its progress.
    """

    def run(operator: bpy.types.Operator, context: bpy.types.Context, *event: Any) -> Any:
        refusal = None
        with collecting() as notices, progress_cursor():
            try:
                result = method(operator, context, *event)
            except HexTerrainError as error:
                refusal, result = str(error), {"CANCELLED"}
        # The status bar shows only the last report, so the gravest goes last.
        for notice in sorted(notices, key=lambda notice: notice.is_warning):
            operator.report({"WARNING" if notice.is_warning else "INFO"}, report(notice.message))
        if refusal is not None:
            operator.report({"ERROR"}, report(refusal))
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
