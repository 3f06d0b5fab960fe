"""What the ground allows. The map stores what was drawn; this derives what is built."""

from collections.abc import Callable
from functools import cache, cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .cells.landforms import DUNES, HILLS
from .cells.landmarks import NO_LANDMARK, SHIP
from .cells.pages import PRESENT
from .grid import hexes
from .paged_cells import PagedCells
from .settings import Settings

Flags = NDArray[np.bool_]

_LAYERS = (PRESENT, "elevation", "water", "river", "road", "wall")
_OWN_BIT = (1 << np.arange(6)).astype(np.uint8)
_FACING_BIT = _OWN_BIT[hexes.OPPOSITE]


class Surroundings:
    """N cells with their neighbours. Each (N, 6) array has a column for each direction.

    ``read`` gives a layer's (N, 7) values: those of the six neighbours, then the cell's own.
    Laid out a column at a time, they are several times quicker to work with.
    """

    def __init__(self, settings: Settings, read: Callable[[str], NDArray]) -> None:
        self.settings = settings
        self.read = read

    @classmethod
    def of(cls, hex_map: PagedCells, cells: ArrayLike) -> "Surroundings":
        own = hexes.as_cells(cells).reshape(-1, 2)
        around = np.concatenate([hexes.neighbours(own), own[:, None]], axis=1)
        columns, snapshot = hex_map.read(around, _LAYERS), hex_map.copy()

        @cache
        def read(name: str) -> NDArray:
            found = columns if name in columns else snapshot.read_built_in(around, [name])
            return found[name]

        return cls(hex_map.settings, read)

    @cached_property
    def joined(self) -> Flags:
        """(N, 6): there is a cell on both sides of the edge."""
        present = self.read(PRESENT)
        return present[:, :6] & present[:, 6:]

    @cached_property
    def rise(self) -> NDArray[np.int16]:
        """(N, 6): steps up to the neighbour."""
        elevation = self.read("elevation")
        return elevation[:, :6] - elevation[:, 6:]

    @cached_property
    def cliffs(self) -> Flags:
        """(N, 6)"""
        return self.joined & (np.abs(self.rise) >= self.settings.cliff_steps)

    @cached_property
    def submerged(self) -> Flags:
        """(N, 7): under a sea or a lake."""
        return self.read("water") > self.read("elevation")

    @cached_property
    def dry_edges(self) -> Flags:
        """(N, 6): there is dry land on both sides."""
        return self.joined & ~self.submerged[:, :6] & ~self.submerged[:, 6:]

    @cached_property
    def levels(self) -> NDArray[np.int16]:
        """(N, 7): the level that a river has here, which is the lake's if there is one."""
        return np.maximum(self.read("water"), self.read("elevation"))

    @cached_property
    def drawn_outflows(self) -> Flags:
        """(N, 6)"""
        return _own_bits(self.read("river")) != 0

    @cached_property
    def outflows(self) -> Flags:
        """(N, 6): a river leaves, level or downhill, and none meets it head on."""
        return self._possible_outflows & ~self._possible_inflows

    @cached_property
    def inflows(self) -> Flags:
        """(N, 6)"""
        return self._possible_inflows & ~self._possible_outflows

    @cached_property
    def rivers(self) -> Flags:
        """(N, 6): a channel crosses the edge. Between two submerged cells there is none to see."""
        open_water = self.submerged[:, :6] & self.submerged[:, 6:]
        return (self.outflows | self.inflows) & ~open_water

    @cached_property
    def drawn_roads(self) -> Flags:
        """(N, 6): a road is named from either end."""
        return _named_by_either(self.read("road"))

    @cached_property
    def roads(self) -> Flags:
        """(N, 6): a road crosses the edge: on dry land, with no cliff and no river through it.

        Where a river runs along the edge, the road has a bridge.
        """
        return self.drawn_roads & self.dry_edges & ~self.cliffs & ~self.rivers

    @cached_property
    def drawn_edge_rivers(self) -> Flags:
        """(N, 6): either cell names a river along the edge."""
        return _named_by_either(self.read("edge_river"))

    @cached_property
    def edge_rivers(self) -> Flags:
        """(N, 6): a river runs along the edge, between dry cells, at the level of the lower."""
        return self.drawn_edge_rivers & self.dry_edges

    @cached_property
    def landforms(self) -> NDArray[np.uint8]:
        """(N, 7): the landforms that are built. None is under water, and landmarks level some."""
        landforms, landmarks = self.read("landform") * ~self.submerged, self.read("landmark")
        if landmarks.any():
            is_levelled = (landmarks != NO_LANDMARK) & (landmarks != SHIP)
            landforms *= ~(is_levelled & ((landforms == HILLS) | (landforms == DUNES)))
        return landforms

    @cached_property
    def walls(self) -> Flags:
        """(N, 6): a wall runs along the edge, gates included. Cliffs and water need none."""
        walled = self.read("wall")
        return (walled[:, :6] != walled[:, 6:]) & self.dry_edges & ~self.cliffs

    @cached_property
    def gates(self) -> Flags:
        """(N, 6): a road or a river passes through the wall."""
        return self.walls & (self.roads | self.rivers)

    @cached_property
    def _possible_outflows(self) -> Flags:
        return self.drawn_outflows & self.joined & (self.levels[:, 6:] >= self.levels[:, :6])

    @cached_property
    def _possible_inflows(self) -> Flags:
        drawn = self.read("river")[:, :6] & _FACING_BIT != 0
        return drawn & self.joined & (self.levels[:, :6] >= self.levels[:, 6:])


def _named_by_either(masks: NDArray[np.uint8]) -> Flags:
    """(N, 6) from (N, 7) masks: the cell names the edge, or the neighbour across it does."""
    return (_own_bits(masks) | masks[:, :6] & _FACING_BIT) != 0


def _own_bits(masks: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """(N, 6), a column at a time, from (N, 7) masks."""
    return (masks[:, 6] & _OWN_BIT[:, None]).T
