"""Moving, turning, mirroring, cutting and deleting the selected cells."""

from typing import Any

import bpy
import numpy as np

from ...editing.moving import Move, PickedUpCells, cut_region, delete_cells
from ...formats.messages import counted
from ...model.errors import HexTerrainError
from ...model.grid import hexes
from ...model.grid.hexes import Cells
from ...model.hexmap import HexMap
from ...model.notices import inform
from ...properties.from_specs import property_of, read_properties
from ...scene.live import LiveMap
from ...translation.messages import report
from ...viewport import pointer, selection
from ...viewport.tool_settings import redraw_viewports
from ..maps import MapOperator, required_map
from ..reporting import reports_errors
from .region import start_stamping
from .scripted import FORGOTTEN, call_properties

_CONFIRMING = ("LEFTMOUSE", "RET", "NUMPAD_ENTER", "SPACE")
_LIFTS = {"PAGE_UP": 1, "WHEELUPMOUSE": 1, "PAGE_DOWN": -1, "WHEELDOWNMOUSE": -1}
_KEYS = "Click: Confirm    Esc: Cancel    R, Shift+R: Turn    M: Mirror    Wheel: Raise or Lower"


def _selected(live: LiveMap) -> Cells:
    cells = selection.selected(live)
    if not live.read_terrain().contains(cells).any():
        raise HexTerrainError("no cells are selected: drag over some with Hex Region first")
    return cells


def _write(context: Any, live: LiveMap, hex_map: HexMap, selected: Cells) -> set:
    selection.remember(live, selection.selected(live))
    live.write(hex_map, ride=False)
    selection.remember(live, selected)
    redraw_viewports(None, context)
    return {"FINISHED"}


class HEX_TERRAIN_OT_move_cells(MapOperator):
    """Move, turn or mirror the selected cells, with the entities on them"""

    bl_idname = "hex_terrain.move_cells"
    bl_label = "Move Cells"
    bl_options = {"REGISTER", "UNDO", "BLOCKING"}
    __annotations__ = {
        "by": bpy.props.IntVectorProperty(
            name="By", description="The step in q and r", size=2, options=FORGOTTEN
        ),
    } | call_properties(Move)

    @reports_errors
    def execute(self: Any, context: Any) -> set:
        live, move = required_map(context), read_properties(Move, self)
        lifted = PickedUpCells(live.read(), _selected(live), move.leave)
        return _write(context, live, *lifted.put_down(tuple(self.by), move))

    @reports_errors
    def invoke(self: Any, context: Any, event: Any) -> set:
        """With nothing to do given, the cells follow the pointer."""
        is_stamping = context.workspace.hex_terrain_region.action == "STAMP"
        if is_stamping and (self.turns or self.flip) and event.type not in _CONFIRMING:
            return {"PASS_THROUGH"}  # not from a menu, so the key is meant for the stamp
        if any(self.by) or self.turns or self.flip or self.lift or context.region_data is None:
            return self.execute(context)
        live = self._live = required_map(context)
        self._lifted = lifted = PickedUpCells(live.read(), _selected(live), self.leave.lower())
        self._draft, self._cells = live.begin(), selection.selected(live)
        selection.remember(live, self._cells)
        self._picker = pointer.picker_for(HexMap((), lifted.before.settings))
        # On a level plane, so that the cells do not jump as the pointer crosses hills.
        heights = lifted.before.get(lifted.cells, "elevation")
        self._level = float(np.median(heights)) * lifted.before.settings.step_height
        self._start, self._shown = self._point(context, event), ((0, 0), Move(leave=self.leave))
        pointer.hold.value = pointer.Hold(lifted.before, lifted.before, None)
        context.workspace.status_text_set(report(_KEYS))
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    @reports_errors
    def modal(self: Any, context: Any, event: Any) -> set:
        is_press = event.value == "PRESS"
        if (is_press and event.type in ("ESC", "RIGHTMOUSE")) or context.region_data is None:
            self.cancel(context)
            return {"CANCELLED"}
        try:
            if is_press and event.type in _CONFIRMING:
                self._clear_display(context)
                self._draft.commit()
                selection.remember(self._live, self._cells)
                return {"CANCELLED" if self._live.read() == self._lifted.before else "FINISHED"}
            self._follow(context, event)
        except BaseException:
            self.cancel(context)
            raise
        return {"RUNNING_MODAL"}

    def cancel(self: Any, context: Any) -> None:
        self._clear_display(context)
        self._draft.cancel()

    def _follow(self: Any, context: Any, event: Any) -> None:
        if event.type == "MOUSEMOVE" and (point := self._point(context, event)) is not None:
            self._start = point if self._start is None else self._start
            self.by = hexes.round_cells(point - self._start).tolist()
        elif event.value == "PRESS" and event.type == "R":
            self.turns = (self.turns + (-1 if event.shift else 1) + 2) % 6 - 2
        elif event.value == "PRESS" and event.type == "M":
            self.flip, self.turns = not self.flip, -self.turns  # they flip before they turn
        elif event.value == "PRESS" and event.type in _LIFTS:
            self.lift += _LIFTS[event.type]
        if (wanted := (tuple(self.by), read_properties(Move, self))) != self._shown:
            moved, self._cells = self._lifted.put_down(*wanted)
            self._draft.show(moved)
            self._shown = wanted
            pointer.hold.value = pointer.Hold(self._lifted.before, moved, None, None, self._cells)
            context.area.tag_redraw()

    def _point(self: Any, context: Any, event: Any) -> Any:
        """The axial point under the pointer. None if it is over the sky."""
        xy = event.mouse_x, event.mouse_y
        hit = pointer.hit_at(context, self._live, self._picker, xy, self._level)
        return hit and self._lifted.before.layout.to_axial(hit.point[:2])

    def _clear_display(self, context: Any) -> None:
        pointer.hold.value = None
        if context.workspace:
            context.workspace.status_text_set(None)
        redraw_viewports(self, context)


def _leave_property(default: str) -> Any:
    return property_of("leave", Move.specs()["leave"], default=default, options=FORGOTTEN)


class HEX_TERRAIN_OT_cut_cells(MapOperator):
    """Take the selected cells and their entities away, to stamp them on this map or another"""

    bl_idname = "hex_terrain.cut_cells"
    bl_label = "Cut Cells"
    __annotations__ = {"leave": _leave_property("GROUND")}

    @reports_errors
    def execute(self: Any, context: Any) -> set:
        live = required_map(context)
        hex_map = live.read()
        region = cut_region(hex_map, _selected(live), self.leave.lower())
        _write(context, live, hex_map, hexes.as_cells(()))
        start_stamping(context, region, "Cut")
        return {"FINISHED"}


class HEX_TERRAIN_OT_delete_cells(MapOperator):
    """Delete the selected cells and the entities on them"""

    bl_idname = "hex_terrain.delete_cells"
    bl_label = "Delete Cells"
    __annotations__ = {"leave": _leave_property("HOLE")}

    @reports_errors
    def execute(self: Any, context: Any) -> set:
        live = required_map(context)
        hex_map, cells = live.read(), _selected(live)
        count = int(hex_map.contains(cells).sum())
        delete_cells(hex_map, cells, self.leave.lower())
        _write(context, live, hex_map, hexes.as_cells(()))
        inform(f"{'Deleted' if self.leave == 'HOLE' else 'Dissolved'} {counted(count, 'cell')}")
        return {"FINISHED"}


classes = (HEX_TERRAIN_OT_move_cells, HEX_TERRAIN_OT_cut_cells, HEX_TERRAIN_OT_delete_cells)
