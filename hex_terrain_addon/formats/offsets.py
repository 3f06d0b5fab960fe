"""Columns and rows, of which every other one is shifted by half a cell."""

import numpy as np

from ..model.grid.hexes import Cells
from ..model.grid.layout import Layout

OFFSET_LAYOUTS = ("odd-r", "even-r", "odd-q", "even-q")


def orientation_of(layout: str) -> str:
    return "pointy" if layout.endswith("r") else "flat"


def cells_at_offsets(offsets: Cells, layout: str) -> Cells:
    """The cells at (N, 2) columns and rows, with rows counted southwards."""
    # An even layout is the odd one, a row or a column further on.
    shift = np.array([layout == "even-q", layout == "even-r"], np.int64)
    return Layout(orientation_of(layout)).from_offset(offsets + shift) - shift
