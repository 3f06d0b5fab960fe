"""Each map's selected cells, and the copied region. Neither is saved."""

from ..model.cells.cell_set import CellSet
from ..model.grid import hexes
from ..model.grid.hexes import Cells
from ..model.hexmap import HexMap
from ..scene.live import LiveMap
from ..session import Event, Slot, keep

# It outlives its file, so that it can be stamped in another.
copied: Slot[HexMap | None] = keep(Slot(None), Event.SWITCH)
_selected: dict[LiveMap, CellSet] = keep({})
# What was selected at each revision of a map, since cells were last selected by hand.
_by_revision: dict[LiveMap, dict[str, CellSet]] = keep({})
_NONE = CellSet(hexes.as_cells(()))


def selected(live: LiveMap) -> Cells:
    """(N, 2): the same array until the selection changes."""
    return selected_set(live).cells


def selected_set(live: LiveMap) -> CellSet:
    """For what runs at every redraw, as it does not list the cells."""
    if (known := _by_revision.get(live)) and (revision := live.revision) in known:
        _selected[live] = known[revision]
    return _selected.get(live, _NONE)


def select(live: LiveMap, cells: Cells | CellSet) -> None:
    _selected[live] = cells if isinstance(cells, CellSet) else CellSet(cells)
    _by_revision.pop(live, None)


def brush_mask(live: LiveMap) -> Cells | None:
    """The selection, if any of it is on the map."""
    chosen = selected_set(live)
    return chosen.cells if chosen and chosen.on(live.read_terrain()) else None


def remember(live: LiveMap, cells: Cells) -> None:
    """Select cells now, and again whenever undo or redo brings the map back to how it is now."""
    _by_revision.setdefault(live, {})[live.revision] = _selected[live] = CellSet(cells)
