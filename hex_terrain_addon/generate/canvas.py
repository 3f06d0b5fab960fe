"""The cells that a world is drawn on, and the arithmetic of fields over them.

A seed must give the same world everywhere. So this package uses only operations that IEEE 754
defines exactly (+, -, *, /, sqrt), and stable sorts. It has no exp, sin or pow, no matrix
product, no ``np.interp`` and no ``sum`` or ``mean`` of fractions: their rounding varies.
"""

from dataclasses import replace
from functools import cache, cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..gameplay.graph import CellGraph, Nodes
from ..model import noise
from ..model.cells.landforms import STEEP_LANDFORMS
from ..model.cells.layers import BUILT_IN_LAYERS
from ..model.cells.pages import PRESENT
from ..model.grid.layout import SQRT3
from ..model.hexmap import HexMap
from ..model.surroundings import Flags, Surroundings
from .dense_noise import dense_noise
from .patches import Patches
from .ranking import ascending
from .settings import WorldSettings
from .symmetry import Symmetry

Field = NDArray[np.float64]  # (N,)
Levels = NDArray[np.int32]  # (N,) whole steps above the sea

# Noise comes four fields at a time, so patterns of one grain share a wave length and octaves.
_PATTERNS = {
    ("coves", "shelf", "soil", "warmth"): (4.5, 2),
    ("firmness", "lakes"): (3.5, 1),
    ("hills", "tables", "rain"): (11.0, 2),
}


class Canvas:
    """A map's N cells as flat columns. Only the ``chosen`` cells can be painted."""

    def __init__(self, hex_map: HexMap, world: WorldSettings, chosen: ArrayLike | None) -> None:
        self.world = world
        self.settings = hex_map.settings
        self.palette = hex_map.palette
        self.graph = CellGraph(hex_map.cells(), hex_map.layout)
        names = [layer.name for layer in BUILT_IN_LAYERS]
        self.layers = hex_map.read_built_in(self.graph.cells, names)
        self.painted: set[str] = set()
        self.chosen = np.ones(len(self), bool) if chosen is None else self.graph.among(chosen)
        self.layout = replace(hex_map.layout, size=1 / SQRT3)  # neighbours are 1 apart
        points = self.layout.to_world(self.graph.cells - self.graph.cells[0])
        self.points = np.asfortranarray(points)  # all x and then all y, which is faster
        self.span = float(np.sqrt(len(self)))
        self.derived: dict[str, Field] = {}  # kept until the relief or the water is painted
        self._patterns: dict[str, Field] = {}
        self._patches = Patches(self.graph)
        self.symmetry = (
            Symmetry(self.graph, self.layout, world.players) if world.symmetric else None
        )

    def __len__(self) -> int:
        return len(self.graph)

    def paint(self, **layers: ArrayLike) -> None:
        for name, values in layers.items():
            old = self.layers[name]
            self.layers[name] = np.where(self.chosen, values, old).astype(old.dtype)
            if self.symmetry:
                self.layers[name] = self.symmetry.of_layer(name, self.layers[name])
            self.painted.add(name)
        if layers.keys() & {"elevation", "water", "landform"}:
            self.derived.clear()

    def alike(self, values: NDArray) -> NDArray:
        """In a symmetric world, each cell takes the value of the one that stands for its images."""
        return values[self.symmetry.leaders] if self.symmetry else values

    def evened(self, field: Field) -> Field:
        """In a symmetric world, the mean over each cell's images."""
        return self.symmetry.summed(field) / len(self.symmetry) if self.symmetry else field

    @property
    def elevation(self) -> Field:
        """Steps above the sea."""
        return self.layers["elevation"].astype(np.float64) - self.world.sea_level

    @property
    def submerged(self) -> Flags:
        return self.layers["water"] > self.layers["elevation"]

    @property
    def sea(self) -> Flags:
        return self.submerged & (self.layers["water"] <= self.world.sea_level)

    @property
    def beach(self) -> Flags:
        """Cells of sand. A landscape has a thin beach of its own, so there they are few."""
        shore = (self.elevation == 0) & self.beside(self.sea)
        return shore & (self.pattern("shelf") > 0.5) if self.settings.is_landscape else shore

    @property
    def settled(self) -> Flags:
        return self.layers["wall"] | (self.layers["farms"] > 0) | (self.layers["buildings"] > 0)

    @property
    def steep_landforms(self) -> Flags:
        landform = self.layers["landform"]
        return (
            np.isin(landform, STEEP_LANDFORMS) & ~self.submerged if landform.any() else landform > 0
        )

    @cached_property
    def border(self) -> Flags:
        return ~self.graph.joined.all(axis=1)

    @cached_property
    def places(self) -> NDArray[np.float64]:
        """(N, 2): from -1 to 1 across the map, west to east and south to north.

        On a map that wraps, every column is the middle.
        """
        low, high = self.points.min(axis=0), self.points.max(axis=0)
        places = (2 * self.points - low - high) / np.maximum(high - low, 1)
        return places * (0, 1) if self.layout.wrap_columns else places

    @cached_property
    def knolls(self) -> Flags:
        """Most straight runs of three cells hold one, so a path that shuns them winds."""
        q, r = self.graph.cells.T
        return self.alike((q - r) % 3 == 0) & (self.random("knolls") < 0.8)

    @cached_property
    def firmness(self) -> Field:
        """From 0 to about 3, with winding veins of soft ground for rivers and roads to follow."""
        return 2.5 * np.abs(self.pattern("firmness")) + self.random("firmness")

    def surroundings(self) -> Surroundings:
        """What the ground allows, as the layers are now."""
        layers = dict(self.layers)

        @cache
        def read(name: str) -> NDArray:
            if name == PRESENT:
                return np.vstack([self.graph.joined.T, np.ones(len(self), bool)]).T
            return np.vstack([self.around(layers[name]), layers[name]]).T

        return Surroundings(self.settings, read)

    def lengths(self, east: Field, north: Field) -> Field:
        """Of steps between points: if the map wraps, by the shorter way round."""
        if lap := self.layout.lap_length:
            east = east - lap * np.rint(east / lap)
        return np.sqrt(east * east + north * north)

    def around(self, values: NDArray) -> NDArray:
        """(6, N): the neighbours' values. Off the map, the cell's own."""
        return values[self.graph.neighbours.T]

    def beside(self, flags: Flags) -> Flags:
        """The flagged cells and their neighbours."""
        return self._patches.combined(flags, np.bitwise_or)

    def lowest(self, values: NDArray) -> NDArray:
        """The least value of each cell and its neighbours."""
        return self._patches.combined(values, np.minimum)

    def highest(self, values: NDArray) -> NDArray:
        """The greatest value of each cell and its neighbours."""
        return self._patches.combined(values, np.maximum)

    def local_peaks(self, merit: Field, reach: int) -> Flags:
        """The cells of positive merit that have none better within ``reach`` steps."""
        best = merit
        for _ in range(reach):
            best = self.highest(best)
        return (merit == best) & (merit > 0)

    def bodies(self, flags: Flags) -> Nodes:
        """The lowest node of the connected flagged cells that each is among; else its own."""
        return self.graph.regions(flags[:, None] & flags[self.graph.neighbours[:, :3]])

    def blurred(self, values: NDArray, times: int = 1) -> Field:
        """Flags and integers blur much faster than floats, as their sums are exact in any order."""
        if values.dtype.kind != "f":
            sums = values.astype(np.int32)  # room for ten rounds on flags, or five on levels
            for _ in range(times):
                sums = self._patches.combined(sums, np.add)
            return sums / 8**times
        field = values
        for _ in range(times):
            total = 2.0 * field
            for nodes in self.graph.neighbours.T:
                total += field[nodes]
            field = total / 8
        return field

    def random(self, purpose: str) -> Field:
        """From 0 to 1, with no likeness between neighbours."""
        return self.alike(noise.uniform(self.graph.cells, self.world.seed, purpose))

    def pattern(self, name: str) -> Field:
        """A smooth field from about -1 to 1, whose grain is the same on a map of any size."""
        for names, (length, octaves) in _PATTERNS.items():
            if name in names and name not in self._patterns:
                fields = self.waves(names[0], length, octaves, count=len(names))
                self._patterns.update(zip(names, fields, strict=True))
        return self._patterns[name]

    def waves(
        self,
        purpose: str,
        length: float,
        octaves: int = 1,
        bend: NDArray | float = 0.0,
        count: int = 4,
    ) -> NDArray[np.float64]:
        """(count, N): up to four smooth fields from about -1 to 1, ``bend`` cells off each cell."""
        x, y = (self.points + bend).T
        u, v, seed = self.layout.lap_length, 0.0, self.world.seed
        fields, strength = np.zeros((count, len(self)), np.float32), np.float32(1)
        for octave in range(octaves):
            x, y = 0.8 * x - 0.6 * y, 0.6 * x + 0.8 * y  # turned, to hide the noise's square grid
            u, v = 0.8 * u - 0.6 * v, 0.6 * u + 0.8 * v
            name = f"{purpose} {octave}"
            shift = noise.jitter([(0, 0)], seed, f"{name} shift")[0, :2]
            points, period = np.array([x, y]).T, None
            points /= length
            points += shift
            if self.layout.wrap_columns:
                points, period = noise.closed_up(points, np.array([u, v]) / length)
            fields += strength * dense_noise(points, seed, name, period, count)
            length, strength = length / 2, strength / np.float32(2)
        if self.symmetry:  # a sum of K fields swings the root of K times as far
            fields = self.symmetry.summed(fields) / np.sqrt(np.float32(len(self.symmetry)))
            fields *= np.float32(1.15) / np.sqrt(
                1 + fields * fields
            )  # and at its rare extremes, more
        return fields.astype(np.float64)


