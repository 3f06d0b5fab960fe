"""F1 over a button or a setting opens its page of the manual, which the zip carries."""

import bpy

from ..package import FOLDER

MANUAL = FOLDER / "manual"
# Words in the name of an operator or a setting, by page. The first that matches wins.
PAGES = {
    "game-kits": ("runtime",),
    "tile-kits": ("kit", "tile", "tag_", "pin_", "use_generated"),
    "your-own-work": ("from_curve", "from_mesh", "reference"),
    "generator": ("generate",),
    "features": ("_prop", "proprule"),
    "entities": ("entit", "catalog", "component", "edit_field", "table_row", "type_default"),
    "strategy": ("border", "label"),
    "layers": ("layer", "add_choice", "remove_choice"),
    "gameplay": ("navmesh", "check_map", "path", "obstacle", "movement"),
    "export": ("export", "shot"),
    "imports": ("import",),
    "big-worlds": ("stream", "freeze", "wrap"),
    "looks": ("look", "style", "texture", "modifiers", "editable", "shading"),
    "brush": ("brush", "stroke", "cells", "region", "stamp", "sea_level", "resize", "use_"),
    "maps": ("",),
}
_TOOL_SETTINGS = {
    "brushsettings": "brush",
    "regionsettings": "brush",
    "overlaysettings": "brush",
    "kittoolsettings": "tile-kits",
}


def manual_map() -> tuple[str, list[tuple[str, str]]]:
    """The manual's address, and patterns of Blender's names with the page of each."""
    pages = [(f"bpy.types.{name}.*", f"{page}.md") for name, page in _TOOL_SETTINGS.items()]
    for page, words in PAGES.items():
        for prefix in ("bpy.ops.hex_terrain.", "bpy.types.hexterrain"):
            pages += [(f"{prefix}*{word}*", f"{page}.md") for word in words]
    # Under pip there is no manual, and F1 must not lead to a missing file.
    return f"{MANUAL.as_uri()}/", pages if MANUAL.is_dir() else []


def register() -> None:
    bpy.utils.register_manual_map(manual_map)


def unregister() -> None:
    bpy.utils.unregister_manual_map(manual_map)
