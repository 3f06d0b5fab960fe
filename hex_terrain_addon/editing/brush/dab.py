"""What a brush mode is given to work on."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...model.grid.hexes import Cells
from ...model.hexmap import HexMap
from ..links import Links
from .footprints import Weights

if TYPE_CHECKING:
    from .settings import Brush


@dataclass(frozen=True)
class Dab:
    """N cells that a stroke has just reached, or reached more strongly than before.

    A mode reads ``before`` and writes ``after``, so it acts once however often a cell is touched.
    """

    brush: "Brush"
    before: HexMap
    after: HexMap
    ends: Cells  # (2, 2): where the stroke began, and where it is now
    cells: Cells  # (N, 2)
    weights: Weights  # (N,) the share of the full effect
    along: Weights  # (N,) from 0 at the stroke's beginning to 1 at its end
    twins: Cells  # (N, 2): the same for cells that symmetry pairs, so that chance treats them alike
    links: Links  # the steps taken, for modes that draw lines
    reached: Callable[[Cells], NDArray[np.bool_]]  # which cells the stroke has covered so far

    def old(self, layer: str) -> NDArray:
        return self.before.get(self.cells, layer)

    def set(self, **values: Any) -> None:
        self.after.set(self.cells, **values)

    def shift(self, layer: str, amounts: ArrayLike) -> None:
        """Add to a layer, by as much as the falloff and the layer's limits allow."""
        scaled = np.asarray(amounts) * self.weights
        steps = np.sign(scaled) * np.floor(np.abs(scaled) + 0.5)
        self.set(**{layer: np.clip(self.old(layer) + steps, *self.after.layers[layer].limits)})

    def blend(self, layer: str, targets: ArrayLike) -> None:
        """Move a layer towards ``targets``: all the way, where there is no falloff."""
        self.shift(layer, np.asarray(targets, np.float64) - self.old(layer))
