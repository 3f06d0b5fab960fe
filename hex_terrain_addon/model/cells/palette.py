"""A map's terrain types. Cells hold ids, so renaming or reordering entries repaints nothing."""

import dataclasses
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..colors import parse_color
from ..errors import HexTerrainError
from ..fields import Checked, setting
from ..limits import MAX_TERRAINS
from ..names import check_name, fold
from .biomes import BIOMES, biome_named_by

MAX_TERRAIN_ID = 65_535


@dataclasses.dataclass(frozen=True)
class Terrain(Checked):
    """One entry of a palette."""

    id: int = setting(0, "The number that cells and games know it by", (0, MAX_TERRAIN_ID))
    name: str = setting("Terrain", "The name that files and scripts know it by")
    color: str = setting("#808080", "Colour of the ground", subtype="color")
    texture: str = setting("", "Name of an image to show in place of the colour")
    texture_size: float = setting(
        4.0, "Length of one repeat of the image, in cell sizes", (0.01, 10_000), (0.5, 32)
    )
    biome: str = setting(
        "auto",
        "Which built-in plants, fields and houses stand on it. Auto goes by the terrain's name",
        choices=("auto", *BIOMES),
        since=2,
    )
    water: str = setting(
        "clear",
        "What a sea, lake or river over it is like",
        choices=("clear", "tinted", "murky", "ice", "lava", "calm"),
        since=2,
    )
    water_color: str = setting(
        "#3fb59a", "Colour of tinted or calm water", subtype="color", since=2
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        check_name(self.name, "a terrain")

    @property
    def actual_biome(self) -> str:
        return biome_named_by(self.name) if self.biome == "auto" else self.biome


@dataclasses.dataclass(frozen=True)
class Palette:
    """An immutable list of terrains. New cells take the first."""

    terrains: tuple[Terrain, ...]
    next_id: int = 0  # the id of a removed entry is never given out again

    def __post_init__(self) -> None:
        object.__setattr__(self, "terrains", tuple(self.terrains))
        if not 1 <= len(self.terrains) <= MAX_TERRAINS:
            raise HexTerrainError(f"a palette must have from 1 to {MAX_TERRAINS:,} terrains")
        for terrain in self.terrains:
            if self._index[fold(terrain.name)] is not terrain:
                raise HexTerrainError(f"two terrains are named {terrain.name!r}")
        if len({terrain.id for terrain in self.terrains}) < len(self.terrains):
            raise HexTerrainError("two terrains have the same id")
        object.__setattr__(self, "next_id", max(self.next_id, *(t.id + 1 for t in self.terrains)))

    def __hash__(self) -> int:
        """It keys caches that every dab asks, so it does not go through all the terrains."""
        return hash((self.next_id, len(self.terrains)))

    def __iter__(self) -> Iterator[Terrain]:
        return iter(self.terrains)

    def __len__(self) -> int:
        return len(self.terrains)

    def __contains__(self, key: str | int) -> bool:
        return (fold(key) if isinstance(key, str) else key) in self._index

    def find(self, key: str | int) -> Terrain:
        """The terrain with this id, or this name in any letter case."""
        if key not in self:
            names = ", ".join(terrain.name for terrain in self.terrains[:20])
            raise HexTerrainError(f"there is no terrain {key!r}; the palette has {names}")
        return self._index[fold(key) if isinstance(key, str) else key]

    def added(self, name: str, color: str) -> "Palette":
        """This palette with a new last entry."""
        return Palette((*self.terrains, Terrain(self.next_id, name, color)))

    def edited(self, key: str | int, **changes: Any) -> "Palette":
        """This palette with one entry renamed or recoloured."""
        old = self.find(key)
        return Palette(tuple(t.replace(**changes) if t is old else t for t in self), self.next_id)

    def moved(self, key: str | int, position: int) -> "Palette":
        """This palette with one entry at another place in the list."""
        others = list(self.without(key)) if len(self) > 1 else []
        others.insert(max(position, 0), self.find(key))
        return Palette(tuple(others), self.next_id)

    def without(self, key: str | int) -> "Palette":
        """This palette less one entry."""
        old = self.find(key)
        return Palette(tuple(t for t in self if t is not old), self.next_id)

    @cached_property
    def textured(self) -> tuple[Terrain, ...]:
        return tuple(terrain for terrain in self if terrain.texture)

    @cached_property
    def tinting(self) -> tuple[Terrain, ...]:
        """Those that colour the water over them."""
        return tuple(terrain for terrain in self if terrain.water != "clear")

    @cached_property
    def colors_by_id(self) -> NDArray[np.int32]:
        """Each id's colour, and -1 for an id that is not in use."""
        colors = np.full(max(t.id for t in self) + 1, -1, np.int32)
        colors[[t.id for t in self]] = [parse_color(t.color) for t in self]
        return colors

    @cached_property
    def _index(self) -> dict[str | int, Terrain]:
        return {key: t for t in self.terrains for key in (t.id, fold(t.name))}


DEFAULT_PALETTE = Palette(
    (
        Terrain(0, "Grass", "#7fae4b"),
        Terrain(1, "Sand", "#e3cf94"),
        Terrain(2, "Forest", "#4c8442"),
        Terrain(3, "Mud", "#8f6f4a"),
        Terrain(4, "Stone", "#918d88"),
        Terrain(5, "Snow", "#f0f3f6"),
    )
)
