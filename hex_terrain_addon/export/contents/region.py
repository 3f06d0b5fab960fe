"""``--region``: a rectangle of chunks, and the cells and entities in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, product

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...formats.messages import brief, located
from ...generate.endless import freeze
from ...meshing.core.chunks import ChunkKey, chunks_of
from ...model.cells.pages import split_by_page
from ...model.entities.entity import Entity, numbered
from ...model.errors import HexTerrainError
from ...model.grid import hexes
from ...model.hexmap import HexMap
from ...model.limits import check_cell_count
from ...model.settings import Settings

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
        keys = chunk_keys(settings, cells)
        return ((keys >= self.low) & (keys <= self.high)).all(axis=1)

    def keys(self, settings: Settings) -> list[ChunkKey]:
        self._check_size(settings)
        columns, rows = (range(a, b + 1) for a, b in zip(self.low, self.high, strict=True))
        return list(product(columns, rows))

    def cells(self, settings: Settings) -> hexes.Cells:
        """(N, 2): all that it has room for."""
        self._check_size(settings)
        first, side = np.array(self.low), settings.chunk_size
        offsets = np.indices((self.high - first + 1) * side).reshape(2, -1).T
        return settings.layout.from_offset(offsets + first * side)

    def _check_size(self, settings: Settings) -> None:
        columns, rows = (b - a + 1 for a, b in zip(self.low, self.high, strict=True))
        with located(f"the region {self}"):
            check_cell_count(columns * rows * settings.chunk_size**2)

    def __str__(self) -> str:
        return "{},{}:{},{}".format(*self.low, *self.high)


def chunk_keys(settings: Settings, cells: ArrayLike) -> NDArray[np.int64]:
    """(N, 2): the chunk of each of N cells."""
    stored = settings.layout.wrapped(hexes.as_cells(cells).reshape(-1, 2))
    return settings.layout.to_offset(stored) // settings.chunk_size


@dataclass(frozen=True)
class Extent:
    """What of a map goes into one file."""

    chunks: list[ChunkKey]
    cells: hexes.Cells
    entities: Sequence[Entity]


def chunks_to_build(hex_map: HexMap, region_text: str) -> list[ChunkKey]:
    """Those of the region that have cells, in order. With no text, all of the map's."""
    if not region_text:
        return chunks_of(hex_map)
    region = Region.parse(region_text)
    if not hex_map.is_endless:
        return [key for key in chunks_of(hex_map) if key in region]
    return [key for key in region.keys(hex_map.settings) if has_cells(hex_map, key)]


def has_cells(hex_map: HexMap, key: ChunkKey) -> bool:
    return bool(hex_map.contains(Region(key, key).cells(hex_map.settings)).any())


def extent_of(hex_map: HexMap, region_text: str) -> Extent:
    """All of the map, if there is no text."""
    chunks, entities = chunks_to_build(hex_map, region_text), numbered(hex_map.entities)
    if not region_text:
        return Extent(chunks, hex_map.cells(), entities)
    region, settings = Region.parse(region_text), hex_map.settings
    if not chunks:
        raise HexTerrainError(describe_empty(hex_map, region))
    cells = hexes.unique(region.cells(settings)) if hex_map.is_endless else hex_map.cells()
    homes = [settings.layout.to_cell(entity.position[:2]) for entity in entities]
    return Extent(
        chunks,
        cells[hex_map.contains(cells) & region.holds(settings, cells)],
        list(compress(entities, region.holds(settings, homes))),
    )


def cropped(hex_map: HexMap, region_text: str) -> HexMap:
    """The region as a map of its own, with a rim."""
    extent = extent_of(hex_map, region_text)
    part = freeze(hex_map, extent.cells)
    part.entities = numbered(extent.entities, numbered(hex_map.entities).next_id)
    return part


def with_region_stored(hex_map: HexMap, region_text: str) -> HexMap:
    """The same endless map, for code that looks only at stored pages."""
    cells = Region.parse(region_text).cells(hex_map.settings)
    pages = {key: page for key, _, _ in split_by_page(cells) if (page := hex_map.page(key))}
    return hex_map.with_pages({**hex_map.pages, **pages})


def describe_empty(hex_map: HexMap, region: Region) -> str:
    if hex_map.is_endless:
        return f"the region {region} has no cells"
    whole = Region.around(chunks_of(hex_map))
    return f"the region {region} has no cells; the map's chunks are within {whole}"
