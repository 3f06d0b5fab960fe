"""What a mesher works on: the cells of one or more chunks with their halos, laid end to end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ...model.cells.layers import NO_COLOR
from ...model.cells.pages import PRESENT
from ...model.colors import to_linear
from ...model.grid.hexes import Cells
from ...model.hexmap import HexMap
from ...model.props.sets import PropSets, prop_sets
from ...model.settings import Settings
from ...model.surroundings import Surroundings
from ...model.tiling.matching import Tiling
from .inputs import Inputs
from .strip import Strip, repeated


@dataclass(frozen=True, eq=False)
class Batch:
    """K chunks as (W,) columns. Chunk k has the cells from ``k * strip.length`` on."""

    hex_map: HexMap
    settings: Settings  # as shown
    inputs: Inputs
    strip: Strip
    cells: Cells  # (W, 2)
    columns: Mapping[str, NDArray]
    own: NDArray[np.bool_]  # (W,) the cells that are meshed
    density_layers: list[str]  # those whose props are placed
    is_coarse: bool = False
    names_cells: bool = False  # whether parts other than the ground may have ``hex_cell``

    @classmethod
    def joining(cls, batches: Sequence[Self]) -> Self:
        """Batches of one chunk each, of one map and with one strip."""
        first = batches[0]
        if len(batches) == 1:
            return first
        return replace(
            first,
            strip=repeated(first.strip, len(batches)),
            cells=np.concatenate([batch.cells for batch in batches]),
            columns=_joined([batch.columns for batch in batches]),
            own=np.concatenate([batch.own for batch in batches]),
        )

    def widened(self) -> Self:
        """The batch that also owns the cells next to its own. That takes one more step of halo."""
        return replace(self, own=self.in_reach)

    @property
    def in_reach(self) -> NDArray[np.bool_]:
        """(W,): the chunks' cells and their neighbours."""
        return self.strip.beside & self.columns[PRESENT]

    @property
    def first_cells(self) -> Cells:
        """(K, 2): that of each chunk."""
        return self.cells[:: self.strip.length] - self.strip.cells[0]

    @cached_property
    def optional_layers(self) -> list[str]:
        """Those of the inputs that have a value within their halo of a chunk."""
        within = self.strip.within[min(self.inputs.optional_halo, len(self.strip.within) - 1)]
        return [
            name
            for name in self.inputs.optional_layers
            if self.hex_map.uses(name)
            and self.columns[name].reshape(-1, self.strip.length).take(within, axis=1).any()
        ]

    def sculpts(self, layer: str) -> bool:
        """Whether an optional layer shapes generated ground here."""
        return layer in self.optional_layers and not self.hex_map.kit.enabled

    @cached_property
    def relevant(self) -> NDArray[np.intp]:
        """The cells that the first chunk's mesh depends on."""
        inputs = self.inputs
        return self.strip.within[
            max(inputs.halo, inputs.optional_halo * bool(self.optional_layers))
        ]

    @property
    def has_weights(self) -> bool:
        """Whether the ground carries blend weights."""
        settings = self.settings
        return bool(
            settings.blend_weights or settings.grid_opacity or self.hex_map.palette.textured
        )

    @cached_property
    def has_rivers(self) -> bool:
        meshed = self.in_reach if self.settings.smooth else self.own
        return bool(self.columns["river"].any() and self.surroundings.rivers[meshed].any())

    @cached_property
    def surroundings(self) -> Surroundings:
        columns, around = self.columns, self.strip.around.T
        return Surroundings(self.settings, lru_cache(lambda name: columns[name].take(around).T))

    @cached_property
    def prop_sets(self) -> PropSets:
        return prop_sets(self.hex_map)

    @cached_property
    def biomes(self) -> NDArray[np.intp]:
        """(W,): places in ``BIOMES``."""
        return self.prop_sets.biomes_by_id.take(self.columns["terrain"])

    @property
    def may_have_props(self) -> bool:
        layers = (*self.density_layers, "landmark")
        has_any = self.prop_sets.has_scatter or any(self.columns[name].any() for name in layers)
        return bool(self.density_layers) and has_any

    @cached_property
    def tiling(self) -> Tiling:
        """Of a tiled map."""
        return Tiling(self.hex_map, self.cells, self.surroundings, self.columns)

    @cached_property
    def ground_colors(self) -> NDArray[np.float32]:
        """(W, 4) linear."""
        return to_linear(self.packed_colors)

    @cached_property
    def packed_colors(self) -> NDArray[np.int32]:
        painted, by_terrain = self.columns["color"], self.hex_map.palette.colors_by_id
        colors = np.where(painted == NO_COLOR, by_terrain.take(self.columns["terrain"]), painted)
        return colors * self.columns[PRESENT]


def _joined(chunks: list[Mapping[str, NDArray]]) -> dict[str, NDArray]:
    """A chunk that lacks a column, as one with no river lacks the flows, gets zeros."""
    samples = {name: column for columns in chunks for name, column in columns.items()}
    return {
        name: np.concatenate([c[name] if name in c else np.zeros_like(sample) for c in chunks])
        for name, sample in samples.items()
    }
