"""The path between two clicked cells. It follows edits of the map, and is not saved or undone."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import bpy
import numpy as np
from bpy_extras.view3d_utils import location_3d_to_region_2d
from mathutils import Matrix, Vector

from ..editing.picking import Cell
from ..formats.messages import counted
from ..gameplay.routes import Route, find_path
from ..gameplay.walkability import why_blocked
from ..model.errors import HexTerrainError
from ..model.grid import hexes
from ..model.hexmap import HexMap
from ..model.surface import surface_of
from ..scene.live import LiveMap, active_map
from ..session import Slot, keep
from . import figures
from .drawing import Drawing, draw_label, through
from .figures import Figure

_COLOR, _NO_WAY_COLOR = (1.0, 0.9, 0.15), (1.0, 0.15, 0.15)
_LABEL_OFFSET = 18


@dataclass(frozen=True, eq=False)
class Preview:
    live: LiveMap
    hex_map: HexMap  # as it was when the path was found
    ends: tuple[Cell, ...]  # one, until the second click

    @property
    def route(self) -> Route | None:
        return self._search[0]

    @cached_property
    def _search(self) -> tuple[Route | None, str]:
        """The route, or why it was not looked for."""
        if len(self.ends) < 2 or not self.hex_map.contains(self.ends).all():
            return None, ""
        try:
            return find_path(self.hex_map, *self.ends), ""
        except HexTerrainError as error:
            return None, str(error)

    @cached_property
    def summary(self) -> str:
        if self.route:
            return f"Cost {self.route.cost:g}, {counted(len(self.route.cells) - 1, 'move')}"
        if refusal := self._search[1]:
            return f"No path: {refusal}"
        for cell in self.ends:
            if cause := why_blocked(self.hex_map, cell):
                return f"No path: {cell} is {cause}"
        return "No path" if len(self.ends) == 2 else "Click the end"

    @cached_property
    def label_point(self) -> Vector:
        return Vector(surface_of(self.hex_map).relief(hexes.as_cells(self.ends)).centres[-1])

    @cached_property
    def drawing(self) -> Drawing:
        color = _COLOR if self.route or len(self.ends) == 1 else _NO_WAY_COLOR
        found = figures.area(self.hex_map, hexes.unique(self.ends), (*color, 0.35))
        if self.route and len(cells := self.route.cells) > 1:
            steps = np.diff(self.hex_map.layout.unwound(cells), axis=0)
            moves = (steps[:, None] == hexes.DIRECTIONS).all(axis=2)
            halves = np.concatenate([cells[:-1], cells[1:]])
            sides = np.concatenate([moves, moves[:, hexes.OPPOSITE]])
            lines = figures.spokes(self.hex_map, halves, sides, arrows=False)
            found += [Figure(lines, (0, 0, 0, 0.6), 6), Figure(lines, (*color, 1), 3.5)]
        return Drawing(found)


_preview: Slot[Preview | None] = keep(Slot(None))


def preview_of(live: LiveMap | None) -> Preview | None:
    """The map's preview, found anew if the map has changed."""
    if _preview.value is None or _preview.value.live != live or not _preview.value.live.is_readable:
        return None
    if (hex_map := _preview.value.live.read()) != _preview.value.hex_map:
        _preview.value = Preview(_preview.value.live, hex_map, _preview.value.ends)
    return _preview.value


def click(live: LiveMap, cell: Cell) -> None:
    """End the path that was started, or else start one."""
    started = _preview.value.ends if _preview.value and _preview.value.live == live else ()
    _preview.value = Preview(live, live.read(), (*started, cell) if len(started) == 1 else (cell,))


def clear() -> None:
    _preview.value = None


def _shown(context: Any) -> Preview | None:
    space = context.space_data
    preview = _preview.value and space.overlay.show_overlays and preview_of(active_map(context))
    return preview if preview and preview.live.root.visible_get(viewport=space) else None


def _draw_path() -> None:
    context: Any = bpy.context
    if preview := _shown(context):
        view = context.region_data
        to_view: Matrix = view.view_matrix @ preview.live.root.matrix_world
        with through(view.window_matrix, to_view):
            preview.drawing.draw()


def _draw_cost() -> None:
    context: Any = bpy.context
    if preview := _shown(context):
        place = preview.live.root.matrix_world @ preview.label_point
        if pixel := location_3d_to_region_2d(context.region, context.region_data, place):
            offset = _LABEL_OFFSET * context.preferences.system.ui_scale
            draw_label([preview.summary], pixel.x + offset, pixel.y + offset)


drawers = {"POST_VIEW": _draw_path, "POST_PIXEL": _draw_cost}
