"""The part of a world that is built."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..formats.messages import brief
from ..meshing.chunks import ChunkKey, chunks_of
from ..model import hexes
from ..model.entities import Entity, numbered
from ..model.errors import HexTerrainError
from ..model.hexmap import HexMap
from ..model.settings import Settings

_CHUNK = r"\s*([-+]?[0-9]{1,9})\s*,\s*([-+]?[0-9]{1,9})\s*"


@dataclass(frozen=True)
class Region:
    """A rectangle of chunks, ends included."""

    low: ChunkKey
    high: ChunkKey

    @classmethod
    def parse(cls, text: str) -> "Region":
        found = re.fullmatch(f"{_CHUNK}(?::{_CHUNK})?", text)
        if not found:
            raise HexTerrainError(
                f"region must be one chunk, as in 2,3, or two corners, as in 0,0:3,7; "
                f"not {brief(text)}"
            )
        numbers = [int(number) for number in found.groups() if number]
        return cls.around(list(zip(numbers[::2], numbers[1::2], strict=True)))

    @classmethod
    def around(cls, keys: list[ChunkKey]) -> "Region":
        i, j = zip(*keys, strict=True)
        return cls((min(i), min(j)), (max(i), max(j)))

    def __contains__(self, key: ChunkKey) -> bool:
        return all(a <= k <= b for a, k, b in zip(self.low, key, self.high, strict=True))

    def holds(self, settings: Settings, cells: ArrayLike) -> NDArray[np.bool_]:
        """(N,) for (N, 2) cells."""
        keys = settings.layout.to_offset(hexes.as_cells(cells).reshape(-1, 2))
        keys //= settings.chunk_size
        return ((keys >= self.low) & (keys <= self.high)).all(axis=1)

    def __str__(self) -> str:
        return "{},{}:{},{}".format(*self.low, *self.high)


@dataclass(frozen=True)
class Extent:
    """What of a map goes into one file."""

    chunks: list[ChunkKey]
    cells: hexes.Cells
    entities: Sequence[Entity]


def extent_of(hex_map: HexMap, region_text: str) -> Extent:
    """All of the map, if there is no text."""
    chunks, cells, entities = chunks_of(hex_map), hex_map.cells(), numbered(hex_map.entities)
    if not region_text:
        return Extent(chunks, cells, entities)
    region, settings = Region.parse(region_text), hex_map.settings
    if not any(key in region for key in chunks):
        raise HexTerrainError(describe_empty(region, chunks))
    homes = [settings.layout.to_cell(entity.position[:2]) for entity in entities]
    return Extent(
        [key for key in chunks if key in region],
        cells[region.holds(settings, cells)],
        list(compress(entities, region.holds(settings, homes))),
    )


def cropped(hex_map: HexMap, region_text: str) -> HexMap:
    """The region as a map of its own, with a rim."""
    extent, part = extent_of(hex_map, region_text), hex_map.copy()
    cells = hex_map.cells()
    part.remove(cells[~HexMap(extent.cells).contains(cells)])
    part.entities = tuple(extent.entities)
    return part


def describe_empty(region: Region, chunks: list[ChunkKey]) -> str:
    return f"the region {region} has no cells; the map's chunks are within {Region.around(chunks)}"
