"""Growing and cropping a map."""

from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from ..model.errors import HexTerrainError
from ..model.fields import Checked, setting
from ..model.grid import hexes
from ..model.grid.hexes import Cells
from ..model.hexmap import Change, HexMap
from ..model.limits import check_cell_count
from .flood import on_rim, rings

_AMOUNTS = (-4000, 4000), (-32, 32)
_CONTINUED = ("elevation", "terrain", "color", "water")
# For each side: the axis of offset coordinates that it ends, and which way is outwards.
_SIDES = {"left": (0, -1), "right": (0, 1), "top": (1, -1), "bottom": (1, 1)}


@dataclass(frozen=True, kw_only=True)
class Margins(Checked):
    """How many cells to add on each side. A negative number crops."""

    left: int = setting(0, "Columns to add on the left. Negative crops", *_AMOUNTS)
    right: int = setting(0, "Columns to add on the right. Negative crops", *_AMOUNTS)
    top: int = setting(0, "Rows to add at the top. Negative crops", *_AMOUNTS)
    bottom: int = setting(0, "Rows to add at the bottom. Negative crops", *_AMOUNTS)
    around: int = setting(
        0, "Rings to add round the whole rim, and that of holes. Negative crops", *_AMOUNTS
    )


def resize(hex_map: HexMap, **margins: int) -> Change:
    """Grow or crop, as in ``resize(hex_map, left=4, top=-2)``. See ``Margins``.

    Cells keep their coordinates. New ones continue the ground and water at the rim.
    """
    amounts = Margins.from_dict(margins)
    hex_map.require_finite("resizing")
    if hex_map.settings.wrap_columns and (amounts.left or amounts.right):
        raise HexTerrainError("a map that wraps has no left or right side; turn wrapping off first")
    before, resized = hex_map.copy(), hex_map.copy()
    for side, (axis, outwards) in _SIDES.items():
        if (amount := getattr(amounts, side)) and len(resized):
            _move_side(resized, axis, outwards, amount)
    if amounts.around and len(resized):
        _move_rim(resized, amounts.around)
    if not len(resized):
        raise HexTerrainError("that would leave the map with no cells")

    change = resized.changes_since(before)
    kept = change.cells[resized.contains(change.cells)]
    hex_map.remove(change.cells)
    hex_map.add(kept, **resized.read(kept, resized.layers))
    return change


def _move_side(hex_map: HexMap, axis: int, outwards: int, amount: int) -> None:
    cells = hex_map.cells()
    offsets = hex_map.layout.to_offset(cells)
    reach = offsets[:, axis] * outwards
    if amount < 0:
        hex_map.remove(cells[reach > reach.max() + amount])
        return
    order = np.argsort(-reach)
    outermost = order[np.unique(offsets[order, 1 - axis], return_index=True)[1]]
    check_cell_count(len(cells) + len(outermost) * amount)
    new = np.repeat(offsets[None, outermost], amount, axis=0)
    new[..., axis] += outwards * np.arange(1, amount + 1)[:, None]
    hex_map.add(hex_map.layout.from_offset(new), **continued_values(hex_map, cells[outermost]))


def _move_rim(hex_map: HexMap, amount: int) -> None:
    cells = hex_map.cells()
    rim = cells[on_rim(hex_map, cells)]
    if amount < 0:
        inwards = rings(hex_map.layout, rim, hex_map.contains)
        hex_map.remove(np.concatenate(list(islice(inwards, -amount))))
        return
    check_cell_count(len(cells) + amount * (len(rim) + 3 * amount))
    outwards = rings(hex_map.layout, rim, lambda around: ~hex_map.contains(around))
    for ring in islice(outwards, 1, amount + 1):
        hex_map.add(ring, **continued_values(hex_map, _neighbour_on_map(hex_map, ring)))


def continued_values(hex_map: HexMap, cells: Cells) -> dict[str, NDArray]:
    """The values that new cells take from these at the rim."""
    names = (*_CONTINUED, "fine_height") if hex_map.uses("fine_height") else _CONTINUED
    return hex_map.read(cells, names)


def _neighbour_on_map(hex_map: HexMap, cells: Cells) -> Cells:
    around = hexes.neighbours(cells)
    return around[np.arange(len(cells)), hex_map.contains(around).argmax(axis=1)]
