"""Selecting, copying and stamping cells, and growing or cropping the map."""

from dataclasses import asdict
from typing import Any

from ...editing.brush.settings import Footprint
from ...editing.brush.stroke import checked_points, covered
from ...editing.moving import paste_region
from ...editing.regions import Placement, combined, copy_region
from ...editing.resizing import Margins, resize
from ...formats.messages import counted
from ...model.cells.cell_set import CellSet
from ...model.errors import HexTerrainError
from ...model.grid import hexes
from ...model.grid.hexes import Cells
from ...model.hexmap import HexMap
from ...model.notices import inform
from ...properties.from_specs import read_properties
from ...viewport import selection
from ...viewport.tool_settings import REGION_TOOL, active_tool, redraw_viewports
from ..maps import MapOperator, edit_active_map, required_map
from ..reporting import reports_errors
from .scripted import CELL, PATH, action_property, call_properties, parse_path

SELECT_ACTIONS = [
    ("SET", "Select", "Select these cells alone"),
    ("ADD", "Extend", "Add these cells to the selection"),
    ("SUBTRACT", "Subtract", "Take these cells from the selection"),
]


def copied_region() -> HexMap:
    if selection.copied.value is None:
        raise HexTerrainError("nothing has been copied: select some cells and copy them first")
    return selection.copied.value


def start_stamping(context: Any, region: HexMap, verb: str) -> None:
    """Keep a region for stamps, and ready the tool for them if it is in hand."""
    selection.copied.value = region
    if active_tool(context) == REGION_TOOL:
        settings = context.workspace.hex_terrain_region
        settings.action, settings.turns, settings.flip = "STAMP", 0, False
        inform(f"{verb} {counted(len(region), 'cell')}: click to stamp them")
        redraw_viewports(None, context)


class HEX_TERRAIN_OT_select_cells(MapOperator):
    """Select cells of the active map, to move, copy or delete them, or to mask the brush"""

    bl_idname = "hex_terrain.select_cells"
    bl_label = "Select Cells"
    bl_options = set()
    __annotations__ = {
        "path": PATH,
        "action": action_property(
            *SELECT_ACTIONS, ("ALL", "All", "Select every cell"), ("NONE", "None", "Select none")
        ),
    } | call_properties(Footprint)

    @reports_errors
    def execute(self: Any, context: Any) -> set:
        live = required_map(context)
        hex_map = live.read()
        cells: Cells | CellSet = hexes.as_cells(())
        if self.action == "ALL":
            hex_map.require_finite("work on all its cells")
            cells = hex_map.stored_set()
        elif self.action != "NONE":
            points = checked_points(parse_path(self.path))
            new, _ = covered(hex_map, points, read_properties(Footprint, self))
            cells = combined(selection.selected(live), new, self.action.lower())
        selection.select(live, cells)
        redraw_viewports(self, context)
        return {"FINISHED"}


class HEX_TERRAIN_OT_copy_cells(MapOperator):
    """Copy the selected cells with all their values, to stamp them on this map or another"""

    bl_idname = "hex_terrain.copy_cells"
    bl_label = "Copy Cells"
    bl_options = set()

    @reports_errors
    def execute(self, context: Any) -> set:
        live = required_map(context)
        start_stamping(context, copy_region(live.read(), selection.selected(live)), "Copied")
        return {"FINISHED"}


class HEX_TERRAIN_OT_stamp(MapOperator):
    """Put the copied cells down on the active map, with their middle at a cell"""

    bl_idname = "hex_terrain.stamp"
    bl_label = "Stamp Cells"
    __annotations__ = {"cell": CELL} | call_properties(Placement)

    @reports_errors
    def execute(self: Any, context: Any) -> set:
        region, placement = copied_region(), read_properties(Placement, self)
        cell = tuple(self.cell)
        return edit_active_map(context, lambda m: paste_region(m, region, cell, placement))


class HEX_TERRAIN_OT_resize_map(MapOperator):
    """Grow or crop the active map on any side"""

    bl_idname = "hex_terrain.resize_map"
    bl_label = "Grow or Crop"
    __annotations__ = call_properties(Margins)

    def invoke(self, context: Any, _event: Any) -> set:
        return context.window_manager.invoke_props_dialog(self)

    @reports_errors
    def execute(self, context: Any) -> set:
        margins = asdict(read_properties(Margins, self))
        return edit_active_map(context, lambda hex_map: resize(hex_map, **margins))


classes = (
    HEX_TERRAIN_OT_select_cells,
    HEX_TERRAIN_OT_copy_cells,
    HEX_TERRAIN_OT_stamp,
    HEX_TERRAIN_OT_resize_map,
)
