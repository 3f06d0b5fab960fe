"""The viewport and render settings that a streamed map must change."""

from typing import Any

import bpy


def see_far(scene: Any, cell_size: float, extent: float) -> None:
    """Keep viewports from cutting the overview off, and from running out of depth on it."""
    for screen in bpy.data.screens:
        spaces: list[Any] = [space for area in screen.areas for space in area.spaces]
        for space in spaces:
            if space.type == "VIEW_3D" and space.clip_end < extent:
                space.clip_start, space.clip_end = max(space.clip_start, cell_size / 2), extent
    lock_interface(scene)


def lock_interface(scene: Any) -> None:
    """A render refills meshes from its own thread, which is safe only while nothing draws them."""
    if not scene.render.use_lock_interface and not scene.library:
        scene.render.use_lock_interface = True
