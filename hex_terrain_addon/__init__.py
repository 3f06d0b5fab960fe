"""Hex Terrain: sculpt hex maps in Blender and ship them to game engines.

The names in ``__all__`` are the scripting API, which every later release keeps. All else is
internal. Importing them needs no Blender. See docs/scripting.md.
"""

# ruff: noqa: F403, F405
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import *

__all__ = [
    "Choice",
    "HexMap",
    "HexTerrainError",
    "Layer",
    "Settings",
    "WorldSettings",
    "add_entity",
    "add_label",
    "add_to_scene",
    "apply_brush",
    "build",
    "change_entity",
    "check",
    "connected_regions",
    "copy_region",
    "endless_world",
    "find_entities",
    "find_path",
    "freeze",
    "generate_world",
    "hexes",
    "line_of_sight",
    "load",
    "movement_range",
    "read_from_scene",
    "regenerate_world",
    "register",
    "remove_entity",
    "resize",
    "save",
    "save_protobuf",
    "set_sea_level",
    "shapes",
    "spawn_balance",
    "stamp_region",
    "styled",
    "top_heights",
    "unregister",
    "walkability",
    "write_to_scene",
]


def register() -> None:
    """Add the operators, panels and tools to Blender."""
    from . import registration

    registration.register()


def unregister() -> None:
    """Take them away again. Maps stay in the file."""
    from . import registration

    registration.unregister()


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return sorted({*__all__, *(name for name in globals() if name.startswith("__"))})
