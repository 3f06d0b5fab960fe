"""Decides when progress is worth showing, for the terminal's bar and Blender's cursor alike."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .model.notices import UNCOUNTED, ProgressListener, showing_progress

_SECONDS_BETWEEN_UPDATES = 0.2  # so quick work shows nothing


@contextmanager
def progress_meter(show: ProgressListener, hide: Callable[[], None]) -> Iterator[None]:
    """Call ``show`` a few times a second while a block works, and ``hide`` when a job is over.

    A long step is shown at once, as it will not be heard from again until it ends.
    """
    steps: list[str] = []  # the long steps under way, outermost first
    updated_at, is_shown = time.monotonic(), False

    def update(label: str, done: int, total: int) -> None:
        nonlocal updated_at, is_shown
        updated_at, is_shown = time.monotonic(), True
        show(label, done, total)

    def listen(label: str, done: int, total: int) -> None:
        nonlocal is_shown
        if total == UNCOUNTED:
            steps[:] = steps[:-1] if done == total else [*steps, label]
        if 0 <= done < total:
            if time.monotonic() - updated_at >= _SECONDS_BETWEEN_UPDATES:
                update(label, done, total)
        elif steps:
            update(steps[-1], 0, UNCOUNTED)
        elif is_shown:
            is_shown = False
            hide()

    try:
        with showing_progress(listen):
            yield
    finally:
        if is_shown:
            hide()
