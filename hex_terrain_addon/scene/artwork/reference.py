"""An image that lies over a map, to trace. It is one of Blender's image Empties."""

from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ...model.hexmap import HexMap
from ..chunks.objects import put_under

_MARK = "hex_terrain_reference"
_ENDLESS_WIDTH = 60  # in cell sizes


def reference_of(root: Any) -> Any:
    return next((child for child in root.children if _MARK in child and child.users), None)


def lay_reference(root: Any, hex_map: HexMap, image: Any, cursor: Any) -> Any:
    """Show an image as large as fits the map, in place of any before. It never renders.

    On a map with no bounds it lies at ``cursor``, a point in map space.
    """
    if (item := reference_of(root)) is None:
        item = bpy.data.objects.new(f"{root.name} Reference", None)
        item[_MARK] = True
        put_under(root, item)
    item.matrix_basis, item.hide_viewport = Matrix(), False  # the last may be scaled or hidden
    if item.name in bpy.context.view_layer.objects:  # type: ignore[union-attr]
        item.hide_set(False)
    item.empty_display_type, item.data = "IMAGE", image
    item.empty_image_depth, item.use_empty_image_alpha = "FRONT", True
    item.color[3], item.hide_render = 0.35, True
    settings, proportions = hex_map.settings, np.array(image.size) / max(image.size)
    if hex_map.is_endless or not len(hex_map):
        item.location, item.empty_display_size = cursor, _ENDLESS_WIDTH * settings.cell_size
        return item
    cells = hex_map.cells()
    centres, corners = hex_map.layout.to_world(cells), hex_map.layout.corners((0, 0))
    low, high = centres.min(axis=0) + corners.min(axis=0), centres.max(axis=0) + corners.max(axis=0)
    level = np.median(hex_map.get(cells, "elevation")) * settings.step_height
    item.location = (*(low + high) / 2, level)
    item.empty_display_size = ((high - low) / proportions).min()
    return item
