"""The brush under the pointer: a stroke, sampling, and setting the radius."""

import random
from math import dist
from typing import Any

import bpy

from ...editing.brush.modes import EXTRAS, MODES
from ...editing.brush.settings import Brush
from ...editing.brush.stroke import Stroke, in_effect
from ...editing.picking import Cell, Hit
from ...model.cells.landforms import LANDFORM_NAMES
from ...model.cells.landmarks import LANDMARK_NAMES
from ...model.cells.layers import NO_COLOR, NO_WATER
from ...model.colors import to_srgb
from ...model.settings import SEED_LIMITS
from ...viewport import pointer, selection
from ...viewport.tool_settings import (
    REGION_TOOL,
    active_tool,
    current_brush,
    redraw_viewports,
)
from ..maps import required_map
from .edge_trail import EdgeTrail
from .layers import sample_active_layer, with_active_layer
from .scripted import FORGOTTEN, action_property
from .stroke_drag import Drag, over_editable_map

# A river or road enters a cell only this near its centre, in cell sizes. Otherwise a drag along
# a border would weave through the cells on both sides.
_LINK_REACH = 0.72
_PIXELS_A_STEP = 14


class HEX_TERRAIN_OT_brush_drag(Drag, bpy.types.Operator):  # type: ignore[misc]
    """Drag the brush over the active map"""

    bl_idname = "hex_terrain.brush_drag"
    bl_label = "Hex Brush"
    __annotations__ = {
        "action": action_property(
            ("NORMAL", "Paint", "What the brush's mode does"),
            ("INVERT", "Invert", "The opposite of the mode"),
            ("SMOOTH", "Smooth", "Smooth the ground, whatever the mode"),
        )
    }

    def begin(self: Any, context: Any) -> None:
        brush = current_brush(context, self.live).replace(
            invert=self.action == "INVERT", seed=random.randint(*SEED_LIMITS)
        )
        if self.action == "SMOOTH":
            extras = dict.fromkeys(EXTRAS, False)
            brush = brush.replace(mode="smooth", **extras)
        self._brush: Brush = in_effect(with_active_layer(context, self.live, brush))
        self._mask = selection.brush_mask(self.live)
        self._stroke = Stroke(self.after, self._brush, self._mask)
        self._use_pressure = context.workspace.hex_terrain_brush.use_pressure
        self._visited: list[Cell] = []
        self._radius = -1
        self._trail = EdgeTrail(self.before.layout, is_straight=self._brush.shape == "line")
        if self._brush.mode == "ramp":
            self.beside = None  # its ends take their heights from the map

    def reach(self, hit: Hit, event: Any) -> None:
        brush, covers = self._brush, MODES[self._brush.mode].covers
        if covers == "edges" and brush.shape in ("free", "line"):
            if self._trail.follow(hit.point, is_last=event.value == "RELEASE"):
                self.after = self.before.copy()
                Stroke(self.after, brush, self._mask).draw_along(self._trail.corners)
            return
        radius = brush.radius
        if self._use_pressure and brush.shape == "free" and pointer.hold.value:
            radius = pointer.hold.value.radius = round(radius * event.pressure)
        if self._visited:
            is_click = brush.shape == "fill" or covers == "cell"
            if is_click or (hit.cell == self._visited[-1] and radius <= self._radius):
                return
            if brush.shape != "free" and event.type == "INBETWEEN_MOUSEMOVE":
                return
            if covers == "links" and brush.shape == "free" and not self._has_entered(hit, event):
                return
        self._visited.append(hit.cell)
        self._radius = radius
        if brush.shape == "free":
            self._stroke.drag_to(hit.cell, radius)
        else:
            self.after = self.before.copy()
            ends = [self._visited[0], hit.cell][: len(self._visited)]
            Stroke(self.after, brush, self._mask).draw(ends)

    def finish(self) -> None:
        if len(self._visited) == 1 and self._brush.shape == "free" and self._brush.mode == "river":
            self._stroke.draw(self._visited)  # a click, which marks a spring

    def _has_entered(self, hit: Hit, event: Any) -> bool:
        layout = self.before.layout
        near = dist(hit.point[:2], layout.to_world(hit.cell)) < _LINK_REACH * layout.size
        return near or event.value == "RELEASE"


