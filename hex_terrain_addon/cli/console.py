"""Keeps standard output for results, and shows messages and progress on standard error."""

import ctypes
import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import (
    AbstractContextManager,
    contextmanager,
    nullcontext,
    redirect_stdout,
    suppress,
)
from functools import cache

from ..model.notices import UNCOUNTED
from ..progress_meter import progress_meter

_BAR_WIDTH = 30
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # Windows reports the second


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def print_result(text: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    try:
        print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)
    except OSError as error:
        if error.errno not in _CLOSED_PIPE:
            raise
        discard_output()  # the reader, such as head, has all that it wants


def discard_output() -> None:
    """Send all that is written to standard output from now on nowhere."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.close(nowhere)


@contextmanager
def chatter_diverted(shown: bool) -> Iterator[None]:
    """Send what Blender prints, from Python or from C, to standard error or nowhere."""
    _flush()
    kept = os.dup(1)
    if shown:
        os.dup2(2, 1)
    else:
        discard_output()
    try:
        with redirect_stdout(_raw_output()):
            yield
    finally:
        _flush()
        os.dup2(kept, 1)
        os.close(kept)


@cache  # loggers keep the stream that they first see, so it is never closed
def _raw_output() -> io.TextIOWrapper:
    """A stream that writes any text to wherever descriptor 1 leads at the time.

    On Windows ``sys.__stdout__`` cannot: it writes only to a console, or only in the code page.
    """
    descriptor = io.FileIO(1, "w", closefd=False)
    return io.TextIOWrapper(descriptor, "utf-8", "backslashreplace", write_through=True)


def progress_bar() -> AbstractContextManager[None]:
    """Show a block's long work on one line, if a person is watching."""
    length = 0

    def write(line: str) -> None:
        nonlocal length
        print(f"\r{line:{length}}", end="" if line else "\r", file=sys.stderr, flush=True)
        length = len(line)

    def draw(label: str, done: int, total: int) -> None:
        if total == UNCOUNTED:
            write(f"{label}...")
        else:
            write(f"{label} [{'#' * (_BAR_WIDTH * done // total):{_BAR_WIDTH}}] {done}/{total}")

    return progress_meter(draw, hide=lambda: write("")) if sys.stderr.isatty() else nullcontext()


def _flush() -> None:
    with suppress(AttributeError, OSError):
        sys.stdout.flush()
        sys.__stdout__.flush()  # type: ignore[union-attr]
    with suppress(AttributeError, OSError):
        ctypes.CDLL("ucrtbase" if os.name == "nt" else None).fflush(None)
