"""Three-way merge of cells, a layer at a time."""

import numpy as np
from numpy.typing import NDArray

from ..model.cells.pages import PRESENT
from ..model.grid import hexes
from ..model.grid.hexes import Cells
from ..model.hexmap import HexMap

_BY_EDGE = ("road", "edge_river")  # each bit is an edge of its own
_MOST_NAMED = 20


def merge_cells(
    base: HexMap, ours: HexMap, theirs: HexMap, result: HexMap, conflicts: list[str]
) -> None:
    """All four have the same layers. ``result`` starts with the cells of one of the two sides."""
    cells = (ours if result.pages is theirs.pages else theirs).changes_since(base).cells
    was, own, other = (side.contains(cells) for side in (base, ours, theirs))
    present = np.where(own == was, other, own)
    one_removed = was & (own != other)
    disputed = np.zeros(len(cells), bool)  # removed on one side, and changed on the other
    values = {}
    for name, layer in result.known_layers.items():
        old, mine, yours = (side.get(cells, name) for side in (base, ours, theirs))
        if name in _BY_EDGE and layer.kind == "directions":
            merged = old ^ ((old ^ mine) | (old ^ yours))
        else:
            merged = np.where(mine == old, yours, mine)
            clashes = _any_side((mine != old) & (yours != old) & (mine != yours)) & own & other
            _report(f"both sides changed {name}", cells[clashes], conflicts)
        disputed |= one_removed & np.where(own, _any_side(mine != old), _any_side(yours != old))
        merged[one_removed] = mine[one_removed]
        values[name] = merged
    _report("one side removed what the other changed", cells[disputed], conflicts)
    present[disputed] = own[disputed]
    result.remove(cells[~present & result.get(cells, PRESENT)])
    result.add(cells[present], **{name: merged[present] for name, merged in values.items()})


def named_cells(cells: Cells) -> str:
    ordered = hexes.unique(cells)
    listed = ", ".join(f"({q}, {r})" for q, r in ordered[:_MOST_NAMED].tolist())
    rest = len(ordered) - _MOST_NAMED
    return f"cell{'s' * (len(ordered) > 1)} {listed}" + f" and {rest:,} more" * (rest > 0)


def _any_side(flags: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return flags.any(axis=1) if flags.ndim == 2 else flags


def _report(what: str, cells: Cells, conflicts: list[str]) -> None:
    if len(cells):
        conflicts.append(f"{what} at {named_cells(cells)}")
