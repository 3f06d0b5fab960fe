"""The files of a build. A piece is a chunk, or the shared models, as of one hash.

    chunk_-1_2_<hash>.json        its data. The first line is a receipt, which lists the others
    chunk_-1_2_<mesh hash>.glb    pieces whose meshes are the same share this file

With stable names there are no hashes in them (see ``stable_names``). The receipt is written first
and removed last, so every file of ours is always on one, whenever a build is killed. A folder thus
describes itself, and folders can be copied into one another.
"""

import filecmp
import json
import os
import re
import shutil
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ...formats.document.plain import from_plain
from ...formats.writing.atomic import replacing
from ...meshing.core.chunks import ChunkKey
from ...model.errors import HexTerrainError
from ...model.notices import warn

HASH_BYTES = 8
_STEM = rf"(?:chunk_(-?[0-9]+)_(-?[0-9]+)|models)(?:_([0-9a-f]{{{2 * HASH_BYTES}}}))?"
_OURS = re.compile(rf"\.?{_STEM}[-_.]")
_UNFINISHED = re.compile(rf"\.{_STEM}.*-[0-9a-f]{{8}}\.\w+")  # as ``replacing`` names them
_OPENING = b'{"receipt": '
_LONGEST_RECEIPT = 1 << 20


@dataclass(frozen=True)
class Piece:
    key: ChunkKey | None  # None: the shared models
    hash: str
    is_stable: bool = False  # whether its names have no hash

    def stem(self, digest: str) -> str:
        base = "chunk_{}_{}".format(*self.key) if self.key else "models"
        return base if self.is_stable else f"{base}_{digest}"

    @property
    def data_name(self) -> str:
        return f"{self.stem(self.hash)}.json"


@dataclass(frozen=True)
class Receipt:
    shared_hash: str  # of what all the chunks of its build have in common
    files: tuple[tuple[str, int], ...]  # the name and size of each of the piece's other files
    data_size: int  # of what follows the receipt
    bounds: tuple[tuple[float, ...], ...]  # the least corner and the greatest, in the engine's axes
    warnings: tuple[str, ...]  # said again by each build that uses the piece
    hash: str = ""  # the piece's. The first release wrote neither this nor the next
    mesh_hash: str = ""  # of what is in the other files

    @property
    def names(self) -> list[str]:
        return [name for name, _ in self.files]


def write_receipt(path: Path, receipt: Receipt, data: bytes) -> None:
    """``data`` is the rest of a JSON object, after its opening brace."""
    with replacing(path) as staged:
        staged.write_bytes(_OPENING + json.dumps(vars(receipt)).encode() + b",\n" + data)


def differs(source: Path, target: Path) -> bool:
    filecmp.clear_cache()  # it goes by size and time, which two builds can share
    return not (target.is_file() and filecmp.cmp(source, target, shallow=False))


def copy_if_changed(source: Path, target: Path) -> None:
    if differs(source, target):
        with replacing(target) as staged:
            shutil.copyfile(source, staged)


class Inventory:
    """What a folder holds of ours. Only names that the folder lists are ever used as paths."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._receipts: dict[Piece, Receipt] = {}
        self.whole: dict[Piece, Receipt] = {}
        try:
            with os.scandir(folder) as entries:
                self._files = {
                    e.name: e.stat() for e in entries if _OURS.match(e.name) and e.is_file()
                }
        except FileNotFoundError:
            self._files = {}
        except OSError as error:
            raise HexTerrainError(f"cannot read {folder}: {error.strerror}") from None
        for name in self._files:
            if found := re.fullmatch(rf"{_STEM}\.json", name):
                self._read(name, found)

    def newest(self, pieces: Iterable[Piece]) -> Piece:
        return max(pieces, key=lambda p: (self._files[p.data_name].st_mtime_ns, p.hash))

    def names_by_piece(self) -> dict[Piece, list[str]]:
        """The files that are on each receipt, whole or not. The receipt's own comes last."""
        return {
            piece: [*(n for n in receipt.names if self._may_own(piece, n)), piece.data_name]
            for piece, receipt in self._receipts.items()
        }

    def remove_all_but(self, kept: Collection[Piece], in_scope: Callable[[Piece], bool]) -> None:
        """Remove the other pieces in scope, and what killed builds left half written there."""
        doomed = [
            [name]
            for name in self._files
            if (found := _UNFINISHED.fullmatch(name)) and in_scope(_piece_of(found))
        ]
        owned = self.names_by_piece()
        stale = set(filter(in_scope, owned.keys() - kept))
        in_use = {name for piece in owned.keys() - stale for name in owned[piece]}
        doomed += [[name for name in owned[piece] if name not in in_use] for piece in stale]
        for names in doomed:
            try:
                for name in names:
                    (self.folder / name).unlink(missing_ok=True)
            except OSError as error:
                warn(f"cannot remove stale files from {self.folder}: {error.strerror}")

    def _may_own(self, piece: Piece, name: str) -> bool:
        found = _OURS.match(name)
        return bool(name in self._files and found and _piece_of(found).key == piece.key)

    def _read(self, name: str, found: re.Match) -> None:
        with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
            with (self.folder / name).open("rb") as file:
                line = file.readline(_LONGEST_RECEIPT)
            receipt = from_plain(Receipt, json.loads(line.rstrip()[:-1] + b"}")["receipt"])
            piece = _piece_of(found, receipt.hash)
            self._receipts[piece] = receipt
            sizes = {**dict(receipt.files), name: len(line) + receipt.data_size}
            if all(n in self._files and self._files[n].st_size == s for n, s in sizes.items()):
                self.whole[piece] = receipt


def _piece_of(found: re.Match, hash_on_receipt: str = "") -> Piece:
    i, j, digest = found.groups()
    return Piece((int(i), int(j)) if i else None, digest or hash_on_receipt, not digest)
