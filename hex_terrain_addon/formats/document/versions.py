"""Every version of a format that was ever written keeps its reader."""

from collections.abc import Mapping
from typing import TypeVar

from ...model.errors import HexTerrainError
from ..messages import brief

Reader = TypeVar("Reader")


def reader_of(version: int, readers: Mapping[int, Reader]) -> Reader:
    if version > max(readers):
        raise HexTerrainError(
            f"it has format version {brief(version)}, and this Hex Terrain reads up to "
            f"{max(readers)}; update to a newer Hex Terrain"
        )
    if version not in readers:
        raise HexTerrainError(f"there is no format version {brief(version)}")
    return readers[version]
