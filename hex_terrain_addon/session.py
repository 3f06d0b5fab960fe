"""All that the add-on remembers between calls, and when each part of it is dropped.

A module that needs state wraps it in ``keep``. Blender's handlers call ``reset``, and name no
cache themselves, so a new one cannot be forgotten. A pure function's ``lru_cache`` needs neither.
"""

from collections.abc import Callable
from enum import Flag, auto
from typing import Generic, Protocol, TypeVar


class Event(Flag):
    UNDO = auto()  # or redo
    LOAD = auto()  # another file was opened
    SWITCH = auto()  # the add-on was enabled or disabled
    NEW_FILE = LOAD | SWITCH  # while the add-on was off, the file may have become any other
    ANY = UNDO | LOAD | SWITCH


class _Clearable(Protocol):
    def clear(self) -> None: ...


State = TypeVar("State", bound=_Clearable)
Value = TypeVar("Value")


class Slot(Generic[Value]):
    """One value, in place of a global variable."""

    def __class_getitem__(cls, value_type: object) -> type:
        # Not typing's own, whose cache would keep bpy alive. Python then hangs as it exits.
        return cls

    def __init__(self, initial: Value) -> None:
        self.value = self._initial = initial

    def clear(self) -> None:
        self.value = self._initial


_kept: list[tuple[_Clearable, Event, Callable[[], None] | None]] = []


def keep(
    state: State, until: Event = Event.NEW_FILE, recheck: Callable[[], None] | None = None
) -> State:
    """Have ``state`` cleared at the events ``until``. At any other, ``recheck`` is called."""
    _kept.append((state, until, recheck))
    return state


def reset(event: Event) -> None:
    for state, until, recheck in _kept:
        if event & until:
            state.clear()
        elif recheck:
            recheck()
