"""Makes undo safe after an edit that no undo step follows, such as a script's.

Blender's undo keeps each data-block that two steps have in common, though it may have changed since
and point to one that the undo frees. With Global Undo off, it reads the whole step instead. So that
is switched off while the undo lasts. No step is pushed: scripts count their own.

Reading a whole step moves every data-block. Blender's quick undo can then mistake an old address
for a new one, and so lose an object's parent. Once a script has needed it, every undo reads all.
"""

import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import bpy
from bpy.app.handlers import persistent

from ..session import Event, keep

_KINDS = ("objects", "meshes", "texts", "materials", "collections", "node_groups")


@dataclass
class _Undo:
    must_read_all: bool = False
    is_scripted: bool = False  # since the file was opened
    always_reads_all: bool = False
    is_switched_off: bool = False
    were_preferences_dirty: bool = False

    def clear(self) -> None:
        self.must_read_all = self.is_scripted = self.always_reads_all = False


_undo = keep(_Undo(), Event.LOAD)


def note_unpushed_edit() -> None:
    _undo.must_read_all = _undo.is_scripted = True


def note_if_scripted() -> None:
    """Call this from the very function that Blender calls. After a click, that has no caller."""
    frame: Any = inspect.currentframe()
    if frame.f_back.f_back is not None:
        note_unpushed_edit()


@contextmanager
def editing_by_property() -> Iterator[None]:
    """For a setter: neither a script nor a cancelled drag pushes a step for what it made."""
    before = _data_blocks()
    try:
        yield
    finally:
        if _data_blocks() != before:
            _undo.must_read_all = True
            _undo.is_scripted |= bpy.app.background


def _data_blocks() -> set[tuple[int, int]]:
    return {(b.session_uid, b.users) for kind in _KINDS for b in getattr(bpy.data, kind)}


@persistent
def _before_undo(*_: Any) -> None:
    preferences: Any = bpy.context.preferences
    if (_undo.must_read_all or _undo.always_reads_all) and preferences.edit.use_global_undo:
        _undo.always_reads_all = _undo.is_scripted
        _undo.is_switched_off, _undo.were_preferences_dirty = True, preferences.is_dirty
        preferences.edit.use_global_undo = False
        _undo.must_read_all = bpy.context.mode != "OBJECT"  # other modes have steps of their own


@persistent
def _after_undo(*_: Any) -> None:
    if _undo.is_switched_off:
        preferences: Any = bpy.context.preferences
        preferences.edit.use_global_undo = True
        _undo.is_switched_off, preferences.is_dirty = False, _undo.were_preferences_dirty


def note_all_pushed() -> None:
    """For a script that has pushed an undo step after each of its edits."""
    _undo.clear()


handlers = {
    "undo_pre": _before_undo,
    "redo_pre": _before_undo,
    "undo_post": _after_undo,
    "redo_post": _after_undo,
}
