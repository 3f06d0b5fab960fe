"""The ground of a batch as one sheet of the lattice, before any colour is cut into it."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...model.grid.indexing import gather, ragged, runs_from
from ...model.landscape import lattice
from ...model.landscape.blending import Floats, total
from ...model.landscape.detail import levels_in_use, levels_of
from ...model.landscape.field import Field
from ...model.landscape.lattice import HERE
from ...model.landscape.patch import Indices, Patch
from ..core.batch import Batch
from ..core.vertex_grid import grid_step, origins_of, regular_centres
from .cutting import Cloth

_BLOCK = 8192  # triangles whose arrays fit a processor's cache


class Sheet:
    """V vertices. Some lie just outside the chunks, so that normals agree across their borders.

    Positions are whole steps of the vertex grid, from the origin of the vertex's chunk.
    """

    def __init__(self, batch: Batch) -> None:
        self.batch, self.settings = batch, batch.settings
        self.in_batch = own = np.flatnonzero(batch.own)  # the wanted cells, along the batch's strip
        self._chunks, firsts = np.unique(own // batch.strip.length, return_index=True)
        self.patch = patch = Patch(batch.hex_map, np.split(batch.cells[own], firsts[1:]))
        self.field = Field(patch)
        self.levels = levels_of(self.field, self.settings.detail, batch.is_coarse)
        self.grid = grid_step(self.settings)
        self.origins = origins_of(self.settings, batch.first_cells)
        self.per_cell_size = np.float32(self.settings.cell_size / self.grid)
        self._lay_triangles()
        self.samples = self.field.sample(self.cells, self.spots)
        places = gather(lattice.SPOT_PLACES, self.spots)
        self.positions = self.place(self.cells, places, self.samples.ground)

    def cloth(self, values: NDArray) -> Cloth:
        """The chunks' own triangles, with (C, V) values of which the first three are a position."""
        return Cloth(values, self.triangles, self._rim, np.arange(len(self.cells)))

    def chunk_of(self, cells: Indices) -> NDArray:
        return gather(self._chunks.astype(np.uint16), gather(self.patch.group, cells))

    def turned(self, vectors: Floats) -> Floats:
        """(2, ...) vectors of the field's plane, in the map's orientation."""
        if self.settings.orientation == "pointy":
            return vectors
        cosine, (x, y) = lattice.CORNERS[0, 0], vectors
        return np.stack([x * cosine + y / 2, y * cosine - x / 2])

    def place(self, cells: Indices, places: Floats, heights: Floats) -> Floats:
        """(3, ...) positions, from (2, ...) places and heights. ``cells`` are the last axis."""
        positions = np.rint(np.array([*self.turned(places), heights]) * self.per_cell_size)
        for axis, centres in enumerate(gather(self._centres, cells)):
            positions[axis] += centres
        positions[2] += 0  # no -0.0
        return positions

    def under(self, cells: Indices, places: Floats) -> "Spots":
        """Finds (2, ...) places of wanted cells on the sheet. ``cells`` are the last axis."""
        flat = np.broadcast_to(cells, places.shape[1:]).ravel()
        directions, triangles, weights = self.levels.locate(flat, places.reshape(2, -1))
        triangles += gather(self._first_triangles.ravel(), 6 * flat + directions)
        return Spots(gather(self._all_triangles, triangles), weights, places.shape[1:])

    @cached_property
    def normals(self) -> Floats:
        """(3, V), of length one."""
        sums = self._around[:3]
        return (sums / np.sqrt(np.maximum(total(sums * sums), 1))).astype(np.float32)

    @cached_property
    def hollowness(self) -> Floats:
        """(V,): about 1 in a sharp gully, 0 on a plane and -1 on a crest."""
        area, count, moment = self._around[2], self._around[3], self._around[4:]
        offsets = (moment - 3 * count * self.positions) / np.maximum(count, 1)
        depths = total(offsets.astype(np.float32) * self.normals)
        spacing = np.sqrt(np.maximum(area, 1) / np.maximum(count, 1)).astype(np.float32)
        return depths / spacing

    @cached_property
    def _around(self) -> NDArray[np.float64]:
        """(7, V) sums over each vertex's triangles: of their areas by axis, of 1, of their corners.

        On the grid every product and sum is exact, so their order cannot change a bit.
        """
        # Two terms travel as one complex number, which halves the scattering.
        exact = self.positions.astype(np.float64)
        flat, upright = exact[0] + 1j * exact[1], exact[2]
        sums = np.zeros((3, len(self.cells)), complex)
        for first in range(0, self._all_triangles.shape[1], _BLOCK):
            faces = self._all_triangles[:, first : first + _BLOCK]
            (a, b, c), (az, bz, cz) = gather(flat, faces), gather(upright, faces)
            u, v, terms = b - a, c - a, np.empty((3, len(a)), complex)
            terms[0] = u * (cz - az) - v * (bz - az)  # the area along x and y, turned a quarter
            terms[1] = a + b + c
            terms[2].real, terms[2].imag = u.real * v.imag - u.imag * v.real, az + bz + cz
            for found, term in zip(sums, terms, strict=True):
                for corner in faces:
                    np.add.at(found, corner, term)
        turned, corners, others = sums
        counts = np.bincount(self._all_triangles.ravel(), minlength=len(self.cells))
        areas = turned.imag, 0 - turned.real, others.real
        return np.array([*areas, counts, corners.real, corners.imag, others.imag])

    @cached_property
    def _centres(self) -> Floats:
        """(2, W)"""
        origins = self.origins[self._chunks][self.patch.group] / self.grid
        centres = regular_centres(self.settings, self.patch.cells) - origins
        return centres.T.astype(np.float32, order="C")

    def _lay_triangles(self) -> None:
        patch, sectors = self.patch, lattice.sectors()
        is_own = patch.rings == 0
        faces_own = is_own.take(patch.around[:HERE])
        touches_own = faces_own | np.roll(faces_own, 1, axis=0) | np.roll(faces_own, -1, axis=0)
        outer, outer_ways = np.nonzero((touches_own & (patch.rings == 1) & patch.present).T)
        cells = np.append(patch.wanted.repeat(6), outer)
        ways = np.append(np.tile(np.arange(6), len(patch.wanted)), outer_ways)
        own_count, edge_levels = len(cells) - len(outer), self.levels.edges[ways, cells]
        kinds = self.levels.kinds(cells, ways, last_row_only=~is_own[cells])

        counts = gather(sectors.spot_count, kinds)
        firsts = counts.cumsum() - counts
        spots = gather(sectors.spots.ravel(), runs_from(sectors.spots_start(kinds, ways), counts))
        vertices = self._number_vertices(self.levels.owners(cells.repeat(counts), spots), spots)

        sizes = gather(sectors.triangle_count, kinds)
        corners = gather(sectors.triangles, runs_from(gather(sectors.first_triangle, kinds), sizes))
        corners += firsts.repeat(sizes)
        self._all_triangles = gather(vertices, corners)
        self._first_triangles = np.zeros((len(patch), 6), np.intp)  # of the wanted cells' sectors
        self._first_triangles[patch.wanted] = (sizes.cumsum() - sizes)[:own_count].reshape(-1, 6)
        self.triangles: Indices = self._all_triangles[:, : sizes[:own_count].sum()].copy()  # (3, T)

        at_rim = np.flatnonzero(~patch.present[patch.neighbour(cells, ways)][:own_count])
        sector, piece = ragged(edge_levels[at_rim])
        starts = (firsts + counts - edge_levels - 1)[at_rim[sector]] + piece
        self._rim = gather(vertices, np.stack([starts, starts + 1]))

    def _number_vertices(self, owners: Indices, spots: Indices) -> Indices:
        """The vertex at each spot of a sector. It sets each vertex's ``cells`` and ``spots``."""
        possible, ranks = lattice.spots_of(levels_in_use(self.settings.detail))
        keys = owners * len(possible) + gather(ranks, spots)
        is_used = np.zeros(len(self.patch) * len(possible), bool)
        is_used[keys] = True
        used, numbers = np.flatnonzero(is_used), np.empty(len(is_used), np.int32)
        numbers[used] = np.arange(len(used), dtype=np.int32)
        self.cells: Indices = used // len(possible)
        self.spots: Indices = gather(possible, used - self.cells * len(possible))
        return gather(numbers, keys).astype(np.intp)


class Spots:
    """Places on a sheet, at which any value of its vertices can be read."""

    def __init__(self, vertices: Indices, weights: Floats, shape: tuple[int, ...]) -> None:
        self._vertices, self._weights, self._shape = vertices, weights, shape

    def read(self, values: NDArray) -> Floats:
        corners = gather(values, self._vertices)
        return (corners[0] + total((corners - corners[0]) * self._weights)).reshape(self._shape)
