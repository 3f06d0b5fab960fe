"""What the last check of the level found."""

from typing import Any

import bpy

from ...operators.gameplay.findings import MOST_ROWS, report_on
from ...scene.live import active_map
from ...translation.messages import label
from ..sidebar import MapPanel, paragraph

_ICONS = {"error": "CANCEL", "warning": "ERROR"}


class HEX_TERRAIN_UL_findings(bpy.types.UIList):
    def draw_item(  # type: ignore[override]
        self,
        context: Any,
        layout: Any,
        data: Any,
        item: Any,
        icon: int,
        owner: Any,
        active: str,
        index: int,
    ) -> None:
        report: Any = report_on(active_map(context))
        finding = report.findings[index]
        text = f"{finding.cell}  {label(finding.code.replace('-', ' ').capitalize())}"
        layout.label(text=text, icon=_ICONS[finding.severity], translate=False)


class HEX_TERRAIN_PT_findings(MapPanel):
    bl_label = "Check"
    bl_parent_id = "HEX_TERRAIN_PT_game"
    bl_order = 80
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self: Any, context: Any) -> None:
        layout, report = self.layout, report_on(active_map(context))
        row = layout.row(align=True)
        row.operator("hex_terrain.check_map", icon="VIEWZOOM")
        row.operator("hex_terrain.check_map", text="Balance", icon="COMMUNITY").balance = True
        if report is None:
            return
        if report.live.read() != report.hex_map:
            layout.label(text="The map has changed since", icon="INFO")
        if report.balance:
            column = layout.column(align=True)
            for share in report.balance.shares:
                column.label(text=f"{share.name}: {share.land:,.0f} cells")
            paragraph(layout, context, str(report.balance))
        if not report.findings:
            layout.label(text="Nothing is wrong", icon="CHECKMARK")
            return
        layout.label(text=report.summary)
        listing = context.window_manager.hex_terrain_findings
        layout.template_list("HEX_TERRAIN_UL_findings", "", listing, "rows", listing, "active")
        if len(report.findings) > MOST_ROWS:
            layout.label(text=f"The first {MOST_ROWS:,} are listed")
        if 0 <= listing.active < len(report.findings):
            paragraph(layout, context, report.findings[listing.active].message)


classes = (HEX_TERRAIN_UL_findings, HEX_TERRAIN_PT_findings)
