"""Styles by name: the built-in ones, and those saved as Blender presets.

A preset is a Python file, which artists pass around. It is read as data here, and never run.
"""

import ast
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import bpy
from bl_operators.presets import AddPresetBase

from ..model.errors import HexTerrainError
from ..model.names import fold
from ..model.settings import Settings
from ..model.styles import STYLE_SETTINGS, STYLES, styled
from .from_specs import from_blender

PRESET_FOLDER = "hex_terrain/styles"
_LARGEST_FILE = 16_384
_CHOSEN = "hex_terrain_style"


def saved_styles() -> dict[str, Path]:
    """Files by the name that Blender shows for them."""
    folders = map(Path, bpy.utils.preset_paths(PRESET_FOLDER))
    paths = sorted(path for folder in folders for path in folder.glob("*.py"))
    return {label_of(path.name): path for path in paths}


def built_in_style(name: str) -> str | None:
    """The key in ``STYLES`` that a name stands for."""
    return next((style for style in STYLES if _comparable(style) == _comparable(name)), None)


def preset_file_of(name: str) -> Path | None:
    named = (p for label, p in saved_styles().items() if _comparable(label) == _comparable(name))
    return next(named, None)


def look_file_of(name: str) -> Path | None:
    """The .blend beside a saved style's preset, with the rest of its look. Older ones have none."""
    preset = preset_file_of(name)
    return look if preset and (look := preset.with_suffix(".blend")).is_file() else None


def preset_text(properties: Any) -> str:
    """A preset of the style in a root's properties, as Blender writes presets."""
    lines = ["import bpy", "style = bpy.context.object.hex_terrain", ""]
    for name in STYLE_SETTINGS:
        value = getattr(properties, name)
        is_color = Settings.specs()[name].subtype == "color"
        lines.append(f"style.{name} = {tuple(value) if is_color else value!r}")
    return "\n".join(lines) + "\n"


def label_of(name: str) -> str:
    return str(bpy.path.display_name(name))


def in_style(settings: Settings, name: str) -> Settings:
    """``settings`` in a built-in or a saved style. Letter case does not matter."""
    if style := built_in_style(name):
        return styled(settings, style)
    if path := preset_file_of(name):
        try:
            return styled(settings, "terraced").replace(**_read(path, path.stat().st_mtime_ns))
        except OSError as error:
            raise HexTerrainError(f"{path}: {error.strerror}") from error
        except HexTerrainError as error:
            raise HexTerrainError(f"{path}: {error}") from error
    names = ", ".join([*map(label_of, STYLES), *saved_styles()])
    raise HexTerrainError(f"there is no style {name!r}; there are {names}")


def note_style(root: Any, name: str) -> None:
    """Note which style a map was given, since looks that differ only in colour have one shape."""
    if not root.library:
        root[_CHOSEN] = _comparable(name)


def style_of(settings: Settings, root: Any = None) -> str:
    """The name of the style that these settings are in, or an empty string.

    Of several, it is the one noted on ``root``, else a built-in one.
    """
    chosen, names = root and root.get(_CHOSEN), [*map(label_of, STYLES), *saved_styles()]
    for name in sorted(names, key=lambda name: _comparable(name) != chosen):
        with suppress(HexTerrainError):
            if in_style(settings, name) == settings:
                return name
    return ""


def _comparable(name: str) -> str:
    """A preset's file name loses punctuation, so "v1.2" is also "V1 2" and "v1_2"."""
    presets: Any = AddPresetBase
    return fold(presets.as_filename(name))


@lru_cache(maxsize=64)
def _read(path: Path, _modified: int) -> dict[str, Any]:
    if path.stat().st_size > _LARGEST_FILE:
        raise HexTerrainError("it is too large to be a style")
    try:
        statements = ast.parse(path.read_bytes()).body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise HexTerrainError("it is not a preset") from error
    found = {}
    for statement in statements:
        match statement:
            case ast.Assign([ast.Attribute(ast.Name("style"), name)], value):
                if name in STYLE_SETTINGS:
                    found[name] = _value(name, value)
    if not found:
        raise HexTerrainError("it holds no settings of a style")
    return found


def _value(name: str, node: ast.expr) -> Any:
    spec = Settings.specs()[name]
    try:
        value = ast.literal_eval(node)
        if spec.subtype == "color" and len(value) != 3:
            raise ValueError(value)
        return from_blender(spec, value)
    except (ValueError, TypeError) as error:
        raise HexTerrainError(f"line {node.lineno}: {name} has no plain value") from error
