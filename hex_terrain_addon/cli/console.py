"""Keeps standard output for results, and shows messages and progress on standard error."""

import ctypes
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress

from ..model.notices import showing_progress

_BAR_WIDTH = 30
_SECONDS_BETWEEN_BARS = 0.1


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def print_result(text: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    try:
        print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)
    except BrokenPipeError:  # the reader, such as head, has all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


@contextmanager
def chatter_diverted(shown: bool) -> Iterator[None]:
    """Send what Blender prints, from Python or from C, to standard error or nowhere."""
    _flush()
    kept = os.dup(1)
    with open(os.devnull, "w", encoding="utf-8") as nowhere:  # noqa: PTH123
        os.dup2(2 if shown else nowhere.fileno(), 1)
        try:
            # Loggers keep the stream that they first see, so that stream must outlive this block.
            with redirect_stdout(sys.__stdout__):
                yield
        finally:
            _flush()
            os.dup2(kept, 1)
            os.close(kept)


@contextmanager
def progress_bar() -> Iterator[None]:
    """Show long loops on one line, if a person is watching."""
    drawn_at, length = time.monotonic(), 0

    def write(line: str) -> None:
        nonlocal length
        print(f"\r{line:{length}}", end="" if line else "\r", file=sys.stderr, flush=True)
        length = len(line)

    def draw(label: str, done: int, total: int) -> None:
        nonlocal drawn_at
        if done == total and length:
            write("")
        elif done < total and time.monotonic() - drawn_at >= _SECONDS_BETWEEN_BARS:
            drawn_at = time.monotonic()
            write(f"{label} [{'#' * (_BAR_WIDTH * done // total):{_BAR_WIDTH}}] {done}/{total}")

    try:
        with showing_progress(draw if sys.stderr.isatty() else lambda *_: None):
            yield
    finally:
        if length:
            write("")


def _flush() -> None:
    with suppress(AttributeError, OSError):
        sys.stdout.flush()
        sys.__stdout__.flush()  # type: ignore[union-attr]
    with suppress(AttributeError, OSError):
        ctypes.CDLL("ucrtbase" if os.name == "nt" else None).fflush(None)
