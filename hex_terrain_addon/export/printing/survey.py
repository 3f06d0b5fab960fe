"""The cells that a flat map shows, read once."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...gameplay.graph import CellGraph
from ...model.cells.layers import BUILT_IN_LAYERS, Layer
from ...model.grid import hexes
from ...model.hexmap import HexMap
from ...model.surroundings import Surroundings
from .contours import Plane, outlines
from .marks import Points


class Survey:
    """The N cells that are shown, in a graph with a ring of others round them.

    Those others copy a shown neighbour, so that coasts and woods run on to the very rim, and
    nothing of a hidden cell gets into the file.
    """

    def __init__(self, hex_map: HexMap, hidden: NDArray[np.bool_]) -> None:
        self.hex_map, self.plane = (
            hex_map,
            Plane(hex_map.settings.orientation, hex_map.settings.seed),
        )
        self.every_cell = hex_map.cells()
        shown = self.every_cell[~hidden]
        self.graph = CellGraph(hexes.within(shown, 1).reshape(-1, 2))
        self.is_shown = self.graph.among(shown)
        self.cells = self.graph.cells[self.is_shown]
        self._sources = self.spread(self.graph.nodes, self.is_shown)
        self.layers = hex_map.read_built_in(
            self.graph.cells[self._sources], [layer.name for layer in BUILT_IN_LAYERS]
        )
        self.wet = self.layers["water"] > self.layers["elevation"]
        self.around = Surroundings.of(hex_map, self.cells)  # of the shown cells only
        self.shown_beyond = self.is_shown[self.graph.neighbours[self.is_shown]]  # likewise, (N, 6)

    def own(self, layer: Layer) -> NDArray:
        """One of the artist's layers, over the graph."""
        return self.hex_map.get(self.graph.cells[self._sources], layer.name)

    def spread(self, values: NDArray, known: NDArray[np.bool_]) -> NDArray:
        """Each node that is not ``known`` takes the value of a neighbour that is, if it has one."""
        beside = known[self.graph.neighbours]
        source = self.graph.neighbours[self.graph.nodes, beside.argmax(axis=1)]
        return np.where(known | ~beside.any(axis=1), values, values[source])

    def shows(self, points: Points) -> NDArray[np.bool_]:
        return np.isin(hexes.sort_keys(self.plane.cells_at(points)), hexes.sort_keys(self.cells))

    @cached_property
    def rim(self) -> list[Points]:
        return [self.plane.at(loop) for loop in outlines(self.graph, self.is_shown)[1]]

    @cached_property
    def bounds(self) -> Points:
        """(2, 2): the top left and bottom right of all cells, hidden ones too."""
        centres, reach = self.plane.centres(self.every_cell), self.plane.layout.corners((0, 0))
        return np.array(
            [centres.min(axis=0) - reach.max(axis=0), centres.max(axis=0) + reach.max(axis=0)]
        )
