"""Finds the few pixels, far from all others in value, that would squeeze the rest flat."""

import numpy as np
from numpy.typing import NDArray

from ...model.grid.hexes import Cells
from ...model.grid.layout import Layout
from ...model.notices import warn
from ..messages import counted
from .cell_averages import Floats, average_over

_MOST_SPIKES = 0.005  # as a share of all pixels, at each end of the range
_SQUEEZE = 1.5  # spikes that widen the cells' range by less are left alone
_FEWEST_PIXELS = 64


def without_spikes(values: NDArray, means: Floats, cells: Cells, layout: Layout) -> Floats:
    """The cells' ``means`` of ``values``, taken again without any spikes and pits."""
    low, high = _range_without_spikes(values[~np.isnan(values)])
    spikes = (values < low) | (values > high)
    if not spikes.any() or np.isnan(means).all():
        return means
    calm = average_over(np.where(spikes, np.float32("nan"), values), cells, layout)
    calm = np.where(np.isnan(calm), means.clip(low, high), calm)
    if np.nanmax(means) - np.nanmin(means) <= _SQUEEZE * (np.nanmax(calm) - np.nanmin(calm)):
        return means
    warn(
        f"left out {counted(np.count_nonzero(spikes), 'pixel')} far beyond the others' "
        f"{low:.6g} to {high:.6g}, such as {values[spikes][0]:.6g}; --value-range keeps them"
    )
    return calm


def _range_without_spikes(known: NDArray) -> tuple[float, float]:
    """Spikes lie beyond a gap twice as wide as the whole range of the rest. A peak has slopes."""
    if len(known) < _FEWEST_PIXELS:
        return -np.inf, np.inf
    count = int(len(known) * _MOST_SPIKES) + 2
    known.partition([count - 1, len(known) - count])
    lows, highs = np.sort(known[:count])[::-1], np.sort(known[-count:])  # both run outwards
    if lows[0] == highs[0]:
        return -np.inf, np.inf
    ends = []
    for tail, other_end in ((lows, highs[0]), (highs, lows[0])):
        gaps = np.flatnonzero(np.abs(np.diff(tail)) > 2 * np.abs(tail[:-1] - other_end))
        ends.append(float(tail[gaps[0] if len(gaps) else -1]))
    return ends[0], ends[1]
