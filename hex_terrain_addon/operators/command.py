"""Offers the command line as ``blender --command hex_terrain``."""

from typing import Any

import bpy

_handles: list[Any] = []


def _execute(argv: list[str]) -> int:
    from ..cli.main import main

    return main(argv)


def register() -> None:
    _handles.append(bpy.utils.register_cli_command("hex_terrain", _execute))


def unregister() -> None:
    bpy.utils.unregister_cli_command(_handles.pop())
