"""The whole map as Protobuf, for release. hex_map.proto, beside this file, describes it."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from ...model.cells.pages import PRESENT
from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ..document.header import header_from_plain, header_to_plain
from ..document.versions import reader_of, version_for
from .header import extract, fill
from .pages import read_pages, write_pages

_MAX_BYTES = 2 * 10**9  # a message stops at 2**31, and the header needs room
_RUNS_SINCE = 2
_MANY_CELLS = 50_000  # a larger map is worth a newer version, for its runs


def write_protobuf(hex_map: HexMap, version: int = 0, heights: bool = True) -> bytes:
    """The bytes of the file, with the heights, open edges and costs that a game needs.

    With no ``version``, it is the oldest that holds the map, and that keeps a large one small.
    """
    needed = version_for(hex_map)
    stored = sum(np.count_nonzero(page[PRESENT]) for page in hex_map.pages.values())
    version = version or max(needed, _RUNS_SINCE if stored > _MANY_CELLS or not heights else 1)
    if version not in _READERS:
        raise HexTerrainError(f"there is no format version {version!r}")
    if version < needed:
        raise HexTerrainError(
            f"format version {version} cannot hold this map, which uses a layer or a setting "
            f"of version {needed}"
        )
    if version < _RUNS_SINCE and not heights:
        raise HexTerrainError(f"format version {version} always has heights")
    message = message_class("Map")(version=version, complete=True)
    fill(message, header_to_plain(hex_map))
    write_pages(hex_map, message.pages, with_runs=version >= _RUNS_SINCE, with_heights=heights)
    columns = sum(len(column.values) for page in message.pages for column in page.columns)
    derived = sum(len(array) for page in message.pages for _, array in page.derived.ListFields())
    if columns + derived > _MAX_BYTES:
        raise HexTerrainError("the map is too large for Protobuf, whose limit is 2 GB")
    return message.SerializeToString()


def read_protobuf(data: bytes) -> HexMap:
    message = _parsed("Map", data)
    # A later version may have given its fields other types.
    start = _parsed("Preamble", data) if message is None else message
    if start is None:
        raise HexTerrainError("it is cut short or damaged, or not a Hex Terrain map")
    if not start.version:
        raise HexTerrainError("it is not a Hex Terrain map: it has no version")
    read = reader_of(start.version, _READERS)
    if message is None:
        raise HexTerrainError("it is damaged, or not a Hex Terrain map")
    return read(message)


def message_class(name: str) -> Any:
    """The class of one of the messages of hex_map.proto."""
    pool = _pool()
    from google.protobuf.message_factory import GetMessageClass

    return GetMessageClass(pool.FindMessageTypeByName(f"hex_terrain.{name}"))


def _read_map(message: Any) -> HexMap:
    if not message.complete:
        raise HexTerrainError("the file ends too soon; it may have been cut short")
    header = extract(message, without=("version", "pages", "complete"))
    return read_pages(header_from_plain(header), message.pages)


# Version 2 only adds layers, settings and runs.
_READERS: dict[int, Callable[[Any], HexMap]] = {1: _read_map, 2: _read_map}


def _parsed(name: str, data: bytes) -> Any:
    """None if the bytes are not such a message."""
    kind = message_class(name)
    from google.protobuf.message import DecodeError

    try:
        return kind.FromString(data)
    except (DecodeError, UnicodeDecodeError, RecursionError):
        return None


@cache
def _pool() -> Any:
    """Not the default pool, where a studio's own code, or an older add-on, may have these names."""
    try:
        from google.protobuf.descriptor_pool import DescriptorPool
        from google.protobuf.message_factory import GetMessageClass  # noqa: F401
    except ImportError:
        raise HexTerrainError(
            ".pb files need protobuf 5.29 or later: install the add-on from its zip, "
            "or run pip install protobuf"
        ) from None
    from .descriptor import DESCRIPTOR

    pool = DescriptorPool()
    pool.AddSerializedFile(DESCRIPTOR)
    return pool