def ramp(values: NDArray, low: float, high: float) -> Field:
    """0 at ``low`` and 1 at ``high``, level beyond them."""
    return np.clip((values - low) / (high - low), 0.0, 1.0)


def edge_costs(is_open: Flags, costs: NDArray) -> NDArray:
    """(N, 6) ``costs``, with closed edges made infinite in place: on a large map a copy is dear."""
    np.putmask(costs, ~is_open, np.inf)
    return costs


def spread_out(canvas: Canvas, merit: Field, count: int, gap: float, least_gap: float) -> list[int]:
    """Up to ``count`` cells of high positive merit: ``gap`` apart if they can be.

    In a symmetric world each comes with all its images, which may make more than ``count``.
    """
    nodes = np.flatnonzero(merit > 0)
    nodes = nodes[ascending(-merit[nodes], 0, 400 * count)]
    x, y = canvas.points[nodes].T
    room = np.full(len(nodes), max(gap, least_gap))
    images = canvas.symmetry.images[:, nodes] if canvas.symmetry else nodes[None]
    for twins in images[1:]:
        room = np.minimum(room, canvas.lengths(*(canvas.points[twins] - canvas.points[nodes]).T))
    picked: list[int] = []
    while len(picked) < count and (room >= least_gap).any():
        best = np.where(room >= least_gap, merit[nodes] * room * room, 0).argmax()
        for node in images[:, best].tolist():
            picked.append(node)
            east, north = canvas.points[node]
            room = np.minimum(room, canvas.lengths(x - east, y - north))
    return picked
