"""The region tool under the pointer: selecting, stamping, and turning the stamp."""

from typing import Any

import bpy
import numpy as np

from ...editing.brush.stroke import covered
from ...editing.moving import paste_region
from ...editing.picking import Cell, Hit
from ...editing.regions import combined
from ...viewport import selection
from ...viewport.tool_settings import current_footprint, current_placement
from .region import SELECT_ACTIONS, copied_region
from .scripted import action_property
from .stroke_drag import Drag, over_editable_map


class HEX_TERRAIN_OT_region_drag(Drag, bpy.types.Operator):  # type: ignore[misc]
    """Drag to select cells, or to stamp those that were copied"""

    bl_idname = "hex_terrain.region_drag"
    bl_label = "Hex Region"
    __annotations__ = {"action": action_property(*SELECT_ACTIONS)}

    def begin(self, context: Any) -> None:
        is_stamp = context.workspace.hex_terrain_region.action == "STAMP"
        self._region = copied_region() if is_stamp else None
        self._placement = current_placement(context)
        self._footprint = current_footprint(context)
        self._old_selection = selection.selected(self.live)
        self._visited: list[Cell] = []

    def reach(self: Any, hit: Hit, event: Any) -> None:
        shape = self._footprint.shape
        if self._visited and (hit.cell == self._visited[-1] or event.type == "INBETWEEN_MOUSEMOVE"):
            return
        self._visited.append(hit.cell)
        if self._region is not None:
            self.after = self.before.copy()
            paste_region(self.after, self._region, hit.cell, self._placement)
        elif shape != "fill" or len(self._visited) == 1:
            old, action = self._old_selection, self.action.lower()
            points = [self._visited[0], hit.cell][: len(self._visited)]
            if shape == "free" and len(self._visited) > 1:
                old, points = selection.selected(self.live), self._visited[-2:]
                action = "add" if action == "set" else action
            cells, _ = covered(self.before, np.array(points), self._footprint)
            selection.select(self.live, combined(old, cells, action))
            bpy.context.area.tag_redraw()  # type: ignore[union-attr]

    def take_back(self) -> None:
        selection.select(self.live, self._old_selection)


class HEX_TERRAIN_OT_turn_stamp(bpy.types.Operator):
    """Turn the stamp by 60 degrees, or mirror it"""

    bl_idname = "hex_terrain.turn_stamp"
    bl_label = "Turn Stamp"
    bl_options = {"INTERNAL"}
    __annotations__ = {
        "action": action_property(
            ("LEFT", "Turn", "Turn counter-clockwise"),
            ("RIGHT", "Turn Back", "Turn clockwise"),
            ("MIRROR", "Mirror", "Swap left and right"),
        )
    }

    @classmethod
    def poll(cls, context: Any) -> bool:
        # While selecting, the same keys turn the selected cells instead.
        is_stamping = context.workspace.hex_terrain_region.action == "STAMP"
        return is_stamping and over_editable_map(context)

    def execute(self: Any, context: Any) -> set:
        settings = context.workspace.hex_terrain_region
        if self.action == "MIRROR":
            # The stamp is flipped before it is turned, so the turn is mirrored too.
            settings.flip, settings.turns = not settings.flip, -settings.turns % 6
        else:
            settings.turns = (settings.turns + (1 if self.action == "LEFT" else -1)) % 6
        context.area.tag_redraw()
        return {"FINISHED"}


classes = (HEX_TERRAIN_OT_region_drag, HEX_TERRAIN_OT_turn_stamp)
