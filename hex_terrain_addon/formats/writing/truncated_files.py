"""Notices a file that was cut short: on a full disk, Blender can report such a one as written."""

import os
from pathlib import Path

from ...model.errors import HexTerrainError

_ENDINGS = {
    ".png": b"IEND\xaeB`\x82",
    ".blend": b"\xb1\xea\x92\x8f",  # compressed: the mark of Zstandard's seek table
}


def check_not_truncated(path: Path) -> None:
    if ending := _ENDINGS.get(path.suffix):
        with path.open("rb") as file:
            file.seek(max(file.seek(0, os.SEEK_END) - len(ending), 0))
            if file.read() != ending:
                raise HexTerrainError(
                    f"Blender could not write all of {path}: the disk may be full"
                )
