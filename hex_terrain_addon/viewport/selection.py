"""Each map's selected cells, and the copied region. Neither is saved or undone."""

from ..model.grid import hexes
from ..model.grid.hexes import Cells
from ..model.hexmap import HexMap
from ..scene.live import LiveMap
from ..session import Event, Slot, keep

# It outlives its file, so that it can be stamped in another.
copied: Slot[HexMap | None] = keep(Slot(None), Event.SWITCH)
_selected: dict[LiveMap, Cells] = keep({})
_NONE = hexes.as_cells(())


def selected(live: LiveMap) -> Cells:
    """(N, 2): the same array until the selection changes."""
    return _selected.get(live, _NONE)


def select(live: LiveMap, cells: Cells) -> None:
    _selected[live] = cells
