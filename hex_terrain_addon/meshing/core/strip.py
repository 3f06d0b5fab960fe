"""How a chunk's cells, and a halo of cells around them, are laid out in arrays.

The cells lie in a strip, row after row, padded so that a step in any direction is the same
distance along the strip from every cell. That lets a stencil be a table of plain offsets.
"""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...model.grid.hexes import DIRECTIONS, Cells
from ...model.grid.layout import Layout
from ...model.settings import Settings


@dataclass(frozen=True, eq=False)
class Strip:
    """The arrangement of a window's W cells."""

    cells: Cells  # (W, 2) from the chunk's first cell
    strides: tuple[int, int]  # how far along the strip one step in q, and in r, goes
    around: NDArray[np.intp]  # (W, 7) the six neighbours, then the cell; nonsense beyond the halo
    inside: NDArray[np.bool_]  # (W,) belongs to the chunk
    beside: NDArray[np.bool_]  # (W,) belongs to the chunk or is next to it
    within: tuple[NDArray[np.intp], ...]  # the chunk's cells, then those up to 1, 2... steps away
    length: int  # of one chunk's stretch, which is W unless the strip is repeated


def strip_of(settings: Settings, first: tuple[int, int], halo: int) -> Strip:
    """That of the chunk whose first column and row these are."""
    odd, width = first[settings.orientation == "pointy"] & 1, _columns_owned(settings, first[0])
    return _strip(settings.orientation, settings.chunk_size, width, odd, halo)


def _columns_owned(settings: Settings, first: int) -> int:
    """Beyond the columns of a wrapping map are cells that other chunks own."""
    if not settings.wrap_columns:
        return settings.chunk_size
    return min(max(settings.wrap_columns - first, 0), settings.chunk_size) if first >= 0 else 0


@lru_cache(maxsize=16)
def _strip(orientation: str, side: int, width: int, odd: int, halo: int) -> Strip:
    # Worked out for pointy-top rows; flat-top columns are the same with q and r exchanged.
    stride = side + 2 * halo + 1
    rows = np.arange(-halo, side + halo + 1)
    starts = rows * stride - halo - ((rows + odd) >> 1)
    r = np.repeat(rows[:-1], np.diff(starts))
    cells = np.stack([np.arange(starts[0], starts[-1]) - r * stride, r], axis=-1)
    offsets = Layout().to_offset(np.add(cells, (0, odd))) - (0, odd)
    ends = (width, side) if orientation == "pointy" else (side, width)
    inside = ((offsets >= 0) & (offsets < ends)).all(axis=1)
    strides = (1, stride)
    if orientation == "flat":
        cells, strides = cells[:, ::-1].copy(), (stride, 1)
    steps = np.append(DIRECTIONS @ strides, 0)
    around = np.clip(np.arange(len(cells)) + steps[:, None], 0, len(cells) - 1).T
    beside = np.isin(np.arange(len(cells)), around[inside])
    within = [np.flatnonzero(inside)]
    for _ in range(halo):
        within.append(np.unique(around[within[-1]]))
    return Strip(cells, strides, around, inside, beside, tuple(within), len(cells))


@lru_cache(maxsize=32)
def repeated(strip: Strip, times: int) -> Strip:
    return replace(
        strip,
        cells=np.tile(strip.cells, (times, 1)),
        around=np.hstack([strip.around.T + k * strip.length for k in range(times)]).T,
        inside=np.tile(strip.inside, times),
        beside=np.tile(strip.beside, times),
    )
