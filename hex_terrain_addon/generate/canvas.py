"""The cells that a world is drawn on, and the arithmetic of fields over them.

A seed must give the same world everywhere. So this package uses only operations that IEEE 754
defines exactly (+, -, *, /, sqrt), and stable sorts. It has no exp, sin or pow, no matrix
product, no ``np.interp`` and no ``sum`` or ``mean`` of fractions: their rounding varies.
"""

from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..gameplay.graph import CellGraph
from ..model import noise
from ..model.hexmap import HexMap
from ..model.layers import BUILT_IN_LAYERS
from ..model.layout import SQRT3
from ..model.pages import PRESENT
from ..model.surroundings import Flags, Surroundings
from .settings import WorldSettings

Field = NDArray[np.float64]  # (N,)

_BLOCK = 4096  # cells whose noise fits in the processor's cache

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
        self.layers = hex_map.read(self.graph.cells, [layer.name for layer in BUILT_IN_LAYERS])
        self.painted: set[str] = set()
        self.chosen = np.ones(len(self), bool) if chosen is None else self.graph.among(chosen)
        self.layout = replace(hex_map.layout, size=1 / SQRT3)  # neighbours are 1 apart
        self.points = self.layout.to_world(self.graph.cells - self.graph.cells[0])
        self.span = float(np.sqrt(len(self)))
        self.derived: dict[str, Field] = {}  # kept until the ground or the water is painted
        self._patterns: dict[str, Field] = {}
        self._by_direction = self.graph.neighbours.T.copy()

    def __len__(self) -> int:
        return len(self.graph)

    def paint(self, **layers: ArrayLike) -> None:
        for name, values in layers.items():
            old = self.layers[name]
            self.layers[name] = np.where(self.chosen, values, old).astype(old.dtype)
            self.painted.add(name)
        if layers.keys() & {"elevation", "water"}:
            self.derived.clear()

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
        return (self.elevation == 0) & self.beside(self.sea)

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
        return ((q - r) % 3 == 0) & (self.random("knolls") < 0.8)

    @cached_property
    def firmness(self) -> Field:
        """From 0 to about 3, with winding veins of soft ground for rivers and roads to follow."""
        return 2.5 * np.abs(self.pattern("firmness")) + self.random("firmness")

    def surroundings(self) -> Surroundings:
        """What the ground allows, as the layers are now."""
        layers, around = dict(self.layers), np.c_[self.graph.neighbours, self.graph.nodes]
        present = np.c_[self.graph.joined, np.ones(len(self), bool)]
        return Surroundings(
            self.settings, lambda name: present if name == PRESENT else layers[name].take(around)
        )

    def lengths(self, east: Field, north: Field) -> Field:
        """Of steps between points: if the map wraps, by the shorter way round."""
        if lap := self.layout.lap_length:
            east = east - lap * np.rint(east / lap)
        return np.sqrt(east * east + north * north)

    def around(self, values: NDArray) -> NDArray:
        """(6, N): the neighbours' values. Off the map, the cell's own."""
        return values.take(self._by_direction)

    def beside(self, flags: Flags) -> Flags:
        """The flagged cells and their neighbours."""
        return flags | self.around(flags).any(axis=0)

    def blurred(self, values: NDArray, times: int = 1) -> Field:
        field = values.astype(np.float64)
        for _ in range(times):
            total = 2 * field
            for nodes in self._by_direction:
                total += field.take(nodes)
            field = total / 8
        return field

    def random(self, purpose: str) -> Field:
        """From 0 to 1, with no likeness between neighbours."""
        return noise.uniform(self.graph.cells, self.world.seed, purpose)

    def pattern(self, name: str) -> Field:
        """A smooth field from about -1 to 1, whose grain is the same on a map of any size."""
        for names, (length, octaves) in _PATTERNS.items():
            if name in names and name not in self._patterns:
                self._patterns.update(
                    zip(names, self.waves(names[0], length, octaves), strict=False)
                )
        return self._patterns[name]

    def waves(
        self, purpose: str, length: float, octaves: int = 1, bend: NDArray | float = 0.0
    ) -> NDArray[np.float64]:
        """(4, N): four smooth fields from about -1 to 1, sampled ``bend`` cells off each cell."""
        x, y = (self.points + bend).T
        u, v, seed = self.layout.lap_length, 0.0, self.world.seed
        fields, strength = np.zeros((len(self), 4), np.float32), np.float32(1)
        for octave in range(octaves):
            x, y = 0.8 * x - 0.6 * y, 0.6 * x + 0.8 * y  # turned, to hide the noise's square grid
            u, v = 0.8 * u - 0.6 * v, 0.6 * u + 0.8 * v
            name = f"{purpose} {octave}"
            shift = noise.jitter([(0, 0)], seed, f"{name} shift")[0, :2]
            points, period = np.stack([x, y], axis=-1) / length + shift, None
            if self.layout.wrap_columns:
                points, period = noise.closed_up(points, np.array([u, v]) / length)
            for start in range(0, len(self), _BLOCK):
                block = slice(start, start + _BLOCK)
                fields[block] += strength * noise.smooth_noise(points[block], seed, name, period)
            length, strength = length / 2, strength / np.float32(2)
        return fields.T.astype(np.float64, order="C")


def ramp(values: NDArray, low: float, high: float) -> Field:
    """0 at ``low`` and 1 at ``high``, level beyond them."""
    return np.clip((values - low) / (high - low), 0.0, 1.0)


def ranks(values: NDArray, among: Flags) -> Field:
    """The share of the flagged cells that each of them exceeds; 0 for the others."""
    nodes = np.flatnonzero(among)
    shares = np.zeros(len(values))
    shares[nodes[values[nodes].argsort(kind="stable")]] = (np.arange(len(nodes)) + 0.5) / max(
        len(nodes), 1
    )
    return shares


def spread_out(canvas: Canvas, merit: Field, count: int, gap: float, least_gap: float) -> list[int]:
    """Up to ``count`` cells of high positive merit: ``gap`` apart if they can be."""
    nodes = np.flatnonzero(merit > 0)
    nodes = nodes[(-merit[nodes]).argsort(kind="stable")[: 400 * count]]
    x, y = canvas.points[nodes].T
    room = np.full(len(nodes), max(gap, least_gap))
    picked: list[int] = []
    while len(picked) < count and (room >= least_gap).any():
        best = np.where(room >= least_gap, merit[nodes] * room * room, 0).argmax()
        picked.append(int(nodes[best]))
        room = np.minimum(room, canvas.lengths(x - x[best], y - y[best]))
    return picked
