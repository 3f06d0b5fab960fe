"""Writes a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ...model.errors import HexTerrainError
from .sources import is_source


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield an empty file, with the same suffix, that becomes ``path`` if the block succeeds.

    The file is made first, so an unwritable path is refused before any work is done.
    """
    with writing(path):
        target = Path(os.path.realpath(path))  # a link stays a link
        _check_target(target)
        temporary = hidden_beside(target)
        temporary.touch(exist_ok=False)
        try:
            yield temporary
            sync(temporary)
            with suppress(OSError):  # there is no old file, or the disk has no permissions
                shutil.copymode(target, temporary)
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)


@contextmanager
def writing(path: str | os.PathLike[str]) -> Iterator[None]:
    """What the system refuses in the block becomes a message that names ``path``."""
    try:
        yield
    except OSError as error:
        raise HexTerrainError(f"cannot write {path}: {error.strerror or error}") from None


def sync(file: Path) -> None:
    """Wait until the file is on its disk. Some disks only now say that they are full."""
    with file.open("rb+") as written:
        os.fsync(written.fileno())


def hidden_beside(path: Path) -> Path:
    """A new name in the same folder, with the same suffix, that engines do not import."""
    return path.with_name(f".{path.stem[:40]}-{secrets.token_hex(4)}{path.suffix}")


def _check_target(target: Path) -> None:
    if not target.parent.is_dir():
        raise OSError(f"there is no folder {target.parent}")
    if target.exists() and not target.is_file():
        raise OSError("it is a folder" if target.is_dir() else "it is not an ordinary file")
    if is_source(target):
        raise OSError("that would replace a file which is being read; choose another output name")
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError("it is read-only")  # as version control leaves a file that is not checked out
