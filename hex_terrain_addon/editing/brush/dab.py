"""What a brush mode is given to work on."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...model.grid.hexes import Cells
from ...model.hexmap import HexMap
from ..links import Links
from ..symmetry import Motion
from .effect import Effect
from .footprints import Weights


@dataclass(frozen=True)
class Dab:
    """N cells that a stroke has just reached, or reached more strongly than before.

    A mode reads ``before`` and writes ``after``, so it acts once however often a cell is touched.
    """

    brush: Effect
    before: HexMap
    after: HexMap
    ends: Cells  # (2, 2): where the stroke began, and where it is now
    cells: Cells  # (N, 2)
    weights: Weights  # (N,) the share of the full effect
    along: Weights  # (N,) from 0 at the stroke's beginning to 1 at its end
    twins: Cells  # (N, 2): the same for cells that symmetry pairs, so that chance treats them alike
    links: Links  # the steps taken, for modes that draw lines
    reached: Callable[[Cells], NDArray[np.bool_]]  # which cells the stroke has covered so far
    motions: list[Motion]  # the brush's symmetry

    def old(self, layer: str) -> NDArray:
        return self.before.get(self.cells, layer)

    def set(self, **values: Any) -> None:
        self.after.set(self.cells, **values)

    def shift(self, layer: str, amounts: ArrayLike) -> None:
        """Add to a layer, by as much as the falloff and the layer's limits allow."""
        steps = _rounded(np.asarray(amounts) * self.weights)
        self.set(**{layer: np.clip(self.old(layer) + steps, *self.after.layers[layer].limits)})

    def blend(self, layer: str, targets: ArrayLike) -> None:
        """Move a layer towards ``targets``: all the way, where there is no falloff."""
        self.shift(layer, np.asarray(targets, np.float64) - self.old(layer))

    @property
    def has_fine_heights(self) -> bool:
        """Whether sculpting reaches between the steps: in a landscape, or a map that uses them."""
        before = self.before
        is_wanted = before.settings.is_landscape or before.uses("fine_height")
        return is_wanted and before.has_built_in("fine_height")

    def old_heights(self, cells: Cells) -> NDArray[np.float64]:
        """Of any cells, in steps, with their fine heights."""
        elevation = self.before.get(cells, "elevation").astype(np.float64)
        if self.has_fine_heights:
            return elevation + self.before.get(cells, "fine_height").astype(np.float64).round(6)
        return elevation

    def lift(self, amounts: ArrayLike) -> None:
        """Raise the ground by steps, as far as the falloff allows."""
        if not self.has_fine_heights:
            self.shift("elevation", amounts)
            return
        scaled = np.asarray(amounts) * self.weights
        steps = _rounded(scaled)
        fine = (self.old("fine_height") + (scaled - steps)).round(3)
        carried = np.sign(fine) * (np.abs(fine) > 0.5)
        limits = self.after.layers["elevation"].limits
        elevation = np.clip(self.old("elevation") + steps + carried, *limits)
        # Cells that move by whole steps keep their fine heights exactly.
        fine = np.where(scaled == steps, self.old("fine_height"), (fine - carried).round(3))
        self.set(elevation=elevation, fine_height=fine)

    def lift_to(self, heights: ArrayLike) -> None:
        """Move the ground towards heights in steps: all the way, where there is no falloff."""
        self.lift(np.asarray(heights, np.float64) - self.old_heights(self.cells))


def _rounded(amounts: NDArray) -> NDArray:
    """Halves go away from zero, so that raising and lowering are alike."""
    return np.sign(amounts) * np.floor(np.abs(amounts) + 0.5)
