"""Switches a map between generated ground and tiles. Neither way loses anything."""

from functools import lru_cache
from typing import TypeVar

from ..kits.kit import FITTED_SETTINGS, Kit
from ..paged_cells import PagedCells
from ..settings import Settings

Map = TypeVar("Map", bound=PagedCells)

_SOLID = 0.9  # of the ground that props, colliders and the navmesh see


def tiled(hex_map: Map, kit: Kit) -> Map:
    """A copy of the map that shows in this kit's tiles, and has the kit's proportions."""
    result = generated(hex_map)
    set_aside = tuple((name, getattr(result.settings, name)) for name in FITTED_SETTINGS)
    result.kit = kit.replace(enabled=True, set_aside=set_aside)
    drops = [-tile.heights[6] / kit.step for tile in kit.tiles if tile.role == "water"]
    result.settings = _regular(result.settings).replace(
        cell_size=kit.size,
        step=kit.step / kit.size,
        water_drop=min(max(drops[0], 0.2), 0.8) if drops else result.settings.water_drop,
    )
    return result


def generated(hex_map: Map) -> Map:
    """A copy with generated ground, in its former proportions. It keeps the kit and the pins."""
    result = hex_map.copy()
    result.settings = hex_map.settings.replace(**dict(hex_map.kit.set_aside))
    result.kit = hex_map.kit.replace(enabled=False, set_aside=())
    return result


def with_kit(hex_map: Map, kit: Kit) -> Map:
    """A copy with an edited kit. New measurements reach the map; other edits leave its own."""
    old = hex_map.kit
    if old.enabled and (kit.size, kit.step) != (old.size, old.step):
        return tiled(hex_map, kit)
    result = hex_map.copy()
    result.kit = kit
    return result


def shown_settings(hex_map: PagedCells) -> Settings:
    """The settings as the map obeys them: tiles are regular and touch, whatever the style."""
    return _as_tiled(hex_map.settings) if hex_map.kit.enabled else hex_map.settings


@lru_cache(maxsize=8)
def _as_tiled(settings: Settings) -> Settings:
    return _regular(settings).replace(surface="stepped")


def _regular(settings: Settings) -> Settings:
    return settings.replace(solid=_SOLID, gap=0, noise=0, height_noise=0)
