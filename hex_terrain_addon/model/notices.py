"""Warnings, messages and progress, which any code can send and an operator or command shows."""

import logging
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")
ProgressListener = Callable[[str, int, int], None]  # label, items done, items in all
UNCOUNTED = -1  # the total of work that is one long call


@dataclass(frozen=True)
class Notice:
    message: str
    is_warning: bool


_collectors: list[list[Notice]] = []
_progress_listeners: list[ProgressListener] = []


def warn(message: str) -> None:
    """Say that the result may not be what the user wanted."""
    _tell(Notice(message, is_warning=True))


def inform(message: str) -> None:
    """Say what was read or done."""
    _tell(Notice(message, is_warning=False))


@contextmanager
def collecting() -> Iterator[list[Notice]]:
    """Gather the notices of a block, each once. Outside such a block they go to ``logging``."""
    _collectors.append([])
    try:
        yield _collectors[-1]
    finally:
        _collectors.pop()


def progress(items: Collection[Item], label: str) -> Iterator[Item]:
    """Yield ``items``, and tell the listener how far the loop has come."""
    listener = _progress_listener()
    for done, item in enumerate(items):
        listener(label, done, len(items))
        yield item
    listener(label, len(items), len(items))


@contextmanager
def long_step(label: str) -> Iterator[None]:
    """Tell the listener of work that has no items to count. It also decorates a function."""
    listener = _progress_listener()
    listener(label, 0, UNCOUNTED)
    try:
        yield
    finally:
        listener(label, UNCOUNTED, UNCOUNTED)


@contextmanager
def showing_progress(listener: ProgressListener) -> Iterator[None]:
    _progress_listeners.append(listener)
    try:
        yield
    finally:
        _progress_listeners.pop()


def _progress_listener() -> ProgressListener:
    return _progress_listeners[-1] if _progress_listeners else lambda *_: None


def _tell(notice: Notice) -> None:
    if not _collectors:
        level = logging.WARNING if notice.is_warning else logging.INFO
        logging.getLogger("hex_terrain").log(level, "%s", notice.message)
    elif notice not in _collectors[-1]:
        _collectors[-1].append(notice)
