"""The brush's choices that have pictures. They are views of other settings, and hold nothing."""

from collections.abc import Callable, Iterable
from typing import Any

import bpy

from ...editing.brush.modes import MODES
from ...model.cells.landforms import LANDFORM_NAMES
from ...model.cells.landmarks import LANDMARK_NAMES
from ...model.hexmap import HexMap
from ...scene.live import active_map
from .. import previews
from . import jobs

_offered: dict[str, list] = {}  # Blender does not keep the strings of a dynamic enum alive


def mode_icon(mode: str) -> int:
    return previews.shipped(f"modes/{mode}.png")


def kept_alive(name: str, items: Iterable[tuple]) -> list:
    """The items of a dynamic enum. Buttons point at the old strings, which stay if they can."""
    if _offered.get(name) != (new := list(items)):
        _offered[name] = new
    return _offered[name]


def start_painting(brush: Any, mode: str) -> None:
    brush.mode = mode
    if (tool := jobs.job_in_hand(brush).tool) != jobs.tool_of(brush.id_data):
        jobs.take_up(brush, tool)


def _modes_in_hand(brush: Any, _context: Any) -> list:
    job = jobs.job_in_hand(brush)
    items = (
        (m.upper(), MODES[m].label, MODES[m].description, mode_icon(m), jobs.saved_number(m))
        for m in job.modes
    )
    return kept_alive(job.name, items)


def _shown_map() -> HexMap | None:
    live = active_map(bpy.context)
    return live.read_terrain() if live and live.is_readable else None


def _terrains(_brush: Any, _context: Any) -> list:
    from .thumbnails import of_terrains  # the models load when they are first shown

    hex_map = _shown_map()
    rows = enumerate(zip(hex_map.palette, of_terrains(hex_map), strict=True)) if hex_map else ()
    return kept_alive("terrain", ((t.name, t.name, "", icon, row) for row, (t, icon) in rows))


def _get_terrain(_brush: Any) -> int:
    live: Any = active_map(bpy.context)
    hex_map = _shown_map()
    return hex_map.palette.terrains.index(live.active_terrain) if hex_map else 0


def _set_terrain(brush: Any, row: int) -> None:
    live: Any = active_map(bpy.context)
    if (hex_map := _shown_map()) and live.is_editable:
        live.active_terrain = hex_map.palette.terrains[min(row, len(hex_map.palette) - 1)]
        is_in_use = brush.also_terrain or "terrain" in MODES[brush.mode.lower()].options
        start_painting(brush, brush.mode if is_in_use else "PAINT")


def _landform_icons(names: tuple[str, ...]) -> list[int]:
    return [previews.shipped(f"landforms/{name}.png") for name in names]


def _landmark_icons(names: tuple[str, ...]) -> list[int]:
    from .thumbnails import of_landmarks

    return of_landmarks(_shown_map() or HexMap(), names)


def _pictured(setting: str, description: str, names: tuple[str, ...], icons: Callable) -> Any:
    """A view of a setting that has a mode of the same name."""

    def items(_brush: Any, _context: Any) -> list:
        labels = [name.replace("_", " ").title() for name in names]
        rows = enumerate(zip(names, labels, icons(names), strict=True))
        return kept_alive(setting, ((n.upper(), text, "", icon, i) for i, (n, text, icon) in rows))

    def choose(brush: Any, row: int) -> None:
        setattr(brush, setting, names[row].upper())
        start_painting(brush, setting.upper())

    return bpy.props.EnumProperty(
        name=setting.title(),
        description=description,
        items=items,
        get=lambda brush: names.index(getattr(brush, setting).lower()),
        set=choose,
    )


_TERRAIN: dict[str, Any] = {
    "name": "Terrain",
    "description": "Choose a terrain, and paint it",
    "get": _get_terrain,
    "set": _set_terrain,
}
PICTURED_CHOICES = {
    "tool_mode": bpy.props.EnumProperty(
        name="Mode",
        description="What the tool does. The keys 1 to 9 choose too",
        items=_modes_in_hand,
        get=jobs.get_mode,
        set=jobs.set_mode,
    ),
    "pick_terrain": bpy.props.EnumProperty(items=_terrains, **_TERRAIN),
    "palette_row": bpy.props.IntProperty(min=0, **_TERRAIN),
    "pick_landform": _pictured(
        "landform", "Choose a landform, and paint it", LANDFORM_NAMES[1:], _landform_icons
    ),
    "pick_landmark": _pictured(
        "landmark", "Choose a landmark, and place it", LANDMARK_NAMES[1:], _landmark_icons
    ),
}
