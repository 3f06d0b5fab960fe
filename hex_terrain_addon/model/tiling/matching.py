"""Which tile each cell shows. That depends on the cell and its six neighbours alone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..cells.pages import PRESENT, cells_of_page
from ..grid import hexes
from ..grid.hexes import Cells, pack_directions
from ..grid.layout import AXIAL_CORNERS
from ..kits.features import FEATURE_LAYERS, features_of
from ..kits.kit import PIN_LAYER_NAMES, ROLES
from ..kits.tables import POSES, Fit, Piece, tables_of
from ..noise import hash_points
from ..paged_cells import PagedCells
from ..surroundings import Surroundings
from .pins import pin_layers, pinned_options

_MOST_RISE = 15
# How the fields of a Piece, and then a landform, a feature and a terrain, pack into one number.
_WIDTHS = np.array([2, 6, 6, 6, 6, 4, 3, 3, 16])
_SHIFTS = np.cumsum(_WIDTHS) - _WIDTHS


@dataclass(frozen=True)
class MissingPiece:
    """Something that a kit lacks, with the first of the cells that need it."""

    message: str
    cell: tuple[int, int]
    count: int


class Tiling:
    """The tiles of N cells of a tiled map. ``own`` has their terrain, densities and pins."""

    def __init__(
        self, hex_map: PagedCells, cells: Cells, around: Surroundings, own: Mapping[str, NDArray]
    ) -> None:
        self.tables = tables_of(hex_map.kit)
        self._map, self._around, self._own = hex_map, around, own
        self._cells = hex_map.layout.wrapped(cells)

    @classmethod
    def of(cls, hex_map: PagedCells, cells: ArrayLike) -> "Tiling":
        flat = hexes.as_cells(cells).reshape(-1, 2)
        own = hex_map.read(flat, ["terrain", *FEATURE_LAYERS, *pin_layers(hex_map)])
        return cls(hex_map, flat, Surroundings.of(hex_map, flat), own)

    @property
    def tiles(self) -> NDArray[np.int64]:
        """(N,): places in the kit's ``tiles``."""
        return self._options // POSES

    @property
    def poses(self) -> NDArray[np.int64]:
        """(N,): sixths of a turn counter-clockwise, plus 6 if mirrored."""
        return self._options % POSES

    @cached_property
    def levels(self) -> NDArray[np.int16]:
        """(N,): the elevation that each tile stands at. A water tile stands at the water's."""
        elevations = self._around.read("elevation")[:, 6]
        return np.where(self.tables.is_water[self.tiles], self._around.levels[:, 6], elevations)

    @cached_property
    def heights(self) -> NDArray[np.float64]:
        """(N, 7): each tile's six corners and its centre, in steps above its level."""
        return self.tables.heights[self._options]

    @cached_property
    def ground(self) -> NDArray[np.float64]:
        """(N, 7): the same above its elevation. Under a water tile, the ground is the bed."""
        return self.heights * ~(self.tables.is_water[self.tiles] & self._wet)[:, None]

    def ground_at(self, which: NDArray, offsets: NDArray) -> NDArray[np.float64]:
        """``ground`` of some cells at (..., 2) axial offsets, on a fan of six triangles."""
        q, r = offsets[..., 0], offsets[..., 1]
        # Towards edge d a point is a * corner d - 1 + b * corner d, and a + b is greatest there.
        (q0, r0), (q1, r1) = np.roll(AXIAL_CORNERS, 1, axis=0).T, AXIAL_CORNERS.T
        area = q0 * r1 - q1 * r0
        a = (q[..., None] * r1 - r[..., None] * q1) / area
        b = (r[..., None] * q0 - q[..., None] * r0) / area
        edge = (a + b).argmax(axis=-1)
        a, b = (np.take_along_axis(share, edge[..., None], -1)[..., 0] for share in (a, b))
        before, after, centre = (self.ground[which, k] for k in ((edge - 1) % 6, edge, 6))
        return centre + a * (before - centre) + b * (after - centre)

    def fillers(self, which: NDArray) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The tile and the pose that fill in below some of the cells."""
        terrains = self._own["terrain"][which].astype(np.int64)
        return np.divmod(
            self._chosen(ROLES.index("filler") | terrains << _SHIFTS[-1], which), POSES
        )

    def overlays(self, among: NDArray) -> tuple[NDArray, NDArray[np.int64], NDArray[np.int64]]:
        """Which of some cells have a road laid on their tile, and its model and pose."""
        cases = np.unique(self._cases[among]).tolist() if self.tables.has_overlays else []
        laid = np.isin(self._cases[among], [case for case in cases if self._fit(case).overlay])
        which = among[laid & (self._pins[among] < 0)]
        return which, *np.divmod(self._chosen(self._cases[which], which, on_top=True), POSES)

    def lacks(self) -> Iterator[tuple[Piece | str, Cells]]:
        """Each piece or terrain that has no tile, with cells that need it."""
        unpinned = self._pins < 0
        cases, cells = self._cases[unpinned], self._cells[unpinned]
        for case in np.unique(cases).tolist():
            for lack in self._fit(case).lacks:
                yield lack, cells[cases == case]

    @property
    def _wet(self) -> NDArray[np.bool_]:
        return self._around.submerged[:, 6]

    @cached_property
    def _cases(self) -> NDArray[np.int64]:
        around, dry = self._around, ~self._wet
        roads, rivers = around.roads, around.rivers
        at_sea_level = around.levels[:, :6] == around.levels[:, 6:]
        coasts = around.joined & around.submerged[:, :6] & at_sea_level & ~rivers
        courses = roads | rivers
        # A bare ramp would bury a wall.
        bare = ~(courses | around.walls).any(axis=1, keepdims=True)
        climbs = np.where(courses | bare & around.dry_edges & ~around.cliffs, around.rise, 0)
        ramps, highest = climbs > 0, climbs.max(axis=1, initial=0)
        even = (~ramps | (climbs == highest[:, None])).all(axis=1) & (highest <= _MOST_RISE)
        masks = (pack_directions(edges) * dry for edges in (roads, rivers, coasts, ramps))
        landforms = around.landforms[:, 6] * ~courses.any(axis=1)
        rises = highest * (even & dry)
        features = features_of(self._own) * dry if self.tables.has_features else 0 * rises
        fields = np.stack([~dry, *masks, rises, landforms, features, self._own["terrain"]], axis=1)
        return (fields.astype(np.int64) << _SHIFTS).sum(axis=1)

    @cached_property
    def _pins(self) -> NDArray[np.int64]:
        if PIN_LAYER_NAMES[0] not in self._own:
            return np.full(len(self._cells), -1)
        return pinned_options(self._map, self._own)

    @cached_property
    def _options(self) -> NDArray[np.int64]:
        return np.where(self._pins < 0, self._chosen(self._cases, slice(None)), self._pins)

    def _chosen(
        self, cases: NDArray[np.int64], which: NDArray | slice, on_top: bool = False
    ) -> NDArray[np.int64]:
        distinct, places = np.unique(cases, return_inverse=True)
        fits = [self._fit(case) for case in distinct.tolist()]
        fits = [fit.overlay or fit for fit in fits] if on_top else fits
        if not fits:
            return cases
        odds = np.concatenate([fit.odds for fit in fits])
        odds += np.arange(len(fits), dtype=np.int64).repeat([len(fit.odds) for fit in fits]) << 32
        draws = hash_points(self._cells[which], self._map.kit.seed, "tiles").astype(np.int64)
        picks = odds.searchsorted(draws + (places.astype(np.int64) << 32), side="right")
        return np.concatenate([fit.options for fit in fits])[picks]

    def _fit(self, case: int) -> Fit:
        piece, landform, feature, terrain = _unpacked(case)
        palette = self._map.palette
        name = palette.find(terrain).name if terrain in palette else ""
        named = self.tables.landform_fit(landform, name) if landform else None
        if self.tables.has_features and not named:
            named = self.tables.feature_fit(feature, piece, name)
        return named or self.tables.fit(piece, name)


@lru_cache(maxsize=16_384)
def _unpacked(case: int) -> tuple[Piece, int, int, int]:
    role, *numbers, landform, feature, terrain = (case >> _SHIFTS & (1 << _WIDTHS) - 1).tolist()
    return Piece(ROLES[role], *numbers), landform, feature, terrain


def missing_pieces(hex_map: PagedCells) -> list[MissingPiece]:
    """What a tiled map needs and its kit lacks: each piece once, in whatever turns it occurs."""
    found: dict[Piece | str, tuple[tuple[int, int], Piece | str, int]] = {}
    for key, page in hex_map.pages.items() if hex_map.kit.enabled else ():
        for lack, cells in Tiling.of(hex_map, cells_of_page(key, page[PRESENT])).lacks():
            kind = lack if isinstance(lack, str) else min(map(lack.posed, range(6)))
            q, r = cells[hexes.sort_keys(cells).argmin()].tolist()
            first, shown, count = found.get(kind, ((r, q), lack, 0))
            found[kind] = (
                *((first, shown) if first < (r, q) else ((r, q), lack)),
                count + len(cells),
            )
    return [
        MissingPiece(_message(lack, (q, r), count), (q, r), count)
        for (r, q), lack, count in sorted(found.values(), key=lambda row: (row[0], str(row[1])))
    ]


def _message(lack: Piece | str, cell: tuple[int, int], count: int) -> str:
    what = f"the terrain {lack!r}" if isinstance(lack, str) else lack
    others = f" and {count - 1:,} more show" if count > 1 else " shows"
    return f"the kit has no tile for {what}, so cell {cell}{others} a plainer one"
