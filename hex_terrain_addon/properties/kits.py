"""``root.hex_terrain_kit``: views of a map's kit, and of the tile that is the active object."""

from typing import Any

import bpy

from ..model.fields import Spec
from ..model.hexmap import HexMap
from ..model.kits.kit import Kit, Tile
from ..model.tiling.switching import with_kit
from ..scene.kits.collections import tile_name
from .maps import stored_view


def _kit_view(name: str, spec: Spec) -> Any:
    def put(_group: Any, hex_map: HexMap, value: Any) -> None:
        edited = with_kit(hex_map, hex_map.kit.replace(**{name: value}))
        hex_map.kit, hex_map.settings = edited.kit, edited.settings

    return stored_view(name, spec, lambda _group, hex_map: getattr(hex_map.kit, name), put)


def _tile_view(name: str, spec: Spec) -> Any:
    def active(hex_map: HexMap) -> Tile:
        return hex_map.kit.tile(tile_name(hex_map.kit, getattr(bpy.context, "object", None)))

    def put(_group: Any, hex_map: HexMap, value: Any) -> None:
        hex_map.kit = hex_map.kit.tagged(active(hex_map).name, **{name: value})

    view = stored_view(name, spec, lambda _group, hex_map: getattr(active(hex_map), name), put)
    return view.function(**view.keywords, search=_terrain_names) if name == "terrain" else view


def _terrain_names(group: Any, _context: Any, _text: str) -> list[str]:
    return [row.name for row in group.id_data.hex_terrain.terrains]


class HexTerrainKit(bpy.types.PropertyGroup):
    """The tile kit of the map that this object is the root of"""

    __annotations__ = {
        **{
            n: _kit_view(n, Kit.specs()[n])
            for n in ("size", "top", "step", "mirror", "seed", "stand_ins")
        },
        **{n: _tile_view(n, Tile.specs()[n]) for n in ("role", "terrain", "weight", "rise")},
    }


classes = (HexTerrainKit,)
_OBJECT: Any = bpy.types.Object


def register() -> None:
    _OBJECT.hex_terrain_kit = bpy.props.PointerProperty(
        type=HexTerrainKit, name="Tile Kit", description="The tile kit of a hex map"
    )


def unregister() -> None:
    del _OBJECT.hex_terrain_kit
