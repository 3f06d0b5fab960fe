"""Checking a level on request, and going to what was found. Findings are not saved or undone."""

from dataclasses import dataclass
from typing import Any

import bpy
from mathutils import Vector

from ...formats.messages import counted
from ...gameplay.balance import Balance, spawn_balance
from ...gameplay.checks import Finding, check, unfair_spawns
from ...model.hexmap import HexMap
from ...model.notices import inform
from ...model.surface import top_heights
from ...scene.live import LiveMap, active_map
from ...session import Slot, keep
from ...viewport.tool_settings import redraw_viewports
from ..maps import MapOperator, required_map
from ..reporting import reports_errors

MOST_ROWS = 1_000
_VIEW_DISTANCE = 12  # in cell sizes


@dataclass(frozen=True)
class Report:
    live: LiveMap
    hex_map: HexMap  # as it was checked
    findings: list[Finding]
    summary: str
    balance: Balance | None = None


_report: Slot[Report | None] = keep(Slot(None))


def report_on(live: LiveMap | None) -> Report | None:
    """The last check, if it was of this map."""
    return _report.value if _report.value and _report.value.live == live else None


class HEX_TERRAIN_OT_check_map(MapOperator):
    """List what is wrong with the level, as `hex-terrain check` does"""

    bl_idname = "hex_terrain.check_map"
    bl_label = "Check Map"
    bl_options = {"INTERNAL"}
    __annotations__ = {
        "balance": bpy.props.BoolProperty(
            name="Balance",
            description="Also compare the land that each spawn reaches first",
            options={"SKIP_SAVE"},
        )
    }

    @reports_errors
    def execute(self: Any, context: Any) -> set:
        live = required_map(context)
        hex_map = live.read()
        findings = check(hex_map)
        balance = spawn_balance(hex_map) if self.balance else None
        findings += unfair_spawns(balance) if balance else []
        errors = sum(finding.severity == "error" for finding in findings)
        summary = f"{counted(errors, 'error')}, {counted(len(findings) - errors, 'warning')}"
        _report.value = Report(live, hex_map, findings, summary, balance)
        # A list in a panel needs a stored item for each row; Blender's filter reads its name.
        listing = context.window_manager.hex_terrain_findings
        listing.rows.clear()
        for finding in findings[:MOST_ROWS]:
            listing.rows.add().name = finding.message
        listing.active = -1
        inform(summary)
        redraw_viewports(None, context)
        return {"FINISHED"}


def _frame_active(listing: Any, context: Any) -> None:
    report, space = report_on(active_map(context)), context.space_data
    if not report or not 0 <= listing.active < len(report.findings):
        return
    if space is None or space.type != "VIEW_3D":
        return
    hex_map, cell = report.hex_map, report.findings[listing.active].cell
    place = (*hex_map.layout.to_world(cell), float(top_heights(hex_map, cell)))
    to_world: Any = report.live.root.matrix_world
    for view in (space.region_3d, *space.region_quadviews):
        if view.view_perspective == "CAMERA":
            view.view_perspective = "PERSP"
        view.view_location = to_world @ Vector(place)
        view.view_distance = _VIEW_DISTANCE * hex_map.settings.cell_size * to_world.median_scale
    redraw_viewports(None, context)


class HexTerrainFindingRow(bpy.types.PropertyGroup):
    pass


class HexTerrainFindings(bpy.types.PropertyGroup):
    __annotations__ = {
        "rows": bpy.props.CollectionProperty(type=HexTerrainFindingRow),
        "active": bpy.props.IntProperty(
            name="Finding",
            description="Click a finding to go to its cell",
            default=-1,
            options=set(),
            update=_frame_active,
        ),
    }


classes = (HexTerrainFindingRow, HexTerrainFindings, HEX_TERRAIN_OT_check_map)
_MANAGER: Any = bpy.types.WindowManager


def register() -> None:
    _MANAGER.hex_terrain_findings = bpy.props.PointerProperty(type=HexTerrainFindings)


def unregister() -> None:
    del _MANAGER.hex_terrain_findings
