"""How finely each cell is meshed: triangles are spent where the relief is."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..cells.landforms import DUNES, HILLS, MESA, MOUNTAIN, VOLCANO
from ..grid.indexing import gather
from .blending import Floats
from .field import Field
from .lattice import HERE, OWNER, OWNERS_SPOT, SPOTS, sector_kind, sector_of, sectors, triangle_at
from .patch import Indices, Patch

_SEA_BED, _SHELF, _PLAIN, _ROLLING, _CARVED, _PEAK = range(6)
# The level of each of those, by the ``detail`` setting. A cell has 6 * level**2 triangles.
_LEVELS = {
    1: np.array((1, 3, 3, 4, 6, 6), np.intp),
    2: np.array((1, 4, 4, 6, 8, 8), np.intp),
    3: np.array((2, 6, 6, 8, 8, 12), np.intp),
    4: np.array((3, 8, 8, 12, 12, 24), np.intp),
}
_COARSE_LEVELS = np.array((1, 2, 2, 2, 4, 4), np.intp)
_BY_LANDFORM = np.zeros(6, np.int8)
_BY_LANDFORM[[HILLS, DUNES, MESA, MOUNTAIN, VOLCANO]] = _ROLLING, _CARVED, _CARVED, _PEAK, _PEAK


@dataclass(frozen=True)
class Levels:
    """The rows of each cell's sectors, and the pieces of each edge."""

    patch: Patch
    cells: Indices  # (W,)
    edges: Indices  # (6, W)

    def kinds(self, cells: Indices, directions: Indices, last_row_only: NDArray | bool) -> Indices:
        """Of the cells' sectors in these directions."""
        edges = gather(self.edges.ravel(), directions * len(self.cells) + cells)
        return sector_kind(gather(self.cells, cells), edges, last_row_only)

    def owners(self, cells: Indices, spots: Indices) -> Indices:
        """The one cell that each spot belongs to, of all those that share it."""
        return self.patch.neighbour(cells, gather(OWNER, spots))

    def locate(self, cells: Indices, places: Floats) -> tuple[Indices, Indices, Floats]:
        """For (2, N) places: the sector, the triangle within it, and its corners' weights."""
        directions, outward, along = sector_of(places)
        kinds = self.kinds(cells, directions, last_row_only=False)
        return directions, *triangle_at(gather(self.cells, cells), kinds, outward, along)

    def triangles_at(self, cells: Indices, places: Floats) -> tuple[Indices, Floats]:
        """(3, N) corners of the triangle under each of (2, N) places, and their weights.

        A corner is its owner times ``SPOTS``, plus the owner's spot.
        """
        directions, triangles, weights = self.locate(cells, places)
        table, kinds = sectors(), self.kinds(cells, directions, last_row_only=False)
        corners = gather(table.triangles, gather(table.first_triangle, kinds) + triangles)
        spots = gather(table.spots.ravel(), corners + table.spots_start(kinds, directions))
        return self.owners(cells, spots) * SPOTS + gather(OWNERS_SPOT, spots), weights


def levels_of(field: Field, detail: int, is_coarse: bool = False) -> Levels:
    """Coarse levels keep the edges that lead out of the wanted cells, to meet fine chunks."""
    patch, needs = field.patch, _needs(field)
    cells = np.where(patch.present, gather(_LEVELS[detail], needs), 1)
    edges = np.maximum(cells, cells.take(patch.around[:HERE]))
    if is_coarse:
        is_wanted = patch.rings == 0
        cells = np.where(patch.present, gather(_COARSE_LEVELS, needs), 1)
        is_border = is_wanted != is_wanted.take(patch.around[:HERE])
        edges = np.where(is_border, edges, np.maximum(cells, cells.take(patch.around[:HERE])))
    return Levels(patch, cells, edges)


def levels_in_use(detail: int) -> tuple[int, ...]:
    """All that ``levels_of`` can give."""
    return (*_LEVELS[detail].tolist(), *_COARSE_LEVELS.tolist())


def _needs(field: Field) -> NDArray[np.int8]:
    patch, around = field.patch, field.patch.surroundings
    needs = np.maximum(_BY_LANDFORM[patch.landforms], patch.dry * np.int8(_PLAIN))

    def need(flags: NDArray[np.bool_], kind: int) -> None:
        np.maximum(needs, flags * np.int8(kind), out=needs)

    need(patch.dry & (patch.count_around(needs == _PEAK) > 0), _ROLLING)
    need(patch.wet & (patch.count_around(patch.dry) > 0), _SHELF)
    need(patch.dry & (patch.count_around(patch.wet) > 0), _ROLLING)
    # What a cliff shows above the water decides, not how deep the sea is below it.
    is_sheer = (
        np.abs(around.levels[:, :HERE] - around.levels[:, HERE:]) >= patch.settings.cliff_steps
    )
    need((around.joined & is_sheer).any(axis=1), _ROLLING)
    steps = around.joined & around.submerged[:, :HERE] & patch.wet[:, None]
    need((steps & (around.levels[:, :HERE] != around.levels[:, HERE:])).any(axis=1), _CARVED)
    need((field.rivers.across | field.rivers.along).any(axis=0), _CARVED)
    need(patch.landmarks, _ROLLING)
    return needs
