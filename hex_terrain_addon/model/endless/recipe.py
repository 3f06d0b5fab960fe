"""All that is stored of an endless world."""

from dataclasses import dataclass

from ..cells.palette import MAX_TERRAIN_ID
from ..errors import HexTerrainError
from ..fields import Checked, setting
from ..limits import MAX_ELEVATION
from ..settings import SEED_LIMITS

VERSION = 2
BIOMES = (
    *("Grass", "Sand", "Forest", "Mud", "Stone", "Snow"),
    *("Steppe", "Desert", "Jungle", "Marsh", "Taiga", "Tundra"),
)
RIVER_KINDS = ("cells", "edges")
WINDS = {"west": (1, 0), "east": (-1, 0), "north": (0, -1), "south": (0, 1)}  # where each blows to
SEA_LEVEL_LIMITS = (100 - MAX_ELEVATION, MAX_ELEVATION - 100)  # leaves room for any relief


def check_version(version: int) -> None:
    if version > VERSION:
        raise HexTerrainError(
            f"its world was made by generator version {version}, and this Hex Terrain has up to "
            f"{VERSION}; update to a newer Hex Terrain"
        )


@dataclass(frozen=True, kw_only=True)
class Recipe(Checked):
    """With a cell's position, it decides all that the cell holds."""

    generator: int = setting(1, "The version of the generator", (1, VERSION))
    seed: int = setting(0, "Chooses one world among all with these settings", SEED_LIMITS)
    land: int = setting(50, "Share of the cells that are not sea, in per cent", (0, 100))
    breadth: float = setting(40.0, "Typical width of lands and seas, in cells", (8, 1000))
    uplands: float = setting(4.0, "Height of the country below the mountains, in steps", (0, 20))
    sea_level: int = setting(3, "Level of the sea, in steps", SEA_LEVEL_LIMITS)
    mountains: float = setting(0.5, "How wide and high the mountains are", (0, 1))
    erosion: float = setting(0.5, "How deep valleys are, and how worn the peaks", (0, 1))
    moisture: float = setting(0.5, "From desert to rain forest", (0, 1))
    temperature: float = setting(0.5, "From polar to tropical", (0, 1))
    latitude: float = setting(0.25, "How much warmth differs between far countries", (0, 1))
    wind: str = setting("west", "Where rain comes from", choices=tuple(WINDS))
    rivers: float = setting(0.5, "How many streams are large enough to be rivers", (0, 1))
    towns: int = setting(3, "About how many towns 2,500 cells of lowland have", (0, 500))
    landforms: bool = setting(False, "Make mountains of landforms, on gentle ground", since=2)
    river_kind: str = setting(
        "cells", "Whether rivers run through cells or along edges", choices=RIVER_KINDS, since=2
    )
    terrains: tuple[int, ...] = tuple(range(len(BIOMES)))  # the palette's id for each of BIOMES

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "terrains", tuple(self.terrains))
        are_ids = all(0 <= terrain <= MAX_TERRAIN_ID for terrain in self.terrains)
        if len(self.terrains) != len(BIOMES) or not are_ids:
            raise HexTerrainError(f"terrains must be {len(BIOMES)} ids of the palette")
        if self.generator == 1 and self.optional_layers:
            raise HexTerrainError("landforms and edge rivers need generator 2")

    @property
    def optional_layers(self) -> tuple[str, ...]:
        """Those that the world has values in."""
        landforms = ("landform", "fine_height") if self.landforms else ()
        return (*landforms, "edge_river") if self.river_kind == "edges" else landforms
