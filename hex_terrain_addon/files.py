"""Loads and saves maps by file type. Blender is loaded only for images and .blend files."""

import gc
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from .file_types import (
    FORMATS,
    WRITABLE_FORMATS,
    Format,
    Writer,
    write_protobuf_file,
    write_tiled_file,
)
from .formats.importers import recognising
from .formats.messages import located
from .formats.options import ImportOptions
from .formats.writing.atomic import replacing
from .formats.writing.companions import replacing_together
from .model.errors import HexTerrainError
from .model.hexmap import HexMap
from .model.limits import MAX_FILE_BYTES
from .model.notices import long_step, warn

FilePath = str | os.PathLike[str]

RELEASE_DESCRIPTION = "Add to a JSON file what a game would have to work out, as a .pb always has"


def load(path: FilePath, *, onto: HexMap | None = None, **options: Any) -> HexMap:
    """Read a map from a file of any readable type. The options are those of ``ImportOptions``.

    With ``onto``, the file is an image, and the result is a copy of that map with a layer filled.
    """
    chosen = ImportOptions.from_dict(options)
    file_format = _format_of(path, FORMATS, "read from") if chosen.columns else reader_for(path)
    return load_as(file_format, path, chosen, onto)


def load_as(
    file_format: Format, path: FilePath, chosen: ImportOptions, onto: HexMap | None = None
) -> HexMap:
    for name, spec in chosen.specs().items():
        if getattr(chosen, name) != spec.default and not file_format.takes(name):
            warn(f"the option {name} does not apply to {file_format.label} files, and was ignored")
    with located(path), _collector_paused(), long_step("Reading"):
        try:
            _check_readable(Path(path))
            if onto is None:
                hex_map = file_format.read(Path(path), chosen)
            elif file_format.read_onto:
                hex_map = file_format.read_onto(Path(path), chosen, onto)
            else:
                raise HexTerrainError("only an image can fill a layer of an existing map")
        except OSError as error:
            raise HexTerrainError(error.strerror or str(error)) from None
        except MemoryError:
            raise HexTerrainError("there is not enough memory to read it") from None
        orientation = chosen.orientation_or(hex_map.settings.orientation)
        hex_map.check_can_turn(orientation)
        hex_map.settings = hex_map.settings.replace(orientation=orientation)
        if chosen.wrap:
            hex_map.wrap()
    return hex_map


def save(hex_map: HexMap, path: FilePath, *, release: bool = False) -> None:
    """Write a map as the file's suffix says. The file is written whole or not at all.

    ``release`` adds to a JSON file what a game would have to work out, as a .pb always has.
    """
    write = writer_for(path, release)
    has_images = write is write_tiled_file
    target = replacing_together(Path(path), Path(path).name) if has_images else replacing(path)
    with target as temporary, long_step("Writing"):
        write(hex_map, temporary)


def save_protobuf(hex_map: HexMap, path: FilePath, version: int) -> None:
    """Write a .pb in one format version, for a game that reads only that."""
    save_protobuf_as(hex_map, path, version, heights=True)


def save_protobuf_as(hex_map: HexMap, path: FilePath, version: int, heights: bool) -> None:
    """Without the ``heights`` of the cells' tops, which noise makes unequal, it is far smaller."""
    if writer_for(path) is not write_protobuf_file:
        raise HexTerrainError(f"{path}: only a .pb can be given a format version, or lack heights")
    with replacing(path) as temporary, long_step("Writing"):
        write_protobuf_file(hex_map, temporary, version, heights)


def reader_for(path: FilePath) -> Format:
    """By the file's suffix, and by its content where formats share one or it has none."""
    suffix = Path(path).suffix.lower()
    is_unknown = suffix not in suffixes_of(FORMATS)
    for file_format in FORMATS:
        may_be = suffix in file_format.suffixes or (is_unknown and file_format.label == "Unciv")
        if may_be and file_format.recognises and file_format.recognises(_start_of(path)):
            return file_format
    return _format_of(path, FORMATS, "read from")


def map_file_format(path: FilePath) -> Format:
    """JSON or Protobuf, by the content alone: the files that git merges have no suffix."""
    start = _start_of(path)
    if re.match(r'"?q"?[,;]', start):
        raise HexTerrainError(f"{path}: only JSON and Protobuf maps can be merged, not CSV")
    return _format_of("a.json" if start.startswith("{") else "a.pb", FORMATS, "read from")


def writer_for(path: FilePath, release: bool = False) -> Writer:
    if release:
        formats = tuple(file_format for file_format in FORMATS if file_format.write_release)
        write = _format_of(path, formats, "released as").write_release
    else:
        write = _format_of(path, WRITABLE_FORMATS, "saved as").write
    assert write
    return write


def suffixes_of(formats: Iterable[Format]) -> list[str]:
    return list(dict.fromkeys(suffix for each in formats for suffix in each.suffixes))


def _format_of(path: FilePath, formats: tuple[Format, ...], verb: str) -> Format:
    for file_format in formats:
        if Path(path).suffix.lower() in file_format.suffixes:
            return file_format
    known = ", ".join(suffixes_of(formats))
    raise HexTerrainError(
        f"{path}: a map cannot be {verb} this type of file; the types are {known}"
    )


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Parsing makes millions of rows, and searching them for cycles would double its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _check_readable(path: Path) -> None:
    if not path.is_file():
        raise HexTerrainError("it is not a file" if path.exists() else "there is no such file")
    size = path.stat().st_size
    if not size:
        raise HexTerrainError("the file is empty")
    if size > MAX_FILE_BYTES and path.suffix.lower() != ".blend":
        raise HexTerrainError(f"{size:,} bytes is more than the limit of {MAX_FILE_BYTES:,}")
    with path.open("rb") as file:
        if file.read(24) == b"version https://git-lfs.":
            raise HexTerrainError("it is only a Git LFS pointer; fetch it with git lfs pull")


def _start_of(path: FilePath) -> str:
    """Enough to tell formats apart. A file that cannot be read is refused later, with the cause."""
    with suppress(OSError):
        if Path(path).is_file():
            with Path(path).open("rb") as file:
                return recognising.as_plain_start(file.read(1 << 18))
    return ""
