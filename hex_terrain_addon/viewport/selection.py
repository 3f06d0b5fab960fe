"""Each map's selected cells, and the copied region. Neither is saved or undone."""

from typing import Any

import bpy

from ..model.grid import hexes
from ..model.grid.hexes import Cells
from ..model.hexmap import HexMap
from ..scene.live import LiveMap

copied: HexMap | None = None  # outlives its file, so that it can be stamped in another
_selected: dict[LiveMap, Cells] = {}
_NONE = hexes.as_cells(())


def selected(live: LiveMap) -> Cells:
    """(N, 2): the same array until the selection changes."""
    return _selected.get(live, _NONE)


def select(live: LiveMap, cells: Cells) -> None:
    _selected[live] = cells


@bpy.app.handlers.persistent
def _forget(*_: Any) -> None:
    _selected.clear()


handlers = {"load_post": _forget}


def register() -> None:
    _forget()


def unregister() -> None:
    global copied
    copied = None
