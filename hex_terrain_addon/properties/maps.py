"""``root.hex_terrain``: a map's settings and palette as Blender properties.

They hold nothing. Each reads and writes the stored map, so it cannot drift or die with the root.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import bpy

from ..model.cells.palette import Terrain
from ..model.errors import HexTerrainError
from ..model.fields import Spec
from ..model.hexmap import HexMap
from ..model.look import Look
from ..model.settings import Settings
from ..scene.alerts import alerting
from ..scene.file_loading import is_loading
from ..scene.live import LiveMap
from ..scene.looks.resolving import with_present_names
from ..scene.storage.known_names import choose, present_name
from ..scene.storage.stored_map import INDEX
from ..scene.undo_steps import editing_by_property
from .from_specs import from_blender, property_of, to_blender


def _live_map(group: Any) -> LiveMap:
    return LiveMap(group.id_data.original)


def stored_view(
    name: str,
    spec: Spec,
    get: Callable[[Any, HexMap], Any],
    put: Callable[[Any, HexMap, Any], None],
) -> Any:
    """A property that reads the stored map by ``get`` and edits it by ``put``."""

    def getter(group: Any) -> Any:
        value = spec.default
        if INDEX in group.id_data and not is_loading():  # a save asks every overridden object
            with suppress(HexTerrainError):
                value = get(group, _live_map(group).read_terrain())
        return spec.choices.index(value) if spec.choices else to_blender(spec, value)

    def setter(group: Any, value: Any) -> None:
        with alerting():
            live = _live_map(group)
            hex_map = live.read()
            put(group, hex_map, spec.choices[value] if spec.choices else from_blender(spec, value))
            write_outside_operator(live, hex_map)

    return property_of(name, spec, get=getter, set=setter)


def write_outside_operator(live: LiveMap, hex_map: HexMap) -> None:
    with editing_by_property():
        live.write(hex_map)


def _setting_view(name: str, spec: Spec) -> Any:
    def put(_group: Any, hex_map: HexMap, value: Any) -> None:
        hex_map.settings = hex_map.settings.replace(**{name: value})

    return stored_view(name, spec, lambda _group, hex_map: getattr(hex_map.settings, name), put)


def _terrain_view(name: str, spec: Spec) -> Any:
    def put(row: Any, hex_map: HexMap, value: Any) -> None:
        value = value.strip() if name == "name" else value
        if name == "texture":
            with_present_names(hex_map)
            choose(bpy.data.images, value)
        hex_map.palette = hex_map.palette.edited(_terrain_of(row, hex_map).id, **{name: value})

    def get(row: Any, hex_map: HexMap) -> Any:
        value = getattr(_terrain_of(row, hex_map), name)
        return present_name(bpy.data.images, value) if name == "texture" else value

    return stored_view(name, spec, get, put)


def _look_view(name: str, spec: Spec) -> Any:
    kind = "objects" if name == "modifiers" else "materials"

    def get(_group: Any, hex_map: HexMap) -> str:
        return present_name(getattr(bpy.data, kind), getattr(hex_map.look, name))

    def put(_group: Any, hex_map: HexMap, value: str) -> None:
        with_present_names(hex_map)
        choose(getattr(bpy.data, kind), value)
        hex_map.look = hex_map.look.replace(**{name: value})

    return stored_view(name, spec, get, put)


def _terrain_of(row: Any, hex_map: HexMap) -> Terrain:
    if row.position >= len(hex_map.palette):
        raise HexTerrainError("this terrain is no longer in the palette")
    return hex_map.palette.terrains[row.position]


def _get_active_row(group: Any) -> int:
    live = _live_map(group)
    return live.read().palette.terrains.index(live.active_terrain) if live.is_readable else 0


def _set_active_row(group: Any, position: int) -> None:
    with alerting():
        live = _live_map(group)
        terrains = live.read().palette.terrains
        live.active_terrain = terrains[min(position, len(terrains) - 1)]


class HexTerrainPaletteRow(bpy.types.PropertyGroup):
    """One terrain of a map's palette"""

    __annotations__ = {
        "position": bpy.props.IntProperty(
            name="Position", description="Which entry of the palette this shows", options={"HIDDEN"}
        ),
        **{name: _terrain_view(name, s) for name, s in Terrain.specs().items() if name != "id"},
    }


class HexTerrainLook(bpy.types.PropertyGroup):
    """The artist's own materials and modifiers for a map"""

    __annotations__ = {name: _look_view(name, spec) for name, spec in Look.specs().items()}


class HexTerrainMapProperties(bpy.types.PropertyGroup):
    """The settings of the map that this object is the root of"""

    __annotations__ = {
        **{name: _setting_view(name, spec) for name, spec in Settings.specs().items()},
        "look": bpy.props.PointerProperty(
            type=HexTerrainLook, name="Look", description="The map's materials and modifiers"
        ),
        "terrains": bpy.props.CollectionProperty(
            type=HexTerrainPaletteRow, name="Terrains", description="The map's palette"
        ),
        "active_terrain_index": bpy.props.IntProperty(
            name="Active Terrain",
            description="The terrain that the brush paints. Double-click a name to change it",
            min=0,
            options=set(),
            get=_get_active_row,
            set=_set_active_row,
        ),
    }


classes = (HexTerrainPaletteRow, HexTerrainLook, HexTerrainMapProperties)


def register() -> None:
    owner: Any = bpy.types.Object
    owner.hex_terrain = bpy.props.PointerProperty(
        type=HexTerrainMapProperties, name="Hex Terrain", description="The settings of a hex map"
    )


def unregister() -> None:
    owner: Any = bpy.types.Object
    del owner.hex_terrain
