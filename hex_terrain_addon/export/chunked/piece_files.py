"""The files of a build. A piece is a chunk, or the shared models, as of one hash.

    chunk_-1_2_<hash>.json    its data. The first line is a receipt, which lists the others
    chunk_-1_2_<hash>.glb

The receipt is written first and removed last, so every file of ours is always on one, whenever a
build is killed. A folder thus describes itself, and folders can be copied into one another.
"""

import json
import os
import re
import shutil
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...formats.document.plain import from_plain
from ...formats.writing.atomic import replacing
from ...meshing.core.chunks import ChunkKey
from ...model.errors import HexTerrainError
from ...model.notices import warn

HASH_BYTES = 8
_STEM = rf"(?:chunk_(-?[0-9]+)_(-?[0-9]+)|models)_([0-9a-f]{{{2 * HASH_BYTES}}})"
_UNFINISHED = re.compile(rf"\.{_STEM}.*-[0-9a-f]{{8}}\.\w+")  # as ``replacing`` names them
_OPENING = b'{"receipt": '
_LONGEST_RECEIPT = 1 << 20


@dataclass(frozen=True)
class Piece:
    key: ChunkKey | None  # None: the shared models
    hash: str

    @property
    def stem(self) -> str:
        return "chunk_{}_{}_{}".format(*self.key, self.hash) if self.key else f"models_{self.hash}"

    @property
    def data_name(self) -> str:
        return f"{self.stem}.json"


@dataclass(frozen=True)
class Receipt:
    shared_hash: str  # of what all the chunks of its build have in common
    files: tuple[tuple[str, int], ...]  # the name and size of each of the piece's other files
    data_size: int  # of what follows the receipt
    bounds: tuple[tuple[float, ...], ...]  # the least corner and the greatest, in the engine's axes
    warnings: tuple[str, ...]  # said again by each build that uses the piece


def store(folder: Path, piece: Piece, drafts: list[Path], data: str, **details: Any) -> None:
    """Put a piece in the folder. ``data`` is a JSON object; ``details`` go on the receipt."""
    rest = data.removeprefix("{").lstrip("\n").encode()
    files = tuple((draft.name, draft.stat().st_size) for draft in drafts)
    assert all(name.startswith(piece.stem) and name != piece.data_name for name, _ in files), files
    receipt = Receipt(files=files, data_size=len(rest), **details)
    with replacing(folder / piece.data_name) as staged:
        staged.write_bytes(_OPENING + json.dumps(vars(receipt)).encode() + b",\n" + rest)
    for draft in drafts:
        with replacing(folder / draft.name) as staged:
            shutil.copyfile(draft, staged)


class Inventory:
    """What a folder holds of ours. Only names that the folder lists are ever used as paths."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._receipts: dict[Piece, Receipt] = {}
        self.whole: dict[Piece, Receipt] = {}
        try:
            with os.scandir(folder) as entries:
                self._files = {e.name: e.stat() for e in entries if _is_ours_by_name(e)}
        except OSError as error:
            raise HexTerrainError(f"cannot read {folder}: {error.strerror}") from None
        for name in self._files:
            if found := re.fullmatch(rf"{_STEM}\.json", name):
                self._read(_piece_of(found))

    def newest(self, pieces: Iterable[Piece]) -> Piece:
        return max(pieces, key=lambda p: (self._files[p.data_name].st_mtime_ns, p.hash))

    def remove_all_but(self, kept: Collection[Piece], in_scope: Callable[[Piece], bool]) -> None:
        """Remove the other pieces in scope, and what killed builds left half written there."""
        doomed = [
            [name]
            for name in self._files
            if (found := _UNFINISHED.fullmatch(name)) and in_scope(_piece_of(found))
        ]
        for piece in filter(in_scope, self._receipts.keys() - kept):
            listed = dict(self._receipts[piece].files).keys() & self._files.keys()
            doomed.append([*(n for n in listed if n.startswith(piece.stem)), piece.data_name])
        for names in doomed:
            try:
                for name in names:
                    (self._folder / name).unlink(missing_ok=True)
            except OSError as error:
                warn(f"cannot remove stale files from {self._folder}: {error.strerror}")

    def _read(self, piece: Piece) -> None:
        with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
            with (self._folder / piece.data_name).open("rb") as file:
                line = file.readline(_LONGEST_RECEIPT)
            receipt = from_plain(Receipt, json.loads(line.rstrip()[:-1] + b"}")["receipt"])
            self._receipts[piece] = receipt
            sizes = {**dict(receipt.files), piece.data_name: len(line) + receipt.data_size}
            if all(n in self._files and self._files[n].st_size == s for n, s in sizes.items()):
                self.whole[piece] = receipt


def _is_ours_by_name(entry: os.DirEntry) -> bool:
    return bool(re.match(rf"\.?{_STEM}", entry.name)) and entry.is_file()


def _piece_of(found: re.Match) -> Piece:
    i, j, digest = found.groups()
    return Piece((int(i), int(j)) if i else None, digest)
