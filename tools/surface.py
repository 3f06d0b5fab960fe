"""Writes the list of all that later releases must keep: the API, the operators and the flags.

A test compares it with the code. Run this after adding to them; a line that goes is a break.
"""

import argparse
import dataclasses
import inspect
import os
from collections.abc import Iterator
from functools import reduce
from typing import Any

import hex_terrain_addon
from hex_terrain_addon.cli.main import COMMANDS, _parser
from hex_terrain_addon.editing.brush.settings import Brush
from hex_terrain_addon.export.options import BuildOptions

from .environment import ROOT

LIST = ROOT / "tests" / "public_surface.txt"

# The members that docs/scripting.md promises. The others are internal, whatever they are called.
MEMBERS = {
    "HexMap": "cells cells_with contains get read set add remove copy changes_since settings "
    "palette movement look layout layers entities catalog is_endless wrap add_layer remove_layer "
    "set_edges borders",
    "HexMap.borders": "replace",
    "HexMap.palette": "find added edited moved without",
    "HexMap.layout": "to_world to_cell to_offset from_offset",
    "HexMap.settings": "replace",
    "hexes": "DIRECTIONS neighbours distance within ring line round_cells rotate mirror to_cube "
    "from_cube",
    "shapes": "rectangle hexagon grow",
}


def surface() -> list[str]:
    """One promise a line. The add-on must be registered."""
    return sorted({*_api(), *_operators(), *_flags()})


def _api() -> Iterator[str]:
    for name in hex_terrain_addon.__all__:
        yield from _described(name, getattr(hex_terrain_addon, name))
    yield from _described("apply_brush", Brush)
    yield from _described("build", BuildOptions)
    for path, members in MEMBERS.items():
        first, *rest = path.split(".")
        owner = getattr(hex_terrain_addon, first)
        owner = reduce(getattr, rest, owner() if first == "HexMap" else owner)
        for member in members.split():
            value = getattr(owner, member)
            yield from _described(f"{path}.{member}", value if callable(value) else None)


def _described(name: str, value: Any) -> Iterator[str]:
    if isinstance(value, type) and dataclasses.is_dataclass(value):
        yield from (f"api {name} {field.name}" for field in dataclasses.fields(value))
    elif callable(value) and value is not hex_terrain_addon.HexTerrainError:
        signature = inspect.signature(value)
        bare = [
            each.replace(annotation=each.empty, default=_shown(each.default))
            for each in signature.parameters.values()
        ]
        yield f"api {name}{inspect.Signature(bare)}"
    else:
        yield f"api {name}"


def _shown(default: Any) -> Any:
    is_plain = default is None or isinstance(default, int | float | str | tuple)
    return default if is_plain or default is inspect.Parameter.empty else "..."


def _operators() -> Iterator[str]:
    import bpy

    operators: Any = bpy.ops.hex_terrain  # type: ignore[attr-defined]
    for name in dir(operators):
        if "INTERNAL" in (operator := getattr(operators, name)).bl_options:
            continue
        yield f"operator {name}"
        for each in operator.get_rna_type().properties:
            if each.identifier != "rna_type" and not each.is_hidden:
                yield (line := f"operator {name} {each.identifier} {each.type}")
                yield from (f"{line} {item.identifier}" for item in getattr(each, "enum_items", ()))


def _flags() -> Iterator[str]:
    [commands] = (a for a in _parser()._actions if isinstance(a, argparse._SubParsersAction))
    for name in COMMANDS:
        for action in commands.choices[name]._actions:
            for flag in action.option_strings or [action.dest]:
                yield f"command {name} {flag}"
                yield from (f"command {name} {flag} {choice}" for choice in action.choices or ())


if __name__ == "__main__":
    hex_terrain_addon.register()
    LIST.write_text("".join(f"{line}\n" for line in surface()), encoding="utf-8", newline="")
    os._exit(0)  # Blender 4.2 can crash as Python shuts down
