"""Where on a map its viewer is."""

from math import hypot, inf
from typing import Any

import bpy
from mathutils import Vector

from ...generate.endless import glance
from ...model.hexmap import HexMap
from ...model.limits import MAX_COORDINATE
from ...session import Slot, keep
from .view import PROPERTY, View

Point = tuple[float, float]  # in map space
_FURTHEST_GAZE = 3  # in eye heights, so that looking at the horizon loads nothing far away

_last_views: dict[int, tuple] = keep({})  # by the address of a viewport
_last_moved = keep(Slot(0))


def locate(root: Any, hex_map: HexMap, reach: float, scene: Any, depsgraph: Any) -> Point | None:
    """``depsgraph`` is that of the frame being rendered, else None. ``reach`` is in map space."""
    viewer = View.of(root).viewer
    viewport = None if depsgraph or viewer != "VIEWPORT" else _viewport(scene)
    chosen = getattr(root, PROPERTY).object if viewer == "OBJECT" else None
    if viewport and (viewport.view_perspective != "CAMERA" or not scene.camera):
        heading = viewport.view_rotation @ Vector((0, 0, -1))
        # An orthographic view has no eye, so what counts is the point that it turns about.
        back = viewport.view_distance if viewport.view_perspective != "ORTHO" else 0
        eye = viewport.view_location - heading * back
    elif item := chosen or scene.camera:
        placement = _placement(item, depsgraph)
        eye, heading = placement.translation, -placement.col[2].xyz
        back = 1
    else:
        return None
    to_map = _placement(root, depsgraph).inverted_safe()
    eye, heading = to_map @ eye, (to_map.to_3x3() @ heading).normalized()
    if not hypot(*eye) < inf:
        return None
    if viewer != "VIEWPORT":
        return eye.x, eye.y
    x, y = _gaze(eye, heading, 0.0, reach if back else 0)
    return _gaze(eye, heading, _ground_height(hex_map, x, y), reach if back else 0)


def _gaze(eye: Vector, heading: Vector, ground: float, reach: float) -> Point:
    """Where a look meets the ground. With no ``reach``, the ground may be behind the eye."""
    run, height = heading.xy.length, eye.z - ground
    if run < 1e-6:
        return eye.x, eye.y
    furthest = max(reach / 2, _FURTHEST_GAZE * abs(height))
    ahead = -height * run / heading.z if heading.z else inf
    if reach:
        ahead = min(ahead if ahead >= 0 else inf, furthest)
    elif abs(ahead) > furthest:
        ahead = 0
    return eye.x + heading.x * ahead / run, eye.y + heading.y * ahead / run


def _ground_height(hex_map: HexMap, x: float, y: float) -> float:
    if hypot(x, y) > MAX_COORDINATE * hex_map.settings.cell_size:
        return 0.0
    cell = hex_map.layout.to_cell([(x, y)])
    return int(glance(hex_map, cell)["elevation"][0]) * hex_map.settings.step_height


def _placement(item: Any, depsgraph: Any) -> Any:
    return (item.evaluated_get(depsgraph) if depsgraph else item).matrix_world


def _viewport(scene: Any) -> Any:
    """The view that was last moved, else the largest."""
    context: Any = bpy.context
    areas = [
        area
        for window in context.window_manager.windows
        if window.scene == scene
        for area in window.screen.areas
        if area.type == "VIEW_3D"
    ]
    areas.sort(key=lambda area: -area.width * area.height)
    views = {area.as_pointer(): area.spaces.active.region_3d for area in areas}
    states = {
        key: (*view.view_location, *view.view_rotation, view.view_distance)
        for key, view in views.items()
    }
    moved = (key for key, state in states.items() if _last_views.get(key, state) != state)
    _last_moved.value = next(moved, _last_moved.value)
    _last_views.clear()
    _last_views.update(states)
    return views.get(_last_moved.value) or next(iter(views.values()), None)
