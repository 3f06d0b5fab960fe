"""Keeps a command from writing over the files that it reads."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_sources: list[set[Path]] = []  # a set for each block that is running


@contextmanager
def protecting_sources() -> Iterator[None]:
    """In this block, ``replacing`` refuses every file that was given to ``note_source``."""
    _sources.append(set())
    try:
        yield
    finally:
        _sources.pop()


def note_source(path: str | os.PathLike[str]) -> None:
    if _sources:
        _sources[-1].add(Path(path).absolute())


def is_source(path: Path) -> bool:
    """Under any name: through a link, or in other capitals on a disk that ignores them."""
    for source in set().union(*_sources):
        with suppress(OSError):
            if path.samefile(source):
                return True
    return False
