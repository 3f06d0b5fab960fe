"""Puts pieces with stable names in their folder.

They replace the last build's files. So they wait in a hidden folder, which engines do not import,
until the whole build has succeeded.
"""

import os
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from ...formats.writing.atomic import writing
from ...model.errors import HexTerrainError
from .manifest import MANIFEST
from .piece_files import Inventory, Piece, Receipt, copy_if_changed, differs, write_receipt

WAITING = ".waiting"
_NOT_WHOLE = -1  # as the size of a piece's data


def publish(pieces: Mapping[Piece, Receipt], before: Inventory) -> None:
    """Copy waiting pieces over the old ones. A file whose bytes are the same is not touched."""
    folder, ours = before.folder, defaultdict(list)
    for piece, names in before.names_by_piece().items():
        ours[piece.data_name] = names
    with writing(folder):
        _check_replaceable(folder, pieces, ours)
        for piece, receipt in pieces.items():
            _publish(folder, piece, receipt, ours[piece.data_name][:-1])


def _check_replaceable(
    folder: Path, pieces: Mapping[Piece, Receipt], ours: Mapping[str, list[str]]
) -> None:
    """Before any is replaced. A name such as models.glb may be the artist's own."""
    manifest = folder / MANIFEST
    listed = set(manifest.read_text("utf-8", "replace").split('"') if manifest.is_file() else ())
    for piece, receipt in pieces.items():
        for name in (*receipt.names, piece.data_name):
            path = folder / name
            if not path.exists() or not differs(folder / WAITING / name, path):
                continue
            if name not in ours[piece.data_name] and name not in listed:
                raise HexTerrainError(
                    f"{path} is not from this build; move it, or build to another name"
                )
            if not os.access(path, os.W_OK):
                raise HexTerrainError(f"cannot write {path}: it is read-only")


def _publish(folder: Path, piece: Piece, receipt: Receipt, old_names: list[str]) -> None:
    waiting, data_name = folder / WAITING, piece.data_name
    changed = [name for name in receipt.names if differs(waiting / name, folder / name)]
    stale = [name for name in old_names if name not in receipt.names]
    if changed or stale:
        # Sizes cannot tell an old file from a new, so the receipt says that it is unfinished.
        both = (*receipt.files, *((name, 0) for name in stale))
        data = (waiting / data_name).read_bytes().split(b"\n", 1)[1]
        write_receipt(folder / data_name, replace(receipt, files=both, data_size=_NOT_WHOLE), data)
    for name in stale:
        (folder / name).unlink(missing_ok=True)
    for name in (*changed, data_name):
        copy_if_changed(waiting / name, folder / name)
