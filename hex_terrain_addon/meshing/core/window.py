"""Reads all that one chunk's mesh depends on: its cells, and a halo of cells around them."""

from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from ...model.cells.pages import PRESENT
from ...model.drainage import river_flows
from ...model.grid.hexes import Cells
from ...model.hexmap import HexMap
from ...model.tiling.pins import pin_layers
from ...model.tiling.switching import shown_settings
from .batch import Batch
from .chunks import ChunkKey
from .inputs import FLOW_COLUMNS, inputs_of
from .stamps import Stamps
from .strip import strip_of


class Window:
    """One chunk of a map, as the map was when the window was made. It reads on first use."""

    def __init__(self, hex_map: HexMap, key: ChunkKey, with_props: bool = True) -> None:
        self.settings = settings = shown_settings(hex_map)
        self._inputs = inputs = inputs_of(settings, hex_map.kit.enabled)
        has_optional = any(map(hex_map.uses, inputs.optional_layers))
        self.key, self._map = key, hex_map.copy()
        layers = hex_map.layers.items() if with_props else ()
        self.density_layers = [name for name, layer in layers if layer.kind == "density"]
        first = (key[0] * settings.chunk_size, key[1] * settings.chunk_size)
        self.strip = strip_of(
            settings, first, max(inputs.halo, inputs.optional_halo * has_optional)
        )
        self.cells = self.strip.cells + settings.layout.from_offset(first)

    @classmethod
    def of_each(cls, hex_map: HexMap, keys: Iterable[ChunkKey]) -> list["Window"]:
        """Several windows, whose cells are read in one go."""
        windows = [cls(hex_map, key) for key in keys]
        if windows:
            columns = windows[0]._read(np.concatenate([window.cells for window in windows]))
            spans = pairwise(accumulate((len(window.cells) for window in windows), initial=0))
            for window, (start, end) in zip(windows, spans, strict=True):
                window.columns = {name: column[start:end] for name, column in columns.items()}
        return windows

    def without_props(self) -> "Window":
        bare = Window(self._map, self.key, with_props=False)
        bare.columns = self.columns
        return bare

    @property
    def is_tiled(self) -> bool:
        return self._map.kit.enabled

    @cached_property
    def columns(self) -> dict[str, NDArray]:
        """(W,) each, by layer."""
        return self._read(self.cells)

    @cached_property
    def own(self) -> NDArray[np.bool_]:
        """(W,): the cells that are meshed."""
        return self.strip.inside & self.columns[PRESENT]

    @property
    def is_empty(self) -> bool:
        return not self.own.any()

    @property
    def in_reach(self) -> NDArray[np.bool_]:
        return self.batch.in_reach

    @cached_property
    def batch(self) -> Batch:
        """This chunk alone, as a mesher takes it."""
        return Batch(
            self._map,
            self.settings,
            self._inputs,
            self.strip,
            self.cells,
            self.columns,
            self.own,
            self.density_layers,
        )

    @cached_property
    def stamps(self) -> Stamps:
        return Stamps(self.key, self.batch)

    @property
    def shape_stamp(self) -> str:
        return self.stamps.shape

    @property
    def color_stamp(self) -> str:
        return self.stamps.color

    def _read(self, cells: Cells) -> dict[str, NDArray]:
        hex_map, inputs = self._map, self._inputs
        layers = [*inputs.shape_layers, *inputs.color_layers, *inputs.optional_layers]
        layers += [*self.density_layers, *hex_map.borders.columns(hex_map.layers)]
        layers += pin_layers(hex_map) if hex_map.kit.enabled else ()
        columns = hex_map.read_built_in(cells, layers)
        if any(columns[name].any() for name in inputs.flow_layers):
            columns |= zip(FLOW_COLUMNS, river_flows(hex_map, cells), strict=True)
        return columns
