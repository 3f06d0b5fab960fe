"""``workspace.hex_terrain_style``: the active map's style, to be chosen from thumbnails."""

from contextlib import suppress
from typing import Any

import bpy

from ..model.errors import HexTerrainError
from ..model.settings import Settings
from ..model.styles import STYLES
from ..properties.style_presets import in_style, label_of, saved_styles, style_of
from ..scene.alerts import alerting
from ..translation.catalogues import CONTEXT
from ..viewport import previews
from ..viewport.tool_settings import editable_map
from ..viewport.toolbox.choices import kept_alive

_CUSTOM = "Custom Style"
_WORKSPACE: Any = bpy.types.WorkSpace


def _settings() -> Settings:
    live = editable_map(bpy.context)
    return live.read_terrain().settings if live else Settings()


def _nearest_built_in(settings: Settings) -> str:
    if settings.is_landscape or settings.gap:
        return "landscape" if settings.is_landscape else "board_game"
    return "terraced" if settings.terraces else "rolling" if settings.smooth else "low_poly"


def _pictures() -> dict[str, str]:
    """By the name of each style on offer, the built-in one whose picture it shows."""
    settings = _settings()
    found = {label_of(name): name for name in sorted(STYLES, key=lambda n: n != "landscape")}
    for name in saved_styles():
        with suppress(HexTerrainError):
            found[name] = _nearest_built_in(in_style(settings, name))
    return found if style_of(settings) else found | {_CUSTOM: _nearest_built_in(settings)}


def _items(_workspace: Any, _context: Any) -> list:
    items = (
        (name, name, "", previews.shipped(f"styles/{picture}.png"), row)
        for row, (name, picture) in enumerate(_pictures().items())
    )
    return kept_alive("style", items)


def _get(_workspace: Any) -> int:
    live = editable_map(bpy.context)
    return list(_pictures()).index(style_of(_settings(), live and live.root) or _CUSTOM)


def _set(_workspace: Any, row: int) -> None:
    operators: Any = bpy.ops
    if (name := list(_pictures())[row]) != _CUSTOM:
        with alerting():
            try:
                operators.hex_terrain.set_style("EXEC_DEFAULT", True, style=name)  # with undo
            except RuntimeError as error:  # how an operator's report comes back
                raise HexTerrainError(str(error).partition(": ")[2].strip()) from error


def register() -> None:
    _WORKSPACE.hex_terrain_style = bpy.props.EnumProperty(
        name="Style",
        description="The shape of the ground. The cells stay as they are",
        items=_items,
        get=_get,
        set=_set,
        translation_context=CONTEXT,
    )


def unregister() -> None:
    del _WORKSPACE.hex_terrain_style
