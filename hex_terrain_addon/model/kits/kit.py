r"""A kit of modelled tiles, and what each of them shows. Lengths are in the models' own units.

    ____        ______ top + step    A tile's edges are numbered as a cell's directions are, in
 __/    |      |                     the kit's orientation. Its origin is on its vertical axis.
|  ramp | tile |______ top
|_______|______|______ top - depth   Fillers are stacked from here down.
"""

from dataclasses import dataclass
from functools import cached_property
from numbers import Integral, Real
from typing import Any

from ..errors import HexTerrainError
from ..fields import Checked, setting
from ..grid.layout import ORIENTATIONS

EDGE_TAGS = ("road", "river", "coast", "ramp")
ROLES = ("land", "water", "filler", "overlay")
MAX_TILES = 1_000
# A choice layer of tile names and an integer layer. The first pin adds them to a map.
PIN_LAYER_NAMES = ("pinned_tile", "pinned_turn")
# The settings of a map that a kit takes over.
FITTED_SETTINGS = ("cell_size", "step", "solid", "gap", "noise", "height_noise", "water_drop")

_LENGTH, _HEIGHT = (0.001, 10_000), (-10_000, 10_000)


@dataclass(frozen=True)
class Tile(Checked):
    """One model of a kit."""

    name: str = setting("", "The object in the kit's collection")
    role: str = setting(
        "land",
        "Whether it shows dry land or open water, fills in below, or is a road to lay on a tile",
        choices=ROLES,
    )
    terrain: str = setting("", "The terrain that it shows. Empty: any")
    weight: float = setting(
        1.0, "How often it is chosen among tiles that fit. At 0, only pins show it", (0, 1000)
    )
    road: tuple[int, ...] = ()  # edges that a road crosses
    river: tuple[int, ...] = ()  # edges that a river crosses
    coast: tuple[int, ...] = ()  # edges that meet open water
    ramp: tuple[int, ...] = ()  # edges that meet higher ground
    rise: int = setting(1, "How many steps its ramp climbs", (1, 15))
    depth: float = setting(1.0, "How far it reaches below the kit's top", _HEIGHT)
    heights: tuple[float, ...] = (0.0,) * 7  # above the kit's top: six corners, then the centre
    decorated: bool = setting(False, "Whether trees, rocks or buildings stand on it", since=2)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.name:
            raise HexTerrainError("a tile needs the name of its object")
        for tag in EDGE_TAGS:
            edges = _numbers(getattr(self, tag), Integral, 0, 5)
            if edges is None:
                raise HexTerrainError(f"{self.name}: {tag} must list edges from 0 to 5")
            object.__setattr__(self, tag, tuple(sorted({int(edge) for edge in edges})))
        heights = _numbers(self.heights, Real, *_HEIGHT)
        if heights is None or len(heights) != 7:
            raise HexTerrainError(f"{self.name}: heights must be 7 numbers within 10,000 of 0")
        object.__setattr__(self, "heights", tuple(float(height) for height in heights))


@dataclass(frozen=True)
class Kit(Checked):
    """The tiles that a map can be shown with. ``Kit()`` is none: the map is generated."""

    collection: str = setting("", "The collection that holds the models")
    enabled: bool = setting(False, "Show the map in tiles, not as generated ground")
    orientation: str = setting(
        "pointy", "Whether a corner or an edge of the models points north", choices=ORIENTATIONS
    )
    size: float = setting(
        1.0, "Distance from a model's centre to its corners", _LENGTH, subtype="distance"
    )
    top: float = setting(
        0.0, "Height of a plain tile's top above its origin", _HEIGHT, subtype="distance"
    )
    step: float = setting(0.3, "Height of one elevation step", _LENGTH, subtype="distance")
    mirror: bool = setting(False, "Mirror a tile where no turn of any tile fits")
    seed: int = setting(0, "Chooses among the tiles and turns that fit", (0, 2**31 - 1))
    tiles: tuple[Tile, ...] = ()
    set_aside: tuple[tuple[str, float], ...] = ()  # the generated map's FITTED_SETTINGS
    stand_ins: bool = setting(
        False, "Show a terrain that the kit lacks in the tiles of a similar one", since=2
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "tiles", tuple(self.tiles))
        if len(self.tiles) > MAX_TILES:
            raise HexTerrainError(f"a kit can have at most {MAX_TILES:,} tiles")
        if len(self.numbers) < len(self.tiles):
            raise HexTerrainError("a kit has two tiles of the same name")
        if self.enabled and not any(tile.role == "land" and tile.weight for tile in self.tiles):
            raise HexTerrainError("a kit needs a land tile with a weight above 0")
        if unknown := dict(self.set_aside).keys() - FITTED_SETTINGS:
            raise HexTerrainError(f"a kit does not set {min(unknown)!r} aside")

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        # Every chunk looks its tables up by the kit.
        return hash((self.collection, self.tiles))

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each tile's place in ``tiles``, by name."""
        return {tile.name: number for number, tile in enumerate(self.tiles)}

    def tile(self, name: str) -> Tile:
        if name not in self.numbers:
            raise HexTerrainError(f"the kit has no tile named {name!r}")
        return self.tiles[self.numbers[name]]

    def tagged(self, name: str, /, **tags: Any) -> "Kit":
        """This kit with one tile changed, as in ``tagged("bend", road=(0, 2))``."""
        old = self.tile(name)
        return self.replace(tiles=[t.replace(**tags) if t is old else t for t in self.tiles])


def _numbers(values: Any, kind: type, low: float, high: float) -> list | None:
    """``values`` as a list, if all are of this kind and within the limits."""
    items: list = list(values) if hasattr(values, "__iter__") else [None]
    return items if all(isinstance(x, kind) and low <= x <= high for x in items) else None  # type: ignore[operator]
