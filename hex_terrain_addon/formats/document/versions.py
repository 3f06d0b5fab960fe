"""Every version of a format that was ever written keeps its reader."""

from collections.abc import Mapping
from typing import TypeVar

from ...model.cells.layers import OPTIONAL_LAYERS
from ...model.errors import HexTerrainError
from ...model.fields import Checked
from ...model.hexmap import HexMap
from ..messages import brief

Reader = TypeVar("Reader")

NEWEST_VERSION = 2
_LAYERS_SINCE = dict.fromkeys((layer.name for layer in OPTIONAL_LAYERS), 2)


def version_for(hex_map: HexMap) -> int:
    """The oldest format version that holds all of a map, so that most releases can read it."""
    versions = [since for name, since in _LAYERS_SINCE.items() if hex_map.uses(name)]
    versions += [2 for tile in hex_map.kit.tiles if tile.role == "overlay"]
    for part in (*vars(hex_map).values(), *hex_map.kit.tiles, *hex_map.palette, *hex_map.props):
        if isinstance(part, Checked):
            used = part.specs().keys() - part.unused_additions()
            versions += [part.specs()[name].since for name in used]
    return max(versions, default=1)


def reader_of(version: int, readers: Mapping[int, Reader]) -> Reader:
    if version > max(readers):
        raise HexTerrainError(
            f"it has format version {brief(version)}, and this Hex Terrain reads up to "
            f"{max(readers)}; update to a newer Hex Terrain"
        )
    if version not in readers:
        raise HexTerrainError(f"there is no format version {brief(version)}")
    return readers[version]
