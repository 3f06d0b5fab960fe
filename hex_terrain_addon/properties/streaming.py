"""``root.hex_terrain_streaming``: who looks at a big map, and how much of it they see."""

from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, IntProperty, PointerProperty

from ..scene.alerts import alerting
from ..scene.live import LiveMap
from ..scene.streaming.view import BIG_CELLS, GRIDS, PROPERTY, View
from ..scene.undo_steps import editing_by_property


def _update(group: Any, _context: Any) -> None:
    live = LiveMap(group.id_data)
    if live.exists and live.is_editable:
        with alerting(), editing_by_property():
            live.refit()


def _property(kind: Any, key: str, name: str, description: str, **details: Any) -> Any:
    details |= {"default": getattr(View, key), "options": set(), "update": _update}
    return kind(name=name, description=description, **details)


_MODES = [
    ("AUTO", "Auto", f"Stream a map of more than {BIG_CELLS:,} cells"),
    ("ON", "On", "Stream the map, whatever its size"),
    ("OFF", "Off", "Give every chunk a mesh, unless the map is too big for that"),
]
_VIEWERS = [
    ("VIEWPORT", "Viewport", "Where the viewport looks. In a render, where the camera looks"),
    ("CAMERA", "Scene Camera", "Where the scene's camera stands"),
    ("OBJECT", "Object", "Where an object of your choice stands"),
]
_RULES = [
    ("BUDGET", "Triangle Budget", "The nearest chunks, as many as the budget allows"),
    ("DISTANCE", "View Distance", "Every chunk whose bounds are within a distance"),
    *((key, f"{n}x{n} Chunks", "A square of chunks around the viewer") for key, n in GRIDS.items()),
]


class HexTerrainStreaming(bpy.types.PropertyGroup):
    """Which chunks of the map that this object is the root of have meshes"""

    __annotations__ = {
        "mode": _property(
            EnumProperty, "mode", "Streaming", "Mesh only what is near a viewer", items=_MODES
        ),
        "viewer": _property(
            EnumProperty, "viewer", "Viewer", "What the live chunks follow", items=_VIEWERS
        ),
        "object": PointerProperty(
            type=bpy.types.Object,
            name="Object",
            description="What the live chunks follow. With none, they follow the scene's camera",
            update=_update,
        ),
        "rule": _property(EnumProperty, "rule", "Range", "Which chunks are live", items=_RULES),
        "triangles": _property(
            IntProperty,
            "triangles",
            "Triangles",
            "The most that the live chunks may have. Undo keeps a copy of them after each journey",
            min=10_000,
            max=20_000_000,
            soft_min=100_000,
            soft_max=5_000_000,
            step=10_000,
        ),
        "distance": _property(
            FloatProperty,
            "distance",
            "Distance",
            "How far the viewer sees, along the ground and in the map's own space",
            min=0,
            soft_max=300,
            subtype="DISTANCE",
        ),
        "overview": _property(
            BoolProperty, "overview", "Overview", "Show a coarse map beyond the live chunks"
        ),
    }


classes = (HexTerrainStreaming,)


def register() -> None:
    about = "Which chunks of a big hex map have meshes"
    pointer = PointerProperty(type=HexTerrainStreaming, name="Streaming", description=about)
    setattr(bpy.types.Object, PROPERTY, pointer)


def unregister() -> None:
    delattr(bpy.types.Object, PROPERTY)
