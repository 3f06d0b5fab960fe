"""The edges of a kit's own objects: drawn in the colours of their tags, and found by clicking."""

from typing import Any

import bpy
import numpy as np
from mathutils import Vector
from mathutils.geometry import intersect_ray_tri
from numpy.typing import NDArray

from ..model.grid.layout import Layout
from ..model.kits.kit import EDGE_TAGS, Kit
from ..scene.kits.collections import tile_objects
from .drawing import Drawing, through
from .figures import Figure
from .tool_settings import active_tool, editable_map, redraw_viewports

TAG_TOOL, PIN_TOOL = "hex_terrain.tag_tool", "hex_terrain.pin_tool"
_COLORS = {
    "road": ("orange", (1.0, 0.5, 0.05, 1.0)),
    "river": ("blue", (0.1, 0.35, 1.0, 1.0)),
    "coast": ("cyan", (0.2, 1.0, 0.95, 1.0)),
    "ramp": ("pink", (1.0, 0.25, 0.75, 1.0)),
}


def edge_at(kit: Kit, origin: Vector, direction: Vector) -> tuple[str, int] | None:
    """The tile that a ray in the world meets first, and the edge nearest to where it does."""
    hits = []
    for name, points in _fans(kit).items():
        for edge in range(6):
            a, b, c = (Vector(points[k]) for k in ((edge - 1) % 6, edge, 6))
            if (place := intersect_ray_tri(a, b, c, direction, origin)) is not None:
                hits.append(((place - origin).length, name, edge))
    return min(hits)[1:] if hits else None


def _fans(kit: Kit) -> dict[str, NDArray]:
    """(7, 3) for each visible tile: its corners and its centre, in the world."""
    plan = np.vstack([Layout(kit.orientation, kit.size).corners((0, 0)), (0, 0)])
    return {
        name: np.column_stack([plan, np.add(kit.tile(name).heights, kit.top)])
        + item.matrix_world.translation[:]
        for name, item in tile_objects(kit).items()
        if item.visible_get()
    }


def _figures(kit: Kit) -> list[Figure]:
    """Each tile's six sectors, and a bar on each tagged edge: the first tag outermost."""
    outlines, spokes = [], []
    bars: dict[str, list] = {tag: [] for tag in EDGE_TAGS}
    for name, points in _fans(kit).items():
        for edge in range(6):
            ends, centre = points[[(edge - 1) % 6, edge]], points[6]
            outlines.append(ends)
            spokes.append([ends[1], centre])
            tags = [tag for tag in EDGE_TAGS if edge in getattr(kit.tile(name), tag)]
            for row, tag in enumerate(tags):
                bar = ends + 0.12 * (ends[::-1] - ends)
                bars[tag].append(centre + (bar - centre) * (0.92 - 0.16 * row))
    figures = [
        Figure(np.array(spokes), (1, 1, 1, 0.25)),
        Figure(np.array(outlines), (1, 1, 1, 0.9)),
    ]
    for tag, lines in bars.items():
        figures += [Figure(np.array(lines), (0, 0, 0, 0.85), 8)]
        figures += [Figure(np.array(lines), _COLORS[tag][1], 5)]
    return figures


def _draw() -> None:
    context: Any = bpy.context
    if active_tool(context) == TAG_TOOL and (live := editable_map(context)):
        with through(context.region_data.window_matrix, context.region_data.view_matrix):
            Drawing(_figures(live.read_terrain().kit)).draw()


def _tile_names(_owner: Any, context: Any, _text: str) -> list[str]:
    live = editable_map(context)
    return sorted(live.read_terrain().kit.numbers) if live else []


class KitToolSettings(bpy.types.PropertyGroup):
    """What the tile kit's tools do"""

    __annotations__ = {
        "tag": bpy.props.EnumProperty(
            name="Tag",
            description="What a click gives to an edge, or takes from it",
            items=[
                (tag.upper(), tag.title(), f"Shown in {color}")
                for tag, (color, _) in _COLORS.items()
            ],
            update=redraw_viewports,
        ),
        "tile": bpy.props.StringProperty(
            name="Tile",
            description="The tile that a click pins. Empty: the one that the cell shows",
            search=_tile_names,
        ),
    }


classes = (KitToolSettings,)
_WORKSPACE: Any = bpy.types.WorkSpace
drawers = {"POST_VIEW": _draw}


def register() -> None:
    _WORKSPACE.hex_terrain_kit = bpy.props.PointerProperty(type=KitToolSettings)


def unregister() -> None:
    del _WORKSPACE.hex_terrain_kit
