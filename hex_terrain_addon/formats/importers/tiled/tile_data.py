"""Decodes the tile ids of a layer or a chunk, and never unpacks more than its declared size."""

import base64
import importlib
import io
import zlib
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....model.errors import HexTerrainError
from ...messages import brief
from .nodes import Node

ID_BITS = 0x0FFFFFFF  # the four bits above them flip and turn a tile


def read_tile_ids(layer: Node, block: Node, count: int) -> NDArray[np.uint32]:
    """``count`` ids, with their flags, from ``block``: the layer itself or one of its chunks."""
    data = block.fields.get("data", "")
    if isinstance(data, str) and layer.word("encoding", "csv", "base64") == "base64":
        ids = _unpacked(data, layer.word("compression", "", "zlib", "gzip", "zstd"), count)
    elif isinstance(data, str):
        ids = _numbers(data.replace(",", " ").split())
    elif isinstance(data, list):
        ids = _numbers(data)
    else:
        raise HexTerrainError(f"data must be tile ids, not {brief(data)}")
    if len(ids) != count:
        raise HexTerrainError(f"it has {len(ids):,} tiles, but its size calls for {count:,}")
    return ids


def from_base64(text: str) -> bytes:
    try:
        return base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise HexTerrainError("its data is not valid base64") from None


def _numbers(items: list[Any]) -> NDArray[np.uint32]:
    with suppress(ValueError, OverflowError):
        if set(map(type, items)) <= {int, str}:
            ids = np.fromiter(map(int, items), np.int64, len(items))
            if ((ids >= -(2**31)) & (ids < 2**32)).all():  # some tools write the flags as a sign
                return ids.astype(np.uint32)
    raise HexTerrainError("its tile ids must be whole numbers of 32 bits")


def _unpacked(text: str, compression: str, count: int) -> NDArray[np.uint32]:
    data, size = from_base64(text), 4 * count
    if compression:
        data = (_from_zstd if compression == "zstd" else _inflated)(data, size + 1)
    if len(data) > size:
        raise HexTerrainError(f"its data unpacks past its declared size of {count:,} tiles")
    return np.frombuffer(data, "<u4", len(data) // 4)


def _inflated(data: bytes, most: int) -> bytes:
    inflater = zlib.decompressobj(32 + zlib.MAX_WBITS)  # zlib or gzip, by its header
    with suppress(zlib.error):
        inflated = inflater.decompress(data, most)
        if inflater.eof or len(inflated) == most:
            return inflated
    raise HexTerrainError("its compressed data is damaged or was cut short")


def _from_zstd(data: bytes, most: int) -> bytes:
    for name in ("compression.zstd", "zstandard"):  # Python's own from 3.14, and Blender's
        try:
            zstd = importlib.import_module(name)
        except ImportError:
            continue
        try:
            with zstd.open(io.BytesIO(data), "rb") as stream:
                return stream.read(most)
        except (zstd.ZstdError, EOFError):
            raise HexTerrainError("its compressed data is damaged or was cut short") from None
    raise HexTerrainError(
        "it is compressed with Zstandard, which this Python cannot read. Run 'pip install "
        "zstandard', or in Tiled set Map > Map Properties > Tile Layer Format to CSV and save"
    )