class HEX_TERRAIN_OT_brush_sample(bpy.types.Operator):
    """Take the brush's height, terrain, colour, water level and density from a cell"""

    bl_idname = "hex_terrain.brush_sample"
    bl_label = "Sample Cell"
    bl_options = {"INTERNAL"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return over_editable_map(context)

    def invoke(self, context: Any, event: Any) -> set:
        live = required_map(context)
        hex_map, settings = live.read_terrain(), context.workspace.hex_terrain_brush
        xy = event.mouse_x, event.mouse_y
        hit = pointer.hit_at(context, live, pointer.picker_for(hex_map), xy)
        if hit is None:
            return {"CANCELLED"}
        found = {name: v.tolist() for name, v in hex_map.read(hit.cell, hex_map.layers).items()}
        live.active_terrain = found["terrain"]
        settings.elevation = found["elevation"]
        bare = hex_map.palette.colors_by_id[found["terrain"]]
        settings.color = to_srgb(bare if found["color"] == NO_COLOR else found["color"])
        if found["water"] != NO_WATER:
            settings.water = found["water"]
        settings.density = found[current_brush(context, live).layer] or settings.density
        if hex_map.uses("landform") and found["landform"]:
            settings.landform = LANDFORM_NAMES[found["landform"]].upper()
        if hex_map.uses("landmark") and found["landmark"]:
            settings.landmark = LANDMARK_NAMES[found["landmark"]].upper()
        if hex_map.uses("fine_height") and found["fine_height"]:
            settings.fine_height = found["fine_height"]
        if settings.mode in ("LAYER", "EDGE"):
            sample_active_layer(live, hex_map, hit.cell)
        redraw_viewports(self, context)
        return {"FINISHED"}


class HEX_TERRAIN_OT_brush_radius(bpy.types.Operator):
    """Change the radius by a step, or by moving the pointer sideways"""

    bl_idname = "hex_terrain.brush_radius"
    bl_label = "Set Radius"
    bl_options = {"INTERNAL", "BLOCKING"}
    __annotations__ = {
        "step": bpy.props.IntProperty(
            name="Step", description="Cells to add. Zero follows the pointer", options=FORGOTTEN
        )
    }

    @classmethod
    def poll(cls, context: Any) -> bool:
        return over_editable_map(context)

    def invoke(self: Any, context: Any, event: Any) -> set:
        if self.step:
            _sized(context).radius += self.step
            context.area.tag_redraw()
            return {"FINISHED"}
        live = required_map(context)
        hex_map, xy = live.read(), (event.mouse_x, event.mouse_y)
        level = pointer.ground_level(context, hex_map)
        hit = pointer.hit_at(context, live, pointer.picker_for(hex_map), xy, level)
        pointer.hold.value = pointer.Hold(hex_map, hex_map, hit)
        self._began = _sized(context).radius, event.mouse_x
        context.workspace.status_text_set(
            "Move sideways to set the radius. Click confirms, Esc cancels"
        )
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self: Any, context: Any, event: Any) -> set:
        radius, x = self._began
        if event.type == "MOUSEMOVE":
            steps = (event.mouse_x - x) / _PIXELS_A_STEP / context.preferences.system.ui_scale
            if _sized(context).radius != (wanted := max(radius + round(steps), 0)):
                _sized(context).radius = wanted
                context.area.tag_redraw()
        elif event.value == "PRESS" and event.type in ("ESC", "RIGHTMOUSE"):
            _sized(context).radius = radius
            self.cancel(context)
            return {"CANCELLED"}
        elif event.value == "PRESS" and event.type in ("LEFTMOUSE", "RET", "NUMPAD_ENTER", "SPACE"):
            self.cancel(context)
            return {"FINISHED"}
        return {"RUNNING_MODAL"}

    def cancel(self, context: Any) -> None:
        pointer.hold.value = None
        if context.workspace:
            context.workspace.status_text_set(None)
            redraw_viewports(self, context)


def _sized(context: Any) -> Any:
    """The settings that hold the active tool's radius."""
    workspace = context.workspace
    is_region = active_tool(context) == REGION_TOOL
    return workspace.hex_terrain_region if is_region else workspace.hex_terrain_brush


classes = (HEX_TERRAIN_OT_brush_drag, HEX_TERRAIN_OT_brush_sample, HEX_TERRAIN_OT_brush_radius)
