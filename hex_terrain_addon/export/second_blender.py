"""Starts another Blender like this one, which calls one function of this package."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

import bpy

from ..package import FOLDER, PACKAGE

# The add-on may be installed under any name, or not at all, so it is loaded from its folder.
# The process leaves at once: the bpy module can crash or hang in Python's own shutdown.
_SCRIPT = """
import importlib.util, os, sys
try:
    spec = importlib.util.spec_from_file_location("hex_terrain_addon", {entry!a})
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[spec.name])
    importlib.import_module("hex_terrain_addon{module}").{function}(*{arguments!a})
except Exception as error:
    print(error, file=sys.stderr, flush=True)
    os._exit(1)
os._exit(0)
"""


def command_for(scratch: Path, function: Callable[..., None], *arguments: str) -> list[str]:
    """The command that makes the call. Its script is written to the folder ``scratch``."""
    script = scratch / "start.py"
    text = _SCRIPT.format(
        entry=str(FOLDER / "__init__.py"),
        module=function.__module__.removeprefix(PACKAGE),
        function=function.__name__,
        arguments=arguments,
    )
    script.write_text(text, encoding="ascii")
    if not bpy.app.binary_path:  # bpy is a module of a plain Python
        return [sys.executable, "-P", str(script)]
    flags = ("--background", "--factory-startup", "--python-exit-code", "1", "--python")
    return [bpy.app.binary_path, *flags, str(script)]


def environment_for(scratch: Path) -> dict[str, str]:
    """With it, what Blender leaves behind goes when ``scratch`` does."""
    return os.environ | {"TMPDIR": str(scratch), "TEMP": str(scratch)}
