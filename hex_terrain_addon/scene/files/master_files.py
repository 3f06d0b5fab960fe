"""A master copy's file: how its path is spelled, and whether it has changed."""

import base64
import functools
import hashlib
import io
import json
import os
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from ...formats.document.header import header_from_plain, header_to_plain
from ...formats.messages import located
from ...formats.text import decode
from ...model.cells.pages import PageKey
from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ...model.limits import MAX_FILE_BYTES


def master_text(hex_map: HexMap) -> Iterable[str]:
    """The text of a master copy, in blocks."""
    from ...formats.json.json_map import write_json  # not while Blender starts

    return write_json(hex_map)


def read_master(file: Path) -> HexMap:
    from ...formats.json.json_map import read_json  # not while Blender starts

    with located(file):
        if (content := _content(file)) is None:
            raise HexTerrainError("there is no such file")
        return read_json(decode(content))


def packed(hex_map: HexMap) -> str:
    """A whole map for a .blend to keep. As text, since Blender cuts bytes at their first zero."""
    columns: dict[str, Any] = {
        json.dumps([*key, name]).encode().hex(): values
        for key, page in hex_map.pages.items()
        for name, values in page.items()
    }
    header = np.frombuffer(json.dumps(header_to_plain(hex_map)).encode(), np.uint8)
    np.savez(archive := io.BytesIO(), header=header, **columns)
    return base64.b64encode(zlib.compress(archive.getbuffer(), 1)).decode()


def unpacked(content: str) -> HexMap:
    columns = dict(np.load(io.BytesIO(zlib.decompress(base64.b64decode(content)))))
    header = header_from_plain(json.loads(columns.pop("header").tobytes()))
    pages: dict[PageKey, Any] = {}
    for place, values in columns.items():
        i, j, name = json.loads(bytes.fromhex(place))
        pages.setdefault((i, j), {})[name] = values
    return header.with_pages(pages)


def resolved(path: str, blend: Path | None) -> Path:
    file = blend.parent / path[2:] if blend and path.startswith("//") else Path(path).absolute()
    return Path(os.path.normpath(file))


def spelled(file: Path, blend: Path | None, relative: bool) -> str:
    if not relative or blend is None or blend.anchor != file.anchor:
        return str(file)
    return "//" + Path(os.path.relpath(file, blend.parent)).as_posix()


def _content(file: Path) -> bytes | None:
    """None if there is no such file."""
    try:
        if not file.is_file():
            return None
        if file.stat().st_size > MAX_FILE_BYTES:
            raise OSError(0, f"it is larger than the limit of {MAX_FILE_BYTES:,} bytes")
        return file.read_bytes()
    except OSError as error:
        raise HexTerrainError(f"cannot read {file}: {error.strerror}") from None


def digest_on_disk(file: Path) -> str | None:
    content = _content(file)
    return None if content is None else digest_of(content)


def digest_of(content: bytes) -> str:
    """Line endings do not count, since git changes them."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def digest_unless_touched(file: Path) -> str | None:
    try:
        status = file.stat()
        return _cached_digest(file, status.st_mtime_ns, status.st_size)
    except (OSError, HexTerrainError):
        return None


@functools.lru_cache(maxsize=64)
def _cached_digest(file: Path, _time: int, _size: int) -> str | None:
    return digest_on_disk(file)
